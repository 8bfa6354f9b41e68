/** The commands for users' own machines. */
@NullMarked
package io.emk.examples.hosts;

import org.jspecify.annotations.NullMarked;
