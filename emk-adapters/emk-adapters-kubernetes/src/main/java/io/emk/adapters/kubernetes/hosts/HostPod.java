package io.emk.adapters.kubernetes.hosts;

import io.emk.adapters.kubernetes.Informers;
import io.emk.adapters.kubernetes.internal.Index;
import io.emk.adapters.kubernetes.internal.NodeViews;
import io.emk.adapters.kubernetes.internal.Pods;
import io.emk.adapters.kubernetes.internal.SlimPod;
import io.emk.model.types.node.PodRequest;
import io.fabric8.kubernetes.api.model.Pod;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a pool of hosts needs of a pod that has a node, or that the scheduler has found unschedulable.
 *
 * @param problem why its constraints could not be read, in which case {@code request} has none
 * @param pending whether it has yet to start
 * @param pinned why it keeps an idle node, whatever its disruption budgets
 * @param claims what no two pods on a node can share, each beside the constraint that it restates
 */
record HostPod(
        PodRequest request,
        String uid,
        @Nullable String node,
        @Nullable String problem,
        Map<String, String> labels,
        boolean pending,
        boolean ready,
        boolean terminating,
        boolean safeToEvict,
        @Nullable String pinned,
        List<Map.Entry<String, String>> claims) {

    static Index<HostPod> index(Informers informers) {
        return Index.of(informers, HostPod.class, Pod.class, Pod::new, HostPod::of);
    }

    /** Returns null for a pod that takes no room and waits for none. */
    static @Nullable HostPod of(Pod pod) {
        if (Pods.isFinished(pod) || (pod.getSpec().getNodeName() == null && !isUnschedulable(pod))) {
            return null;
        }
        SlimPod slim = SlimPod.of(pod);
        PodRequest request;
        String problem = null;
        try {
            request = NodeViews.pod(pod);
        } catch (IllegalArgumentException e) {
            // One pod that uses a newer operator must not stop the pool.
            problem = String.valueOf(e.getMessage());
            request = NodeViews.runningPod(pod)
                    .uncheckedConstraint("unknown operator")
                    .build();
        }
        return new HostPod(
                request,
                slim.uid(),
                slim.node().isEmpty() ? null : slim.node(),
                problem,
                slim.labels(),
                "Pending".equals(pod.getStatus().getPhase()),
                slim.ready(),
                slim.terminating(),
                PodRules.isSafeToEvict(pod),
                PodRules.whyPinned(pod),
                PodRules.claims(pod));
    }

    // A pod that is nominated for a node is about to get it by preemption.
    private static boolean isUnschedulable(Pod pod) {
        return pod.getStatus().getNominatedNodeName() == null
                && pod.getStatus().getConditions().stream()
                        .anyMatch(condition -> "PodScheduled".equals(condition.getType())
                                && "Unschedulable".equals(condition.getReason()));
    }
}
