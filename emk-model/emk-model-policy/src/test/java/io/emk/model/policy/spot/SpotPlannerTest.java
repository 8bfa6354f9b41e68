package io.emk.model.policy.spot;

import static io.emk.model.policy.spot.Scene.A;
import static io.emk.model.policy.spot.Scene.B;
import static io.emk.model.policy.spot.Scene.summary;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.emk.model.policy.spot.SpotPlan.DeadlineOutlook;
import io.emk.model.policy.spot.SpotPlan.OfferingReport.Verdict;
import io.emk.model.types.offering.Offering;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SpotPlannerTest {
    private final Scene scene = new Scene();

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
        an empty queue                     | 0.30 | 0.40 |     0 |   0 | IDLE 0 [0, 0, 0]
        cheap: clear the queue             | 0.30 | 0.40 | 36000 |  30 | CLEAR 90 [3, 0, 0]
        cheap in the other zone            | 0.90 | 0.40 | 36000 |  30 | CLEAR 90 [0, 3, 0]
        exactly the cheap ratio            | 0.65 | 0.90 | 12000 |  30 | CLEAR 30 [1, 0, 0]
        no more replicas than jobs         | 0.30 | 0.40 |     5 |   1 | CLEAR 5 [1, 0, 0]
        dear and tolerable: nothing        | 0.66 | 0.90 | 36000 | 159 | WAIT 0 [0, 0, 0]
        dear and critical: the least       | 0.80 | 0.90 | 12000 | 160 | KEEP_DEADLINE 30 [1, 0, 0]
        one job more than the least        | 0.80 | 0.90 | 12001 | 160 | KEEP_DEADLINE 60 [2, 0, 0]
        critical, and no spot below demand | 1.00 | 7.00 | 12000 | 160 | KEEP_DEADLINE 30 [0, 0, 1]
        too late to risk cheap spot        | 0.30 | 0.40 | 12000 | 175 | FALL_BACK 60 [0, 0, 2]
        """)
    void decides(String name, String a, String b, long backlog, int oldestMinutes, String expected) {
        SpotPlan plan = scene.price(A, a).price(B, b).cycle(backlog, oldestMinutes);

        assertThat(summary(plan)).isEqualTo(expected);
        assertThat(plan.deadline()).isEqualTo(DeadlineOutlook.KEPT);
        assertThat(plan.jobs().atRisk()).isEqualTo(oldestMinutes >= 160);
        assertThat(plan.warnings()).isEmpty();
    }

    @Test
    void startUpMakesTheDelayCriticalSoonerAndCostsCapacity() {
        scene.settings.startUp(Duration.ofMinutes(5));

        SpotPlan plan = scene.price(A, "0.80").price(B, "0.90").cycle(12_000, 156);

        assertThat(summary(plan)).isEqualTo("KEEP_DEADLINE 60 [2, 0, 0]");
        assertThat(plan.hourlyCost()).isEqualByComparingTo("1.60");
        assertThat(plan.reasons())
                .containsExactly(
                        "The deadline needs work in this cycle (12000 jobs, the oldest 2h36m old of 3h allowed).",
                        "2 instances of large spot in a, at 80% of on-demand.");
    }

    @Test
    void aLowInstanceLimitStartsTheWorkEarlier() {
        scene.settings.maxInstances(2);

        // Two instances need 100 minutes for these, and 115 are left.
        assertThat(summary(scene.price(A, "0.80").price(B, "0.90").cycle(240_000, 65)))
                .isEqualTo("KEEP_DEADLINE 30 [1, 0, 0]");
    }

    @Test
    void aDeadlineBeyondTheLimitIsSaidSo() {
        scene.settings.maxInstances(2);

        SpotPlan plan = scene.price(A, "0.30").price(B, "0.40").cycle(240_000, 120);

        assertThat(summary(plan)).isEqualTo("FALL_BACK 60 [0, 0, 2]");
        assertThat(plan.deadline()).isEqualTo(DeadlineOutlook.INSTANCE_LIMIT);
    }

    @Test
    void lateJobsAreWorkedOffInOneCycle() {
        SpotPlan plan = scene.price(A, "0.30").price(B, "0.40").cycle(24_000, 600);

        assertThat(summary(plan)).isEqualTo("FALL_BACK 60 [0, 0, 2]");
        assertThat(plan.deadline()).isEqualTo(DeadlineOutlook.TOO_LATE);
    }

    @Test
    void theBudgetTrimsCheapWork() {
        scene.settings.hourlyBudget(new BigDecimal("1.00"));

        SpotPlan plan = scene.price(A, "0.30").price(B, "0.40").cycle(120_000, 10);

        assertThat(summary(plan)).isEqualTo("CLEAR 90 [3, 0, 0]");
        assertThat(plan.deadline()).isEqualTo(DeadlineOutlook.KEPT);
        assertThat(plan.reasons()).contains("The budget of 1.00 USD an hour allows no more.");
    }

    @Test
    void theBudgetWinsOverTheDeadlineAndBuysTheMostWork() {
        scene.settings.hourlyBudget(new BigDecimal("1.60"));

        SpotPlan plan = scene.price(A, "0.80").price(B, "0.90").cycle(120_000, 170);

        assertThat(summary(plan)).isEqualTo("KEEP_DEADLINE 60 [2, 0, 0]");
        assertThat(plan.deadline()).isEqualTo(DeadlineOutlook.BUDGET);
        assertThat(plan.warnings().get(0)).startsWith("The budget of 1.60 USD an hour conflicts with the deadline");
    }

    @Test
    void anUnknownOrStalePriceIsNotCheap() {
        scene.price(A, "0.10", 2).priceAge = Duration.ofMinutes(61);

        SpotPlan tolerable = scene.cycle(12_000, 150);
        SpotPlan critical = scene.cycle(12_000, 160);

        assertThat(tolerable.offerings())
                .extracting(SpotPlan.OfferingReport::verdict)
                .containsExactly(Verdict.STALE, Verdict.UNKNOWN);
        assertThat(summary(tolerable)).isEqualTo("WAIT 0 [0, 0, 0]");
        assertThat(summary(critical)).isEqualTo("KEEP_DEADLINE 30 [0, 0, 1]");
        assertThat(critical.warnings()).hasSize(2);
    }

    @Test
    void aFailedOfferingKeepsItsSurvivorsAndIsAvoidedForAWhile() {
        scene.price(A, "0.30").price(B, "0.40").cycle(36_000, 10);
        scene.instances.put(A, new Instances(3, 1));

        List<String> after =
                Stream.generate(() -> summary(scene.cycle(36_000, 20))).limit(5).toList();

        assertThat(after.subList(0, 4)).allSatisfy(plan -> assertThat(plan).matches("CLEAR \\d+ \\[1, [1-9], 0]"));
        assertThat(after.get(4)).matches("CLEAR \\d+ \\[[3-9], 0, 0]");
    }

    @Test
    void aStartingInstanceIsNotAFailureUntilItIsOverdue() {
        scene.settings.startUp(Duration.ofMinutes(15));
        scene.price(A, "0.30").price(B, "0.40").cycle(100, 0);

        scene.instances.put(A, new Instances(1, 0));
        assertThat(summary(scene.cycle(100, 10))).isEqualTo("CLEAR 30 [1, 0, 0]");
        scene.instances.put(A, new Instances(1, 0));
        assertThat(summary(scene.cycle(100, 20))).isEqualTo("CLEAR 30 [0, 1, 0]");
    }

    @Test
    void typesAreComparedByPricePerReplica() {
        Offering big = Offering.spot("xlarge", "a");
        scene.settings.offering(big, 60);

        SpotPlan plan =
                scene.price(A, "0.30").price(B, "0.40").price(big, "0.50").cycle(48_000, 10);

        assertThat(summary(plan)).isEqualTo("CLEAR 120 [0, 0, 2, 0]");
        assertThat(plan.offerings().get(0).ratio()).hasValue(0.25);
    }

    @Test
    void aSteadyZoneBeatsASlightlyCheaperWildOne() {
        scene.price(A, "3.00", 24).price(A, "0.30", 6).price(B, "0.31", 24);

        assertThat(scene.cycle(12_000, 10).offerings())
                .extracting(SpotPlan.OfferingReport::offering)
                .containsExactly(B, A);
    }

    @Test
    void runningInstancesStayUnlessAMovePaysForItsStartUp() {
        scene.settings.startUp(Duration.ofMinutes(5));
        scene.price(A, "0.30").price(B, "0.40").cycle(100, 0);

        assertThat(summary(scene.price(B, "0.29").cycle(100, 0))).endsWith("[1, 0, 0]");
        assertThat(summary(scene.price(B, "0.20").cycle(100, 0))).endsWith("[0, 1, 0]");
    }

    @Test
    void anInstanceWithNoticeIsReplacedElsewhereWhileItStillRuns() {
        scene.settings.startUp(Duration.ofMinutes(15));
        assertThat(summary(scene.price(A, "0.30").price(B, "0.40").cycle(200_000, 10)))
                .endsWith("[3, 0, 0]");
        // They were ready early, so they could be taken for instances that are still starting.
        scene.noticed.put(A, 2);

        SpotPlan plan = scene.cycle(200_000, 20);

        assertThat(summary(plan)).matches("CLEAR \\d+ \\[1, [2-9], 0]");
        assertThat(plan.warnings())
                .containsExactly("2 instances of large spot in a: about to be taken back, and counted as lost.");
    }

    @Test
    void aNoticeNearTheDeadlineFallsBackAtOnce() {
        scene.price(A, "0.30").price(B, "1.50").cycle(24_000, 150);
        scene.noticed.put(A, 2);

        assertThat(summary(scene.cycle(12_000, 160))).isEqualTo("KEEP_DEADLINE 30 [0, 0, 1]");
    }

    @Test
    void anInstanceWorksAsLongAsItTookToStartThoughThePriceFlaps() {
        scene.settings.cycle(Duration.ofMinutes(1)).startUp(Duration.ofMinutes(5));
        scene.price(B, "0.90");

        for (int minute = 0; minute < 30; minute++) {
            SpotPlan plan = scene.price(A, minute % 2 == 0 ? "0.64" : "0.66").cycle(100, 0);
            assertThat(summary(plan))
                    .as("minute " + minute)
                    .isEqualTo((minute % 2 == 0 ? "CLEAR" : "HOLD") + " 30 [1, 0, 0]");
        }
    }

    @Test
    void aHoldEndsOnceTheStartIsPaidFor() {
        scene.settings.cycle(Duration.ofMinutes(1)).startUp(Duration.ofMinutes(5));
        scene.price(A, "0.30").price(B, "0.90").cycle(100, 0);

        List<String> after =
                Stream.generate(() -> summary(scene.cycle(0, 0))).limit(10).toList();

        assertThat(after.subList(0, 9)).allMatch(plan -> plan.endsWith("30 [1, 0, 0]"));
        assertThat(after.get(9)).isEqualTo("IDLE 0 [0, 0, 0]");
    }

    @Test
    void aHeldInstanceStandsInForANewOneAndYieldsToAPriceAboveOnDemand() {
        scene.settings.cycle(Duration.ofMinutes(1)).startUp(Duration.ofMinutes(5));
        scene.price(A, "0.30").price(B, "0.40").cycle(100, 0);

        assertThat(summary(scene.price(B, "0.10").cycle(100, 0))).endsWith("[1, 0, 0]");
        assertThat(summary(scene.price(A, "1.10").cycle(100, 0))).endsWith("[0, 1, 0]");
    }

    @Test
    void aZoneWhosePriceKeepsJumpingCountsAsDearer() {
        scene.settings.weights(1, 0, 0).cycle(Duration.ofHours(1));
        for (int hoursAgo = 18; hoursAgo >= 0; hoursAgo--) {
            scene.price(A, hoursAgo % 2 == 0 ? "0.30" : "0.50", hoursAgo);
        }

        // It rises by 0.10 a cycle on average, so it is expected to cost 0.35.
        assertThat(scene.price(B, "0.34", 24).cycle(0, 0).offerings())
                .extracting(SpotPlan.OfferingReport::offering)
                .containsExactly(B, A);
    }

    @Test
    void aSteadyLoadWithinTheLimitRaisesNoWarning() {
        scene.settings.maxInstances(4).tolerance(Duration.ofMinutes(20)).startUp(Duration.ofMinutes(5));

        // Ten minutes of 47 jobs a second. Four instances do 80 a second.
        SpotPlan plan = scene.price(A, "0.30").price(B, "0.40").cycle(28_200, 10);

        assertThat(summary(plan)).isEqualTo("FALL_BACK 120 [0, 0, 4]");
        assertThat(plan.deadline()).isEqualTo(DeadlineOutlook.KEPT);
        assertThat(plan.warnings()).isEmpty();
    }

    @Test
    void settingsAreChecked() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> SpotSettings.builder().offering(A, 1).build())
                .withMessageContaining("exactly one");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> scene.settings.offering(A, 1))
                .withMessageContaining("twice");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> scene.settings.cycle(Duration.ZERO))
                .withMessage("cycle is 0s. Use 1s to a year.");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> scene.settings.cheapRatio(new BigDecimal("65")))
                .withMessageContaining("0.65");
    }
}
