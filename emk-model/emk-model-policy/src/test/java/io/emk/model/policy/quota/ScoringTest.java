package io.emk.model.policy.quota;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import io.emk.model.types.Resources;
import io.emk.model.types.tenant.Qos;
import io.emk.model.types.tenant.TenantMetrics;
import io.emk.topsis.Explanation;
import io.emk.topsis.Normalization;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class ScoringTest {
    private final Pool pool =
            new Pool("10").with(settings -> settings.scoring(Scoring.DEFAULT)).tenant("a");

    private List<Double> values(String id) {
        return pool.cycle().explain(id).score().orElseThrow().parts().stream()
                .map(Explanation.Part::value)
                .toList();
    }

    @Test
    void anIdleTenantOfPrioritySevenScoresAsTheManualSays() {
        pool.declare(tenant -> tenant.priority(7));
        assertThat(values("a")).containsExactly(7.0, 0.0, 2.0 / 3);
        assertThat(pool.plan().tenant("a").score()).isCloseTo(0.5611, within(5e-5));
    }

    @Test
    void theDissertationsMatrixHoldsWhatWasDeclaredOrTheLoosestTarget() {
        pool.with(settings -> settings.scoring(Scoring.dissertation(1, 1, 1, 1, 1, 1, 1)))
                .requests("cpu=1500m,memory=1Ki,disk=2Ki")
                .declare(tenant -> tenant.priority(3).qos(Qos.of(50, 800, 99.9)))
                .tenant("b");
        assertThat(values("a")).containsExactly(1.5, 1024.0, 2048.0, 3.0, 50.0, 800.0, 99.9);
        assertThat(values("b")).containsExactly(0.0, 0.0, 0.0, 0.0, 1000.0, 1.0, 90.0);
        assertThat(pool.plan().tenant("a").score()).isEqualTo(1);
    }

    @Test
    void priorityAgesWhileBlockedAndStartsAgainOnProgress() {
        pool.declare(tenant -> tenant.priority(2)).blocked("1", 5).tenant("b").blocked("1", 5);
        assertThat(values("a").get(0)).isEqualTo(2);
        pool.after(Duration.ofMinutes(10));
        assertThat(values("a").get(0)).isEqualTo(4);
        assertThat(values("b").get(0)).isEqualTo(1);
        pool.tenant("a").uses("1");
        assertThat(values("a").get(0)).isEqualTo(2);
    }

    @Test
    void factorsApplyToDeclaredValuesAndNeverCompound() {
        pool.with(settings -> settings.scoring(Scoring.dissertation(1, 1, 1, 1, 1, 1, 1)))
                .requests("4")
                .uses("6")
                .declare(tenant -> tenant.qos(Qos.of(50, 800, 99)))
                .observe(seen -> seen.metrics(new TenantMetrics(pool.now, Resources.NONE, Qos.NONE.withLatency(100))));
        assertThat(values("a")).containsExactly(6.0, 0.0, 0.0, 0.0, 25.0, 1600.0, 99.5);
        assertThat(values("a")).containsExactly(6.0, 0.0, 0.0, 0.0, 25.0, 1600.0, 99.5);

        pool.after(Duration.ofHours(1));
        assertThat(values("a")).endsWith(50.0, 800.0, 99.0);
        assertThat(pool.plan().warnings()).containsExactly("Metrics are stale for 'a'. Declared values are used.");
    }

    @Test
    void missingMetricsAreWorthAWarningOnlyWhereSomeAreExpected() {
        pool.uses("1");
        assertThat(pool.plan().warnings()).isEmpty();
        QuotaSnapshot expecting = QuotaSnapshot.builder(pool.now, pool.capacity)
                .add(pool.tenants.get("a"), pool.seen.get("a"))
                .expectMetrics(true)
                .build();
        assertThat(new QuotaPlanner(QuotaSettings.DEFAULT).plan(expecting).warnings())
                .containsExactly("Metrics are missing for 'a'. Declared values are used.");
    }

    @Test
    void aFactorCanBeReplacedAndIsChecked() {
        pool.declare(tenant -> tenant.priority(3)).with(settings -> settings.priorityFactor(live -> 2));
        assertThat(values("a").get(0)).isEqualTo(6);
        pool.with(settings -> settings.priorityFactor(live -> Double.NaN));
        assertThatIllegalArgumentException().isThrownBy(pool::plan).withMessageContaining("NaN for tenant 'a'");
    }

    @Test
    void pastUseHalvesInADayAndLowersTheScoreMeanwhile() {
        pool.uses("8").tenant("b").cycle();
        pool.tenant("a").uses("0").cycle();
        QuotaPlan plan = pool.after(Duration.ofHours(24)).cycle();
        assertThat(plan.state().averageShare("a")).hasValue(0.4);
        assertThat(plan.tenant("a").score()).isLessThan(plan.tenant("b").score());
    }

    @Test
    void aHostAddsACriterionOfItsOwn() {
        ScoringCriterion tier = ScoringCriterion.of(
                        "tier", 2, tenant -> tenant.id().equals("paid") ? 1 : 0)
                .within(0, 1);
        pool.with(settings -> settings.scoring(Scoring.DEFAULT.and(tier))).tenant("paid");
        assertThat(values("paid")).containsExactly(0.0, 0.0, 2.0 / 3, 1.0);
        assertThat(pool.plan().ranking().best().id()).isEqualTo("paid");
        pool.with(settings ->
                settings.scoring(Scoring.of(List.of(ScoringCriterion.of("tier", 1, tenant -> Double.NaN)))));
        assertThatIllegalArgumentException()
                .isThrownBy(pool::plan)
                .withMessageContaining("'tier' is NaN for tenant 'a'");
    }

    @Test
    void scalesAreFixedOnlyWhenEveryCriterionHasBounds() {
        ScoringCriterion cpu = ScoringCriterion.of("cpu", 1);
        ScoringCriterion priority = ScoringCriterion.of("priority", 1);
        assertThat(Scoring.of(List.of(cpu, priority)).normalization()).isEqualTo(Normalization.VECTOR);
        assertThat(Scoring.of(List.of(cpu.within(0, 8), priority)).normalization())
                .isEqualTo(Normalization.FIXED);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Scoring.of(List.of(cpu, priority.within(0, 5))))
                .withMessageContaining("'cpu' has no min and max");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> ScoringCriterion.of("prority", 1))
                .withMessageContaining("no criterion 'prority'");
    }
}
