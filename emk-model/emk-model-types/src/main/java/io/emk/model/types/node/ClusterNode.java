package io.emk.model.types.node;

import io.emk.model.types.Resources;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;

/** A node, or a machine that would become one, without the pods on it. Immutable. */
public final class ClusterNode {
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

    private final String name;
    private final Resources allocatable;
    private final Map<String, String> labels;
    private final List<Taint> taints;
    private final boolean ready;
    private final boolean cordoned;
    private final Map<String, Double> measures;

    private ClusterNode(Builder builder) {
        name = builder.name;
        allocatable = builder.allocatable;
        labels = Map.copyOf(builder.labels);
        taints = List.copyOf(builder.taints);
        ready = builder.ready;
        cordoned = builder.cordoned;
        measures = Map.copyOf(builder.measures);
    }

    /**
     * Starts a ready node with no resources.
     *
     * @throws IllegalArgumentException if the name is blank
     */
    public static Builder builder(String name) {
        return new Builder(name);
    }

    /** Returns a builder that starts from this node. */
    public Builder toBuilder() {
        Builder copy = new Builder(name).allocatable(allocatable).labels(labels);
        copy.taints.addAll(taints);
        copy.measures.putAll(measures);
        return copy.ready(ready).cordoned(cordoned);
    }

    /** Returns the node's name. */
    public String name() {
        return name;
    }

    /** Returns what pods can request here. If {@link PodRequest#PODS} is not named, their number has no limit. */
    public Resources allocatable() {
        return allocatable;
    }

    /** Returns the node's labels. */
    public Map<String, String> labels() {
        return labels;
    }

    /** Returns the node's taints. */
    public List<Taint> taints() {
        return taints;
    }

    /** Returns whether the node's {@code Ready} condition is true. */
    public boolean ready() {
        return ready;
    }

    /** Returns whether the node is marked unschedulable. */
    public boolean cordoned() {
        return cordoned;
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
            if (name.isBlank()) {
                throw new IllegalArgumentException("A node has no name. Give it one.");
            }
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
            boolean known = List.of(HOURLY_PRICE, POWER, LATENCY, THROUGHPUT, AVAILABILITY)
                    .contains(measure);
            boolean percentage = measure.equals(AVAILABILITY);
            if (!Double.isFinite(value) || (known && value < 0) || (percentage && value > 100)) {
                String allowed = percentage ? "0 to 100" : known ? "zero or more" : "a finite number";
                throw new IllegalArgumentException(
                        "The %s of node '%s' is %s. Use %s.".formatted(measure, name, value, allowed));
            }
            measures.put(measure, value);
            return this;
        }

        /** Returns the node. */
        public ClusterNode build() {
            return new ClusterNode(this);
        }
    }

    /**
     * One reason why a node cannot take a pod.
     *
     * @param summary the same for every node that fails in this way, such as {@code insufficient cpu}
     * @param detail the figures or labels of this node; may be empty
     */
    public record Rejection(Cause cause, String summary, String detail) {
        /** The kind of obstacle. Only {@link #RESOURCES} can go away when other pods leave. */
        public enum Cause {
            /** The node is not ready, or is cordoned. */
            READINESS,
            /** The pod does not tolerate a taint. */
            TAINT,
            /** The node does not match the pod's selector or required affinity. */
            SELECTOR,
            /** Too little of a resource is free. */
            RESOURCES
        }

        @Override
        public String toString() {
            return detail.isEmpty() ? summary : summary + " (" + detail + ")";
        }
    }
}
