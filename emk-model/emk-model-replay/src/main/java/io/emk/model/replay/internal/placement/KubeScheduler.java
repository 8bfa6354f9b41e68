package io.emk.model.replay.internal.placement;

import io.emk.model.types.Resources;
import io.emk.model.types.node.ClusterNode;
import io.emk.model.types.node.PodRequest;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * The score of kube-scheduler's NodeResourcesFit plug-in with its default resources: the mean of CPU and memory, each a
 * whole percentage. It scores every node, and gives a tie to the first, where kube-scheduler draws lots.
 */
final class KubeScheduler {
    private static final long MAX_SCORE = 100;
    private static final List<String> SCORED = List.of(Resources.CPU, Resources.MEMORY);

    private final List<ClusterNode> nodes;
    private final Resources[] used;
    private final boolean mostAllocated;

    KubeScheduler(List<ClusterNode> nodes, boolean mostAllocated) {
        this.nodes = nodes;
        this.mostAllocated = mostAllocated;
        used = new Resources[nodes.size()];
        Arrays.fill(used, Resources.NONE);
    }

    /** Puts the pod on the best node, and returns its name. */
    Optional<String> place(PodRequest pod) {
        int best = -1;
        long bestScore = -1;
        for (int i = 0; i < used.length; i++) {
            long score = score(nodes.get(i).allocatable(), used[i], pod.requests());
            if (score > bestScore && nodes.get(i).fits(pod, used[i])) {
                best = i;
                bestScore = score;
            }
        }
        if (best < 0) {
            return Optional.empty();
        }
        used[best] = used[best].plus(pod.footprint());
        return Optional.of(nodes.get(best).name());
    }

    long score(Resources allocatable, Resources inUse, Resources request) {
        long sum = 0;
        int counted = 0;
        for (String resource : SCORED) {
            long capacity = allocatable.get(resource);
            if (capacity > 0) {
                long free = Math.max(0, Math.max(0, capacity - inUse.get(resource)) - request.get(resource));
                sum += percentage(mostAllocated ? capacity - free : free, capacity);
                counted++;
            }
        }
        return counted == 0 ? 0 : sum / counted;
    }

    private static long percentage(long part, long whole) {
        return part <= Long.MAX_VALUE / MAX_SCORE ? part * MAX_SCORE / whole : part / (whole / MAX_SCORE);
    }
}
