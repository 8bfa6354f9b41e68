/** The {@code emk} command. Start with {@link io.emk.adapters.cli.Emk}. */
@NullMarked
package io.emk.adapters.cli;

import org.jspecify.annotations.NullMarked;
