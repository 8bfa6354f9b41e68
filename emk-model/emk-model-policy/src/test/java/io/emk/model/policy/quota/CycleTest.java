package io.emk.model.policy.quota;

import static org.assertj.core.api.Assertions.assertThat;

import io.emk.model.types.tenant.TenantObservation;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CycleTest {
    private static final Duration MINUTE = Duration.ofMinutes(1);

    private static List<String> writes(QuotaPlan plan) {
        return plan.changes().stream()
                .map(change -> "%s %s %s%s"
                        .formatted(
                                change.kind(),
                                change.tenant().id(),
                                change.after(),
                                change.confirmFirst().stream().map(Pool::idOf).toList()))
                .toList();
    }

    @Test
    void anIncreaseNamesTheDecreaseThatPaysForIt() {
        Pool pool = new Pool("10")
                .tenant("a")
                .quota("1")
                .blocked("8", 1)
                .tenant("b")
                .quota("9");
        assertThat(writes(pool.plan())).containsExactly("DECREASE b cpu=1[]", "INCREASE a cpu=9[b]");
    }

    @Test
    void aPlanGivesAReasonForEachChange() {
        Pool pool = new Pool("10").tenant("a").requests("20");
        QuotaPlan first = pool.cycle();
        assertThat(first.hasChanges()).isTrue();
        assertThat(first.reasons())
                .containsExactly(
                        "The quota of 'a' goes from none to cpu=10. cpu: 10 is its fair share of the capacity, short of its request of 20.");
        assertThat(pool.cycle().hasChanges()).isFalse();
    }

    @Test
    void aDecreaseThatIsNotYetInForceIsStillWaitedFor() {
        Pool pool = new Pool("10")
                .tenant("a")
                .quota("1")
                .blocked("8", 1)
                .tenant("b")
                .quota("1");
        pool.observe(seen -> seen.enforced(Pool.amounts("9")));
        assertThat(writes(pool.plan())).containsExactly("INCREASE a cpu=9[b]");
    }

    @Test
    void tenantsThatSwapResourcesBothGoDownFirst() {
        Pool pool = new Pool("cpu=4,memory=4Gi");
        pool.tenant("a").quota("cpu=4,memory=0").requests("memory=4Gi");
        pool.tenant("b").quota("cpu=0,memory=4Gi").requests("cpu=4");
        assertThat(writes(pool.plan()))
                .containsExactly(
                        "DECREASE a cpu=0,memory=0[]",
                        "DECREASE b cpu=0,memory=0[]",
                        "INCREASE a cpu=0,memory=4Gi[b]",
                        "INCREASE b cpu=4,memory=0[a]");
    }

    @Test
    void anOvercommittedPoolShrinksBeforeAnyoneGrows() {
        Pool pool = new Pool("10").tenant("a").quota("20").tenant("b").quota("0");
        QuotaPlan first = pool.cycle();
        assertThat(writes(first)).containsExactly("DECREASE a cpu=5[]");
        assertThat(first.deferredWrites()).isEqualTo(1);
        assertThat(writes(pool.cycle())).containsExactly("INCREASE b cpu=5[]");
    }

    @Test
    void theBudgetGoesToBlockedTenantsFirst() {
        Pool pool = new Pool("9").with(settings -> settings.writeBudget(1));
        QuotaPlan plan =
                pool.tenant("a").tenant("b").tenant("c").blocked("3", 1).plan();
        assertThat(writes(plan)).containsExactly("INCREASE c cpu=5[]");
        assertThat(plan.deferredWrites()).isEqualTo(2);
    }

    @Test
    void theSameQuantitySpelledOtherwiseIsNoWrite() {
        assertThat(new Pool("1").tenant("a").quota("1000m").plan().changes()).isEmpty();
    }

    @Test
    void aResourceThatThePoolNoLongerNamesIsReleased() {
        assertThat(writes(new Pool("1").tenant("a").quota("cpu=1,memory=1Gi").plan()))
                .containsExactly("INCREASE a cpu=1[]");
    }

    @Test
    void limitsAndBlockedPodsAreNotSubjectToHysteresis() {
        Pool pool = new Pool("200").tenant("a").tenant("b");
        pool.cycle();
        assertThat(writes(pool.tenant("a").max("99").cycle())).containsExactly("DECREASE a cpu=99[]");
        pool.tenant("a").uses("99").tenant("b").uses("100").blocked("1", 1);
        assertThat(writes(pool.cycle())).containsExactly("INCREASE b cpu=101[]");
    }

    @ParameterizedTest(name = "on {0} CPUs")
    @ValueSource(strings = {"310", "330", "400", "1000"})
    void useThatWobblesByOnePerCentCausesNoWrites(String capacity) {
        Pool pool = new Pool(capacity).with(settings -> settings.scoring(Scoring.DEFAULT));
        pool.tenant("a")
                .uses("100")
                .tenant("b")
                .uses("100")
                .tenant("c")
                .uses("100")
                .cycle();
        for (int minute = 0; minute < 600; minute++) {
            pool.after(MINUTE).tenant("a").uses(minute % 2 == 0 ? "101" : "100");
            pool.tenant("b").uses(minute % 3 == 0 ? "99" : "100");
            assertThat(pool.cycle().changes()).as("minute %d", minute).isEmpty();
        }
    }

    @Test
    void requestsThatWobbleByOnePerCentCauseNoWrites() {
        Pool pool = new Pool("100").tenant("a").requests("30").tenant("b").requests("100");
        pool.cycle();
        for (int minute = 0; minute < 20; minute++) {
            pool.after(MINUTE).tenant("a").requests(minute % 2 == 0 ? "30.3" : "29.7");
            assertThat(pool.cycle().changes()).isEmpty();
        }
    }

    @Test
    void theSameHistoryGivesTheSameQuotasAtAnyCycleRate() {
        assertThat(quotasAfterADay(Duration.ofSeconds(10))).isEqualTo(quotasAfterADay(Duration.ofHours(1)));
    }

    /** Slow cycles see one large rise, where quick ones see many small ones. */
    @Test
    void aGradualRiseGivesTheSameHeadroomAtAnyCycleRate() {
        assertThat(targetsAfterARise(1)).isEqualTo(targetsAfterARise(30));
    }

    private static List<String> targetsAfterARise(int minutesACycle) {
        Pool pool = new Pool("200").tenant("steady").uses("10").tenant("idle");
        for (int minute = 0; minute <= 60; minute += minutesACycle) {
            pool.after(Duration.ofMinutes(minutesACycle))
                    .tenant("rising")
                    .uses(Integer.toString(minute))
                    .cycle();
        }
        return pool.targets();
    }

    private static List<String> quotasAfterADay(Duration period) {
        Pool pool = new Pool("100")
                .with(settings -> settings.scoring(Scoring.DEFAULT))
                .tenant("steady")
                .uses("40")
                .tenant("idle");
        List<String> seen = new ArrayList<>();
        for (int hour = 0; hour < 24; hour++) {
            pool.tenant("bursty").uses(Integer.toString(hour * 7 % 50)).observe(it -> it.batch(Pool.amounts("50")));
            for (long cycle = 0; cycle < Duration.ofHours(1).dividedBy(period); cycle++) {
                QuotaPlan plan = pool.cycle();
                if (cycle == 0) {
                    plan.tenants().forEach(tenant -> seen.add(tenant.target() + " " + tenant.afterPlan()));
                }
                pool.after(period);
            }
        }
        return seen;
    }

    @ParameterizedTest(name = "with a webhook: {0}")
    @ValueSource(booleans = {false, true})
    void oneRefusedPodLeavesIdleQuotasAlone(boolean webhook) {
        Pool pool = new Pool("400");
        pool.webhook = webhook;
        for (int i = 0; i < 100; i++) {
            pool.tenant("t" + i);
        }
        pool.cycle();
        assertThat(pool.tenant("t0").blocked("6", 1).cycle().changes()).hasSizeBetween(2, 4);
        pool.seen.put(
                "t0",
                TenantObservation.builder()
                        .used(Pool.amounts("6"))
                        .quota(pool.quotaOf("t0"))
                        .build());
        assertThat(pool.cycle().changes()).isEmpty();
    }

    @Test
    void withNoWebhookASqueezedIdleTenantGetsHeadroomAgain() {
        Pool pool = new Pool("64").tenant("a").uses("6").quota("64").tenant("b").quota("0");
        assertThat(writes(pool.cycle())).containsExactly("DECREASE a cpu=35[]", "INCREASE b cpu=29[a]");
    }

    @Test
    void aNewcomerToALargePoolCostsFewWrites() {
        Pool pool = new Pool("4000");
        for (int i = 0; i < 400; i++) {
            pool.tenant("t" + i);
        }
        pool.cycle();
        assertThat(pool.tenant("newcomer").cycle().changes()).hasSizeBetween(2, 45);
        assertThat(pool.cycle().changes()).isEmpty();
    }
}
