package io.emk.adapters.kubernetes.internal;

import io.emk.adapters.kubernetes.Informers;
import io.fabric8.kubernetes.api.model.LabelSelector;
import io.fabric8.kubernetes.api.model.policy.v1.PodDisruptionBudget;
import io.fabric8.kubernetes.api.model.policy.v1.PodDisruptionBudgetStatus;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A PodDisruptionBudget.
 *
 * @param allowed how many disruptions it allows now
 * @param letsUnreadyGo whether a pod that is not ready can be evicted without using one
 */
public record SlimBudget(String name, @Nullable LabelSelector selector, int allowed, boolean letsUnreadyGo) {
    /** Returns the cluster's budgets. */
    public static Index<SlimBudget> index(Informers informers) {
        return Index.of(informers, PodDisruptionBudget.class, SlimBudget::of);
    }

    /** Returns those of the budgets that select a pod with these labels. */
    public static List<SlimBudget> selecting(Collection<SlimBudget> budgets, Map<String, String> labels) {
        return budgets.stream()
                .filter(it -> Selectors.matches(it.selector(), labels))
                .toList();
    }

    /** Strips a budget. */
    public static SlimBudget of(PodDisruptionBudget budget) {
        var spec = budget.getSpec();
        var status = Objects.requireNonNullElseGet(budget.getStatus(), PodDisruptionBudgetStatus::new);
        // Until its controller has seen the latest spec, a budget allows nothing.
        boolean observed = Objects.requireNonNullElse(status.getObservedGeneration(), 0L)
                >= Objects.requireNonNullElse(budget.getMetadata().getGeneration(), 0L);
        int desired = Objects.requireNonNullElse(status.getDesiredHealthy(), 0);
        boolean healthy = desired > 0 && Objects.requireNonNullElse(status.getCurrentHealthy(), 0) >= desired;
        return new SlimBudget(
                budget.getMetadata().getName(),
                spec == null ? null : spec.getSelector(),
                observed ? Objects.requireNonNullElse(status.getDisruptionsAllowed(), 0) : 0,
                healthy || (spec != null && "AlwaysAllow".equals(spec.getUnhealthyPodEvictionPolicy())));
    }

    /**
     * Returns those of the budgets that select a pod which can stop its eviction. A pod that has not started goes whatever
     * they allow, and two budgets stop even one that is not ready.
     */
    public static List<SlimBudget> withASay(List<SlimBudget> selecting, boolean pending, boolean ready) {
        boolean exempt =
                pending || (!ready && selecting.size() == 1 && selecting.get(0).letsUnreadyGo());
        return exempt ? List.of() : selecting;
    }
}
