package io.emk.model.policy.quota;

import static org.assertj.core.api.Assertions.assertThat;

import io.emk.model.policy.quota.QuotaChange.Kind;
import io.emk.model.policy.quota.RandomPools.Feature;
import io.emk.model.types.Quantities.ResourceUnit;
import io.emk.model.types.Resources;
import io.emk.model.types.tenant.Tenant;
import io.emk.model.types.tenant.TenantObservation;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class InvariantsTest {
    private static final Resources NONE = Resources.NONE;

    /** Returns what the tenants hold in all, under the pool ("") and under each parent. */
    private static Map<String, Resources> totals(Pool pool, Function<String, Resources> quota) {
        Map<String, Resources> totals = new HashMap<>();
        for (String id : pool.tenants.keySet()) {
            if (id.startsWith("t")) {
                Resources held = quota.apply(id).max(pool.seen.get(id).used());
                for (String above = id; !above.isEmpty(); ) {
                    above = pool.tenants.get(above).parent().orElse("");
                    totals.merge(above, held, Resources::plus);
                }
            }
        }
        return totals;
    }

    /** Returns the part of a quota that lies within its own floor or a parent's, which is not cut when the pool is overfull. */
    private static Resources floorInQuota(Pool pool, String id) {
        Resources floors = NONE;
        for (String above = id;
                !above.isEmpty();
                above = pool.tenants.get(above).parent().orElse("")) {
            floors = floors.max(pool.tenants.get(above).min());
        }
        Resources quota = pool.seen.get(id).quota().orElse(NONE);
        return quota.minus(quota.minus(floors));
    }

    private static void assertWithinLimitsOrNoWorse(Pool pool, Map<String, Resources> now, Map<String, Resources> was) {
        now.forEach((group, total) -> {
            Resources limit =
                    group.isEmpty() ? pool.capacity : pool.tenants.get(group).max();
            for (String resource : limit.names()) {
                assertThat(total.get(resource))
                        .as("%s under '%s'", resource, group)
                        .isLessThanOrEqualTo(
                                Math.max(limit.get(resource), was.get(group).get(resource)));
            }
        });
    }

    @Property(seed = "1", tries = 1500)
    void targetsFitUnlessUseAndTheFloorsInForceDoNot(@ForAll long seed, @ForAll Set<Feature> features) {
        Pool pool = new RandomPools(seed).next(features);
        QuotaPlan plan = pool.plan();
        assertWithinLimitsOrNoWorse(
                pool, totals(pool, id -> plan.tenant(id).target()), totals(pool, id -> floorInQuota(pool, id)));
        for (TenantQuota tenant : plan.tenants()) {
            assertThat(tenant.reasons()).hasSize(3);
            assertThat(plan.explain(tenant.id()).lines()).anyMatch(line -> line.contains("would raise"));
            for (String resource : tenant.isGroup() ? List.<String>of() : pool.capacity.names()) {
                long used = tenant.observation().used().get(resource);
                long ceiling = tenant.tenant().max().getOrDefault(resource, Long.MAX_VALUE);
                assertThat(tenant.target().get(resource))
                        .isBetween(features.contains(Feature.ATTRITION) ? 0 : used, Math.max(used, ceiling));
            }
        }
    }

    @Property(seed = "2", tries = 1500)
    void noWriteOvercommitsWhenOnlyTheNamedDecreasesHaveTakenEffect(@ForAll long seed, @ForAll Set<Feature> features) {
        RandomPools pools = new RandomPools(seed);
        Set<Feature> withQuotas = EnumSet.of(Feature.QUOTAS, features.toArray(Feature[]::new));
        Pool pool = pools.next(withQuotas);
        QuotaPlan plan = pool.plan();
        Map<String, Resources> written = new HashMap<>();
        Map<String, Resources> inForce = new HashMap<>();
        pool.seen.forEach((id, seen) -> {
            written.put(id, seen.quota().orElse(NONE));
            inForce.put(id, seen.enforced().orElse(NONE));
        });
        assertThat(plan.changes())
                .hasSizeLessThanOrEqualTo(pool.settings.build().writeBudget());
        assertThat(plan.changes().stream().map(QuotaChange::kind).toList()).isSorted();
        for (QuotaChange change : plan.changes()) {
            String id = change.tenant().id();
            if (change.kind() == Kind.INCREASE && pools.random.nextInt(4) == 0) {
                continue; // A write that fails must not endanger the others.
            }
            assertThat(change.before().orElse(NONE)).isEqualTo(written.get(id));
            change.confirmFirst().stream().map(Pool::idOf).forEach(donor -> inForce.put(donor, written.get(donor)));
            Map<String, Resources> before = totals(pool, inForce::get);
            written.put(id, change.after());
            inForce.merge(id, change.after(), Resources::max);
            assertWithinLimitsOrNoWorse(pool, totals(pool, inForce::get), before);
        }
    }

    @Property(seed = "3", tries = 1000)
    void nothingIsLeftOverWhileAnyoneWantsMore(@ForAll long seed, @ForAll boolean dominant, @ForAll boolean pods) {
        Set<Feature> features = EnumSet.of(Feature.QUOTAS, dominant ? Feature.DOMINANT : Feature.QUOTAS);
        features.add(pods ? Feature.BLOCKED_PODS : Feature.QUOTAS);
        Pool pool = new RandomPools(seed).next(features);
        QuotaPlan plan = pool.plan();
        Resources left =
                pool.capacity.minus(totals(pool, id -> plan.tenant(id).target()).get(""));
        for (TenantQuota tenant : plan.tenants()) {
            for (String resource : left.names()) {
                if (tenant.target().get(resource) < tenant.tenant().max().getOrDefault(resource, Long.MAX_VALUE)) {
                    assertThat(left.get(resource))
                            .isLessThan(ResourceUnit.of(resource).step());
                }
            }
        }
    }

    @Property(seed = "4", tries = 1000)
    void moreCapacityLowersNobodysShare(@ForAll long seed, @ForAll boolean parents) {
        RandomPools pools = new RandomPools(seed);
        Pool pool = pools.next(parents ? Set.of(Feature.PARENTS) : Set.of());
        pool.settings.scoring(Scoring.of(List.of(ScoringCriterion.of("priority", 1))));
        // Everyone asks for everything, so that no share is headroom.
        for (String id : List.copyOf(pool.tenants.keySet())) {
            pool.tenant(id)
                    .declare(tenant ->
                            tenant.requests(pool.capacity.plus(pools.amounts(1)).times(1000)));
        }
        QuotaPlan before = pool.plan();
        pool.capacity = pool.capacity.plus(pools.amounts(2));
        for (TenantQuota after : pool.plan().tenants()) {
            assertThat(before.tenant(after.id()).target()).matches(target -> target.fitsIn(after.target()));
        }
    }

    @Property(seed = "5")
    void theOrderOfTheInputChangesNothing(@ForAll long seed, @ForAll Set<Feature> features) {
        Pool pool = new RandomPools(seed).next(features);
        List<Tenant> shuffled = new ArrayList<>(pool.tenants.values());
        Collections.shuffle(shuffled, new Random(seed));
        QuotaSnapshot.Builder snapshot = QuotaSnapshot.builder(pool.now, pool.capacity);
        shuffled.forEach(tenant -> snapshot.add(tenant, pool.seen.get(tenant.id())));
        QuotaPlan plan = new QuotaPlanner(pool.settings.build()).plan(snapshot.build());
        assertThat(plan.tenants()).hasToString(pool.plan().tenants().toString());
        assertThat(plan.changes()).isEqualTo(pool.plan().changes());
    }

    @Property(seed = "6", tries = 500)
    void unchangedInputSettlesWithinItsLimits(@ForAll long seed, @ForAll Set<Feature> features) {
        Pool pool = new RandomPools(seed).next(features);
        pool.cycle();
        // Aging ends within the hour, and by then earlier writes are in force.
        pool.after(Duration.ofHours(1));
        pool.seen.replaceAll((id, seen) -> seen.quota()
                .map(quota -> seen.toBuilder().enforced(quota).build())
                .orElse(seen));
        for (int cycle = 0; cycle < 50; cycle++) {
            pool.cycle();
        }
        QuotaPlan plan = pool.after(Duration.ofDays(1)).cycle();
        assertThat(plan.changes()).isEmpty();
        assertThat(plan.deferredWrites()).isZero();
        assertWithinLimitsOrNoWorse(
                pool,
                totals(pool, id -> plan.tenant(id).afterPlan().orElseThrow()),
                totals(pool, id -> floorInQuota(pool, id)));
    }

    @Property(seed = "7", tries = 1000)
    void inflatingARequestGainsNoScoreAndTakesNoLiveDemand(
            @ForAll long seed, @ForAll boolean parents, @ForAll boolean pods, @ForAll boolean dominant) {
        Set<Feature> features = EnumSet.of(parents ? Feature.PARENTS : Feature.QUOTAS);
        features.add(pods ? Feature.BLOCKED_PODS : Feature.QUOTAS);
        features.add(dominant ? Feature.DOMINANT : Feature.QUOTAS);
        Pool pool = new RandomPools(seed).next(features);
        QuotaPlan honest = pool.plan();
        pool.tenant("t0")
                .declare(tenant ->
                        tenant.requests(pool.tenants.get("t0").requests().times(1000)));
        QuotaPlan inflated = pool.plan();
        for (TenantQuota before : honest.tenants()) {
            TenantQuota after = inflated.tenant(before.id());
            assertThat(after.score()).isEqualTo(before.score());
            assertThat(liveDemandMet(after))
                    .as(before.id())
                    .matches(met -> liveDemandMet(before).fitsIn(met));
        }
    }

    /** Blocked pods count whole: a slice that no pod fits in meets no demand. */
    private static Resources liveDemandMet(TenantQuota tenant) {
        TenantObservation seen = tenant.observation();
        Resources wanted = seen.liveDemand();
        if (seen.blocked().isEmpty() || wanted.fitsIn(tenant.target())) {
            return wanted.minus(wanted.minus(tenant.target()));
        }
        Resources met = seen.used();
        Resources pod = seen.blocked().get(0).each();
        for (int i = 0; i < seen.blocked().get(0).count() && met.plus(pod).fitsIn(tenant.target()); i++) {
            met = met.plus(pod);
        }
        return met;
    }

    @Property(seed = "8")
    void theLargestAmountsOverflowNothing(@ForAll long seed, @ForAll Set<Feature> features) {
        RandomPools pools = new RandomPools(seed);
        Pool pool = pools.next(features);
        long scale = 1L << pools.random.nextInt(36, 62);
        pool.capacity = pool.capacity.times(scale);
        pool.tenants.replaceAll((id, tenant) -> tenant.toBuilder()
                .max(tenant.max().times(scale))
                .min(tenant.min().times(scale))
                .requests(tenant.requests().times(scale))
                .build());
        pool.seen.replaceAll((id, seen) -> seen.toBuilder()
                .used(seen.used().times(scale))
                .quota(seen.quota().orElse(NONE).times(scale))
                .build());
        QuotaPlan plan = pool.plan();
        for (String resource : pool.capacity.names()) {
            double held = 0;
            double used = 0;
            for (TenantQuota tenant : plan.tenants()) {
                Resources use = tenant.observation().used();
                held += tenant.isGroup() ? 0 : (double) tenant.target().max(use).get(resource);
                used += (double) use.max(floorInQuota(pool, tenant.id())).get(resource);
            }
            assertThat(held).isLessThanOrEqualTo(Math.max(used, (double) pool.capacity.get(resource)) * (1 + 1e-12));
        }
    }
}
