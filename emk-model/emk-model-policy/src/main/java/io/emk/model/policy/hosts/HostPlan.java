package io.emk.model.policy.hosts;

import io.emk.model.policy.Plan;
import io.emk.model.policy.internal.PlanText;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/** What should change in a pool of hosts, and why. Immutable. */
public final class HostPlan implements Plan {
    private final int replicasBefore;
    private final int replicasAfter;
    private final int usableHosts;
    private final boolean tooFewHosts;
    private final List<HostChange> changes;
    private final Map<String, HostStanding> hosts;
    private final Map<String, String> unplacedPods;
    private final Map<String, String> blockedDrains;
    private final List<String> reasons;
    private final List<String> warnings;
    private final HostState state;

    HostPlan(Pool pool, int replicasAfter, Map<String, HostStanding> hosts) {
        Notes notes = pool.notes;
        this.replicasBefore = pool.snapshot.replicas;
        this.replicasAfter = replicasAfter;
        this.usableHosts = pool.usableHosts();
        this.tooFewHosts = pool.hasTooFewHosts();
        this.changes = notes.changes.stream()
                .sorted(Comparator.comparing(HostChange::action))
                .toList();
        this.hosts = Collections.unmodifiableMap(hosts);
        this.unplacedPods = Collections.unmodifiableMap(notes.unplacedPods);
        this.blockedDrains = Collections.unmodifiableMap(notes.blockedDrains);
        this.reasons = List.copyOf(notes.reasons);
        this.warnings = List.copyOf(notes.warnings);
        this.state = pool.histories.state();
    }

    /** Returns the replicas in the snapshot. */
    public int replicasBefore() {
        return replicasBefore;
    }

    /** Returns the replicas once the plan is applied. */
    public int replicasAfter() {
        return replicasAfter;
    }

    /** Returns how many hosts the pool holds once the plan is applied, or could take now. */
    public int usableHosts() {
        return usableHosts;
    }

    /** Returns whether the usable hosts are fewer than the minimum, which they then override. */
    public boolean tooFewHosts() {
        return tooFewHosts;
    }

    /** Returns the writes, in order. Stopping after any of them is safe: the next plan goes on from there. */
    public List<HostChange> changes() {
        return changes;
    }

    @Override
    public boolean hasChanges() {
        return !changes.isEmpty();
    }

    /** Returns where each host stands, in order of name. */
    public Map<String, HostStanding> hosts() {
        return hosts;
    }

    /** Returns why no host is added for a pod that needs a node, by {@code namespace/name}. */
    public Map<String, String> unplacedPods() {
        return unplacedPods;
    }

    /** Returns what holds up the drain of a node, by its name. */
    public Map<String, String> blockedDrains() {
        return blockedDrains;
    }

    /** Returns why the replicas are what they are, and why under-used nodes stay. */
    @Override
    public List<String> reasons() {
        return reasons;
    }

    /** Returns what a person should look into. */
    @Override
    public List<String> warnings() {
        return warnings;
    }

    /** Returns the state for the next plan. It holds only what was observed, so keep it in a dry run too. */
    public HostState state() {
        return state;
    }

    @Override
    public String toString() {
        String replicas =
                replicasBefore == replicasAfter ? "stay at " + replicasBefore : replicasBefore + " to " + replicasAfter;
        return PlanText.line("Hosts: replicas " + replicas, changes.isEmpty() ? reasons : changes, warnings);
    }
}
