/**
 * Ranks alternatives by several criteria. Start at {@link io.emk.topsis.Ranker} for objects, or at {@link
 * io.emk.topsis.Topsis} for arrays of numbers.
 *
 * <p>Matrices are column-major: {@code columns[criterion][alternative]}. Nothing here does I/O or starts a thread.
 */
@NullMarked
package io.emk.topsis;

import org.jspecify.annotations.NullMarked;
