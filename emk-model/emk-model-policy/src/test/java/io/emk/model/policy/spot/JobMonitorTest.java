package io.emk.model.policy.spot;

import static io.emk.model.policy.spot.Scene.A;
import static io.emk.model.policy.spot.Scene.B;
import static io.emk.model.policy.spot.Scene.summary;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class JobMonitorTest {
    private final Scene dear = new Scene().price(A, "0.80").price(B, "0.90");
    private final Scene cheap = new Scene().price(A, "0.30").price(B, "0.40");

    @Test
    void withNoAgeFromTheBrokerItIsEstimatedAndOnlyTheOldestJobsAreWorked() {
        List<SpotPlan> plans = IntStream.rangeClosed(0, 16)
                .mapToObj(n -> dear.cycle(QueueReading.of(12_000L * n)))
                .toList();

        assertThat(summary(plans.get(15))).isEqualTo("WAIT 0 [0, 0, 0]");
        assertThat(summary(plans.get(16))).isEqualTo("KEEP_DEADLINE 30 [1, 0, 0]");
        assertThat(plans.get(16).jobs())
                .isEqualTo(new SpotPlan.JobReport(true, 192_000, Duration.ofMinutes(160), true, 20, true));
        assertThat(plans.get(16).warnings())
                .singleElement()
                .asString()
                .contains("estimated from the backlog's history");
    }

    @Test
    void aSteadyBacklogUnderWorkingReplicasDoesNotAge() {
        List<SpotPlan> plans = Stream.generate(() -> cheap.cycle(QueueReading.of(30)))
                .limit(40)
                .toList();

        assertThat(plans.get(39).jobs().oldestAge()).isEqualTo(Duration.ofMinutes(10));
        assertThat(plans).extracting(Scene::summary).containsOnly("CLEAR 30 [1, 0, 0]");
    }

    @Test
    void theBrokersCounterShowsThatStuckReplicasFinishNothing() {
        List<SpotPlan> plans = Stream.generate(
                        () -> cheap.cycle(QueueReading.of(30).withEnqueued(30)))
                .limit(4)
                .toList();

        assertThat(plans.get(3).jobs().oldestAge()).isEqualTo(Duration.ofMinutes(40));
    }

    @Test
    void arrivalsDuringTheCycleAreCountedOnceTheyLast() {
        cheap.cycle(QueueReading.of(0).withEnqueued(0));

        assertThat(summary(cheap.cycle(QueueReading.of(24_000).withEnqueued(24_000))))
                .isEqualTo("CLEAR 60 [2, 0, 0]");
        assertThat(summary(cheap.cycle(QueueReading.of(24_000).withEnqueued(48_000))))
                .isEqualTo("CLEAR 120 [4, 0, 0]");
        assertThat(summary(cheap.cycle(QueueReading.of(0).withEnqueued(72_000))))
                .isEqualTo("CLEAR 60 [2, 0, 0]");
        assertThat(summary(cheap.cycle(QueueReading.of(0).withEnqueued(72_000))))
                .isEqualTo("IDLE 0 [0, 0, 0]");
    }

    @Test
    void anUnreadableQueueKeepsWhatRuns() {
        cheap.cycle(36_000, 10);

        List<SpotPlan> blind =
                Stream.generate(() -> cheap.cycle(null)).limit(100).toList();

        assertThat(blind).extracting(Scene::summary).containsOnly("HOLD 90 [3, 0, 0]");
        assertThat(blind)
                .noneMatch(SpotPlan::hasChanges)
                .noneMatch(plan -> plan.jobs().readable());
    }

    @Test
    void jobsGoOnAgeingWhileTheQueueIsUnreadable() {
        dear.cycle(12_000, 140);

        assertThat(summary(dear.cycle(null))).isEqualTo("HOLD 0 [0, 0, 0]");
        assertThat(summary(dear.cycle(null))).isEqualTo("KEEP_DEADLINE 30 [1, 0, 0]");
    }

    @Test
    void aQueueThatWasNeverReadGetsAnInstanceBeforeItsFirstJobCouldBeLate() {
        List<String> plans =
                Stream.generate(() -> summary(dear.cycle(null))).limit(17).toList();

        assertThat(plans.subList(0, 16)).containsOnly("HOLD 0 [0, 0, 0]");
        assertThat(plans.get(16)).isEqualTo("KEEP_DEADLINE 30 [1, 0, 0]");
    }

    @Test
    void theHistoryStaysSmallAndLosesNoJob() {
        dear.settings.tolerance(Duration.ofDays(30));

        SpotPlan last = IntStream.rangeClosed(0, 500)
                .mapToObj(n -> dear.cycle(QueueReading.of(7L * n)))
                .toList()
                .get(500);

        assertThat(last.state().queue().backlog()).hasSize(Backlog.MOST_BATCHES);
        assertThat(last.jobs().backlog()).isEqualTo(3500);
        assertThat(last.jobs().oldestAge()).isEqualTo(Duration.ofMinutes(5000));
    }

    @Test
    void aPublishersWrongClockDoesNoHarm() {
        assertThat(dear.cycle(QueueReading.of(1).withOldest(Instant.MAX)).jobs().oldestAge())
                .isZero();
        assertThat(summary(dear.cycle(QueueReading.of(1).withOldest(Instant.MIN))))
                .isEqualTo("FALL_BACK 30 [0, 0, 1]");
    }
}
