package io.emk.adapters.operator.quota;

import io.emk.adapters.kubernetes.quota.PoolMember;
import io.emk.adapters.kubernetes.quota.QuotaCycle;
import io.emk.model.policy.quota.TenantQuota;
import io.emk.model.types.Resources;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** One tenant's gauges. A cycle only decides which exist. Each is worked out when it is scraped, from the latest cycle. */
final class TenantMeters {
    private record Sight(QuotaCycle cycle, PoolMember member) {
        TenantQuota planned() {
            return cycle.plan().tenant(member.id());
        }
    }

    /** The amounts that are shown for each resource. */
    private enum Amount {
        USED(it -> it.member().used()),
        DEMAND(it -> it.planned().observation().liveDemand()),
        QUOTA(it -> it.cycle().quota(it.member()).orElse(Resources.NONE)),
        LENT(it -> it.planned().lent()),
        BORROWED(it -> it.planned().borrowed());

        @SuppressWarnings("ImmutableEnumChecker")
        final Function<Sight, Resources> of;

        Amount(Function<Sight, Resources> of) {
            this.of = of;
        }
    }

    /** A gauge of an amount has a resource. */
    private record Series(String name, String resource) {}

    private static final Series SCORE = new Series("score", "");
    private static final Series BLOCKED = new Series("blocked.seconds", "");
    private static final Series FLOOR_UNMET = new Series("floor.unmet.seconds", "");

    private final MeterRegistry registry;
    private final Tags tags;
    private final String namespace;
    private final Map<Series, Meter> gauges = new HashMap<>();
    private final Supplier<@Nullable QuotaCycle> latest;
    private @Nullable PoolMember shown;
    private final String id;
    private boolean passing;

    TenantMeters(MeterRegistry registry, Tags pool, PoolMember member, Supplier<@Nullable QuotaCycle> latest) {
        this.registry = registry;
        this.latest = latest;
        id = member.id();
        namespace = member.namespace();
        // Not "namespace", which Prometheus sets to that of the scraped pod.
        tags = pool.and("tenant", member.id(), "tenant_namespace", namespace);
    }

    boolean hasTagsOf(PoolMember member) {
        return namespace.equals(member.namespace());
    }

    /** Series of waits and loans exist only while there is one, since most tenants have none. */
    @SuppressWarnings("ReferenceEquality")
    void show(Cycle cycle, PoolMember member) {
        Sight now = new Sight(cycle.quotas(), member);
        if (shown == member && !passing && !(cycle.evicts() && hasLoans(now.planned()))) {
            return;
        }
        shown = member;
        TenantQuota planned = now.planned();
        Map<Series, ToDoubleFunction<Sight>> wanted = new HashMap<>();
        wanted.put(SCORE, it -> it.planned().score());
        List<String> resources = cycle.reading().capacity().names();
        want(wanted, Amount.USED, resources);
        want(wanted, Amount.DEMAND, resources);
        want(wanted, Amount.QUOTA, Amount.QUOTA.of.apply(now).names());
        int lasting = wanted.size();
        if (!planned.observation().blocked().isEmpty()) {
            wanted.put(BLOCKED, it -> seconds(it.planned().blockedFor()));
            if (!member.tenant().min().isEmpty()) {
                wanted.put(FLOOR_UNMET, it -> seconds(it.planned().floorUnmetFor()));
            }
        }
        for (Amount loan : cycle.evicts() ? List.of(Amount.LENT, Amount.BORROWED) : List.<Amount>of()) {
            Resources amounts = loan.of.apply(now);
            want(
                    wanted,
                    loan,
                    resources.stream().filter(it -> amounts.get(it) > 0).toList());
        }
        passing = wanted.size() > lasting;
        keepOnly(wanted.keySet());
        wanted.forEach((series, value) -> gauges.computeIfAbsent(series, unused -> register(series, value)));
    }

    void close() {
        keepOnly(Set.of());
    }

    private Meter register(Series series, ToDoubleFunction<Sight> value) {
        return Gauge.builder(("emk.tenant." + series.name()).intern(), this, it -> it.read(value))
                .tags(series.resource().isEmpty() ? tags : tags.and("resource", series.resource()))
                .register(registry);
    }

    private double read(ToDoubleFunction<Sight> value) {
        QuotaCycle cycle = latest.get();
        try {
            return cycle == null
                    ? Double.NaN
                    : value.applyAsDouble(new Sight(cycle, cycle.reading().member(id)));
        } catch (IllegalArgumentException leftDuringTheScrape) {
            return Double.NaN;
        }
    }

    private void keepOnly(Set<Series> wanted) {
        gauges.entrySet().stream()
                .filter(it -> !wanted.contains(it.getKey()))
                .forEach(it -> registry.remove(it.getValue()));
        gauges.keySet().retainAll(wanted);
    }

    private static void want(Map<Series, ToDoubleFunction<Sight>> wanted, Amount amount, List<String> resources) {
        String name = amount.name().toLowerCase(Locale.ROOT).intern();
        resources.forEach(resource ->
                wanted.put(new Series(name, resource), it -> PoolMeters.shown(amount.of.apply(it), resource)));
    }

    private static boolean hasLoans(TenantQuota planned) {
        return !planned.lent().fitsIn(Resources.NONE) || !planned.borrowed().fitsIn(Resources.NONE);
    }

    private static double seconds(Duration duration) {
        return (double) duration.toMillis() / 1000;
    }
}
