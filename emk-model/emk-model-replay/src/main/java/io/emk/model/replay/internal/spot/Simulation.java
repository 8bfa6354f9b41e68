package io.emk.model.replay.internal.spot;

import io.emk.model.types.offering.Market;
import io.emk.model.types.offering.Offering;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Runs one policy through a scenario, from an empty queue and no instance. */
final class Simulation {
    private final SpotScenario scenario;
    private final ScalingPolicy policy;
    private final FluidQueue queue;
    private final Map<Offering, Rental> rentals = new LinkedHashMap<>();
    private int interruptions;

    Simulation(SpotScenario scenario, ScalingPolicy policy) {
        this.scenario = scenario;
        this.policy = policy;
        this.queue = new FluidQueue(
                scenario.arrivalRate(), SpotScenario.seconds(scenario.settings().tolerance()));
        scenario.supplies().forEach((offering, supply) -> {
            double maxPrice = policy.capsPrice() ? scenario.onDemandEquivalent(offering) : Double.MAX_VALUE;
            rentals.put(offering, new Rental(supply, maxPrice, scenario.throughput(offering)));
        });
    }

    SpotOutcome run(String name) {
        List<SpotOutcome.Cycle> cycles = new ArrayList<>();
        double startUp = SpotScenario.seconds(scenario.settings().startUp());
        for (int cycle = 0; cycle < scenario.cycles(); cycle++) {
            double now = scenario.startOf(cycle);
            double backlog = queue.backlog();
            ScalingPolicy.Order order = policy.decide(now, queue, rentals);
            rentals.forEach(
                    (offering, rental) -> rental.request(order.instances().getOrDefault(offering, 0), now, startUp));
            int spot = held(Market.SPOT);
            double cost = work(now, scenario.startOf(cycle + 1), order.replicas());
            cycles.add(new SpotOutcome.Cycle(scenario.instant(now), backlog, spot, held(Market.ON_DEMAND), cost));
        }

        return new SpotOutcome(name, scenario, cycles, queue, interruptions, policy.warnings());
    }

    // Steps from event to event: a price or limit changes, or an instance becomes ready.
    private double work(double from, double until, long replicas) {
        double mostThroughput =
                (double) replicas / SpotScenario.seconds(scenario.settings().timePerJob());
        double cost = 0;
        for (double now = from; now < until; ) {
            double next = until;
            double throughput = 0;
            double costPerSecond = 0;
            for (Rental rental : rentals.values()) {
                next = Math.min(next, rental.nextEventAfter(now));
                throughput += rental.throughputAt(now);
                costPerSecond += rental.costPerSecondAt(now);
            }
            queue.work(Math.min(throughput, mostThroughput), next);
            cost += costPerSecond * (next - now);
            now = next;
            for (Rental rental : rentals.values()) {
                interruptions += rental.reclaim(now) ? 1 : 0;
            }
        }
        return cost;
    }

    private int held(Market market) {
        return rentals.entrySet().stream()
                .filter(rental -> rental.getKey().market() == market)
                .mapToInt(rental -> rental.getValue().held())
                .sum();
    }
}
