package io.emk.model.policy.hosts;

import io.emk.model.policy.Plan;
import io.emk.model.policy.internal.PlanText;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * What should change in a pool of hosts, and why. Immutable.
 *
 * @param replicasBefore the replicas in the snapshot
 * @param replicasAfter the replicas once the plan is applied
 * @param usableHosts how many hosts the pool holds once the plan is applied, or could take now
 * @param tooFewHosts whether the usable hosts are fewer than the minimum, which they then override
 * @param changes the writes, in order. Stopping after any of them is safe: the next plan goes on from there.
 * @param hosts where each host stands, in order of name
 * @param unplacedPods why no host is added for a pod that needs a node, by {@code namespace/name}
 * @param blockedDrains what holds up the drain of a node, by its name
 * @param reasons why the replicas are what they are, and why under-used nodes stay
 * @param warnings what a person should look into
 * @param state the state for the next plan. It holds only what was observed, so keep it in a dry run too.
 */
public record HostPlan(
        int replicasBefore,
        int replicasAfter,
        int usableHosts,
        boolean tooFewHosts,
        List<Change> changes,
        Map<String, Standing> hosts,
        Map<String, String> unplacedPods,
        Map<String, String> blockedDrains,
        List<String> reasons,
        List<String> warnings,
        HostState state)
        implements Plan {

    @Override
    public boolean hasChanges() {
        return !changes.isEmpty();
    }

    @Override
    public String toString() {
        String replicas =
                replicasBefore == replicasAfter ? "stay at " + replicasBefore : replicasBefore + " to " + replicasAfter;
        return PlanText.line("Hosts: replicas " + replicas, changes.isEmpty() ? reasons : changes, warnings);
    }

    /**
     * One write of a {@link HostPlan}.
     *
     * @param subject the name of the host, node or machine, a pod's {@code namespace/name}, or the new count of replicas
     */
    public record Change(Action action, String subject, String reason) {
        /** The kinds of write, in the order in which a plan lists them and in which they must be applied. */
        public enum Action {
            /** Stop offering a host to new machines. */
            WITHDRAW_HOST,
            /** Offer a host to new machines. */
            CHOOSE_HOST,
            /** Clear a mark that would make a later scale-down delete the wrong machine. */
            UNMARK_MACHINE,
            /** Uncordon a node that was being drained and now stays. */
            CANCEL_DRAIN,
            /** Cordon a node, and note the time for {@link HostSnapshot.Builder#draining}. */
            START_DRAIN,
            /** Ask for a pod's eviction. A refusal need not stop the changes after it. */
            EVICT_POD,
            /** Let a machine be deleted with pods still on its node. */
            SKIP_DRAIN,
            /** Delete a machine, so that another takes its place. */
            DELETE_MACHINE,
            /** Mark a machine as the one that lowering the replicas deletes. */
            MARK_MACHINE,
            /** Set the replicas to {@link HostPlan#replicasAfter}, if nobody has changed them meanwhile. */
            SET_REPLICAS
        }

        /** Returns a line such as {@code choose host node-0: ...}. */
        @Override
        public String toString() {
            return "%s %s: %s".formatted(action.name().toLowerCase(Locale.ROOT).replace('_', ' '), subject, reason);
        }
    }

    /**
     * Where a host stands in a {@link HostPlan}.
     *
     * @param detail why, in words; may be empty
     */
    public record Standing(Phase phase, String detail) {
        /** The phases of lending. */
        public enum Phase {
            /** It could be chosen now. */
            AVAILABLE,
            /** The next machine may take it. */
            CHOSEN,
            /** It is on its way to being a node. */
            PROVISIONING,
            /** It is a node. */
            PROVISIONED,
            /** Its pods are being evicted. */
            DRAINING,
            /** Its machine is being deleted. */
            RETURNING,
            /** Its owner has it back, until the owner lends it again. */
            RECLAIMED,
            /** Its lending hours are over, or end too soon. */
            OUTSIDE_HOURS,
            /** It failed, and waits for its back-off to end. */
            SET_ASIDE,
            /** Something else keeps machines from taking it. */
            UNAVAILABLE
        }
    }
}
