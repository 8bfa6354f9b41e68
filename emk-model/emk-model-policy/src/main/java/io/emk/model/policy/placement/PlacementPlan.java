package io.emk.model.policy.placement;

import io.emk.model.policy.Plan;
import io.emk.model.policy.internal.PlanText;
import java.util.Comparator;
import java.util.List;

/**
 * Where a batch of pods would go, and why.
 *
 * @param placements one for each pending pod, in the snapshot's order
 * @param warnings what could make the cluster differ from this plan
 */
public record PlacementPlan(List<Placement> placements, List<String> warnings) implements Plan {
    public PlacementPlan {
        placements = List.copyOf(placements);
        warnings = List.copyOf(warnings);
    }

    /** Returns whether any pod has a node. */
    @Override
    public boolean hasChanges() {
        return placements.stream().anyMatch(Placement.Chosen.class::isInstance);
    }

    /** Returns each pod's reasons, after its id. */
    @Override
    public List<String> reasons() {
        return placements.stream()
                .map(placement -> "Pod %s: %s".formatted(placement.pod().id(), String.join(" ", placement.reasons())))
                .toList();
    }

    @Override
    public String toString() {
        long placed =
                placements.stream().filter(Placement.Chosen.class::isInstance).count();
        List<String> unplacedFirst = placements.stream()
                .sorted(Comparator.comparing(Placement.Chosen.class::isInstance))
                .map(each -> each.pod().id()
                        + (each instanceof Placement.Chosen chosen ? " goes to " + chosen.node() : " fits nowhere"))
                .toList();
        return PlanText.line(
                "Placement: " + placed + " of " + placements.size() + " pods placed", unplacedFirst, warnings);
    }
}
