package io.emk.adapters.operator.quota;

import io.emk.adapters.kubernetes.quota.PoolMember;
import io.emk.adapters.kubernetes.quota.QuotaCycle;
import io.emk.model.types.Quantities.ResourceUnit;
import io.emk.model.types.Resources;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.Timer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** One pool's meters. A tenant's series go when it leaves. Gauges are worked out when they are scraped. */
final class PoolMeters {
    private final MeterRegistry registry;
    private final Tags pool;
    private final Timer cycles;
    private final Counter quotaWrites;
    private final Counter failedWrites;
    private final Counter statusWrites;
    private final Counter evicted;
    private final Counter refusedEvictions;
    private final Meter usable;
    private final List<Meter> gauges = new ArrayList<>();
    private final Map<String, TenantMeters> tenants = new HashMap<>();
    private List<String> resources = List.of();

    private volatile boolean isUsable = true;

    /** Null while the pool cannot be used. */
    private volatile @Nullable Cycle latest;

    PoolMeters(MeterRegistry registry, String poolName) {
        this.registry = registry;
        pool = Tags.of("pool", poolName);
        cycles = registry.timer("emk.quota.cycle", pool);
        quotaWrites = registry.counter("emk.quota.writes", pool);
        failedWrites = registry.counter("emk.quota.write.failures", pool);
        statusWrites = registry.counter("emk.status.writes", pool);
        evicted = registry.counter("emk.evictions", pool.and("outcome", "evicted"));
        refusedEvictions = registry.counter("emk.evictions", pool.and("outcome", "refused"));
        usable = Gauge.builder("emk.pool.usable", () -> isUsable ? 1 : 0)
                .tags(pool)
                .register(registry);
    }

    /** Returns an amount in the unit of its series: CPU in cores. */
    static double shown(Resources amounts, String resource) {
        return (double) amounts.get(resource) / (ResourceUnit.of(resource) == ResourceUnit.MILLICORES ? 1000 : 1);
    }

    <T> T timeCycle(Supplier<T> cycle) {
        Timer.Sample started = Timer.start(registry);
        try {
            return cycle.get();
        } finally {
            started.stop(cycles);
        }
    }

    void statusWritten() {
        statusWrites.increment();
    }

    void count(QuotaCycle cycle) {
        isUsable = true;
        quotaWrites.increment(cycle.writes());
        failedWrites.increment(cycle.failedWrites());
        evicted.increment(cycle.evicted().size());
        refusedEvictions.increment(cycle.refusedEvictions().size());
    }

    @SuppressWarnings("ReferenceEquality")
    synchronized void record(Cycle cycle) {
        Cycle last = latest;
        List<PoolMember> members = cycle.reading().members();
        boolean redeclared =
                last == null || last.reading().pool() != cycle.reading().pool();
        if (redeclared) {
            removeTenantsBut(members);
        }
        latest = cycle;
        if (!resources.equals(cycle.reading().capacity().names())) {
            removeGauges();
            addGauges(cycle.reading().capacity().names());
        }
        // Others' changes bear on a member's series only where floors are lent.
        List<PoolMember> unchanged = last == null || redeclared || cycle.evicts()
                ? null
                : last.reading().members();
        for (int index = 0; index < members.size(); index++) {
            PoolMember member = members.get(index);
            if ((unchanged == null || unchanged.get(index) != member) && hasSeries(member)) {
                tenants.computeIfAbsent(
                                member.id(), unused -> new TenantMeters(registry, pool, member, this::latestQuotas))
                        .show(cycle, member);
            }
        }
    }

    synchronized void unusable() {
        isUsable = false;
        removeGauges();
        removeTenantsBut(List.of());
        latest = null;
    }

    synchronized void close() {
        unusable();
        List.of(usable, cycles, quotaWrites, failedWrites, statusWrites, evicted, refusedEvictions)
                .forEach(registry::remove);
    }

    private @Nullable QuotaCycle latestQuotas() {
        Cycle cycle = latest;
        return cycle == null ? null : cycle.quotas();
    }

    private void addGauges(List<String> divided) {
        resources = divided;
        gauge("emk.pool.tenants", pool, it -> it.reading().members().size());
        gauge("emk.pool.problems", pool, it -> (double) it.reading().members().stream()
                .filter(member -> it.quotas().problem(member).isPresent())
                .count());
        gauge("emk.pool.pending.changes", pool, it -> (double) it.pendingChanges());
        for (String resource : divided) {
            Tags tags = pool.and("resource", resource);
            gauge("emk.pool.capacity", tags, it -> shown(it.reading().capacity(), resource));
            gauge("emk.pool.allocated", tags, it -> shown(it.quotas().allocated(), resource));
            gauge("emk.pool.used", tags, it -> shown(it.quotas().used(), resource));
        }
    }

    private void gauge(String name, Tags tags, ToDoubleFunction<Cycle> value) {
        gauges.add(Gauge.builder(
                        name,
                        () -> Optional.ofNullable(latest)
                                .map(value::applyAsDouble)
                                .orElse(Double.NaN))
                .tags(tags)
                .register(registry));
    }

    private void removeGauges() {
        gauges.forEach(registry::remove);
        gauges.clear();
        resources = List.of();
    }

    private void removeTenantsBut(List<PoolMember> members) {
        Map<String, TenantMeters> gone = new HashMap<>(tenants);
        for (PoolMember member : members) {
            gone.computeIfPresent(
                    member.id(), (id, meters) -> hasSeries(member) && meters.hasTagsOf(member) ? null : meters);
        }
        gone.values().forEach(TenantMeters::close);
        tenants.keySet().removeAll(gone.keySet());
    }

    private static boolean hasSeries(PoolMember member) {
        return member.isPlanned() && !member.isGroup();
    }
}
