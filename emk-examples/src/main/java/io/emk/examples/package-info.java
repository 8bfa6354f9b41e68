/** The {@code emk} command. Start with {@link io.emk.examples.Emk}. */
@NullMarked
package io.emk.examples;

import org.jspecify.annotations.NullMarked;
