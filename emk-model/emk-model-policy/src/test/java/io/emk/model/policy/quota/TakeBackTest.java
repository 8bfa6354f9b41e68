package io.emk.model.policy.quota;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.emk.model.policy.quota.QuotaSettings.Reclaim;
import io.emk.model.policy.quota.QuotaSettings.TakeBack;
import io.emk.model.types.tenant.Tenant;
import io.emk.model.types.tenant.TenantObservation.RunningPod;
import io.emk.model.types.tenant.TenantObservation.RunningPod.Control;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class TakeBackTest {
    private static final String GPU = "nvidia.com/gpu";
    private static final Duration MINUTE = Duration.ofMinutes(1);

    private static Cluster evicting(String capacity) {
        Cluster cluster = new Cluster(capacity);
        cluster.settings.reclaim(Reclaim.EVICT);
        cluster.grace = Duration.ofSeconds(30);
        return cluster;
    }

    private static Arguments row(String name, String capacity, Consumer<Cluster> before, String evicted, String after) {
        Cluster cluster = evicting(capacity);
        before.accept(cluster);
        return arguments(name, cluster, evicted, after);
    }

    private static Consumer<Tenant.Builder> min(String amount) {
        return tenant -> tenant.min(Pool.amounts(amount));
    }

    private static Cluster families(Cluster c) {
        return c.tenant("P", p -> {})
                .tenant("Q", q -> {})
                .tenant("a", a -> a.parent("P"))
                .tenant("b", b -> b.parent("P"))
                .tenant("c", it -> it.parent("Q"));
    }

    /** Evictions are counted by tenant and workload; the workloads are numbered in the order given. */
    // spotless:off
    static Stream<Arguments> cases() {
        return Stream.of(
            row("an idle floor is lent", "10", c -> c.tenant("A", min("6")).wants("B", 10, "1"), "{}", "0 10"),
            row("up to lend", "10", c -> c.tenant("A", min("6").andThen(a -> a.lend(Pool.amounts("2")))).wants("B", 10, "1"), "{}", "0 6"),
            row("it comes back, as far as wanted", "10", c -> { c.tenant("A", min("6")).wants("A", 2, "1"); c.runs("B", 10, "1"); }, "{B/w1=2}", "2 8"),
            row("the share, not only the floor", "10", c -> { c.runs("A", 10, "1"); c.wants("B", 10, "1"); }, "{A/w0=5}", "5 5"),
            row("two claims on one victim", "12", c -> { c.runs("A", 12, "1"); c.wants("B", 12, "1"); c.wants("C", 12, "1"); }, "{A/w0=8}", "4 4 4"),
            row("a ceiling bounds the claim", "10", c -> { c.runs("A", 10, "1"); c.tenant("B", b -> b.max(Pool.amounts("3"))).wants("B", 10, "1"); }, "{A/w0=3}", "7 3"),
            row("weight 0 gives all back", "10", c -> { c.tenant("A", a -> a.weight(0)).runs("A", 10, "1"); c.wants("B", 10, "1"); }, "{A/w0=10}", "0 10"),
            row("two of weight 0", "10", c -> List.of("A", "B").forEach(id -> c.tenant(id, it -> it.weight(0)).runs(id, 5, "1").replicas = 10), "{}", "5 5"),
            row("an odd device does not swing", GPU + "=3", c -> { c.runs("A", 3, GPU + "=1"); c.wants("B", 3, GPU + "=1"); }, "{A/w0=1}", "2 1"),
            row("a pod larger than its share", "10", c -> { c.runs("A", 10, "1"); c.wants("B", 1, "8"); }, "{}", "10 0"),
            row("no more than needed", "10", c -> { c.runs("A", 1, "4"); c.runs("A", 1, "4"); c.runs("A", 2, "1"); c.tenant("B", min("4")).wants("B", 1, "4"); }, "{A/w1=1}", "6 4"),
            row("a floor beats a large borrower", "10", c -> { c.runs("A", 1, "10"); c.tenant("B", min("5")).wants("B", 1, "1"); }, "{A/w0=1}", "0 1"),
            row("it would not help", "cpu=10," + GPU + "=1", c -> { c.runs("A", 9, "1"); c.tenant("C", min(GPU + "=1")).runs("C", 1, "cpu=1," + GPU + "=1"); c.wants("B", 1, "cpu=2," + GPU + "=1"); }, "{}", "9 0 1"),
            row("already leaving", "10", c -> { c.runs("A", 10, "1").pods.subList(0, 3).forEach(pod -> pod.goneBy = c.now.plusSeconds(300)); c.wants("B", 3, "1"); }, "{}", "7 3"),
            row("requests alone", "10", c -> { c.runs("A", 10, "1"); c.tenant("B", min("5").andThen(b -> b.requests(Pool.amounts("10")))); }, "{}", "10 0"),
            row("over capacity, nobody blocked", "10", c -> { c.runs("A", 8, "1"); c.runs("B", 6, "1"); }, "{}", "8 6"),
            row("a sibling gives first", "12", c -> { families(c).runs("a", 6, "1"); c.runs("c", 6, "1"); c.wants("b", 6, "1"); }, "{a/w0=3}", "3 3 6"),
            row("across groups", "12", c -> { families(c).runs("a", 10, "1"); c.runs("b", 2, "1"); c.wants("c", 12, "1"); }, "{a/w0=6}", "4 2 6"),
            row("a budget is honoured", "10", c -> { c.runs("A", 5, "1"); c.runs("A", 5, "1").mayDisrupt = 0; c.wants("B", 4, "1"); }, "{A/w0=4}", "6 4"),
            row("all protected", "10", c -> { c.runs("A", 5, "1").mayDisrupt = 0; c.runs("A", 5, "1").mayDisrupt = 0; c.wants("B", 4, "1"); }, "{}", "10 0"));
    }
    // spotless:on

    @ParameterizedTest(name = "{0}")
    @MethodSource("cases")
    void givesTheRightResultAndStaysThere(String name, Cluster cluster, String evicted, String after) {
        for (Duration time : List.of(Duration.ofMinutes(6), Duration.ofHours(1))) {
            assertThat(cluster.run(time).use(cluster.capacity.names().get(0)))
                    .as(name)
                    .isEqualTo(after);
            Map<String, Long> counts = cluster.evicted.stream()
                    .collect(Collectors.groupingBy(
                            each -> each.tenant().id() + "/" + each.pod().name().split("-", -1)[0],
                            TreeMap::new,
                            Collectors.counting()));
            assertThat(counts).hasToString(evicted);
        }
    }

    @Test
    void scoresThatMoveWithUseAddNoEvictionInAWeek() {
        Cluster cluster = evicting("10");
        cluster.settings.scoring(Scoring.DEFAULT);
        cluster.runs("A", 10, "1");
        cluster.wants("B", 10, "1");
        cluster.run(Duration.ofMinutes(5));
        IntStream.range(0, 7 * 24 * 6).forEach(unused -> cluster.round(Duration.ofMinutes(10)));
        assertThat(cluster.use("cpu")).isEqualTo("5 5");
        assertThat(cluster.evicted).hasSize(5);
    }

    @Test
    void theLenderIsToldWhatStandsInItsWay() {
        Cluster cluster = evicting("10").tenant("B", min("4"));
        cluster.runs("A", 5, "1").mayDisrupt = 0;
        cluster.runs("A", 5, "1").mayDisrupt = 0;
        cluster.wants("B", 4, "1");
        TenantQuota lender = cluster.run(MINUTE).plan.tenant("B");
        assertThat(lender.obstacles())
                .containsExactly(
                        "PodDisruptionBudget 'tenant-A/w0' allows no further disruption.",
                        "PodDisruptionBudget 'tenant-A/w1' allows no further disruption.");
        assertThat(lender.lent())
                .isEqualTo(Pool.amounts("4"))
                .isEqualTo(cluster.plan.tenant("A").borrowed());
        assertThat(lender.floorUnmetFor()).isEqualTo(Duration.ofSeconds(40));
        assertThat(cluster.quotas.get("A")).as("it borrows no more").isEqualTo(Pool.amounts("6"));
    }

    @Test
    void aFloorActsAtOnceAndAnyOtherClaimWaitsAndSparesYoungPods() {
        Cluster cluster = evicting("10").tenant("B", min("2"));
        cluster.wants("A", 10, "1");
        cluster.run(MINUTE).wants("B", 10, "1");
        assertThat(cluster.run(Duration.ofSeconds(20)).evicted).hasSize(2);
        assertThat(cluster.run(Duration.ofMinutes(8)).evicted).hasSize(2);
        assertThat(cluster.plan.replanAt()).hasValue(Instant.parse("2026-01-01T00:10:00Z"));
        assertThat(cluster.run(Duration.ofMinutes(2)).use("cpu")).isEqualTo("4 6");
    }

    @Test
    void thePaceHoldsThroughRestartsAndNothingIsEvictedTwice() {
        Cluster cluster = evicting("20");
        cluster.settings.takeBack(new TakeBack(Duration.ZERO, Duration.ZERO, 4));
        cluster.runs("A", 20, "1");
        cluster.wants("B", 1, "10").asJob();
        for (int expected : List.of(4, 8, 10, 10)) {
            for (int round = 0; round < 6; round++) {
                cluster.round(Duration.ofSeconds(10));
                cluster.state = QuotaState.parse(cluster.state.format());
            }
            assertThat(cluster.evicted).hasSize(expected);
        }
        assertThat(cluster.use("cpu")).isEqualTo("10 10");
    }

    @Test
    void roomThatWasTakenBackReachesItsClaimantAndNotAThirdTenant() {
        Cluster cluster = evicting("12").tenant("B", min("4"));
        cluster.runs("A", 12, "1");
        cluster.wants("B", 1, "4").asJob();
        cluster.run(Duration.ofSeconds(20)).tenant("C", min("4").andThen(c -> c.lend(Pool.amounts("0"))));
        assertThat(cluster.run(Duration.ofSeconds(20)).use("cpu")).isEqualTo("8 4 0");
        assertThat(cluster.run(Duration.ofMinutes(10)).evicted).hasSize(4);
    }

    private static RunningPod pod(
            String name, int ageHours, int priority, boolean ready, Control control, String... budgets) {
        return new RunningPod(
                name,
                name,
                Pool.amounts("1"),
                new Pool("1").now.minus(Duration.ofHours(ageHours)),
                priority,
                ready,
                control,
                List.of(budgets),
                Optional.empty());
    }

    private static QuotaPlan claimAgainst(List<RunningPod> pods, int claimed) {
        String all = Integer.toString(pods.size());
        return new Pool(all)
                .with(settings -> settings.reclaim(Reclaim.EVICT))
                .tenant("a")
                .uses(all)
                .observe(seen -> seen.pods(pods, Map.of("x", 9, "y", 9)))
                .tenant("b")
                .min(all)
                .blocked("1", claimed)
                .plan();
    }

    @Test
    void podsGoInTheirOrderAndSomeNever() {
        QuotaPlan plan = claimAgainst(
                List.of(
                        pod("bare", 1, 0, false, Control.BARE),
                        pod("old", 9, 0, true, Control.REPLACED),
                        pod("daemon", 1, 0, false, Control.PINNED),
                        pod("important", 1, 5, true, Control.REPLACED),
                        pod("new", 1, 0, true, Control.REPLACED),
                        pod("unready", 9, 5, false, Control.REPLACED),
                        pod("twice", 1, 0, true, Control.REPLACED, "x", "y")),
                7);
        assertThat(plan.evictions().stream().map(each -> each.pod().name()))
                .containsExactly("unready", "new", "old", "important", "bare");
        assertThat(plan.evictions().get(0))
                .hasToString(
                        "Pod 'tenant-a/unready' is evicted for 'b'. Tenant 'a' uses 7 cpu, above its share of 0, while blocked pods wait within another tenant's floor. This pod goes because it is not ready.");
        assertThat(plan.tenant("b").obstacles()).singleElement().asString().contains("[x, y]");
    }

    @Test
    void aPodThatWillNotTerminateStopsCountingAsFreed() {
        Instant now = new Pool("1").now;
        IntFunction<QuotaPlan> overdueBy = seconds -> claimAgainst(
                List.of(
                        pod("other", 1, 0, true, Control.REPLACED),
                        new RunningPod(
                                "stuck",
                                "stuck",
                                Pool.amounts("1"),
                                now,
                                0,
                                false,
                                Control.REPLACED,
                                List.of(),
                                Optional.of(now.minusSeconds(seconds)))),
                1);
        assertThat(overdueBy.apply(59).evictions()).isEmpty();
        assertThat(overdueBy.apply(60).evictions())
                .singleElement()
                .matches(each -> each.pod().name().equals("other"));
    }

    @ParameterizedTest
    @CsvSource({"1, 7, 0", "1, 9, 30", "0, 7, 30", "0, 9, 0", "0, 7, 0"})
    void aClaimOnManyThatAreASliverAboveTheirSharesCostsOnePod(String floor, int replicas, int graceSeconds) {
        Cluster cluster = evicting("cpu=700,memory=700Gi");
        cluster.grace = Duration.ofSeconds(graceSeconds);
        IntStream.range(100, 200).forEach(id -> cluster.runs("t" + id, 7, "cpu=1,memory=1Gi").replicas = replicas);
        cluster.tenant("owner", min(floor)).run(MINUTE);

        Workload owner = cluster.wants("owner", 1, "cpu=1,memory=1Gi");
        cluster.run(Duration.ofMinutes(2));

        assertThat(owner.pods).hasSize(1);
        assertThat(cluster.run(Duration.ofMinutes(10)).evicted).hasSize(1);
    }
}
