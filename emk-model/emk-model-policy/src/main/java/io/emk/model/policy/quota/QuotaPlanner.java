package io.emk.model.policy.quota;

import io.emk.model.policy.quota.internal.Pool;
import io.emk.model.policy.quota.internal.claim.Claims;
import io.emk.model.policy.quota.internal.divide.Division;
import io.emk.model.policy.quota.internal.score.Scores;
import io.emk.model.policy.quota.internal.settle.Settlement;
import io.emk.model.policy.quota.internal.takeback.TakeBacks;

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
     * @throws IllegalArgumentException if a {@link DynamicFactor} or a criterion of your own returns a number that it may not
     */
    public QuotaPlan plan(QuotaSnapshot snapshot, QuotaState state) {
        Pool pool = Pool.read(
                settings.rules(), snapshot.rows, snapshot.now(), snapshot.capacity(), snapshot.raisesOnAdmission);
        Scores scores = Scores.of(pool, LiveTenant.criteria(settings, pool), state.history);
        Claims claims = Claims.of(scores, state.history);
        Division division = Division.of(claims, state.history);
        Settlement settlement = Settlement.of(division);
        return new QuotaPlan(snapshot, TakeBacks.of(settlement));
    }
}
