package io.emk.model.policy.quota;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.emk.model.policy.quota.QuotaSettings.Policy;
import io.emk.model.policy.quota.QuotaSettings.Reclaim;
import io.emk.model.policy.quota.QuotaSettings.Sharing;
import io.emk.model.policy.quota.TenantQuota.QuotaReason;
import io.emk.model.policy.quota.TenantQuota.QuotaReason.Bound;
import io.emk.model.policy.quota.internal.explain.Limit;
import io.emk.model.types.Resources;
import io.emk.model.types.tenant.Tenant;
import io.emk.model.types.tenant.TenantObservation;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class AllocationCasesTest {
    private static final String GPU = "nvidia.com/gpu=";

    private static Pool each(String capacity, String request, int count) {
        Pool pool = new Pool(capacity);
        for (int i = 0; i < count; i++) {
            pool.tenant(String.valueOf((char) ('a' + i))).requests(request);
        }
        return pool;
    }

    // spotless:off
    static Stream<Arguments> cases() {
        return Stream.of(
            arguments("shares do not overshoot", each("10", "10", 3), "3334m 3333m 3333m", "SHARE SHARE SHARE", 0),
            arguments("floors, then the surplus", each("100", "100", 2).tenant("a").min("40"), "70 30", "SHARE SHARE", 0),
            arguments("a floor does not overcommit", each("100", "100", 3).tenant("a").min("80"), "86667m 6667m 6666m", "SHARE SHARE SHARE", 0),
            arguments("a small request frees its share", each("100", "100", 3).tenant("a").requests("10"), "10 45 45", "REQUEST SHARE SHARE", 0),
            arguments("a ceiling frees its share", each("100", "100", 2).tenant("a").max("20"), "20 80", "CEILING SHARE", 0),
            arguments("floors above capacity", each("100", "0", 2).min("80").tenant("a").min("80"), "50 50", "SHRUNK_FLOOR SHRUNK_FLOOR", 1),
            arguments("extreme weights", each("100", "60", 2).tenant("a").weight(1e7), "60 40", "REQUEST SHARE", 0),
            arguments("fractions of a core", each("300m", "100m", 3), "100m 100m 100m", "REQUEST REQUEST REQUEST", 0),
            arguments("use is held", each("10", "10", 2).tenant("a").uses("8"), "8 2", "USE SHARE", 0),
            arguments("floors, use and too little room", new Pool("17").tenant("a").min("5").uses("4").tenant("b").min("8").tenant("c").min("8").uses("8"), "4 5 8", "SHRUNK_FLOOR SHRUNK_FLOOR FLOOR", 1),
            arguments("fewer devices than tenants", each(GPU + 3, GPU + 1, 4), "1 1 1 0", "REQUEST REQUEST REQUEST SHARE", 0),
            arguments("use above capacity", new Pool("10").tenant("a").uses("8").tenant("b").uses("6"), "8 6", "USE USE", 1),
            arguments("whole devices", each(GPU + 7, GPU + 7, 2), "4 3", "SHARE SHARE", 0),
            arguments("monotone rounding, before", each(GPU + 10, GPU + 11, 3).weight(2).tenant("a").weight(6).tenant("b").weight(6), "5 4 1", "SHARE SHARE SHARE", 0),
            arguments("monotone rounding, after", each(GPU + 11, GPU + 11, 3).weight(2).tenant("a").weight(6).tenant("b").weight(6), "5 5 1", "SHARE SHARE SHARE", 0),
            arguments("leftover goes by weight", each("14", "1", 2).weight(3), "4 10", "HEADROOM HEADROOM", 0),
            arguments("use above a ceiling is kept", each("10", "10", 2).max("2").uses("3"), "7 3", "SHARE USE", 0),
            arguments("room for a surge pod comes before requests", each("6", "6", 2).tenant("a").requests("4").uses("4").observe(seen -> seen.rolloutRoom(Pool.amounts("1"))), "5 1", "LIVE_DEMAND SHARE", 0),
            arguments("a whole pod, not two useless halves", new Pool("14").tenant("a").blocked("8", 1).tenant("b").blocked("8", 1), "8 6", "LIVE_DEMAND SHARE", 1),
            arguments("whole pods across parents", new Pool("14").tenant("p").tenant("q").tenant("a").parent("p").blocked("8", 1).tenant("b").parent("q").blocked("8", 1), "8 6 8 6", "LIVE_DEMAND SHARE SHARE SHARE", 1),
            arguments("attrition, once the excess has gone", each("10", "10", 2).tenant("a").uses("5"), "5 5", "USE SHARE", 0),
            arguments("attrition for blocked pods", new Pool("10").tenant("a").uses("8").tenant("b").blocked("1", 9), "5 2", "ATTRITION SAVING", 0),
            arguments("no attrition under Hold", new Pool("10").with(settings -> settings.reclaim(Reclaim.HOLD)).tenant("a").uses("8").tenant("b").blocked("1", 9), "8 2", "USE SAVING", 0),
            arguments("no attrition while nobody wants the room", new Pool("10").tenant("a").uses("8").tenant("b"), "9 1", "HEADROOM HEADROOM", 0),
            arguments("unbiased rounding", each(GPU + 8, GPU + 8, 7).tenant("a").weight(10), "5 1 1 1 0 0 0", "SHARE SHARE SHARE SHARE SHARE SHARE SHARE", 0),
            arguments("another quota is a ceiling", each("64", "64", 2).observe(seen -> seen.otherQuota(Pool.amounts("8"))), "56 8", "SHARE OTHER_QUOTA", 0),
            arguments("a lost node cuts no floor", new Pool("15").tenant("a").min("6").quota("6").uses("1").tenant("b").quota("14").uses("14"), "6 9", "FLOOR ATTRITION", 0),
            arguments("weight 0 gets what nobody else wants", each("10", "7", 2).weight(0), "7 3", "REQUEST SHARE", 0),
            arguments("each level divides its own", each("12", "12", 3).tenant("p").tenant("a").parent("p").tenant("b").parent("p"), "3 3 6 6", "SHARE SHARE SHARE SHARE", 0),
            arguments("a parent's ceiling", each("12", "12", 3).tenant("p").max("2").tenant("a").parent("p").tenant("b").parent("p"), "1 1 10 2", "PARENT_CEILING PARENT_CEILING SHARE CEILING", 0),
            arguments("a parent's floor", each("12", "12", 2).requests("0").parent("p").tenant("p").min("4"), "8 4 4", "SHARE HEADROOM FLOOR", 0),
            arguments("a frozen quota is worked around", each("10", "10", 2).quota("7").observe(seen -> seen.frozen(true)), "3 7", "SHARE FROZEN", 0));
    }
    // spotless:on

    @ParameterizedTest(name = "{0}")
    @MethodSource("cases")
    void givesTheRightResult(String name, Pool pool, String targets, String bounds, int warnings) {
        QuotaPlan plan = pool.plan();
        assertThat(String.join(" ", pool.targets())).as(name).isEqualTo(targets);
        assertThat(plan.tenants().stream()
                        .map(tenant -> tenant.reasons().get(0).bound().name())
                        .collect(Collectors.joining(" ")))
                .isEqualTo(bounds);
        assertThat(plan.warnings()).hasSize(warnings);
    }

    @ParameterizedTest(name = "at priority {0}")
    @ValueSource(ints = {0, 5, 10})
    void aParentOfOneChangesNothing(int priority) {
        Pool pool = each("100", "100", 2).with(settings -> settings.scoring(Scoring.DEFAULT));
        pool.declare(b -> b.priority(priority)).tenant("a").declare(a -> a.priority(priority));
        assertThat(pool.parent("p").tenant("p").targets()).containsExactly("50", "50", "50");
    }

    @Test
    void priorityCountsThroughParents() {
        Pool pool = each("100", "100", 2)
                .with(settings -> settings.scoring(Scoring.DEFAULT))
                .declare(b -> b.priority(10));
        List<String> flat = pool.targets();
        pool.tenant("a").parent("p").tenant("b").parent("q").tenant("p").tenant("q");
        assertThat(pool.targets()).startsWith(flat.get(0), flat.get(1));
        assertThat(flat.get(0)).isNotEqualTo(flat.get(1));
    }

    @Test
    void moreNamespacesEarnATenantNothing() {
        TenantObservation hungry =
                TenantObservation.builder().blocked(Pool.amounts("1"), 50).build();
        QuotaPlan plan = new QuotaPlanner(QuotaSettings.DEFAULT)
                .plan(QuotaSnapshot.builder(new Pool("1").now, Pool.amounts("12"))
                        .add(Tenant.builder("one").build(), hungry)
                        .add(
                                Tenant.builder("three")
                                        .namespaces(List.of("x", "y", "z"))
                                        .build(),
                                Map.of("x", hungry, "y", hungry))
                        .build());
        assertThat(plan.changes().stream().map(change -> change.namespace() + " " + change.after()))
                .containsExactlyInAnyOrder("tenant-one cpu=6", "x cpu=3", "y cpu=3", "z cpu=0");
        assertThat(plan.tenant("three").afterPlan()).hasValue(Pool.amounts("6"));
        assertThat(plan.tenants()).hasSize(2);
    }

    // spotless:off
    static Stream<Arguments> shortfalls() {
        return Stream.of(
            arguments("the tenant's max", new Pool("10").tenant("a").max("2").uses("2").blocked("1", 1)),
            arguments("a parent's max", new Pool("10").tenant("p").max("2").tenant("a").parent("p").uses("2").blocked("1", 1)),
            arguments("a parent's max", new Pool("10").tenant("p").max("2").tenant("a").parent("p").min("4")),
            arguments("another ResourceQuota", new Pool("10").tenant("a").min("4").observe(seen -> seen.otherQuota(Pool.amounts("2")))),
            arguments("others hold more than their shares", new Pool("10").tenant("b").uses("9").tenant("a").min("4")),
            arguments("others hold more than their shares", new Pool("10").tenant("b").uses("10").tenant("a").blocked("1", 1)),
            arguments("more than the capacity", new Pool("10").tenant("a").min("12")),
            arguments("larger than the tenant's share", new Pool("10").tenant("b").uses("10").tenant("a").blocked("8", 1)),
            arguments("does not divide nvidia.com/gpus", new Pool("10").tenant("a").min("nvidia.com/gpus=1")));
    }
    // spotless:on

    @ParameterizedTest(name = "{0}")
    @MethodSource("shortfalls")
    void aWarningNamesTheRealCause(String cause, Pool pool) {
        assertThat(pool.plan().warnings()).singleElement().asString().contains("'a'", cause);
    }

    @Test
    void aLimitOnAMisspeltResourceIsRefused() {
        assertThatIllegalArgumentException()
                .isThrownBy(new Pool("10").tenant("a").min("cpus=4")::snapshot)
                .withMessageContaining("min on 'cpus'");
        assertThatIllegalArgumentException()
                .isThrownBy(new Pool("10").tenant("a").max("memmory=4")::snapshot)
                .withMessageContaining("max on 'memmory'");
    }

    @Test
    void everyLimitHasItsPublicName() {
        assertThat(Stream.of(Limit.values()).map(Enum::name))
                .containsExactlyElementsOf(
                        Stream.of(Bound.values()).map(Enum::name).toList());
    }

    @Test
    void heldUseSaysThatItIsOverItsShare() {
        assertThat(each("10", "10", 2).tenant("a").uses("8").plan().tenant("a").reasons())
                .containsExactly(
                        new QuotaReason("cpu", Bound.USE, "cpu: held at its use of 8, which is over its share"));
    }

    @Test
    void dominantSharingFollowsGhodsiEtAl() {
        Pool pool = new Pool("cpu=9,memory=18Gi").with(settings -> settings.sharing(Sharing.DOMINANT));
        QuotaPlan plan = pool.tenant("a")
                .requests("cpu=9,memory=36Gi")
                .tenant("b")
                .requests("cpu=27,memory=9Gi")
                .plan();
        // 12Gi and 2Gi by dominant shares. The 4Gi left then go to the one that has less.
        assertThat(plan.tenant("a").target()).hasToString("cpu=3,memory=12Gi");
        assertThat(plan.tenant("b").target()).hasToString("cpu=6,memory=6Gi");
    }

    @Test
    void thePodThatHasWaitedLongestGoesFirst() {
        Pool pool = new Pool("14")
                .tenant("c")
                .uses("14")
                .observe(seen -> seen.batch(Pool.amounts("14")))
                .tenant("b")
                .blocked("8", 1);
        pool.cycle();
        pool.after(Duration.ofMinutes(1))
                .tenant("a")
                .blocked("8", 1)
                .tenant("c")
                .uses("0");
        assertThat(pool.targets()).containsExactly("6", "8", "0");
    }

    @Test
    void onlyWhatThePoolNamesIsLimited() {
        QuotaPlan plan = new Pool("cpu=4")
                .tenant("a")
                .requests("memory=1Gi")
                .tenant("b")
                .requests("cpu=4")
                .plan();
        assertThat(plan.tenant("a").target()).isEqualTo(Resources.of("cpu", 0));
    }

    @Test
    void scoreProportionalIgnoresCapacityAndSaysSo() {
        Pool pool = new Pool("1")
                .with(settings ->
                        settings.policy(Policy.SCORE_PROPORTIONAL).scoring(Scoring.dissertation(1, 0, 0, 0, 0, 0, 0)));
        QuotaPlan plan = pool.tenant("a")
                .requests("1")
                .tenant("b")
                .requests("2")
                .tenant("c")
                .requests("3")
                .plan();
        assertThat(plan.tenants().stream().map(tenant -> tenant.target().toString()))
                .containsExactly("cpu=0,memory=0", "cpu=500m,memory=1Gi", "cpu=1,memory=2Gi");
        assertThat(plan.warnings()).singleElement().asString().contains("1500m", "capacity of 1");
    }

    @Test
    void parentsNestToAnyDepth() {
        Pool pool = new Pool("10").tenant("t0");
        for (int depth = 1; depth <= 5000; depth++) {
            pool.tenant("t" + depth).parent("t" + (depth - 1));
        }
        assertThat(pool.blocked("4", 1).plan().changes())
                .singleElement()
                .satisfies(change -> assertThat(change.after()).hasToString("cpu=10"));
    }

    @Test
    void brokenFamiliesAreRefusedByName() {
        Pool pool = new Pool("1").tenant("a").parent("b").tenant("b").parent("a");
        assertThatIllegalArgumentException().isThrownBy(pool::snapshot).withMessageContaining("its own ancestor");
        pool.tenant("b").parent("gone").tenant("c");
        assertThatIllegalArgumentException().isThrownBy(pool::snapshot).withMessageContaining("'b' has parent 'gone'");
    }

    @Test
    void anIdUsedTwiceIsRefused() {
        Tenant tenant = Tenant.builder("a").build();
        QuotaSnapshot.Builder snapshot = QuotaSnapshot.builder(new Pool("1").now, Resources.NONE);
        assertThatIllegalArgumentException()
                .isThrownBy(snapshot.add(tenant).add(tenant)::build)
                .withMessageContaining("'a' is used twice");
    }

    @Test
    void anExplanationGivesTheLimitAndTheRemedy() {
        assertThat(each("100", "100", 2).max("20").plan().explain("b").lines())
                .contains(
                        "  qos           0 (best 1, worst 0)",
                        "cpu: at its max of 20.",
                        "  What would raise it: a larger max.");
    }
}
