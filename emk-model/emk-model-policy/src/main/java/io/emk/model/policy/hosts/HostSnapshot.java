package io.emk.model.policy.hosts;

import io.emk.model.types.host.Host;
import io.emk.model.types.node.ClusterNode;
import io.emk.model.types.node.PodRequest;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A pool's hosts and machines, and the cluster that they serve, at one moment. Immutable. */
public final class HostSnapshot {
    final Instant now;
    final int replicas;
    final boolean rollingOut;
    final boolean paused;
    final boolean observed;
    // All in order of name, so that the order of the input changes nothing.
    final SortedMap<String, Host> hosts;
    final List<PoolMachine> machines;
    final SortedMap<String, ClusterNode> nodes;
    final List<WorkloadPod> pods;
    final Map<String, Instant> drains;
    final Map<String, String> keptNodes;
    final Map<String, Integer> budgets;

    private HostSnapshot(Builder builder) {
        now = builder.now;
        replicas = builder.replicas;
        rollingOut = builder.rollingOut;
        paused = builder.paused;
        observed = builder.observed;
        hosts = Collections.unmodifiableSortedMap(new TreeMap<>(builder.hosts));
        machines = List.copyOf(builder.machines.values());
        nodes = Collections.unmodifiableSortedMap(new TreeMap<>(builder.nodes));
        pods = List.copyOf(builder.pods.values());
        drains = Map.copyOf(builder.drains);
        keptNodes = Map.copyOf(builder.keptNodes);
        budgets = Map.copyOf(builder.budgets);
    }

    /**
     * Starts a snapshot from its time and the replicas that the MachineDeployment asks for.
     *
     * @throws IllegalArgumentException if the count is negative
     */
    public static Builder builder(Instant now, int replicas) {
        return new Builder(now, replicas);
    }

    /** Returns when the snapshot was taken. */
    public Instant now() {
        return now;
    }

    /** Collects a snapshot, and refuses a repeated name with an {@link IllegalArgumentException}. Not thread-safe. */
    public static final class Builder {
        private final Instant now;
        private final int replicas;
        private boolean rollingOut;
        private boolean paused;
        private boolean observed = true;
        private final SortedMap<String, Host> hosts = new TreeMap<>();
        private final SortedMap<String, PoolMachine> machines = new TreeMap<>();
        private final SortedMap<String, ClusterNode> nodes = new TreeMap<>();
        private final SortedMap<String, WorkloadPod> pods = new TreeMap<>();
        private final Map<String, Instant> drains = new TreeMap<>();
        private final Map<String, String> keptNodes = new TreeMap<>();
        private final Map<String, Integer> budgets = new TreeMap<>();

        private Builder(Instant now, int replicas) {
            if (replicas < 0) {
                throw new IllegalArgumentException("The replicas are %d. Use zero or more.".formatted(replicas));
            }
            this.now = now;
            this.replicas = replicas;
        }

        /** States whether the machines are being replaced by a new version. */
        public Builder rollingOut(boolean rollingOut) {
            this.rollingOut = rollingOut;
            return this;
        }

        /** States whether the MachineDeployment is paused. */
        public Builder paused(boolean paused) {
            this.paused = paused;
            return this;
        }

        /** States whether Cluster API has seen the latest change of the MachineDeployment. By default it has. */
        public Builder observed(boolean observed) {
            this.observed = observed;
            return this;
        }

        /** Adds a host that the pool selects, or that one of its machines holds. */
        public Builder host(Host host) {
            return add("Host", hosts, host.name(), host);
        }

        /** Adds a machine of the pool. */
        public Builder machine(PoolMachine machine) {
            return add("PoolMachine", machines, machine.name, machine);
        }

        /** Adds a node of the cluster, in the pool or not. */
        public Builder node(ClusterNode node) {
            return add("Node", nodes, node.name(), node);
        }

        /** Adds a pod that has not finished. */
        public Builder pod(WorkloadPod pod) {
            return add("Pod", pods, pod.id(), pod);
        }

        /** States when an earlier plan's {@link HostPlan.Change.Action#START_DRAIN} was applied to a node. If the node is no longer cordoned, the plan starts the drain anew or cancels it. */
        public Builder draining(String node, Instant since) {
            return add("The drain of node", drains, node, since);
        }

        /** Keeps a node from going for idleness, for a reason. */
        public Builder keep(String node, String reason) {
            keptNodes.put(node, reason);
            return this;
        }

        /** States how many evictions a disruption budget allows now. One that is not stated allows none. */
        public Builder budget(String name, int disruptionsAllowed) {
            return add("Disruption budget", budgets, name, disruptionsAllowed);
        }

        /** Returns the snapshot. */
        public HostSnapshot build() {
            return new HostSnapshot(this);
        }

        private <T> Builder add(String kind, Map<String, T> known, String name, T item) {
            if (known.putIfAbsent(name, item) != null) {
                throw new IllegalArgumentException("%s '%s' is given twice. Keep one.".formatted(kind, name));
            }
            return this;
        }
    }

    /** One of the pool's replicas: a Machine of Cluster API, which takes a host and becomes a node. Immutable. */
    public static final class PoolMachine {
        final String name;
        final @Nullable String node;
        final boolean reportedReady;
        final boolean marked;
        final @Nullable Instant deletingSince;

        private PoolMachine(Builder builder) {
            name = builder.name;
            node = builder.node;
            reportedReady = builder.reportedReady;
            marked = builder.marked;
            deletingSince = builder.deletingSince;
        }

        /** Starts a machine that has no node yet. */
        public static Builder builder(String name) {
            return new Builder(name);
        }

        /** Collects the parts of a {@link PoolMachine}. Not thread-safe. */
        public static final class Builder {
            private final String name;
            private @Nullable String node;
            private boolean reportedReady;
            private boolean marked;
            private @Nullable Instant deletingSince;

            private Builder(String name) {
                this.name = name;
            }

            /** Names its node, or none. */
            public Builder node(@Nullable String node) {
                this.node = node;
                return this;
            }

            /** States that Cluster API sees the node ready. A snapshot that lacks the node then blames no host. */
            public Builder reportedReady(boolean ready) {
                reportedReady = ready;
                return this;
            }

            /** States whether it is marked as the first to go when the replicas are lowered. */
            public Builder marked(boolean marked) {
                this.marked = marked;
                return this;
            }

            /** States when its deletion began, if it has. */
            public Builder deletingSince(@Nullable Instant since) {
                deletingSince = since;
                return this;
            }

            /** Returns the machine. */
            public PoolMachine build() {
                return new PoolMachine(this);
            }
        }
    }

    /** A pod that is on a node, or that the scheduler has found unschedulable. Immutable. */
    public static final class WorkloadPod {
        final PodRequest request;
        final @Nullable String node;
        final boolean daemon;
        final boolean safeToEvict;
        final boolean terminating;
        final List<String> budgets;
        final Set<String> claims;
        final List<String> unchecked;
        final @Nullable String pinned;

        private WorkloadPod(Builder builder) {
            request = builder.request;
            node = builder.node;
            daemon = request.nodeAgent();
            safeToEvict = builder.safeToEvict;
            terminating = builder.terminating;
            budgets = List.copyOf(builder.budgets);
            claims = Set.copyOf(builder.claims);
            unchecked = List.copyOf(builder.unchecked);
            pinned = builder.pinned;
        }

        /** Starts an unschedulable pod that may be evicted. */
        public static Builder builder(PodRequest request) {
            return new Builder(request);
        }

        String id() {
            return request.id();
        }

        /** Whether the pod needs another node when its own goes. */
        boolean moves() {
            return !daemon && !terminating;
        }

        /** Collects the parts of a {@link WorkloadPod}. Not thread-safe. */
        public static final class Builder {
            private final PodRequest request;
            private @Nullable String node;
            private boolean safeToEvict;
            private boolean terminating;
            private final List<String> budgets = new ArrayList<>();
            private final Set<String> claims = new HashSet<>();
            private final List<String> unchecked;
            private @Nullable String pinned;

            private Builder(PodRequest request) {
                this.request = request;
                this.unchecked = new ArrayList<>(request.uncheckedConstraints());
            }

            /** Names its node, or none. */
            public Builder node(@Nullable String node) {
                this.node = node;
                return this;
            }

            /** States that its owner vouches for its moving, whatever constraints stay unchecked. */
            public Builder safeToEvict(boolean safe) {
                safeToEvict = safe;
                return this;
            }

            /** States whether it is being deleted. */
            public Builder terminating(boolean terminating) {
                this.terminating = terminating;
                return this;
            }

            /** Names a {@linkplain HostSnapshot.Builder#budget disruption budget} that covers it. */
            public Builder budget(String budget) {
                budgets.add(budget);
                return this;
            }

            /**
             * Restates one of the request's {@linkplain PodRequest#uncheckedConstraints unchecked constraints} as a claim
             * that no two pods on a node can share, such as a host port. A pod with a constraint that stays unchecked is
             * not known to fit elsewhere, so it keeps its node from going for idleness.
             */
            public Builder claim(String constraint, String claim) {
                unchecked.remove(constraint);
                claims.add(constraint + " " + claim);
                return this;
            }

            /** Keeps its node from going for idleness, for a reason such as {@code has no controller}; null does not. */
            public Builder pinned(@Nullable String reason) {
                pinned = reason;
                return this;
            }

            /** Returns the pod. */
            public WorkloadPod build() {
                return new WorkloadPod(this);
            }
        }
    }
}
