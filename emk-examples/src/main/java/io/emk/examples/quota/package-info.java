/** The commands for quotas. */
@NullMarked
package io.emk.examples.quota;

import org.jspecify.annotations.NullMarked;
