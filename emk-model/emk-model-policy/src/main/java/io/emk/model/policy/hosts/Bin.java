package io.emk.model.policy.hosts;

import io.emk.model.types.Resources;
import io.emk.model.types.node.ClusterNode;
import io.emk.model.types.node.ClusterNode.Layout;
import io.emk.model.types.node.ClusterNode.Rejection;
import java.util.ArrayList;
import java.util.List;

/** A node, present or expected, that pods are packed onto on paper. */
final class Bin {
    final ClusterNode node;
    /** The pods that need a node and were packed onto this one. */
    final List<WorkloadPod> awaited = new ArrayList<>();

    private final Layout layout;
    private Resources used = Resources.NONE;

    /** Takes a node and its pods, which the layout has already. */
    Bin(ClusterNode node, List<WorkloadPod> pods, Layout layout) {
        this.node = node;
        this.layout = layout;
        pods.forEach(pod -> used = used.plus(pod.request.footprint()));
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

    /** Returns a bin that is as full, for a trial that ends with {@link #liftAwaited}. */
    Bin copy() {
        Bin copy = new Bin(node, List.of(), layout);
        copy.used = used;
        return copy;
    }

    boolean hasRoomFor(WorkloadPod pod) {
        return node.fits(pod.request, used) && layout.against(pod.request, node).isEmpty();
    }

    /** Whether it will have room once other pods are placed, as that of a topology spread's fullest zone will. */
    boolean mayHaveRoomLater(WorkloadPod pod) {
        return node.fits(pod.request, used) && Rejection.awaitOtherPods(layout.against(pod.request, node));
    }

    List<Rejection> rejections(WorkloadPod pod) {
        List<Rejection> all = new ArrayList<>(node.rejections(pod.request, used));
        all.addAll(layout.against(pod.request, node));
        return all;
    }

    void add(WorkloadPod pod) {
        used = used.plus(pod.request.footprint());
        awaited.add(pod);
        layout.place(pod.request, node);
    }

    void liftAwaited() {
        awaited.forEach(pod -> layout.lift(pod.request, node));
    }

    double fullness() {
        return dominantShare(used, node.allocatable());
    }
}
