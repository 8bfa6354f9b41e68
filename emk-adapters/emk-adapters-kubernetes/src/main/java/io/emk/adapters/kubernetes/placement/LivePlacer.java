package io.emk.adapters.kubernetes.placement;

import io.emk.adapters.kubernetes.Informers;
import io.emk.model.policy.placement.PlacementSettings;
import io.emk.model.policy.placement.Placer;
import io.emk.model.types.Resources;
import io.emk.model.types.node.ClusterNode;
import io.emk.model.types.node.ClusterNode.Rejection;
import io.emk.model.types.node.PodRequest;
import io.emk.topsis.Ranked;
import io.fabric8.kubernetes.api.model.Pod;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Answers a scheduler's two questions from the informers' caches. A pod counts on the node that it was given until it is
 * seen bound or deleted, is asked about again, or 30 seconds pass. Thread-safe.
 */
public final class LivePlacer implements AutoCloseable {
    private final Placer placer;
    private final Assumptions assumptions;
    private final ClusterFeed feed;

    /**
     * The outcome of a filter.
     *
     * @param passed the nodes that fit, and those not seen yet, in the given order
     * @param rejected why each of the others does not
     * @param onlyFull whether some rejected node would fit if its pods left
     */
    public record Filtered(List<String> passed, Map<String, List<Rejection>> rejected, boolean onlyFull) {}

    private LivePlacer(Informers informers, PlacementSettings settings, InstantSource clock) {
        placer = new Placer(settings);
        assumptions = new Assumptions(placer, clock);
        feed = new ClusterFeed(informers, placer, assumptions);
    }

    /** Starts the informers of {@link PlacementSnapshotReader#KINDS}, and returns once it has read their caches. */
    public static LivePlacer start(Informers informers, PlacementSettings settings, InstantSource clock) {
        return new LivePlacer(informers, settings, clock);
    }

    /**
     * Sorts the nodes into those that can take the pod and those that cannot. If just one can, the pod counts there,
     * since a scheduler then asks for no ranking.
     *
     * @throws IllegalArgumentException if the pod is malformed
     */
    public Filtered filter(Pod pod, List<String> nodes) {
        PodRequest request = feed.pending(pod);
        List<String> passed = new ArrayList<>();
        Map<String, List<Rejection>> rejected = new LinkedHashMap<>();
        boolean onlyFull = false;
        synchronized (placer) {
            dropStale(pod);
            for (String name : nodes) {
                Optional<ClusterNode> node = placer.node(name);
                List<Rejection> rejections = node.isPresent() ? placer.rejections(request, name) : List.of();
                if (node.isEmpty() || rejections.isEmpty()) {
                    passed.add(name);
                } else {
                    rejected.put(name, rejections);
                    onlyFull |= node.get().fits(request, Resources.NONE);
                }
            }
            if (passed.size() == 1) {
                assume(pod, request, passed.get(0));
            }
        }
        return new Filtered(passed, rejected, onlyFull);
    }

    /**
     * Ranks the nodes as {@link Placer#rank} does, and counts the pod on the first.
     *
     * @throws IllegalArgumentException if the pod is malformed
     */
    public List<Ranked> rank(Pod pod, List<String> nodes) {
        PodRequest request = feed.pending(pod);
        synchronized (placer) {
            dropStale(pod);
            List<Ranked> ranked = placer.rank(request, nodes);
            if (!ranked.isEmpty()) {
                assume(pod, request, ranked.get(0).id());
            }
            return ranked;
        }
    }

    /** Returns how many pods count on a node without having been seen bound. */
    public int assumedPods() {
        synchronized (placer) {
            return assumptions.expire();
        }
    }

    /** Stops following the informers, which stay the caller's to close. */
    @Override
    public void close() {
        feed.close();
    }

    private void dropStale(Pod asking) {
        assumptions.expire();
        assumptions.forget(asking);
    }

    private void assume(Pod pod, PodRequest request, String node) {
        if (!feed.isBound(pod)) {
            assumptions.assume(pod, request, node);
        }
    }
}
