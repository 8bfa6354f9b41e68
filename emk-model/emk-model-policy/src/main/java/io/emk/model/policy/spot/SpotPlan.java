package io.emk.model.policy.spot;

import io.emk.model.policy.Plan;
import io.emk.model.policy.internal.PlanText;
import io.emk.model.types.offering.Offering;
import io.emk.model.types.offering.Price;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What should run during the coming cycle, and why. Immutable.
 *
 * @param action the rule that decided
 * @param replicas the workload's replicas
 * @param instances every offering's instances, changed or not: spot in sorted order, then on-demand
 * @param hourlyCost what the planned instances cost at the prices known, in US dollars an hour
 * @param deadline whether the plan keeps the deadline
 * @param jobs the JobMonitor's answer
 * @param offerings the SpotSaver's answer, best first
 * @param reasons why the plan is as it is; the first gives the rule that decided
 * @param warnings what needs attention; the first explains a deadline that is not kept
 * @param state the state for the next plan, whether or not this one is applied
 */
public record SpotPlan(
        Action action,
        Change replicas,
        Map<Offering, Change> instances,
        BigDecimal hourlyCost,
        DeadlineOutlook deadline,
        JobReport jobs,
        List<OfferingReport> offerings,
        List<String> reasons,
        List<String> warnings,
        SpotState state)
        implements Plan {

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
        /** The queue cannot be read, or instances have yet to pay for their start: keep what runs. */
        HOLD
    }

    /** Whether every known job will finish in time, and if not, what stands in the way. */
    public enum DeadlineOutlook {
        /** Yes, even if every spot instance is lost, provided that the jobs of each cycle came evenly. */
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

    /**
     * The SpotSaver's answer for one spot offering.
     *
     * @param price the spot price in force; null if unknown
     * @param maxPrice what the same replicas cost on demand, in US dollars an hour; null if unknown
     * @param volatility the price's standard deviation over its mean in the last day
     * @param interruptions the failures seen, each fading with a half-life of six hours
     * @param avoided whether it failed so lately that no more instances are asked of it
     * @param score its TOPSIS closeness, from 0 to 1; 0 if it has no price
     */
    public record OfferingReport(
            Offering offering,
            Verdict verdict,
            @Nullable Price price,
            @Nullable BigDecimal maxPrice,
            double volatility,
            double interruptions,
            boolean avoided,
            double score) {

        /** Returns the spot price over on-demand, if both are known. */
        public OptionalDouble ratio() {
            return price == null || maxPrice == null
                    ? OptionalDouble.empty()
                    : OptionalDouble.of(price.hourly()
                            .divide(maxPrice, MathContext.DECIMAL64)
                            .doubleValue());
        }

        /** What a price allows. */
        public enum Verdict {
            /** At or below the cheap ratio: used to clear the queue. */
            CHEAP,
            /** Above the cheap ratio and below on-demand: used only for the deadline. */
            DEAR,
            /** No cheaper than on-demand: never used. */
            ABOVE_ON_DEMAND,
            /** Read too long ago: never used. */
            STALE,
            /** The spot or the on-demand price is missing: never used. */
            UNKNOWN;

            /** Returns words such as {@code above on-demand}. */
            @Override
            public String toString() {
                return this == ABOVE_ON_DEMAND ? "above on-demand" : name().toLowerCase(Locale.ROOT);
            }

            boolean usable() {
                return this == CHEAP || this == DEAR;
            }
        }
    }
}
