/** Reads the matrices that ranking and weighting start from. */
@NullMarked
package io.emk.adapters.files.internal.ranking;

import org.jspecify.annotations.NullMarked;
