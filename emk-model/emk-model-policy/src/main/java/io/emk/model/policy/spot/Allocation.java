package io.emk.model.policy.spot;

import io.emk.model.types.offering.Price;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Instances chosen one at a time, within the instance limit and the budget. Fleets are tried in the order given. */
final class Allocation {
    // New instances are sized to work this many start-up times, so that little of their bill goes on starting.
    private static final int WORK_PER_START_UP = 4;

    private final SpotSettings settings;
    private final JobMonitor.View queue;
    private final Map<Fleet, Integer> counts = new LinkedHashMap<>();
    private final double timePerJob;

    /** One replica for each job that waits, and for each that is expected to be under way. */
    final long usefulReplicas;

    // The totals of the chosen instances, and whether the budget or the instance limit has refused one.
    int instances;
    long replicas;
    BigDecimal hourlyCost = BigDecimal.ZERO;
    boolean metBudget;
    boolean metLimit;

    Allocation(SpotSettings settings, JobMonitor.View queue) {
        this.settings = settings;
        this.queue = queue;
        this.timePerJob = JobMonitor.seconds(settings.timePerJob());
        this.usefulReplicas = (long) ((double) queue.backlog().size() + Math.ceil(queue.arrivalRate() * timePerJob));
    }

    /** Keeps instances that exist, useful or not. */
    void keep(Fleet fleet, int count) {
        while (count(fleet) < count && mayAdd(fleet)) {
            add(fleet);
        }
    }

    /** Raises a fleet to a count, or until every job has a replica. */
    void raise(Fleet fleet, int count) {
        while (count(fleet) < count && replicas < usefulReplicas && mayAdd(fleet)) {
            add(fleet);
        }
    }

    /** Adds instances until their work before a time, with that of those already chosen, meets the shortfall. */
    void cover(List<Fleet> fleets, Shortfall shortfall, long until) {
        workOff(shortfall, until);
        for (Fleet fleet : fleets) {
            while (!shortfall.isMet() && replicas < usefulReplicasIn(fleet.readyIn(count(fleet))) && mayAdd(fleet)) {
                shortfall.work(fleet.replicasPerInstance, fleet.readyIn(count(fleet)), until);
                add(fleet);
            }
        }
    }

    /**
     * Adds instances to clear the queue and what arrives meanwhile. The count is rounded down, but never to zero: less
     * than one instance's cycle of work waits for the next cycle rather than have an instance stand idle.
     */
    void clear(List<Fleet> fleets) {
        double cycle = JobMonitor.seconds(settings.cycle());
        double startUp = JobMonitor.seconds(settings.startUp());
        double horizon = cycle + WORK_PER_START_UP * startUp;
        // In replica-seconds.
        double leftThisCycle = workWithin(cycle);
        double leftByHorizon = workWithin(horizon);
        // The broker counts the jobs that are being worked on, and they need no further instance.
        double alwaysUnderWay = queue.arrivalRate() * timePerJob * timePerJob;
        for (Fleet fleet : fleets) {
            int size = fleet.replicasPerInstance;
            while (replicas < usefulReplicas) {
                // Idling a running instance for less than a start-up is cheaper than starting it again.
                boolean busy = count(fleet) < fleet.ready
                        ? leftThisCycle >= Math.max(size * (cycle - startUp), alwaysUnderWay + timePerJob)
                        : leftByHorizon >= size * cycle;
                if ((instances > 0 && !busy) || !mayAdd(fleet)) {
                    break;
                }
                double readyIn = (double) fleet.readyIn(count(fleet)) / 1e9;
                leftThisCycle -= size * Math.max(0, cycle - readyIn);
                leftByHorizon -= size * (horizon - readyIn);
                add(fleet);
            }
            if (fleet.offering.isSpot() && !fleet.avoided() && mayAfford(fleet) && instances > 0) {
                return; // the best offering took all the work, so instances elsewhere are not needed
            }
        }
    }

    /**
     * Returns these instances together with those of some fleets that are {@linkplain Fleet#held held}, which stand in
     * for new ones. No hold applies if the limit or the budget would then leave less capacity.
     */
    Allocation holding(List<Fleet> holdable) {
        Map<Fleet, Integer> held = new LinkedHashMap<>();
        for (Fleet fleet : holdable) {
            // With no work in sight, an instance that is still starting would only cost more.
            int kept = usefulReplicas == 0 ? Math.min(fleet.held(), fleet.ready) : fleet.held();
            if (kept > count(fleet)) {
                held.put(fleet, kept);
            }
        }
        if (held.isEmpty()) {
            return this;
        }
        Allocation both = new Allocation(settings, queue);
        counts.forEach((fleet, count) -> both.keep(fleet, Math.min(count, fleet.alive())));
        held.forEach(both::keep);
        counts.forEach((fleet, count) -> {
            while (both.count(fleet) < count && both.replicas < replicas && both.mayAdd(fleet)) {
                both.add(fleet);
            }
        });
        both.metBudget |= metBudget;
        both.metLimit |= metLimit;
        return both.replicas < replicas ? this : both;
    }

    /** Takes from a shortfall what the chosen instances finish before a time. */
    void workOff(Shortfall shortfall, long until) {
        counts.forEach((fleet, count) -> {
            for (int n = 0; n < count; n++) {
                shortfall.work(fleet.replicasPerInstance, fleet.readyIn(n), until);
            }
        });
    }

    int count(Fleet fleet) {
        return counts.getOrDefault(fleet, 0);
    }

    // An instance that has yet to start also finds the jobs that arrive meanwhile.
    private double usefulReplicasIn(long nanos) {
        return (double) usefulReplicas + Math.floor(queue.arrivalRate() * (double) nanos / 1e9);
    }

    private double workWithin(double seconds) {
        return ((double) queue.backlog().size() + queue.arrivalRate() * seconds) * timePerJob;
    }

    private boolean mayAdd(Fleet fleet) {
        if (fleet.avoided() && count(fleet) >= fleet.alive()) {
            return false;
        }
        if (instances >= settings.maxInstances()) {
            metLimit = true;
            return false;
        }
        boolean affordable = mayAfford(fleet);
        metBudget |= !affordable;
        return affordable;
    }

    private boolean mayAfford(Fleet fleet) {
        return settings.hourlyBudget()
                .map(budget -> hourlyCost.add(price(fleet)).compareTo(budget) <= 0)
                .orElse(true);
    }

    private void add(Fleet fleet) {
        counts.merge(fleet, 1, Integer::sum);
        instances++;
        replicas += fleet.replicasPerInstance;
        hourlyCost = hourlyCost.add(price(fleet));
    }

    private static BigDecimal price(Fleet fleet) {
        return fleet.price.map(Price::hourly).orElse(BigDecimal.ZERO);
    }
}
