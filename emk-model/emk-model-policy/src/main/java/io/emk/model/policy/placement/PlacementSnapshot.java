package io.emk.model.policy.placement;

import io.emk.model.types.node.ClusterNode;
import io.emk.model.types.node.ClusterNode.Layout;
import io.emk.model.types.node.PodRequest;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;

/** A cluster at one moment, and the pods that wait for a node. Immutable. */
public final class PlacementSnapshot {
    private final List<ClusterNode> nodes;
    private final List<PodRequest> pending;
    final List<Running> running;
    final Map<String, Set<Fence>> fences;

    final Supplier<Layout> layouts;

    /** A pod and the node that it is on. */
    record Running(PodRequest pod, String node) {}

    private PlacementSnapshot(Builder builder) {
        nodes = List.copyOf(builder.nodes.values());
        running = List.copyOf(builder.running);
        fences = Map.copyOf(builder.fences);
        pending = List.copyOf(builder.pending);
        layouts = builder.layouts;
    }

    /** Starts an empty cluster. */
    public static Builder builder() {
        return new Builder();
    }

    /** Returns the nodes, in order of name. */
    public List<ClusterNode> nodes() {
        return nodes;
    }

    /** Returns the pods to place, in order. */
    public List<PodRequest> pending() {
        return pending;
    }

    /** Collects a snapshot. A second node or pod of the same name throws IllegalArgumentException. Not thread-safe. */
    public static final class Builder {
        private final Map<String, ClusterNode> nodes = new TreeMap<>();
        private final List<Running> running = new ArrayList<>();
        private final Map<String, Set<Fence>> fences = new HashMap<>();
        private final List<PodRequest> pending = new ArrayList<>();
        private final Set<String> podIds = new HashSet<>();

        private Supplier<Layout> layouts = () -> Layout.NO_RULES;

        private Builder() {}

        /** Adds a node. */
        public Builder node(ClusterNode node) {
            if (nodes.putIfAbsent(node.name(), node) != null) {
                throw new IllegalArgumentException("Node '%s' appears twice. Keep one.".formatted(node.name()));
            }
            return this;
        }

        /** Adds a pod that is on a node already. */
        public Builder running(PodRequest pod, String node) {
            running.add(new Running(unique(pod), node));
            return this;
        }

        /** Sets a namespace's fences. Others have none. */
        public Builder fences(String namespace, Set<Fence> present) {
            fences.put(namespace, Set.copyOf(present));
            return this;
        }

        /** Adds a pod to place, after those added before. */
        public Builder pending(PodRequest pod) {
            pending.add(unique(pod));
            return this;
        }

        /** Sets the rules between pods, volumes and devices. Each plan asks for a new layout. By default there are no rules. */
        public Builder layouts(Supplier<Layout> layouts) {
            this.layouts = layouts;
            return this;
        }

        /** Returns the snapshot. */
        public PlacementSnapshot build() {
            return new PlacementSnapshot(this);
        }

        private PodRequest unique(PodRequest pod) {
            if (!podIds.add(pod.id())) {
                throw new IllegalArgumentException("Pod '%s' appears twice. Keep one.".formatted(pod.id()));
            }
            return pod;
        }
    }

    /** Something that keeps a namespace's pods from troubling their neighbours. */
    public enum Fence {
        /** The namespace has a ResourceQuota. */
        QUOTA,
        /** The namespace has a Role and a RoleBinding. */
        ROLES,
        /** The namespace has a NetworkPolicy. */
        NETWORK_POLICY
    }
}
