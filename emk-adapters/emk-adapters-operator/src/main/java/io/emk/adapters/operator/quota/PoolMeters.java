package io.emk.adapters.operator.quota;

import io.emk.adapters.kubernetes.quota.PoolMember;
import io.emk.adapters.kubernetes.quota.QuotaCycle;
import io.emk.model.policy.quota.TenantQuota;
import io.emk.model.types.Quantities.ResourceUnit;
import io.emk.model.types.Resources;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.Timer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** One pool's meters. CPU is in cores. A tenant's series go when it leaves. */
final class PoolMeters {
    private record Series(String name, Tags tags) {}

    /** Registered once and then only set: MultiGauge would remove and add thousands of meters in each cycle. */
    private final class Value {
        private final Meter gauge;
        private volatile double amount;
        private long setInRound;

        Value(Series series) {
            gauge = Gauge.builder(series.name(), () -> amount)
                    .tags(series.tags())
                    .register(registry);
        }
    }

    private final MeterRegistry registry;
    private final Tags pool;
    private final Timer cycles;
    private final Counter quotaWrites;
    private final Counter failedWrites;
    private final Counter statusWrites;
    private final Map<Series, Value> values = new HashMap<>();
    private long round;

    PoolMeters(MeterRegistry registry, String poolName) {
        this.registry = registry;
        pool = Tags.of("pool", poolName);
        cycles = registry.timer("emk.quota.cycle", pool);
        quotaWrites = registry.counter("emk.quota.writes", pool);
        failedWrites = registry.counter("emk.quota.write.failures", pool);
        statusWrites = registry.counter("emk.status.writes", pool);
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
        quotaWrites.increment(cycle.writes());
        failedWrites.increment(cycle.applied().failed().size());
    }

    synchronized void record(Cycle cycle) {
        List<PoolMember> members = cycle.reading().members();
        set("emk.pool.usable", pool, 1);
        set("emk.pool.tenants", pool, members.size());
        set("emk.pool.problems", pool, (double) members.stream()
                .filter(it -> cycle.quotas().problem(it).isPresent())
                .count());
        set("emk.pool.pending.changes", pool, (double) cycle.pendingChanges());
        List<String> resources = cycle.reading().capacity().names();
        set("emk.pool.capacity", pool, cycle.reading().capacity(), resources);
        set("emk.pool.allocated", pool, cycle.quotas().allocated(), resources);
        set("emk.pool.used", pool, cycle.quotas().used(), resources);
        for (PoolMember member : members) {
            if (member.isPlanned() && !member.isGroup()) {
                TenantQuota planned = cycle.quotas().plan().tenant(member.id());
                // Not "namespace", which Prometheus sets to that of the scraped pod.
                Tags tenant = pool.and("tenant", member.id(), "tenant_namespace", member.namespace());
                set("emk.tenant.score", tenant, planned.score());
                set("emk.tenant.used", tenant, member.used(), resources);
                set("emk.tenant.demand", tenant, planned.observation().liveDemand(), resources);
                cycle.quotas().quota(member).ifPresent(quota -> set("emk.tenant.quota", tenant, quota, quota.names()));
            }
        }
        endRound();
    }

    synchronized void unusable() {
        set("emk.pool.usable", pool, 0);
        endRound();
    }

    synchronized void close() {
        endRound();
        List.of(cycles, quotaWrites, failedWrites, statusWrites).forEach(registry::remove);
    }

    private void set(String name, Tags tags, Resources amounts, List<String> resources) {
        for (String resource : resources) {
            double perUnit = ResourceUnit.of(resource) == ResourceUnit.MILLICORES ? 1000 : 1;
            set(name, tags.and("resource", resource), (double) amounts.get(resource) / perUnit);
        }
    }

    private void set(String name, Tags tags, double amount) {
        Value value = values.computeIfAbsent(new Series(name, tags), Value::new);
        value.amount = amount;
        value.setInRound = round;
    }

    private void endRound() {
        values.values().stream().filter(it -> it.setInRound != round).forEach(it -> registry.remove(it.gauge));
        values.values().removeIf(it -> it.setInRound != round);
        round++;
    }
}
