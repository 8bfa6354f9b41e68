package io.emk.model.replay.internal.spot;

import io.emk.model.policy.spot.SpotSettings;
import io.emk.model.types.offering.Offering;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The paper's WorkWise in the cheapest zone, or the same rule with every price taken as cheap and no on-demand. Both
 * are told which zones can supply instances at the moment of deciding, which the planner is not.
 */
final class PaperPolicy implements ScalingPolicy {
    private final SpotScenario scenario;
    private final SpotSettings settings;
    private final boolean alwaysSpot;

    private PaperPolicy(SpotScenario scenario, boolean alwaysSpot) {
        this.scenario = scenario;
        this.settings = scenario.settings();
        this.alwaysSpot = alwaysSpot;
    }

    static PaperPolicy asPublished(SpotScenario scenario) {
        return new PaperPolicy(scenario, false);
    }

    static PaperPolicy alwaysSpot(SpotScenario scenario) {
        return new PaperPolicy(scenario, true);
    }

    @Override
    public boolean capsPrice() {
        return !alwaysSpot;
    }

    @Override
    public Order decide(double now, FluidQueue queue, Map<Offering, Rental> rentals) {
        List<Map.Entry<Offering, Rental>> cheapestFirst = rentals.entrySet().stream()
                .filter(zone -> zone.getKey().isSpot() && zone.getValue().limitAt(now) > 0)
                .sorted(Comparator.comparingDouble(zone -> ratio(zone, now)))
                .toList();
        // The jobs that would pass the tolerance before the next cycle ends.
        double overdue = queue.delay() + scenario.cycle() - SpotScenario.seconds(settings.tolerance());
        double critical = Math.min(queue.backlog(), overdue * scenario.arrivalRate());
        Map<Offering, Integer> instances = new HashMap<>();
        double covered = 0;
        for (Map.Entry<Offering, Rental> zone : cheapestFirst) {
            boolean cheap =
                    alwaysSpot || ratio(zone, now) <= settings.cheapRatio().doubleValue();
            double jobs = (cheap ? queue.backlog() : critical) - covered;
            covered += rent(instances, zone.getKey(), jobs, zone.getValue().limitAt(now));
        }
        if (!alwaysSpot) {
            rent(instances, settings.onDemand(), critical - covered, Availability.UNLIMITED);
        }
        return new Order(instances, Long.MAX_VALUE);
    }

    private double ratio(Map.Entry<Offering, Rental> zone, double now) {
        return zone.getValue().priceAt(now) / scenario.onDemandEquivalent(zone.getKey());
    }

    // Returns the jobs that the added instances would finish in a cycle.
    private double rent(Map<Offering, Integer> instances, Offering offering, double jobs, int supply) {
        double perInstance = scenario.throughput(offering) * scenario.cycle();
        int room = settings.maxInstances()
                - instances.values().stream().mapToInt(Integer::intValue).sum();
        int count = Math.max(0, Math.min(Math.min(room, supply), (int) Math.ceil(jobs / perInstance - 1e-6)));
        instances.put(offering, count);
        return count * perInstance;
    }
}
