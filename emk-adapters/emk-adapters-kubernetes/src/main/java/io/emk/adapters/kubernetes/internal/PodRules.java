package io.emk.adapters.kubernetes.internal;

import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.PodStatus;
import io.fabric8.kubernetes.api.model.Volume;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Where a pod may run, and whether it may be moved. Of the operators, only a pool of hosts needs this of every pod.
 *
 * @param problem why its constraints could not be read
 * @param pending whether it has yet to start
 * @param unschedulable whether the scheduler has found no node for it
 * @param pinned why it keeps an idle node by the Cluster Autoscaler's rules, whatever its disruption budgets
 */
public record PodRules(
        Constraints constraints,
        PodTies ties,
        @Nullable String problem,
        boolean pending,
        boolean unschedulable,
        boolean safeToEvict,
        @Nullable String pinned) {
    private static final String SAFE_TO_EVICT = "cluster-autoscaler.kubernetes.io/safe-to-evict";
    private static final Twins<PodRules> TWINS = new Twins<>();

    static PodRules of(Pod pod, PodSpec spec) {
        Constraints constraints = Constraints.UNKNOWN;
        String problem = null;
        try {

            constraints = Constraints.of(spec);
        } catch (IllegalArgumentException e) {
            // One pod that uses a newer operator must not stop the watch.
            problem = e.getMessage();
        }
        PodStatus status = Objects.requireNonNullElseGet(pod.getStatus(), PodStatus::new);
        String safe = pod.getMetadata().getAnnotations().getOrDefault(SAFE_TO_EVICT, "");
        return TWINS.of(new PodRules(
                constraints,
                PodTies.of(pod, spec),
                problem,
                "Pending".equals(status.getPhase()),
                isUnschedulable(status),
                safe.equals("true"),
                whyPinned(pod, spec, safe)));
    }

    // A pod that is nominated for a node is about to get it by preemption.
    private static boolean isUnschedulable(PodStatus status) {
        return status.getNominatedNodeName() == null
                && status.getConditions().stream()
                        .anyMatch(it -> "PodScheduled".equals(it.getType()) && "Unschedulable".equals(it.getReason()));
    }

    private static @Nullable String whyPinned(Pod pod, PodSpec spec, String safeToEvict) {
        if (safeToEvict.equals("true")) {
            return null;
        } else if (safeToEvict.equals("false")) {
            return "is annotated as not safe to evict";
        } else if (pod.getMetadata().getOwnerReferences().stream()
                .noneMatch(it -> Boolean.TRUE.equals(it.getController()))) {
            return "has no controller";
        }
        return spec.getVolumes().stream().anyMatch(PodRules::isLocal) ? "has local storage" : null;
    }

    private static boolean isLocal(Volume volume) {
        return volume.getHostPath() != null
                || (volume.getEmptyDir() != null
                        && !"Memory".equals(volume.getEmptyDir().getMedium()));
    }
}
