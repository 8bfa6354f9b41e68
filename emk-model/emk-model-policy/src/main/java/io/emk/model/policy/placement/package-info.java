/** Chooses nodes for pods. {@link io.emk.model.policy.placement.PlacementPlanner} places a batch and explains it; a {@link io.emk.model.policy.placement.Placer} follows a live cluster. */
@NullMarked
package io.emk.model.policy.placement;

import org.jspecify.annotations.NullMarked;
