package io.emk.model.replay.internal.quota;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import io.emk.model.policy.quota.QuotaSettings;
import io.emk.model.policy.quota.QuotaSettings.Reclaim;
import io.emk.model.types.Resources;
import io.emk.model.types.tenant.Tenant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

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
        QuotaReplayResult result = new QuotaReplay(small().build(), cpu(10)).run(done -> {});
        assertThat(result.steps()).isEqualTo(4);
        assertThat(result.rewriteWrites()).isEqualTo(8);
        assertThat(result.bound()).isEqualTo(1);

        // Half of 10 never holds a's 6.
        PolicyOutcome equal = result.policy("static-equal");
        assertThat(equal.measures().served()).isEqualTo(8.0 / 32);
        assertThat(equal.measures().firstTry()).isEqualTo(1);
        assertThat(equal.measures().fairness()).isEqualTo(0.5);
        assertThat(equal.measures().meanWaitSeconds()).isEqualTo(4 * 60 / 3.0);

        // 7.5 and 2.5 never hold b's 3.
        assertThat(result.policy("static-hindsight-mean").measures().served()).isEqualTo(28.0 / 32);
        assertThat(result.policy("static-hindsight-mean").measures().firstTry()).isZero();

        PolicyOutcome emk = result.policy("emk");
        assertThat(emk.measures().served()).isEqualTo(1);
        assertThat(emk.measures().overcommits()).isZero();
        // b's pod more than doubles its use, so its quota is raised by that pod and no further.
        assertThat(emk.timeline().points().get(1)).isEqualTo(new Timeline.Point(60, 9000, 9000, 9000));
        assertThat(emk.measures().firstTry()).isEqualTo(1);
        assertThat(result.policy("static-hindsight-mean").measures().refusedWithRoom())
                .isEqualTo(1);
    }

    @Test
    void theBoundIsWhatTheCapacityAloneAllows() {
        QuotaReplayResult result = new QuotaReplay(small().build(), cpu(8)).run(done -> {});
        assertThat(result.bound()).isEqualTo(28.0 / 32);
        assertThat(result.policy("emk").measures().served()).isEqualTo(result.bound());
    }

    @Test
    void theFutureChangesNothingThatEmkDid() {
        Timeline known = new QuotaReplay(small().build(), cpu(10))
                .run(done -> {})
                .policy("emk")
                .busiestTenants()
                .get(0);
        QuotaTrace longer = small().add("b", 1300, 1400, cpu(3)).build();
        Timeline later = new QuotaReplay(longer, cpu(10))
                .run(done -> {})
                .policy("emk")
                .busiestTenants()
                .get(0);
        assertThat(later.points()).startsWith(known.points().toArray(Timeline.Point[]::new));
    }

    @Test
    void aPolicyThatIgnoresCapacityIsCaughtOvercommitting() {
        QuotaReplayResult result = new QuotaReplay(small().build(), Resources.parse("cpu=100m")).run(done -> {});
        assertThat(result.policy("score-proportional").measures().overcommits()).isPositive();
    }

    @Test
    void aLargeInstanceRunsBesideASteadyStreamOfSmallOnes() {
        QuotaTrace.Builder trace = QuotaTrace.builder().add("large", 3600, 36_000, cpu(50));
        for (int start = 0; start < 36_000; start += 10) {
            trace.add("stream", start, start + 1200, cpu(1));
        }
        QuotaReplay replay = new QuotaReplay(trace.build(), cpu(100));
        PolicyOutcome emk = replay.run("emk");
        assertThat(emk.measures().served())
                .isGreaterThanOrEqualTo(replay.run("static-equal").measures().served());
        assertThat(emk.busiestTenants().get(1).points().get(150).admitted()).isEqualTo(50_000);
    }

    @Test
    void theReactiveRivalRaisesOnlyAfterARefusal() {
        PolicyOutcome.Measures reactive =
                new QuotaReplay(small().build(), cpu(9)).run("reactive").measures();
        assertThat(reactive.served()).isEqualTo(1);
        assertThat(reactive.overcommits()).isZero();
        assertThat(new QuotaReplay(small().add("a", 1100, 1180, cpu(1)).build(), cpu(10))
                        .run("reactive")
                        .measures()
                        .refusedWithRoom())
                .isEqualTo(1);
    }

    /** The borrower's job runs from minute 0 for 10 minutes. The owner's comes at minute 4, for 2. The trace lasts 20. */
    @ParameterizedTest
    @CsvSource({"HOLD, 0.176, 0, 0", "EVICT, 1, 1, 2400"})
    void anEvictedJobStartsAgainAndItsWorkIsLost(Reclaim reclaim, double served, int evictions, double lostWork) {
        QuotaTrace trace = QuotaTrace.builder()
                .add("borrower", 0, 600, cpu(10))
                .add("owner", 240, 360, cpu(10))
                .add("owner", 1140, 1200, cpu(2))
                .build();
        List<Tenant> owner = List.of(Tenant.builder("owner").min(cpu(10)).build());
        QuotaReplay replay = new QuotaReplay(
                trace, cpu(10), QuotaSettings.builder().reclaim(reclaim).build(), owner, true);
        PolicyOutcome.Measures emk = replay.run("emk").measures();
        assertThat(emk.served()).isCloseTo(served, within(0.005));
        assertThat(emk.evictions()).isEqualTo(evictions);
        assertThat(emk.lostWork()).isEqualTo(lostWork);
        assertThat(emk.floorWaitSeconds()).isZero();
        assertThat(emk.refusedWithRoom()).isZero();
        PolicyOutcome.Measures free = replay.run("no-quotas").measures();
        assertThat(free.floorWaitSeconds()).isEqualTo(360);
        assertThat(free.maxWaitSeconds()).isEqualTo(360);
    }

    @Test
    void timesInTheWrongUnitAreRefused() {
        QuotaTrace trace = QuotaTrace.builder().add("a", 0, 1e12, cpu(1)).build();
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new QuotaReplay(trace, cpu(1)))
                .withMessageContaining("in seconds");
    }
}
