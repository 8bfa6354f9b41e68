package io.emk.model.replay.internal.spot;

import io.emk.model.types.offering.Offering;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The paper's WorkWise in the cheapest zone, or the same rule with every price taken as cheap and no on-demand. Both
 * are told which zones can supply instances at the moment of deciding, which the planner is not.
 */
record PaperPolicy(SpotScenario scenario, boolean alwaysSpot) implements ScalingPolicy {
    @Override
    public boolean capsPrice() {
        return !alwaysSpot;
    }

    @Override
    public Order decide(double now, FluidQueue queue, List<Rental> rentals) {
        List<Rental> cheapestFirst = rentals.stream()
                .filter(zone -> zone.offering.isSpot() && zone.limitAt(now) > 0)
                .sorted(Comparator.comparingDouble(zone -> zone.ratioAt(now)))
                .toList();
        // The jobs that would pass the tolerance before the next cycle ends.
        double overdue = queue.delay() + scenario.cycle - scenario.tolerance;
        double critical = Math.min(queue.backlog(), overdue * scenario.arrivalRate);
        Map<Offering, Integer> instances = new HashMap<>();
        double covered = 0;
        for (Rental zone : cheapestFirst) {
            boolean cheap = alwaysSpot
                    || zone.ratioAt(now) <= scenario.settings.cheapRatio().doubleValue();
            double jobs = (cheap ? queue.backlog() : critical) - covered;
            covered += rent(instances, zone.offering, jobs, zone.limitAt(now));
        }
        if (!alwaysSpot) {
            rent(instances, scenario.settings.onDemand(), critical - covered, Availability.UNLIMITED);
        }
        return new Order(instances, Long.MAX_VALUE);
    }

    // Returns the jobs that the added instances would finish in a cycle.
    private double rent(Map<Offering, Integer> instances, Offering offering, double jobs, int supply) {
        double perInstance = scenario.throughput(offering) * scenario.cycle;
        int room = scenario.settings.maxInstances()
                - instances.values().stream().mapToInt(Integer::intValue).sum();
        int count = Math.max(0, Math.min(Math.min(room, supply), (int) Math.ceil(jobs / perInstance - 1e-6)));
        instances.put(offering, count);
        return count * perInstance;
    }
}
