package io.emk.model.policy.spot;

import io.emk.model.policy.spot.SpotPlan.Action;
import io.emk.model.policy.spot.SpotPlan.DeadlineOutlook;
import io.emk.model.policy.spot.SpotPlan.OfferingReport;
import io.emk.model.policy.spot.SpotPlan.OfferingReport.Verdict;
import io.emk.model.types.offering.Offering;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;

/** Turns the JobMonitor's and the SpotSaver's answers into instances and replicas. */
final class WorkWise {
    /** What was decided. {@code wanted} is what the rule asked for, before instances were held. */
    record Decision(
            Action action,
            Allocation allocation,
            Allocation wanted,
            int replicas,
            DeadlineOutlook deadline,
            boolean atRisk) {}

    private final SpotSettings settings;
    private final SpotSnapshot snapshot;
    private final JobMonitor.View queue;
    private final Map<Offering, Fleet> fleets;
    private final List<OfferingReport> ranked;
    private final Fleet onDemand;
    private final int onDemandLimit;
    private final Deadlines deadlines;

    WorkWise(
            SpotSettings settings,
            SpotSnapshot snapshot,
            JobMonitor.View queue,
            Map<Offering, Fleet> fleets,
            List<OfferingReport> ranked) {
        this.settings = settings;
        this.snapshot = snapshot;
        this.queue = queue;
        this.fleets = fleets;
        this.ranked = ranked;
        this.onDemand = Objects.requireNonNull(fleets.get(settings.onDemand()));
        this.onDemandLimit = affordableOnDemand();
        this.deadlines = new Deadlines(settings, queue, snapshot.now(), onDemand, onDemandLimit);
    }

    Decision decide() {
        int needed = deadlines.onDemandNeeded();
        boolean safe = needed == 0 && !deadlines.tooLate && !deadlines.beyondLimit;
        return safe ? whileSafe() : fallBack(needed);
    }

    private Decision whileSafe() {
        Allocation allocation = newAllocation();
        List<Fleet> usable = new ArrayList<>(spot(Verdict::usable));
        usable.add(onDemand);
        if (!queue.readable()) {
            spot(verdict -> verdict != Verdict.ABOVE_ON_DEMAND).forEach(fleet -> allocation.keep(fleet, fleet.alive()));
            allocation.keep(onDemand, onDemand.requested);
        } else {
            // A backlog that the limit could never work off must not be let grow, at any price.
            allocation.clear(isOverloaded() ? usable : spot(verdict -> verdict == Verdict.CHEAP));
        }
        int beforeDeadline = allocation.instances;
        allocation.cover(usable, deadlines.toStaySafe(), deadlines.lookAhead);
        boolean atRisk = isOverloaded() || !deadlines.toStaySafe().isMet();
        Optional<Allocation> bridged = queue.readable() ? bridge(allocation, usable) : Optional.empty();
        if (bridged.isPresent()) {
            return decision(Action.KEEP_DEADLINE, bridged.get(), true);
        }
        if (allocation.instances > beforeDeadline || isOverloaded()) {
            return decision(Action.KEEP_DEADLINE, allocation, atRisk);
        }
        if (!queue.readable()) {
            return decision(Action.HOLD, allocation, atRisk);
        }
        if (allocation.instances > 0) {
            return decision(Action.CLEAR, allocation, atRisk);
        }
        return decision(allocation.usefulReplicas == 0 ? Action.IDLE : Action.WAIT, allocation, atRisk);
    }

    /**
     * Keeps running instances while their successors start, if the queue would turn unsafe meanwhile. The fall-back
     * would then call the successors off, and the work would never move.
     */
    private Optional<Allocation> bridge(Allocation planned, List<Fleet> usable) {
        int[] extra = new int[usable.size()];
        for (long until : deadlines.decisionsDuringStartUp()) {
            Shortfall left = deadlines.toBeSafeAt(until);
            planned.workOff(left, until);
            for (int i = 0; i < extra.length; i++) {
                left.work((long) extra[i] * usable.get(i).replicasPerInstance, 0, until);
            }
            for (int i = 0; i < extra.length; i++) {
                Fleet fleet = usable.get(i);
                for (; planned.count(fleet) + extra[i] < fleet.ready && !left.isMet(); extra[i]++) {
                    left.work(fleet.replicasPerInstance, 0, until);
                }
            }
        }
        if (Arrays.stream(extra).sum() == 0) {
            return Optional.empty();
        }
        // Those that run come first, should the limit or the budget not allow for both.
        Allocation both = newAllocation();
        for (int i = 0; i < extra.length; i++) {
            Fleet fleet = usable.get(i);
            both.keep(fleet, Math.min(planned.count(fleet) + extra[i], fleet.ready));
        }
        usable.forEach(fleet -> both.keep(fleet, planned.count(fleet)));
        return Optional.of(both);
    }

    // No spot beside on-demand here: a spot replica could hold the most urgent job, and be lost with it.
    private Decision fallBack(int needed) {
        Allocation allocation = newAllocation();
        allocation.keep(onDemand, queue.readable() ? deadlines.onDemandToKeep() : onDemand.requested);
        allocation.raise(onDemand, needed);
        allocation.cover(List.of(onDemand), deadlines.toStaySafe(), deadlines.lookAhead);
        if (budgetBinds() && (deadlines.tooLate || deadlines.beyondLimit || isOverloaded())) {
            // No promise can be kept, so get the most work done for the money.
            Allocation onSpot = newAllocation();
            onSpot.clear(spot(Verdict::usable));
            onSpot.cover(spot(Verdict::usable), deadlines.nothingDone(), Long.MAX_VALUE);
            if (onSpot.replicas > allocation.replicas) {
                return decision(Action.KEEP_DEADLINE, onSpot, true);
            }
        }
        return decision(Action.FALL_BACK, allocation, true);
    }

    private Decision decision(Action rule, Allocation wanted, boolean atRisk) {
        List<Fleet> holdable = new ArrayList<>(rule == Action.FALL_BACK ? List.of() : spot(Verdict::usable));
        holdable.add(onDemand);
        Allocation allocation = wanted.holding(holdable);
        long replicas = allocation.replicas;
        boolean onlyHeld = wanted.instances == 0 && allocation.instances > 0;
        if (rule == Action.HOLD) {
            replicas = snapshot.replicas().requested();
        } else if (rule == Action.CLEAR || onlyHeld) {
            // No more than there are jobs, yet none is stopped in mid-job while its instance stays.
            replicas = Math.min(
                    replicas,
                    Math.max(allocation.usefulReplicas, snapshot.replicas().requested()));
        }
        return new Decision(onlyHeld ? Action.HOLD : rule, allocation, wanted, (int) replicas, outlook(wanted), atRisk);
    }

    /**
     * Instances are chosen for the worst case, in which a cycle's jobs all came at its start. A warning on that ground
     * would be heard under any steady load near the limit, so it needs evenly spread jobs to be late too.
     */
    private DeadlineOutlook outlook(Allocation allocation) {
        Deadlines likely = deadlines;
        if (deadlines.beyondLimit || deadlines.tooLate) {
            JobMonitor.View evenly = queue.spread(snapshot.now(), settings.cycle());
            likely = new Deadlines(settings, evenly, snapshot.now(), onDemand, onDemandLimit);
        }
        if (likely.beyondLimit || isOverloaded()) {
            return budgetBinds() ? DeadlineOutlook.BUDGET : DeadlineOutlook.INSTANCE_LIMIT;
        }
        if (likely.tooLate) {
            return allocation.metBudget || onDemandLimit == 0 ? DeadlineOutlook.BUDGET : DeadlineOutlook.TOO_LATE;
        }
        return DeadlineOutlook.KEPT;
    }

    private boolean isOverloaded() {
        double busyReplicas = queue.arrivalRate() * JobMonitor.seconds(settings.timePerJob());
        return Math.floor(busyReplicas) > (double) onDemandLimit * onDemand.replicasPerInstance;
    }

    private boolean budgetBinds() {
        return onDemandLimit < settings.maxInstances();
    }

    private int affordableOnDemand() {
        BigDecimal most = BigDecimal.valueOf(settings.maxInstances());
        return settings.hourlyBudget()
                .flatMap(budget -> onDemand.price.map(price -> budget.divide(price.hourly(), 0, RoundingMode.DOWN)))
                .orElse(most)
                .min(most)
                .intValue();
    }

    private List<Fleet> spot(Predicate<Verdict> wanted) {
        return ranked.stream()
                .filter(report -> wanted.test(report.verdict()))
                .map(report -> Objects.requireNonNull(fleets.get(report.offering())))
                .toList();
    }

    private Allocation newAllocation() {
        return new Allocation(settings, queue);
    }
}
