package io.emk.model.policy.hosts;

import io.emk.model.types.Resources;
import io.emk.model.types.node.ClusterNode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** A node, present or expected, that pods are packed onto on paper. */
final class Bin {
    final ClusterNode node;
    /** The pods that need a node and were packed onto this one. */
    final List<WorkloadPod> awaited = new ArrayList<>();

    private final Set<String> claims = new HashSet<>();
    private Resources used = Resources.NONE;

    Bin(ClusterNode node, List<WorkloadPod> pods) {
        this.node = node;
        pods.forEach(this::add);
    }

    /** The largest share of {@code whole} that {@code part} takes of any resource. */
    static double dominantShare(Resources part, Resources whole) {
        double largest = 0;
        for (String resource : part.names()) {
            if (whole.has(resource)) {
                largest = Math.max(largest, (double) part.get(resource) / Math.max(1, whole.get(resource)));
            }
        }
        return largest;
    }

    Bin copy() {
        Bin copy = new Bin(node, List.of());
        copy.claims.addAll(claims);
        copy.used = used;
        return copy;
    }

    boolean hasRoomFor(WorkloadPod pod) {
        return node.fits(pod.request, used) && Collections.disjoint(claims, pod.claims);
    }

    void add(WorkloadPod pod) {
        used = used.plus(pod.request.footprint());
        claims.addAll(pod.claims);
    }

    double fullness() {
        return dominantShare(used, node.allocatable());
    }
}
