package io.emk.adapters.kubernetes.internal;

import io.fabric8.kubernetes.api.model.Affinity;
import io.fabric8.kubernetes.api.model.LabelSelector;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodAffinityTerm;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.PodStatus;
import io.fabric8.kubernetes.api.model.Volume;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Where a pod may run, and whether it may be moved. Only a pool of hosts needs this of every pod.
 *
 * @param problem why its constraints could not be read
 * @param pending whether it has yet to start
 * @param unschedulable whether the scheduler has found no node for it
 * @param pinned why it keeps an idle node by the Cluster Autoscaler's rules, whatever its disruption budgets
 * @param claims what no two pods on a node can share, each beside the constraint that it restates
 */
public record PodRules(
        Constraints constraints,
        @Nullable String problem,
        boolean pending,
        boolean unschedulable,
        boolean safeToEvict,
        @Nullable String pinned,
        List<Map.Entry<String, String>> claims) {
    private static final String SAFE_TO_EVICT = "cluster-autoscaler.kubernetes.io/safe-to-evict";
    private static final Twins<PodRules> TWINS = new Twins<>();

    static PodRules of(Pod pod, PodSpec spec) {
        List<Map.Entry<String, String>> claims = new ArrayList<>();
        Constraints.hostPorts(spec).forEach(port -> claims.add(Map.entry("host ports", port)));
        Constraints constraints = Constraints.UNKNOWN;
        String problem = null;
        try {
            addAntiAffinity(pod, spec.getAffinity(), claims);
            constraints = Constraints.of(spec);
        } catch (IllegalArgumentException e) {
            // One pod that uses a newer operator must not stop the watch.
            problem = e.getMessage();
        }
        PodStatus status = Objects.requireNonNullElseGet(pod.getStatus(), PodStatus::new);
        String safe = pod.getMetadata().getAnnotations().getOrDefault(SAFE_TO_EVICT, "");
        return TWINS.of(new PodRules(
                constraints,
                problem,
                "Pending".equals(status.getPhase()),
                isUnschedulable(status),
                safe.equals("true"),
                whyPinned(pod, spec, safe),
                List.copyOf(claims)));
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

    /** Restates the anti-affinity that means "one replica to a node" in a form that can be packed. */
    private static void addAntiAffinity(Pod pod, @Nullable Affinity affinity, List<Map.Entry<String, String>> claims) {
        if (affinity == null || affinity.getPodAntiAffinity() == null) {
            return;
        }
        List<PodAffinityTerm> terms = affinity.getPodAntiAffinity().getRequiredDuringSchedulingIgnoredDuringExecution();
        if (terms.stream().allMatch(term -> repelsItsOwnReplicas(pod, term))) {
            for (PodAffinityTerm term : terms) {
                LabelSelector selector = term.getLabelSelector();
                String replicas = new TreeMap<>(selector.getMatchLabels()) + "" + selector.getMatchExpressions();
                claims.add(Map.entry(
                        "required pod anti-affinity", pod.getMetadata().getNamespace() + replicas));
            }
        }
    }

    private static boolean repelsItsOwnReplicas(Pod pod, PodAffinityTerm term) {
        return "kubernetes.io/hostname".equals(term.getTopologyKey())
                && term.getNamespaces().isEmpty()
                && term.getNamespaceSelector() == null
                && Selectors.matches(term.getLabelSelector(), pod.getMetadata().getLabels());
    }
}
