/** Reads the matrices that ranking and weighting start from. */
@NullMarked
package io.emk.adapters.files.ranking;

import org.jspecify.annotations.NullMarked;
