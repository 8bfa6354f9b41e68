package io.emk.model.policy.quota;

/**
 * Scores a pool's tenants, divides its capacity, and lists the writes that get there safely.
 *
 * <pre>{@code
 * QuotaPlan plan = planner.plan(snapshot, state);   // stopping here is the dry run
 * state = plan.state();
 * }</pre>
 *
 * <p>Planning is pure: it does no I/O, reads no clock and changes nothing. Immutable and safe to share.
 */
public final class QuotaPlanner {
    private final QuotaSettings settings;

    /** Creates a planner. */
    public QuotaPlanner(QuotaSettings settings) {
        this.settings = settings;
    }

    /** Plans with no history. */
    public QuotaPlan plan(QuotaSnapshot snapshot) {
        return plan(snapshot, QuotaState.EMPTY);
    }

    /**
     * Plans one cycle.
     *
     * @param state that of the previous plan
     * @throws IllegalArgumentException if a {@link DynamicFactor} returns a number that is not finite and above zero
     */
    public QuotaPlan plan(QuotaSnapshot snapshot, QuotaState state) {
        Allocation allocation = new Allocation(settings, snapshot, state);
        return new QuotaPlan(allocation, new Transition(allocation));
    }
}
