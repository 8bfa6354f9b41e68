package io.emk.model.policy.quota;

import io.emk.model.policy.quota.internal.Pool;
import io.emk.model.policy.quota.internal.claim.Claims;
import io.emk.model.policy.quota.internal.divide.Division;
import io.emk.model.policy.quota.internal.score.Scores;
import io.emk.model.policy.quota.internal.settle.Settlement;
import io.emk.model.policy.quota.internal.takeback.TakeBacks;
import java.lang.ref.SoftReference;
import org.jspecify.annotations.Nullable;

/**
 * Scores a pool's tenants, divides its capacity, and lists the writes that get there safely.
 *
 * <pre>{@code
 * QuotaPlan plan = planner.plan(snapshot, state);   // stopping here is the dry run
 * state = plan.state();
 * }</pre>
 *
 * <p>Planning is pure: it does no I/O, reads no clock, and gives the same plan for the same snapshot and state. A planner
 * is safe to share, and fastest with one pool: it keeps the last cycle's columns while memory allows, and reads and
 * scores anew only the tenants whose objects have been replaced. See {@link QuotaSnapshot#next}.
 */
public final class QuotaPlanner {
    private final QuotaSettings settings;
    private volatile SoftReference<@Nullable Scores> last = new SoftReference<>(null);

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
        Scores earlier = last.get();
        Pool pool = new Pool(
                settings.rules(),
                snapshot.rows,
                snapshot.now(),
                snapshot.capacity(),
                snapshot.raisesOnAdmission,
                earlier == null ? null : earlier.pool());
        Scores scores = Scores.of(pool, LiveTenant.criteria(settings, pool), state.history, earlier);
        last = new SoftReference<>(scores);
        Claims claims = Claims.of(scores, state.history);
        Division division = Division.of(claims, state.history);
        Settlement settlement = Settlement.of(division);
        return new QuotaPlan(snapshot, TakeBacks.of(settlement));
    }
}
