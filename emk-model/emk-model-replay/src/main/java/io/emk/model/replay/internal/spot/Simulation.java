package io.emk.model.replay.internal.spot;

import io.emk.model.types.offering.Market;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Runs one policy through a scenario, from an empty queue and no instance. */
final class Simulation {
    // Keeps rounding from giving one notice twice.
    private static final double MOMENT = 1e-6;

    private final SpotScenario scenario;
    private final ScalingPolicy policy;
    /** How long ahead the policy learns of a loss, decides again and lets the instances finish their jobs; 0 for never. */
    private final double notice;

    private final FluidQueue queue;
    private final List<Rental> rentals = new ArrayList<>();
    private long replicas;
    private int interruptions;
    private double lostWork;

    Simulation(SpotScenario scenario, ScalingPolicy policy, double notice) {
        this.scenario = scenario;
        this.policy = policy;
        this.notice = notice;
        this.queue = new FluidQueue(scenario.arrivalRate, scenario.tolerance);
        scenario.supplies.forEach(
                (offering, supply) -> rentals.add(new Rental(scenario, offering, supply, policy.capsPrice())));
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
        double cost = cycles.stream().mapToDouble(SpotOutcome.Cycle::cost).sum()
                + queue.backlog() * scenario.onDemandCostPerJob();
        Duration longestDelay = Duration.ofSeconds(Math.round(queue.longestDelay()));
        return new SpotOutcome(
                name,
                scenario,
                List.copyOf(cycles),
                cost,
                queue.lateJobs(),
                longestDelay,
                interruptions,
                lostWork,
                policy.warnings());
    }

    private void decide(double now) {
        ScalingPolicy.Order order = policy.decide(now, queue, rentals);
        rentals.forEach(rental -> rental.request(order.instances().getOrDefault(rental.offering, 0), now));
        replicas = order.replicas();
    }

    // Steps from event to event: a price or limit changes, an instance becomes ready, or a notice comes.
    private double work(double from, double until) {
        double cost = 0;
        for (double now = from; now < until; ) {
            double next = until;
            double capacity = 0;
            double costPerSecond = 0;
            for (Rental rental : rentals) {
                next = Math.min(next, rental.nextEventAfter(now));
                capacity += rental.throughputAt(now);
                costPerSecond += rental.costPerSecondAt(now);
            }
            double loss = nextNoticedLoss(now, next);
            next = Math.min(next, loss - notice);
            double throughput = Math.min(capacity, (double) replicas / scenario.timePerJob);
            queue.work(throughput, next);
            cost += costPerSecond * (next - now);
            now = next;
            double busy = queue.wholeBacklog() > 0 ? throughput : Math.min(throughput, scenario.arrivalRate);
            if (interrupt(now, loss, capacity == 0 ? 0 : busy / capacity) && now < until) {
                decide(now);
            }
        }
        return cost;
    }

    /** Returns the first loss whose notice the policy gets between two times, or infinity. */
    private double nextNoticedLoss(double now, double next) {
        double first = Double.POSITIVE_INFINITY;
        if (notice > 0) {
            for (Rental rental : rentals) {
                first = Math.min(first, rental.nextLoss(now, now + notice + MOMENT, next + notice));
            }
        }
        return first;
    }

    /** Takes instances back, and gives notice of a later loss. Returns whether any instance has had notice. */
    private boolean interrupt(double now, double noticedLoss, double busyShare) {
        boolean anyNotice = false;
        for (Rental rental : rentals) {
            double busyEach = busyShare * rental.replicasEach;
            double before = rental.underWay(rental.readyAt(now), now);
            if (rental.reclaim(now)) {
                interruptions++;
                cutOff(busyEach * (before - rental.underWay(rental.readyAt(now), now)), 0);
            }
            if (Double.isFinite(noticedLoss)) {
                rental.giveNotice(now, noticedLoss);
            }
            if (rental.noticed > 0) {
                interruptions++;
                cutOff(busyEach * rental.underWay(rental.noticed, now), notice);
                anyNotice = true;
            }
        }
        return anyNotice;
    }

    /** Replicas are evenly far through their jobs. Those that need more than the time left lose what they have done. */
    private void cutOff(double busyReplicas, double timeLeft) {
        double unfinished = Math.max(0, 1 - timeLeft / scenario.timePerJob);
        double doneSoFar = busyReplicas * unfinished * unfinished / 2;
        lostWork += doneSoFar * scenario.timePerJob + busyReplicas * unfinished * timeLeft;
        queue.undo(doneSoFar);
    }

    private int held(Market market) {
        return rentals.stream()
                .filter(rental -> rental.offering.market() == market)
                .mapToInt(Rental::held)
                .sum();
    }
}
