package io.emk.model.policy.quota;

import io.emk.model.policy.quota.internal.Pool;
import io.emk.model.policy.quota.internal.score.Criteria;
import io.emk.model.types.tenant.Tenant;
import io.emk.model.types.tenant.TenantMetrics;
import io.emk.model.types.tenant.TenantObservation;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;

/** Shows one row after another to the {@link DynamicFactor}s, so that scoring makes no object for each tenant. */
final class LiveTenant implements DynamicFactor.Live {
    private final Pool pool;
    private int row;
    private long blockedMillis;

    private LiveTenant(Pool pool) {
        this.pool = pool;
    }

    /** Returns the settings' criteria, with their factors bound to a pool. */
    static Criteria criteria(QuotaSettings settings, Pool pool) {
        LiveTenant live = new LiveTenant(pool);
        Scoring scoring = settings.scoring();
        Map<String, ToDoubleFunction<Tenant>> own = new HashMap<>();
        scoring.criteria()
                .forEach(criterion -> criterion.ownValue().ifPresent(value -> own.put(criterion.name(), value)));
        return new Criteria(
                scoring.topsis(),
                scoring.criteria().stream().map(ScoringCriterion::name).toList(),
                own,
                settings.qos(),
                settings.fairness(),
                live.bind(settings.workloadFactor()),
                live.bind(settings.priorityFactor()),
                live.bind(settings.performanceFactor()));
    }

    private Criteria.Factor bind(DynamicFactor factor) {
        return (nextRow, nextBlockedMillis) -> {
            row = nextRow;
            blockedMillis = nextBlockedMillis;
            return factor.of(this);
        };
    }

    @Override
    public Tenant tenant() {
        return pool.rows.tenant(row);
    }

    @Override
    public TenantObservation observation() {
        return pool.rows.seen(row);
    }

    @Override
    public Optional<TenantMetrics> freshMetrics() {
        return pool.freshMetrics(row);
    }

    @Override
    public Duration blockedFor() {
        return blockedMillis == 0 ? Duration.ZERO : Duration.ofMillis(blockedMillis);
    }
}
