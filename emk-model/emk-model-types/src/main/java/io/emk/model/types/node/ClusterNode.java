package io.emk.model.types.node;

import io.emk.model.types.Resources;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;

/**
 * A node, or a machine that would become one, without the pods on it.
 *
 * @param allocatable what pods can request here. If {@link PodRequest#PODS} is not named, their number has no limit
 * @param ready whether the node's {@code Ready} condition is true
 * @param cordoned whether the node is marked unschedulable
 * @param measures the {@linkplain Builder#measure figures} known about the node, by name
 */
public record ClusterNode(
        String name,
        Resources allocatable,
        Map<String, String> labels,
        List<Taint> taints,
        boolean ready,
        boolean cordoned,
        Map<String, Double> measures) {
    /** The measure of what the node costs in an hour, in any one currency. */
    public static final String HOURLY_PRICE = "hourly-price";

    /** The measure of the node's power draw, in watts. */
    public static final String POWER = "power";

    /** The measure of the node's latency, in milliseconds. */
    public static final String LATENCY = "latency";

    /** The measure of the node's throughput, in requests a second. */
    public static final String THROUGHPUT = "throughput";

    /** The measure of the node's availability, in per cent. */
    public static final String AVAILABILITY = "availability";

    public ClusterNode {
        requireName(name);
        labels = Map.copyOf(labels);
        taints = List.copyOf(taints);
        measures = Map.copyOf(measures);
        measures.forEach((measure, value) -> requirePossible(name, measure, value));
    }

    /**
     * Starts a ready node with no resources.
     *
     * @throws IllegalArgumentException if the name is blank
     */
    public static Builder builder(String name) {
        return new Builder(name);
    }

    /** Returns a figure known about the node, such as {@link #HOURLY_PRICE}. */
    public OptionalDouble measure(String measure) {
        Double value = measures.get(measure);
        return value == null ? OptionalDouble.empty() : OptionalDouble.of(value);
    }

    /** Returns whether readiness, taints, selector and affinity let the pod on, whatever is free. */
    public boolean admits(PodRequest pod) {
        return Fit.admits(this, pod);
    }

    /**
     * Returns whether the node {@linkplain #admits admits} the pod and has room for it.
     *
     * @param used the sum of the {@linkplain PodRequest#footprint footprints} of the pods that are here already
     */
    public boolean fits(PodRequest pod, Resources used) {
        return Fit.hasRoom(this, pod, used) && Fit.admits(this, pod);
    }

    /** Returns every reason why the pod does not {@linkplain #fits fit}: none if it does. */
    public List<Rejection> rejections(PodRequest pod, Resources used) {
        return Fit.rejections(this, pod, used);
    }

    @Override
    public String toString() {
        return name + " (" + allocatable + ")";
    }

    private static void requireName(String name) {
        if (name.isBlank()) {
            throw new IllegalArgumentException("A node has no name. Give it one.");
        }
    }

    private static void requirePossible(String node, String measure, double value) {
        boolean percentage = measure.equals(AVAILABILITY);
        boolean known =
                percentage || List.of(HOURLY_PRICE, POWER, LATENCY, THROUGHPUT).contains(measure);
        if (!Double.isFinite(value) || (known && value < 0) || (percentage && value > 100)) {
            String allowed = percentage ? "0 to 100" : known ? "zero or more" : "a finite number";
            throw new IllegalArgumentException(
                    "The %s of node '%s' is %s. Use %s.".formatted(measure, node, value, allowed));
        }
    }

    /** Collects the parts of a {@link ClusterNode}. Not thread-safe. */
    public static final class Builder {
        private final String name;
        private Resources allocatable = Resources.NONE;
        private final Map<String, String> labels = new HashMap<>();
        private final List<Taint> taints = new ArrayList<>();
        private boolean ready = true;
        private boolean cordoned;
        private final Map<String, Double> measures = new HashMap<>();

        private Builder(String name) {
            requireName(name);
            this.name = name;
        }

        /** Sets what pods can request. */
        public Builder allocatable(Resources allocatable) {
            this.allocatable = allocatable;
            return this;
        }

        /** Adds labels. */
        public Builder labels(Map<String, String> more) {
            labels.putAll(more);
            return this;
        }

        /** Adds a taint. */
        public Builder taint(Taint taint) {
            taints.add(taint);
            return this;
        }

        /** States whether the node is ready. */
        public Builder ready(boolean ready) {
            this.ready = ready;
            return this;
        }

        /** States whether the node is marked unschedulable. */
        public Builder cordoned(boolean cordoned) {
            this.cordoned = cordoned;
            return this;
        }

        /**
         * Sets a figure about the node, under one of this class's names or one of the caller's own.
         *
         * @throws IllegalArgumentException if the value is not finite, or is impossible for a measure of this class
         */
        public Builder measure(String measure, double value) {
            requirePossible(name, measure, value);
            measures.put(measure, value);
            return this;
        }

        /** Returns the node. */
        public ClusterNode build() {
            return new ClusterNode(name, allocatable, labels, taints, ready, cordoned, measures);
        }
    }

    /**
     * A cluster on paper, with the rules that look beyond one pod and one node, such as anti-affinity or where a volume can
     * attach. It starts as the cluster is, and a planner tells it of each move that it tries. Need not be thread-safe.
     */
    @FunctionalInterface
    public interface Layout {
        /** Has no rules. */
        Layout NO_RULES = new Layout() {
            @Override
            public List<Rejection> against(PodRequest pod, ClusterNode node) {
                return List.of();
            }

            @Override
            public Object kindOf(PodRequest pod) {
                return List.of();
            }
        };

        /** Returns why the rules keep a pod that has no node off this one: nothing if they do not. */
        List<Rejection> against(PodRequest pod, ClusterNode node);

        /** Returns a value that is equal for two pods only if the rules always say the same of both. */
        default Object kindOf(PodRequest pod) {
            return pod.id();
        }

        /** Puts a pod that has no node on one. */
        default void place(PodRequest pod, ClusterNode node) {}

        /** Takes a pod off the node that it is on. */
        default void lift(PodRequest pod, ClusterNode node) {}

        /** Adds a node that is expected to join, under a name that no other has. */
        default void add(ClusterNode node) {}

        /** Removes a node, and lifts its pods. */
        default void remove(ClusterNode node) {}
    }

    /**
     * One reason why a node cannot take a pod.
     *
     * @param summary the same for every node that fails in this way, such as {@code insufficient cpu}
     * @param detail the figures or labels of this node; may be empty
     */
    public record Rejection(Cause cause, String summary, String detail) {
        /** The kind of obstacle. */
        public enum Cause {
            /** The node is not ready or is cordoned, or the pod has a scheduling gate. */
            READINESS,
            /** The pod does not tolerate a taint. */
            TAINT,
            /** The node does not match the pod's selector or required affinity. */
            SELECTOR,
            /** Too little of a resource is free. */
            RESOURCES,
            /** Another pod holds what this one needs for itself, such as a host port, or one repels the other. */
            CONFLICT,
            /** Pod affinity or topology spread is not met, which placing other pods can change. */
            NEIGHBOURS,
            /** A volume cannot be had here. */
            VOLUMES
        }

        /** Returns whether there are some, and placing other pods could lift them all. */
        public static boolean awaitOtherPods(List<Rejection> rejections) {
            return !rejections.isEmpty() && rejections.stream().allMatch(it -> it.cause == Cause.NEIGHBOURS);
        }

        @Override
        public String toString() {
            return detail.isEmpty() ? summary : summary + " (" + detail + ")";
        }
    }
}
