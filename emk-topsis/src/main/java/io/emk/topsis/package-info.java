/**
 * Ranks alternatives by their closeness to the ideal one (TOPSIS). Start at {@link io.emk.topsis.Topsis}.
 *
 * <p>Matrices are column-major: {@code columns[criterion][alternative]}. Nothing here does I/O or starts a thread.
 */
@NullMarked
package io.emk.topsis;

import org.jspecify.annotations.NullMarked;
