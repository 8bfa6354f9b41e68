package io.emk.model.policy.quota;

import io.emk.model.types.ResourceUnit;
import io.emk.model.types.Resources;
import io.emk.topsis.Criterion;
import java.util.List;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/**
 * One thing that tenants are scored on, with its weight. Immutable.
 *
 * <p>Its name is {@code priority}, {@code latency}, {@code throughput}, {@code availability}, {@code qos}, {@code
 * fairness}, or a resource, which stands for the tenant's request. Tighter latency ranks higher; for the rest, larger.
 */
public final class ScoringCriterion {
    static final String PRIORITY = "priority";
    static final String LATENCY = "latency";
    static final String THROUGHPUT = "throughput";
    static final String AVAILABILITY = "availability";
    static final String QOS = "qos";
    static final String FAIRNESS = "fairness";
    private static final List<String> NAMED = List.of(PRIORITY, LATENCY, THROUGHPUT, AVAILABILITY, QOS, FAIRNESS);

    private final Criterion column;

    private ScoringCriterion(Criterion column) {
        this.column = column;
    }

    /**
     * Returns a criterion with no stated bounds.
     *
     * @throws IllegalArgumentException if the name is unknown, or the weight is negative or not finite
     */
    public static ScoringCriterion of(String name, double weight) {
        String known = Resources.canonicalName(name);
        if (!NAMED.contains(known) && ResourceUnit.of(known) == ResourceUnit.COUNT && !known.contains("/")) {
            throw new IllegalArgumentException(
                    "There is no criterion '%s'. Use cpu, memory, disk, a device such as nvidia.com/gpu, or one of %s."
                            .formatted(name, String.join(", ", NAMED)));
        }
        return new ScoringCriterion(
                known.equals(LATENCY) ? Criterion.cost(known, weight) : Criterion.benefit(known, weight));
    }

    /**
     * Returns this criterion on a fixed scale. Requests are in cores, bytes or devices.
     *
     * @throws IllegalArgumentException unless the bounds are finite and {@code min < max}
     */
    public ScoringCriterion within(double min, double max) {
        return new ScoringCriterion(column.within(min, max));
    }

    /** Returns the name. */
    public String name() {
        return column.name();
    }

    /** Returns the weight as it was given. */
    public double weight() {
        return column.weight();
    }

    /** Returns the stated lower bound. */
    public OptionalDouble min() {
        return column.isBounded() ? OptionalDouble.of(column.min()) : OptionalDouble.empty();
    }

    /** Returns the stated upper bound. */
    public OptionalDouble max() {
        return column.isBounded() ? OptionalDouble.of(column.max()) : OptionalDouble.empty();
    }

    Criterion asStated() {
        return column;
    }

    /** Returns the column with its stated bounds, or else with those that are natural to it, if any are. */
    Criterion withNaturalBounds() {
        if (column.isBounded()) {
            return column;
        }
        return switch (name()) {
            case PRIORITY -> column.within(0, 10);
            case QOS, FAIRNESS -> column.within(0, 1);
            default -> column;
        };
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ScoringCriterion that && column.equals(that.column);
    }

    @Override
    public int hashCode() {
        return column.hashCode();
    }

    @Override
    public String toString() {
        return column.toString();
    }
}
