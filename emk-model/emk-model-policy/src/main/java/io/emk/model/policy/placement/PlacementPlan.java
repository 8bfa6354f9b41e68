package io.emk.model.policy.placement;

import java.util.List;

/**
 * Where a batch of pods would go.
 *
 * @param placements one for each pending pod, in the snapshot's order
 * @param warnings what could make the cluster differ from this plan
 */
public record PlacementPlan(List<Placement> placements, List<String> warnings) {
    public PlacementPlan {
        placements = List.copyOf(placements);
        warnings = List.copyOf(warnings);
    }
}
