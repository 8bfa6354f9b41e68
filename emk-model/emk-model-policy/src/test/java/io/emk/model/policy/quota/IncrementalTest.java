package io.emk.model.policy.quota;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.emk.model.types.Resources;
import io.emk.model.types.tenant.Qos;
import io.emk.model.types.tenant.Tenant;
import io.emk.model.types.tenant.TenantMetrics;
import io.emk.model.types.tenant.TenantObservation;
import io.emk.model.types.tenant.TenantObservation.RunningPod;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

/** A planner that has seen the last cycle must plan exactly as a new one does. */
class IncrementalTest {
    private static final int TENANTS = 9;

    @Property(seed = "1", tries = 120)
    void aPlannerThatRemembersPlansAsANewOneDoes(@ForAll long seed) {
        Random random = new Random(seed);
        QuotaSettings settings = settings(random);
        QuotaPlanner remembering = new QuotaPlanner(settings);
        boolean flat = random.nextBoolean();
        Map<String, Tenant> tenants = new TreeMap<>();
        Map<String, TenantObservation> seen = new HashMap<>();
        Instant now = Instant.EPOCH;
        Resources capacity = amounts(random, 200);
        for (int i = 0; i < TENANTS; i++) {
            tenants.put("t" + i, tenant(random, i, flat));
        }
        QuotaSnapshot snapshot = build(now, capacity, tenants, seen);
        QuotaState state = QuotaState.EMPTY;
        for (int cycle = 0; cycle < 25; cycle++) {
            now = now.plusSeconds(random.nextInt(200));
            List<String> namespaces = tenants.values().stream()
                    .filter(tenant -> flat || !tenant.id().equals("t0"))
                    .flatMap(tenant -> tenant.namespaces().stream())
                    .toList();
            Map<String, TenantObservation> changed = new HashMap<>();
            for (int count = random.nextInt(4); count > 0; count--) {
                changed.put(namespaces.get(random.nextInt(namespaces.size())), observation(random, now));
            }
            seen.putAll(changed);
            int edit = random.nextInt(10);
            int which = 2 + random.nextInt(TENANTS - 2);
            switch (edit) {
                case 0 -> tenants.put("t" + which, tenant(random, which, flat));
                case 1 -> tenants.remove("t" + which);
                case 2 -> capacity = amounts(random, 200);
                case 3 -> capacity = capacity.with("example.com/gpu", 4);
                case 4 -> state = QuotaState.parse(state.format());
                default -> {}
            }
            snapshot = edit < 4 ? build(now, capacity, tenants, seen) : snapshot.next(now, changed);

            QuotaPlan plan = remembering.plan(snapshot, state);
            QuotaPlan afresh = new QuotaPlanner(settings).plan(build(now, capacity, tenants, seen), state);
            assertThat(describe(plan)).isEqualTo(describe(afresh));
            state = random.nextInt(8) == 0 ? state : plan.state();
        }
    }

    @Test
    void aHostsOwnCriterionIsAskedAgainInEachCycle() {
        Set<String> paying = new HashSet<>(Set.of("a"));
        ScoringCriterion tier = ScoringCriterion.of("tier", 1, tenant -> paying.contains(tenant.id()) ? 1 : 0);
        QuotaPlanner planner = new QuotaPlanner(QuotaSettings.DEFAULT.toBuilder()
                .scoring(Scoring.of(List.of(tier)))
                .build());
        QuotaSnapshot snapshot = QuotaSnapshot.builder(Instant.EPOCH, Resources.parse("cpu=8"))
                .add(Tenant.builder("a").build())
                .add(Tenant.builder("b").build())
                .build();
        assertThat(planner.plan(snapshot).tenant("a").rank()).isEqualTo(1);
        paying.clear();
        paying.add("b");
        assertThat(planner.plan(snapshot).tenant("a").rank()).isEqualTo(2);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> snapshot.next(Instant.EPOCH, Map.of("c", TenantObservation.IDLE)))
                .withMessageContaining("'c'");
    }

    @Property(seed = "2", tries = 100)
    void tenantsComeInTheOrderOfTheirIds(@ForAll long seed) {
        Random random = new Random(seed);
        List<String> parts = List.of("a", "b", "team-", "production-", "0", "þ", "ÿ", "西", "松", "😀");
        Set<String> ids = new LinkedHashSet<>();
        for (int count = random.nextInt(300); count >= 0; count--) {
            ids.add(random.ints(1 + random.nextInt(6), 0, parts.size())
                    .mapToObj(parts::get)
                    .collect(Collectors.joining()));
        }
        QuotaSnapshot.Builder builder = QuotaSnapshot.builder(Instant.EPOCH, Resources.parse("cpu=8"));
        ids.forEach(id -> builder.add(Tenant.builder(id).build()));
        assertThat(builder.build().tenants().stream().map(Tenant::id).toList())
                .isEqualTo(List.copyOf(new TreeSet<>(ids)));

        String repeated = ids.iterator().next();
        builder.add(Tenant.builder(repeated).build());
        assertThatIllegalArgumentException()
                .isThrownBy(builder::build)
                .withMessageContaining("'" + repeated + "' is used twice");
    }

    private static List<Object> describe(QuotaPlan plan) {
        List<Object> all = new ArrayList<>(List.of(
                plan.changes(), plan.evictions(), plan.warnings(), plan.state().format()));
        plan.tenants()
                .forEach(each -> all.addAll(List.of(
                        each.score(),
                        each.share(),
                        each.target(),
                        each.observation().used())));
        return all;
    }

    private static QuotaSettings settings(Random random) {
        List<Scoring> scorings = List.of(
                Scoring.DEFAULT,
                Scoring.dissertation(1, 1, 1, 1, 1, 1, 1),
                Scoring.of(List.of(ScoringCriterion.of("fairness", 1))));
        return QuotaSettings.DEFAULT.toBuilder()
                .scoring(scorings.get(random.nextInt(3)))
                .reclaim(List.of(QuotaSettings.Reclaim.values()).get(random.nextInt(3)))
                .build();
    }

    private static QuotaSnapshot build(
            Instant now, Resources capacity, Map<String, Tenant> tenants, Map<String, TenantObservation> seen) {
        QuotaSnapshot.Builder builder = QuotaSnapshot.builder(now, capacity);
        List<Tenant> shuffled = new ArrayList<>(tenants.values());
        Collections.shuffle(shuffled, new Random(now.getEpochSecond()));
        for (Tenant tenant : shuffled) {
            builder.add(
                    tenant,
                    tenant.namespaces().stream()
                            .filter(seen::containsKey)
                            .collect(Collectors.toMap(name -> name, seen::get)));
        }
        return builder.build();
    }

    private static Tenant tenant(Random random, int index, boolean flat) {
        Tenant.Builder tenant = Tenant.builder("t" + index)
                .requests(amounts(random, 20))
                .priority(random.nextInt(11))
                .weight(random.nextInt(4))
                .qos(Qos.of(10 + random.nextInt(300), 10 + random.nextInt(999), 99));
        switch (random.nextInt(4)) {
            case 0 -> tenant.min(amounts(random, 15));
            case 1 -> tenant.max(amounts(random, 40));
            default -> {}
        }
        if (!flat && index > 0 && (index == 1 || random.nextBoolean())) {
            tenant.parent("t0");
        }
        if (!flat && index > 0 && random.nextInt(3) == 0) {
            tenant.namespaces(List.of("t" + index + "-dev", "t" + index + "-prod"));
        }
        return tenant.build();
    }

    private static TenantObservation observation(Random random, Instant now) {
        TenantObservation.Builder seen =
                TenantObservation.builder().used(amounts(random, 20)).quota(amounts(random, 30));
        Resources pod = amounts(random, 3);
        for (int count = random.nextInt(4); count > 0; count--) {
            switch (random.nextInt(8)) {
                case 0 -> seen.frozen(true);
                case 1 -> seen.otherQuota(amounts(random, 20));
                case 2 -> seen.expected(pod).batch(pod);
                case 3 -> seen.surgePod(pod).rolloutRoom(pod.times(2)).rollingOut(pod, Resources.NONE);
                case 4 -> seen.metrics(new TenantMetrics(now, amounts(random, 30), Qos.of(400, 5, 90)));
                case 5 -> seen.pods(List.of(RunningPod.of("pod", pod, Instant.EPOCH)), Map.of());
                default -> seen.blocked(pod, 1 + random.nextInt(9));
            }
        }
        return seen.build();
    }

    private static Resources amounts(Random random, int most) {
        return Resources.parse("cpu=%d,memory=%dGi".formatted(1 + random.nextInt(most), 1 + random.nextInt(most)));
    }
}
