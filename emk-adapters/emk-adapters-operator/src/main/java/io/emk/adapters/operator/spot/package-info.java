/** Runs {@code SpotScaler} resources. Register a {@link io.emk.adapters.operator.spot.SpotReconciler}. */
@NullMarked
package io.emk.adapters.operator.spot;

import org.jspecify.annotations.NullMarked;
