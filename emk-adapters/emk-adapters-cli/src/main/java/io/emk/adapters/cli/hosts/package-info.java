/** The commands for users' own machines. */
@NullMarked
package io.emk.adapters.cli.hosts;

import org.jspecify.annotations.NullMarked;
