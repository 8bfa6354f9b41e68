/** The commands for quotas. */
@NullMarked
package io.emk.adapters.cli.quota;

import org.jspecify.annotations.NullMarked;
