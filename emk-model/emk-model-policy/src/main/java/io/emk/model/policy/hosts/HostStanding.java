package io.emk.model.policy.hosts;

/**
 * Where a host stands in a {@link HostPlan}.
 *
 * @param detail why, in words; may be empty
 */
public record HostStanding(Phase phase, String detail) {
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
