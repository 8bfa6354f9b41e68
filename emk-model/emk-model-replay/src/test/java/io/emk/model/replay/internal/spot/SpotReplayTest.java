package io.emk.model.replay.internal.spot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.emk.model.policy.spot.SpotSettings;
import io.emk.model.types.offering.Offering;
import io.emk.model.types.offering.Price;
import io.emk.model.types.offering.PriceHistory;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SpotReplayTest {
    private static final Offering ZONE = Offering.spot("large", "a");
    private static final Offering ON_DEMAND = Offering.onDemand("large");

    private record Scene(SpotSettings settings, PriceHistory prices, Map<Offering, Availability> limits, double rate) {
        Scene availability(Offering offering, Availability trace) {
            return new Scene(settings, prices, Map.of(offering, trace), rate);
        }

        Scene arrivalRate(double jobsPerSecond) {
            return new Scene(settings, prices, limits, jobsPerSecond);
        }

        SpotScenario build() {
            return new SpotScenario(settings, prices, limits, rate, Duration.ofMinutes(2));
        }
    }

    /** Takes one price for each hour, and one more that marks the end. On-demand costs 1. */
    private static Scene scenario(SpotSettings.Builder settings, double... hourly) {
        List<Price> prices = new ArrayList<>(List.of(new Price(ON_DEMAND, BigDecimal.ONE, Price.ALWAYS, "test")));
        for (int hour = 0; hour < hourly.length; hour++) {
            prices.add(new Price(ZONE, BigDecimal.valueOf(hourly[hour]), Instant.ofEpochSecond(3600L * hour), "test"));
        }
        return new Scene(
                settings.offering(ZONE, 30).offering(ON_DEMAND, 30).build(),
                PriceHistory.of(prices, Price.ALWAYS),
                Map.of(),
                20);
    }

    private static SpotSettings.Builder instantStart() {
        return SpotSettings.builder().startUp(Duration.ZERO);
    }

    private static Map<String, SpotOutcome> run(Scene scenario) {
        return SpotReplay.run(scenario.build()).stream()
                .collect(Collectors.toMap(SpotOutcome::name, outcome -> outcome));
    }

    @Test
    void aShortDearSpellIsWaitedOut() {
        Map<String, SpotOutcome> outcomes = run(scenario(instantStart(), 0.3, 0.9, 0.3, 0.3, 0.3));

        assertThat(outcomes.get("on-demand").cost()).isCloseTo(4, within(1e-9));
        assertThat(outcomes.get("reserved").relativeCost()).isCloseTo(0.63, within(1e-9));
        assertThat(outcomes.get("reserved-convertible").relativeCost()).isCloseTo(0.74, within(1e-9));
        // The paper's rule runs a cycle behind, and that last cycle's jobs are charged at on-demand.
        assertThat(outcomes.get("always-spot").cost()).isCloseTo((17 * 0.3 + 6 * 0.9 + 1) / 6, within(1e-9));
        assertThat(outcomes.get("paper").cost()).isCloseTo((23 * 0.3 + 1) / 6, within(1e-9));
        assertThat(outcomes.get("emk").cost()).isCloseTo(1.2, within(1e-9));
        assertThat(outcomes.get("emk").longestDelay()).isEqualTo(Duration.ofHours(1));
        assertThat(outcomes.get("emk").dailySaving().get(Instant.EPOCH)).isCloseTo(0.7, within(1e-9));
        assertThat(outcomes.get("hindsight").cost()).isCloseTo(1.2, within(1e-9));
    }

    @Test
    void withNoSpotAtAllOnlyAlwaysSpotIsLate() {
        Availability none = new Availability(Duration.ofHours(1), new int[5]);

        Map<String, SpotOutcome> outcomes = run(scenario(instantStart(), 0.3).availability(ZONE, none));

        assertThat(outcomes.get("always-spot").lateJobs()).isCloseTo(2 * 3600 * 20, within(1L));
        assertThat(outcomes.get("paper").lateJobs()).isZero();
        assertThat(outcomes.get("emk").lateJobs()).isZero();
        assertThat(outcomes.get("emk").relativeCost()).isBetween(1.0, 1.01);
    }

    @Test
    void startUpMakesThePapersRuleLateButNotOurs() {
        Map<String, SpotOutcome> outcomes = run(scenario(SpotSettings.builder(), 0.9, 0.9, 0.9, 0.9, 0.9, 0.9));

        assertThat(outcomes.get("paper").lateJobs()).isPositive();
        assertThat(outcomes.get("emk").lateJobs()).isZero();
    }

    @Test
    void aOneInAOneNodeTraceIsNoLimitButOtherCountsAre() {
        Duration hour = Duration.ofHours(1);
        Function<int[], Integer> peak =
                counts -> run(scenario(instantStart(), 0.3).availability(ZONE, new Availability(hour, counts)))
                        .get("emk")
                        .cycles()
                        .stream()
                        .mapToInt(SpotOutcome.Cycle::spotInstances)
                        .max()
                        .orElseThrow();

        assertThat(peak.apply(new int[] {0, 1, 1})).isGreaterThan(2);
        assertThat(peak.apply(new int[] {0, 2, 1})).isEqualTo(2);
    }

    @ParameterizedTest(name = "jobs of {0} s")
    @CsvSource({"60, 900, 0", "300, 4500, 3780"})
    void aNoticeSavesTheJobsThatCanFinishWithinIt(int seconds, double without, double with) {
        Availability lostOnce = new Availability(Duration.ofMinutes(125), new int[] {1, 0});

        // Thirty replicas are busy, on average halfway through a job. Two minutes see out 40% of the long jobs.
        Map<String, SpotOutcome> outcomes = run(scenario(instantStart().timePerJob(Duration.ofSeconds(seconds)), 0.3)
                .arrivalRate(30.0 / seconds)
                .availability(ZONE, lostOnce));

        assertThat(outcomes.get("emk-no-notices").lostWork()).isCloseTo(without, within(1e-6));
        assertThat(outcomes.get("emk").lostWork()).isCloseTo(with, within(1e-6));
        assertThat(outcomes.get("emk").interruptions()).isOne();
    }

    @Test
    void aSteadyLoadNearTheLimitRaisesNoWarning() {
        SpotSettings.Builder settings = SpotSettings.builder().maxInstances(4).tolerance(Duration.ofMinutes(20));

        SpotOutcome emk =
                run(scenario(settings, 0.3, 1.5, 0.3, 0.3).arrivalRate(47)).get("emk");

        assertThat(emk.lateJobs()).isZero();
        assertThat(emk.warnings()).isEmpty();
    }

    @Test
    void aBudgetConflictIsReported() {
        SpotOutcome emk = run(scenario(instantStart().hourlyBudget(new BigDecimal("0.5")), 0.9, 0.9, 0.9, 0.9, 0.9))
                .get("emk");

        assertThat(emk.lateJobs()).isPositive();
        assertThat(emk.warnings()).singleElement().asString().contains("conflicts with the deadline");
    }

    @Test
    void aToleranceThatNoCycleCouldKeepIsNamedAsTheCause() {
        SpotOutcome emk = run(scenario(SpotSettings.builder().tolerance(Duration.ofMinutes(5)), 0.3, 0.3))
                .get("emk");

        assertThat(emk.lateJobs()).isPositive();
        assertThat(emk.warnings()).singleElement().asString().contains("Shorten the cycle");
    }

    @ParameterizedTest(name = "cycle {0}m, tolerance {1}m, {2} instances")
    @CsvSource({"1, 180, 100", "2, 30, 100", "5, 180, 100", "5, 20, 100", "10, 20, 100", "10, 180, 2", "10, 60, 2"})
    void theWorkGoesBackToSpotAfterASpellOnDemand(int cycle, int tolerance, int maxInstances) {
        double[] prices = new double[24];
        Arrays.fill(prices, 0.3);
        Arrays.fill(prices, 1, 6, 1.5);
        SpotSettings.Builder settings = SpotSettings.builder()
                .cycle(Duration.ofMinutes(cycle))
                .tolerance(Duration.ofMinutes(tolerance))
                .maxInstances(maxInstances);

        SpotOutcome emk = run(scenario(settings, prices)).get("emk");

        assertThat(emk.lateJobs()).isZero();
        assertThat(emk.cycles())
                .filteredOn(later -> later.start().getEpochSecond() >= 7 * 3600)
                .allMatch(later -> later.onDemandInstances() == 0);
        assertThat(emk.relativeCost()).isLessThan(0.55);
    }

    @Property(seed = "8", tries = 60)
    void emkIsNeverLateAndNoPunctualPolicyBeatsHindsight(@ForAll long seed) {
        Random random = new Random(seed);
        int startUp = random.nextInt(1500);
        SpotSettings.Builder settings = SpotSettings.builder()
                .maxInstances(10_000)
                .startUp(Duration.ofSeconds(startUp))
                .tolerance(Duration.ofSeconds(startUp + 660 + random.nextInt(10_000)));
        int[] counts = random.ints(200, 0, 2 + random.nextInt(4)).toArray();

        Map<String, SpotOutcome> outcomes =
                run(scenario(settings, random.doubles(24, 0.05, 1.5).toArray())
                        .arrivalRate(0.1 + 60 * random.nextDouble())
                        .availability(ZONE, new Availability(Duration.ofSeconds(100 + random.nextInt(400)), counts)));

        assertThat(outcomes.get("emk").lateJobs()).isZero();
        assertThat(outcomes.get("emk-no-notices").lateJobs()).isZero();
        for (String name : List.of("on-demand", "always-spot", "paper", "emk", "emk-no-notices")) {
            if (outcomes.get(name).lateJobs() == 0) {
                assertThat(outcomes.get(name).cost())
                        .isGreaterThanOrEqualTo(outcomes.get("hindsight").cost() - 1e-9);
            }
        }
    }
}
