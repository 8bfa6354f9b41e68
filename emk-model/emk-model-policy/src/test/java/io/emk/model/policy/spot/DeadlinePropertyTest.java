package io.emk.model.policy.spot;

import static org.assertj.core.api.Assertions.assertThat;

import io.emk.model.types.offering.Offering;
import io.emk.model.types.offering.Price;
import io.emk.model.types.offering.PriceHistory;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class DeadlinePropertyTest {
    private static final Offering ON_DEMAND = Offering.onDemand("large");
    private static final List<Offering> SPOT =
            List.of(Offering.spot("large", "a"), Offering.spot("large", "b"), Offering.spot("small", "a"));

    /** Half the cases have a tolerance one second above start-up plus a cycle plus a job. */
    @Property(seed = "8", tries = 400)
    void noJobIsLateUnderAnyPricesAndInterruptions(@ForAll long seed) {
        Random random = new Random(seed);
        boolean givesAge = random.nextInt(4) > 0;
        SpotSettings.Builder builder = settings(random).maxInstances(10_000);
        // Ages can be worked out from the backlog only if jobs finish in order, as those of one tick do.
        SpotSettings settings = (givesAge ? builder : builder.timePerJob(Duration.ofSeconds(1))).build();
        boolean givesCount = random.nextBoolean();
        double burstiness = random.nextDouble() * 0.1;

        SimulatedCluster cluster = run(
                settings,
                random,
                second -> random.nextDouble() < burstiness ? random.nextInt(20) : random.nextInt(2),
                c -> c.snapshot(givesAge, givesCount),
                plan -> {});

        assertThat(cluster.longestDelay)
                .isLessThanOrEqualTo((int) settings.tolerance().toSeconds());
        assertThat(cluster.finished).isPositive();
    }

    @Property(seed = "8", tries = 150)
    void aSteadyStreamIsKeptInTimeWithJustEnoughInstances(@ForAll long seed) {
        Random random = new Random(seed);
        SpotSettings.Builder builder = settings(random);
        SpotSettings draft = builder.build();
        long busyReplicas = draft.timePerJob().toSeconds(); // one job a second
        int limit = (int) Math.ceil((double) busyReplicas / draft.replicasPerInstance(ON_DEMAND));
        SpotSettings settings = builder.maxInstances(limit)
                .tolerance(draft.tolerance().plus(draft.cycle()).plus(draft.timePerJob()))
                .build();

        SimulatedCluster cluster = run(settings, random, second -> 1, c -> c.snapshot(true, true), plan -> {
            assertThat(plan.instances().values().stream()
                            .mapToInt(SpotPlan.Change::after)
                            .sum())
                    .isLessThanOrEqualTo(limit);
        });

        assertThat(cluster.longestDelay)
                .isLessThanOrEqualTo((int) settings.tolerance().toSeconds());
    }

    @Property(seed = "8", tries = 80)
    void theBudgetIsKeptAndALateJobIsAnnounced(@ForAll long seed) {
        Random random = new Random(seed);
        BigDecimal budget = BigDecimal.valueOf(random.nextInt(600), 2);
        SpotSettings settings = settings(random).hourlyBudget(budget).build();
        List<SpotPlan.DeadlineOutlook> outlooks = new ArrayList<>();

        SimulatedCluster cluster =
                run(settings, random, second -> random.nextInt(2), c -> c.snapshot(true, true), plan -> {
                    assertThat(plan.hourlyCost()).isLessThanOrEqualTo(budget);
                    outlooks.add(plan.deadline());
                });

        if (cluster.longestDelay > settings.tolerance().toSeconds()) {
            assertThat(outlooks).contains(SpotPlan.DeadlineOutlook.BUDGET);
        }
    }

    private static SpotSettings.Builder settings(Random random) {
        int cycle = 1 + random.nextInt(20);
        int startUp = random.nextInt(4) == 0 ? 0 : random.nextInt(30);
        int job = 1 + random.nextInt(random.nextBoolean() ? 3 : 40);
        int slack = 1 + (random.nextBoolean() ? 0 : random.nextInt(120));
        int size = 1 + random.nextInt(8);
        return SpotSettings.builder()
                .offering(ON_DEMAND, size)
                .offering(SPOT.get(0), size)
                .offering(SPOT.get(1), size)
                .offering(SPOT.get(2), 1 + size / 2)
                .cycle(Duration.ofSeconds(cycle))
                .startUp(Duration.ofSeconds(startUp))
                .timePerJob(Duration.ofSeconds(job))
                .avoidFor(Duration.ofSeconds(random.nextInt(60)))
                .maxPriceAge(Duration.ofSeconds(40))
                .tolerance(Duration.ofSeconds(startUp + cycle + job + slack));
    }

    private static SimulatedCluster run(
            SpotSettings settings,
            Random random,
            IntFunction<Integer> arrivals,
            Function<SimulatedCluster, SpotSnapshot.Builder> observe,
            Consumer<SpotPlan> check) {
        SimulatedCluster cluster = new SimulatedCluster(settings, random);
        SpotPlanner planner = new SpotPlanner(settings);
        double interruptionsPerSecond = Math.pow(random.nextDouble(), 3);
        double priceChangesPerCycle = random.nextDouble();
        PriceHistory prices = PriceHistory.EMPTY;
        SpotState state = SpotState.EMPTY;
        double noticesPerSecond = random.nextBoolean() ? 0 : random.nextDouble() / 4;
        long nextCycle = 0;
        for (int second = 0; second < 500; second++) {
            cluster.publish(arrivals.apply(second));
            boolean notice =
                    random.nextDouble() < noticesPerSecond && cluster.giveNotice(SPOT.get(random.nextInt(SPOT.size())));
            if (second == nextCycle || notice) {
                nextCycle = second + settings.cycle().toSeconds();
                prices = random.nextDouble() < priceChangesPerCycle ? prices(random, cluster.time()) : prices;
                SpotPlan plan =
                        planner.plan(observe.apply(cluster).prices(prices).build(), state);
                assertNoSpotAtOrAboveOnDemand(plan);
                check.accept(plan);
                cluster.apply(plan);
                state = plan.state();
            }
            for (Offering offering : SPOT) {
                if (random.nextDouble() < interruptionsPerSecond) {
                    cluster.interrupt(offering);
                }
            }
            cluster.tick();
        }
        return cluster;
    }

    private static void assertNoSpotAtOrAboveOnDemand(SpotPlan plan) {
        for (SpotPlan.OfferingReport report : plan.offerings()) {
            if (plan.instances().get(report.offering()).after() > 0) {
                assertThat(report.ratio().orElseThrow()).isLessThan(1);
            }
        }
    }

    private static PriceHistory prices(Random random, Instant now) {
        List<Price> prices = new ArrayList<>(List.of(new Price(ON_DEMAND, BigDecimal.ONE, Price.ALWAYS, "test")));
        for (Offering offering : SPOT) {
            if (random.nextInt(10) > 0) {
                prices.add(new Price(offering, BigDecimal.valueOf(10 + random.nextInt(140), 2), now, "test"));
            }
        }
        return PriceHistory.of(prices, now);
    }
}
