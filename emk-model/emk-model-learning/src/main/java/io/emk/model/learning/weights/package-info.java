/** Weights for criteria: from data ({@link io.emk.model.learning.weights.Weighting}), from judgements ({@link io.emk.model.learning.weights.Ahp}), and how much they matter ({@link io.emk.model.learning.weights.Sensitivity}). */
@NullMarked
package io.emk.model.learning.weights;

import org.jspecify.annotations.NullMarked;
