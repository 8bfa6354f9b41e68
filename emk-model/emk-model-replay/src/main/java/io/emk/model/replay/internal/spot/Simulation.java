package io.emk.model.replay.internal.spot;

import io.emk.model.types.offering.Market;
import io.emk.model.types.offering.Offering;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Runs one policy through a scenario, from an empty queue and no instance. */
final class Simulation {
    // Keeps rounding from giving one notice twice.
    private static final double MOMENT = 1e-6;

    private final SpotScenario scenario;
    private final ScalingPolicy policy;
    private final FluidQueue queue;
    private final Map<Offering, Rental> rentals = new LinkedHashMap<>();
    private final double timePerJob;
    private long replicas;
    private int interruptions;
    private double lostWork;

    Simulation(SpotScenario scenario, ScalingPolicy policy) {
        this.scenario = scenario;
        this.policy = policy;
        this.timePerJob = SpotScenario.seconds(scenario.settings().timePerJob());
        this.queue = new FluidQueue(
                scenario.arrivalRate(), SpotScenario.seconds(scenario.settings().tolerance()));
        scenario.supplies().forEach((offering, supply) -> {
            double maxPrice = policy.capsPrice() ? scenario.onDemandEquivalent(offering) : Double.MAX_VALUE;
            rentals.put(offering, new Rental(supply, maxPrice, scenario.throughput(offering)));
        });
    }

    SpotOutcome run(String name) {
        List<SpotOutcome.Cycle> cycles = new ArrayList<>();
        for (int cycle = 0; cycle < scenario.cycles(); cycle++) {
            double now = scenario.startOf(cycle);
            double end = scenario.startOf(cycle + 1);
            double backlog = queue.backlog();
            decide(now);
            int spot = held(Market.SPOT);
            int onDemand = held(Market.ON_DEMAND);
            cycles.add(new SpotOutcome.Cycle(scenario.instant(now), backlog, spot, onDemand, work(now, end)));
        }
        return new SpotOutcome(name, scenario, cycles, queue, interruptions, lostWork, policy.warnings());
    }

    private void decide(double now) {
        ScalingPolicy.Order order = policy.decide(now, queue, rentals);
        double startUp = SpotScenario.seconds(scenario.settings().startUp());
        rentals.forEach(
                (offering, rental) -> rental.request(order.instances().getOrDefault(offering, 0), now, startUp));
        replicas = order.replicas();
    }

    // Steps from event to event: a price or limit changes, an instance becomes ready, or a notice comes.
    private double work(double from, double until) {
        double cost = 0;
        for (double now = from; now < until; ) {
            double next = until;
            double capacity = 0;
            double costPerSecond = 0;
            for (Rental rental : rentals.values()) {
                next = Math.min(next, rental.nextEventAfter(now));
                capacity += rental.throughputAt(now);
                costPerSecond += rental.costPerSecondAt(now);
            }
            double loss = nextNoticedLoss(now, next);
            next = Math.min(next, loss - scenario.notice());
            double throughput = Math.min(capacity, (double) replicas / timePerJob);
            queue.work(throughput, next);
            cost += costPerSecond * (next - now);
            now = next;
            double busy = queue.wholeBacklog() > 0 ? throughput : Math.min(throughput, scenario.arrivalRate());
            if (interrupt(now, loss, capacity == 0 ? 0 : busy / capacity) && now < until) {
                decide(now);
            }
        }
        return cost;
    }

    /** Returns the first loss whose notice the policy gets between two times, or infinity. */
    private double nextNoticedLoss(double now, double next) {
        double first = Double.POSITIVE_INFINITY;
        if (policy.heedsNotices() && scenario.notice() > 0) {
            for (Rental rental : rentals.values()) {
                first = Math.min(
                        first, rental.nextLoss(now, now + scenario.notice() + MOMENT, next + scenario.notice()));
            }
        }
        return first;
    }

    /** Takes instances back, and gives notice of a later loss. Returns whether any instance has had notice. */
    private boolean interrupt(double now, double noticedLoss, double busyShare) {
        boolean anyNotice = false;
        for (Map.Entry<Offering, Rental> entry : rentals.entrySet()) {
            Rental rental = entry.getValue();
            double busyEach = busyShare * scenario.settings().replicasPerInstance(entry.getKey());
            double before = rental.underWay(rental.readyAt(now), now, timePerJob);
            if (rental.reclaim(now)) {
                interruptions++;
                cutOff(busyEach * (before - rental.underWay(rental.readyAt(now), now, timePerJob)), 0);
            }
            if (Double.isFinite(noticedLoss)) {
                rental.giveNotice(now, noticedLoss);
            }
            if (rental.noticed() > 0) {
                interruptions++;
                cutOff(busyEach * rental.underWay(rental.noticed(), now, timePerJob), scenario.notice());
                anyNotice = true;
            }
        }
        return anyNotice;
    }

    /** Replicas are evenly far through their jobs. Those that need more than the time left lose what they have done. */
    private void cutOff(double busyReplicas, double timeLeft) {
        double unfinished = Math.max(0, 1 - timeLeft / timePerJob);
        double doneSoFar = busyReplicas * unfinished * unfinished / 2;
        lostWork += doneSoFar * timePerJob + busyReplicas * unfinished * timeLeft;
        queue.undo(doneSoFar);
    }

    private int held(Market market) {
        return rentals.entrySet().stream()
                .filter(rental -> rental.getKey().market() == market)
                .mapToInt(rental -> rental.getValue().held())
                .sum();
    }
}
