package io.emk.model.replay.quota;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.emk.model.types.Resources;
import org.junit.jupiter.api.Test;

class QuotaReplayTest {
    private static final double BEFORE = Double.NEGATIVE_INFINITY;
    private static final double AFTER = Double.POSITIVE_INFINITY;

    private static Resources cpu(int cores) {
        return Resources.of("cpu", cores * 1000L);
    }

    /** Four steps. a wants 6 throughout; b wants 1 throughout, and 2 more in steps 1 and 2. */
    private static QuotaTrace.Builder small() {
        return QuotaTrace.builder()
                .add("a", BEFORE, AFTER, cpu(6))
                .add("b", 1000, AFTER, cpu(1))
                .add("b", 1030, 1180, cpu(2));
    }

    @Test
    void aSmallTraceCanBeCheckedOnPaper() {
        QuotaReplayResult result = new QuotaReplay(small().build(), cpu(10)).run();
        assertThat(result.steps()).isEqualTo(4);
        assertThat(result.rewriteWrites()).isEqualTo(8);
        assertThat(result.bound()).isEqualTo(1);

        // Half of 10 never holds a's 6.
        PolicyOutcome equal = result.policy("static-equal");
        assertThat(equal.served()).isEqualTo(8.0 / 32);
        assertThat(equal.firstTry()).isEqualTo(1);
        assertThat(equal.fairness()).isEqualTo(0.5);
        assertThat(equal.meanWaitSeconds()).isEqualTo(4 * 60 / 3.0);

        // 7.5 and 2.5 never hold b's 3.
        assertThat(result.policy("static-hindsight-mean").served()).isEqualTo(28.0 / 32);
        assertThat(result.policy("static-hindsight-mean").firstTry()).isZero();

        PolicyOutcome emk = result.policy("emk");
        assertThat(emk.served()).isEqualTo(1);
        assertThat(emk.overcommits()).isZero();
        assertThat(emk.timeline().points().get(1)).isEqualTo(new Timeline.Point(60, 9000, 9000, 10_000));
    }

    @Test
    void theBoundIsWhatTheCapacityAloneAllows() {
        QuotaReplayResult result = new QuotaReplay(small().build(), cpu(8)).run();
        assertThat(result.bound()).isEqualTo(28.0 / 32);
        assertThat(result.policy("emk").served()).isEqualTo(result.bound());
    }

    @Test
    void theFutureChangesNothingThatEmkDid() {
        Timeline known = new QuotaReplay(small().build(), cpu(10))
                .run()
                .policy("emk")
                .busiestTenants()
                .get(0);
        QuotaTrace longer = small().add("c", 1300, 1400, cpu(3)).build();
        Timeline later = new QuotaReplay(longer, cpu(10))
                .run()
                .policy("emk")
                .busiestTenants()
                .get(0);
        assertThat(later.points()).startsWith(known.points().toArray(Timeline.Point[]::new));
    }

    @Test
    void aPolicyThatIgnoresCapacityIsCaughtOvercommitting() {
        QuotaReplayResult result = new QuotaReplay(small().build(), Resources.parse("cpu=100m")).run();
        assertThat(result.policy("score-proportional").overcommits()).isPositive();
    }

    @Test
    void timesInTheWrongUnitAreRefused() {
        QuotaTrace trace = QuotaTrace.builder().add("a", 0, 1e12, cpu(1)).build();
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new QuotaReplay(trace, cpu(1)))
                .withMessageContaining("in seconds");
    }
}
