package io.emk.model.policy.hosts;

import java.util.Locale;

/**
 * One write of a {@link HostPlan}.
 *
 * @param subject the name of the host, node or machine, a pod's {@code namespace/name}, or the new count of replicas
 */
public record HostChange(Action action, String subject, String reason) {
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
