package io.emk.model.policy.spot;

import io.emk.model.types.offering.Offering;
import java.math.BigDecimal;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What should run during the coming cycle, and why. Immutable.
 *
 * @param replicas the workload's replicas
 * @param instances every offering's instances, changed or not: spot in sorted order, then on-demand
 * @param hourlyCost what the planned instances cost at the prices known, in US dollars an hour
 * @param deadline whether the plan keeps the deadline
 * @param jobs the JobMonitor's answer
 * @param offerings the SpotSaver's answer, best first
 * @param warnings what needs attention; the first explains a deadline that is not kept
 * @param state what to pass to the next decision, whether or not this plan is applied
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
        SpotState state) {

    /** Copies the collections. */
    public SpotPlan {
        instances = Collections.unmodifiableMap(new LinkedHashMap<>(instances));
        offerings = List.copyOf(offerings);
        reasons = List.copyOf(reasons);
        warnings = List.copyOf(warnings);
    }

    /** Returns whether applying the plan would change anything. */
    public boolean hasChanges() {
        return replicas.isChange() || instances.values().stream().anyMatch(Change::isChange);
    }

    /** A count now and under the plan. */
    public record Change(int before, int after) {
        /** Returns whether the two differ. */
        public boolean isChange() {
            return before != after;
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
}
