package io.emk.model.types.node;

import io.emk.model.types.Quantities;
import io.emk.model.types.Resources;
import io.emk.model.types.node.ClusterNode.Rejection;
import io.emk.model.types.node.ClusterNode.Rejection.Cause;
import java.util.ArrayList;
import java.util.List;

/** The checks that kube-scheduler makes of one node and one pod, as a quick answer and as reasons. */
final class Fit {
    private static final Taint CORDON = new Taint("node.kubernetes.io/unschedulable", "", Taint.Effect.NO_SCHEDULE);
    private static final Taint NOT_READY = new Taint("node.kubernetes.io/not-ready", "", Taint.Effect.NO_SCHEDULE);

    private Fit() {}

    static boolean admits(ClusterNode node, PodRequest pod) {
        if (isTooUnready(node, pod) || isCordonedAgainst(node, pod)) {
            return false;
        }
        for (Taint taint : node.taints()) {
            if (repels(taint, pod)) {
                return false;
            }
        }
        return Requirement.allMatch(pod.nodeSelector(), node) && Requirement.anyTermMatches(pod.affinityTerms(), node);
    }

    static boolean hasRoom(ClusterNode node, PodRequest pod, Resources used) {
        for (String resource : pod.footprint().names()) {
            if (pod.footprint().get(resource) > free(node, pod, used, resource)) {
                return false;
            }
        }
        return true;
    }

    static List<Rejection> rejections(ClusterNode node, PodRequest pod, Resources used) {
        List<Rejection> reasons = new ArrayList<>();
        if (isTooUnready(node, pod)) {
            reasons.add(new Rejection(Cause.READINESS, "not ready", ""));
        }
        if (isCordonedAgainst(node, pod)) {
            reasons.add(new Rejection(Cause.READINESS, "cordoned", ""));
        }
        for (Taint taint : node.taints()) {
            if (repels(taint, pod)) {
                reasons.add(new Rejection(Cause.TAINT, "untolerated taint", taint.toString()));
            }
        }
        for (Requirement condition : pod.nodeSelector()) {
            if (!condition.matches(node)) {
                reasons.add(new Rejection(Cause.SELECTOR, "node selector not matched", condition.toString()));
            }
        }
        if (!Requirement.anyTermMatches(pod.affinityTerms(), node)) {
            String terms = "needs one of " + pod.affinityTerms();
            reasons.add(new Rejection(Cause.SELECTOR, "node affinity not matched", terms));
        }
        for (String resource : pod.footprint().names()) {
            long needed = pod.footprint().get(resource);
            long free = free(node, pod, used, resource);
            if (needed > free) {
                // Concatenated, since a batch can ask this of thousands of nodes for each pod.
                String amounts = "needs " + Quantities.format(resource, needed) + ", "
                        + Quantities.format(resource, free) + " free";
                reasons.add(new Rejection(Cause.RESOURCES, "insufficient " + resource, amounts));
            }
        }
        return List.copyOf(reasons);
    }

    private static long free(ClusterNode node, PodRequest pod, Resources used, String resource) {
        if (pod.mayComeFromDeviceClass(resource) && node.allocatable().get(resource) == 0) {
            return Long.MAX_VALUE;
        }
        long unnamed = resource.equals(PodRequest.PODS) ? Long.MAX_VALUE : 0;
        return Math.max(0, node.allocatable().getOrDefault(resource, unnamed) - used.get(resource));
    }

    // A network plug-in tolerates this taint, and the node would never become ready without it.
    private static boolean isTooUnready(ClusterNode node, PodRequest pod) {
        return !node.ready() && !pod.tolerates(NOT_READY);
    }

    private static boolean isCordonedAgainst(ClusterNode node, PodRequest pod) {
        return node.cordoned() && !pod.tolerates(CORDON);
    }

    private static boolean repels(Taint taint, PodRequest pod) {
        return taint.effect() != Taint.Effect.PREFER_NO_SCHEDULE && !pod.tolerates(taint);
    }
}
