package io.emk.model.policy.spot;

import io.emk.model.policy.Plan;
import io.emk.model.policy.internal.PlanText;
import io.emk.model.types.offering.Offering;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** What should run during the coming cycle, and why. Immutable. */
public final class SpotPlan implements Plan {
    private final Action action;
    private final Change replicas;
    private final Map<Offering, Change> instances;
    private final BigDecimal hourlyCost;
    private final DeadlineOutlook deadline;
    private final JobReport jobs;
    private final List<OfferingReport> offerings;
    private final List<String> reasons;
    private final List<String> warnings;
    private final SpotState state;

    SpotPlan(
            WorkWise.Decision decision,
            Change replicas,
            Map<Offering, Change> instances,
            JobReport jobs,
            List<OfferingReport> offerings,
            Explanations words,
            SpotState state) {
        this.action = decision.action();
        this.replicas = replicas;
        this.instances = Collections.unmodifiableMap(instances);
        this.hourlyCost = decision.allocation().hourlyCost();
        this.deadline = decision.deadline();
        this.jobs = jobs;
        this.offerings = List.copyOf(offerings);
        this.reasons = List.copyOf(words.reasons());
        this.warnings = List.copyOf(words.warnings());
        this.state = state;
    }

    /** Returns the rule that decided. */
    public Action action() {
        return action;
    }

    /** Returns the workload's replicas. */
    public Change replicas() {
        return replicas;
    }

    /** Returns every offering's instances, changed or not: spot in sorted order, then on-demand. */
    public Map<Offering, Change> instances() {
        return instances;
    }

    /** Returns what the planned instances cost at the prices known, in US dollars an hour. */
    public BigDecimal hourlyCost() {
        return hourlyCost;
    }

    /** Returns whether the plan keeps the deadline. */
    public DeadlineOutlook deadline() {
        return deadline;
    }

    /** Returns the JobMonitor's answer. */
    public JobReport jobs() {
        return jobs;
    }

    /** Returns the SpotSaver's answer, best first. */
    public List<OfferingReport> offerings() {
        return offerings;
    }

    /** Returns why the plan is as it is; the first gives the rule that decided. */
    @Override
    public List<String> reasons() {
        return reasons;
    }

    /** Returns what needs attention; the first explains a deadline that is not kept. */
    @Override
    public List<String> warnings() {
        return warnings;
    }

    /** Returns the state for the next plan, whether or not this one is applied. */
    public SpotState state() {
        return state;
    }

    @Override
    public boolean hasChanges() {
        return replicas.isChange() || instances.values().stream().anyMatch(Change::isChange);
    }

    @Override
    public String toString() {
        String changed = instances.entrySet().stream()
                .filter(entry -> entry.getValue().isChange())
                .map(entry -> ", " + entry.getKey() + " " + entry.getValue())
                .collect(Collectors.joining());
        String rule = action.name().toLowerCase(Locale.ROOT).replace('_', ' ');
        String cost = hourlyCost.stripTrailingZeros().toPlainString();
        return PlanText.line(
                "Spot: %s, replicas %s%s, at $%s an hour".formatted(rule, replicas, changed, cost), reasons, warnings);
    }

    /** A count now and under the plan. */
    public record Change(int before, int after) {
        /** Returns whether the two differ. */
        public boolean isChange() {
            return before != after;
        }

        @Override
        public String toString() {
            return isChange() ? before + " to " + after : "stay at " + before;
        }
    }

    /** The rule that decided. */
    public enum Action {
        /** There is no work. */
        IDLE,
        /** Spot is cheap: clear the queue. */
        CLEAR,
        /** Nothing is cheap and the delay is tolerable: run nothing. */
        WAIT,
        /** The delay is critical: run the least that keeps the deadline, on spot where possible. */
        KEEP_DEADLINE,
        /** An interruption could make a job late: run on-demand alone. */
        FALL_BACK,
        /** The queue cannot be read: keep what runs. */
        HOLD
    }

    /** Whether every known job will finish in time, and if not, what stands in the way. */
    public enum DeadlineOutlook {
        /** Yes, even if every spot instance is lost. */
        KEPT,
        /** Some job is too old for any new instance to save it. */
        TOO_LATE,
        /** It would take more than the most instances allowed. */
        INSTANCE_LIMIT,
        /** It would take more than the hourly budget. */
        BUDGET
    }

    /**
     * The JobMonitor's answer.
     *
     * @param readable false if the queue could not be read, so that the other figures are projected from its history
     * @param backlog the jobs that wait or are being worked on
     * @param oldestAge the age of the oldest of them; zero if there is none
     * @param ageEstimated whether that age comes from the backlog's history and not from the broker
     * @param arrivalRate the jobs a second expected in the coming cycle
     * @param atRisk whether the deadline needs work in this cycle, whatever the price
     */
    public record JobReport(
            boolean readable,
            long backlog,
            Duration oldestAge,
            boolean ageEstimated,
            double arrivalRate,
            boolean atRisk) {}
}
