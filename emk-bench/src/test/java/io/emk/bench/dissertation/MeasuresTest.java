package io.emk.bench.dissertation;

import static org.assertj.core.api.Assertions.assertThat;

import io.emk.model.replay.internal.quota.QuotaReplay;
import io.emk.model.replay.internal.quota.QuotaReplayResult;
import io.emk.model.replay.internal.quota.Timeline;
import org.junit.jupiter.api.Test;

class MeasuresTest {
    @Test
    void settlingEndsAtTheFirstTenCalmMinutes() {
        double[] shortfalls = new double[60];
        shortfalls[2] = 0.5;
        shortfalls[8] = 0.5;
        shortfalls[30] = 0.5;
        assertThat(Measures.minutesToSettle(shortfalls)).isEqualTo(9);
    }

    @Test
    void aPoolThatIsOverloadedHasItsIndicesToo() {
        QuotaReplay overloaded = new QuotaReplay(Load.HEAVY.trace(1), Load.CAPACITY.with("cpu", 8000));
        assertThat(Measures.of(overloaded.run("emk")).adaptability()).isBetween(0.0, 5.0);
    }

    @Test
    void aRunOffersItsStatedLoadMinuteByMinute() {
        QuotaReplayResult run = new QuotaReplay(Load.MODERATE.trace(1), Load.CAPACITY).run(done -> {});
        Timeline pool = run.policy("emk").timeline();
        assertThat(pool.points()).hasSize(Load.MINUTES + 1);
        assertThat(pool.points().stream()
                        .mapToDouble(Timeline.Point::demand)
                        .average()
                        .orElseThrow())
                .isBetween(0.45 * 16_000, 0.75 * 16_000);
        assertThat(Measures.of(run.policy("emk")).efficiency())
                .isGreaterThan(Measures.of(run.policy("static-equal")).efficiency());
    }
}
