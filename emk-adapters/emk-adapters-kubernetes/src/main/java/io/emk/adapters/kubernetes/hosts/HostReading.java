package io.emk.adapters.kubernetes.hosts;

import io.emk.adapters.kubernetes.internal.SlimPod;
import io.emk.adapters.kubernetes.internal.clusterapi.Machine;
import io.emk.adapters.kubernetes.internal.clusterapi.MachineDeployment;
import io.emk.adapters.kubernetes.internal.hosts.BareMetalHost;
import io.emk.model.policy.hosts.HostSettings;
import io.emk.model.policy.hosts.HostSnapshot;
import io.emk.model.policy.hosts.HostState;
import io.fabric8.kubernetes.api.model.Node;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A {@code HostPool} as read from a cluster: the planner's input, and the objects that a plan from it may change. */
public final class HostReading {
    final String pool;
    final Instant now;
    final MachineDeployment deployment;
    final HostSnapshot.Builder snapshot;
    final Map<String, BareMetalHost> hosts = new HashMap<>();
    final Map<String, Machine> machines = new HashMap<>();
    // Only the pool's own nodes, and the pods on them.
    final Map<String, Node> nodes = new HashMap<>();
    final Map<String, SlimPod> pods = new HashMap<>();
    final List<String> warnings = new ArrayList<>();
    Map<String, List<String>> seenTaints = Map.of();

    private final HostSettings settings;
    private final HostState state;

    HostReading(HostPoolResource pool, HostSettings settings, MachineDeployment deployment, Instant now) {
        this.pool = pool.getMetadata().getName();
        this.now = now;
        this.settings = settings;
        this.deployment = deployment;
        this.state =
                pool.getStatus() == null ? HostState.EMPTY : pool.getStatus().state();
        this.snapshot = HostSnapshot.builder(now, deployment.replicas())
                .rollingOut(deployment.rollingOut())
                .paused(deployment.paused())
                .observed(deployment.observed());
    }

    /** Returns the snapshot. */
    public HostSnapshot snapshot() {
        return snapshot.build();
    }

    /** Returns the state that the pool's status held. */
    public HostState state() {
        return state;
    }

    /** Returns what was found amiss in the objects. */
    public List<String> warnings() {
        return Collections.unmodifiableList(warnings);
    }

    /** Returns the settings to plan with. */
    public HostSettings settings() {
        return settings;
    }

    /** Returns what the pool's status must keep as {@code seenTaints}, for the next reading. */
    public Map<String, List<String>> seenTaints() {
        return seenTaints;
    }

    /** Returns whether the pool has begun something that {@link HostApplier#letGo} would undo. */
    public boolean isUnderWay() {
        return nodes.values().stream().anyMatch(WorkloadReader::isDraining)
                || hosts.values().stream().anyMatch(host -> host.isChosenFor(pool));
    }
}
