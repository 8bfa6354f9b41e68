package io.emk.model.policy.hosts;

import io.emk.model.types.host.Host;
import io.emk.model.types.node.ClusterNode;
import io.emk.model.types.node.ClusterNode.Layout;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Supplier;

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
    final Supplier<Layout> layouts;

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
        layouts = builder.layouts;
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
        private Supplier<Layout> layouts = () -> Layout.NO_RULES;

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
            return add("Machine", machines, machine.name(), machine);
        }

        /** Adds a node of the cluster, in the pool or not. */
        public Builder node(ClusterNode node) {
            return add("Node", nodes, node.name(), node);
        }

        /** Adds a pod that has not finished. */
        public Builder pod(WorkloadPod pod) {
            return add("Pod", pods, pod.id(), pod);
        }

        /**
         * States when an earlier plan's {@link HostPlan.Change.Action#START_DRAIN} was applied to a node. If the node is
         * no longer cordoned, the plan starts the drain anew or cancels it.
         */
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

        /** Sets the rules between pods and volumes. Each call must give a new layout. By default there are no rules. */
        public Builder layouts(Supplier<Layout> layouts) {
            this.layouts = layouts;
            return this;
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
}
