package io.emk.model.policy.quota;

import io.emk.model.policy.quota.internal.score.Criteria;
import io.emk.model.types.Quantities.ResourceUnit;
import io.emk.model.types.Resources;
import io.emk.model.types.tenant.Tenant;
import io.emk.topsis.Criterion;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * One thing that tenants are scored on, with its weight. Immutable.
 *
 * <p>Its name is {@code priority}, {@code latency}, {@code throughput}, {@code availability}, {@code qos}, {@code
 * fairness}, or a resource, which stands for the tenant's request. Tighter latency ranks higher; for the rest, larger.
 */
public final class ScoringCriterion {
    private static final List<String> NAMED = List.of(
            Criteria.PRIORITY,
            Criteria.LATENCY,
            Criteria.THROUGHPUT,
            Criteria.AVAILABILITY,
            Criteria.QOS,
            Criteria.FAIRNESS);

    private final Criterion column;
    private final @Nullable ToDoubleFunction<Tenant> ownValue;

    private ScoringCriterion(Criterion column, @Nullable ToDoubleFunction<Tenant> ownValue) {
        this.column = column;
        this.ownValue = ownValue;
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
                known.equals(Criteria.LATENCY) ? Criterion.cost(known, weight) : Criterion.benefit(known, weight),
                null);
    }

    /**
     * Returns a criterion of your own, such as a paid tier, in which larger ranks higher. Beside the default criteria it
     * needs {@linkplain #within bounds}.
     *
     * @param value a pure function that gives each tenant a finite number
     * @throws IllegalArgumentException if the name is that of a built-in criterion, or the weight is negative or not finite
     */
    public static ScoringCriterion of(String name, double weight, ToDoubleFunction<Tenant> value) {
        if (NAMED.contains(name)) {
            throw new IllegalArgumentException(
                    "'%s' is a built-in criterion. Give yours another name.".formatted(name));
        }
        return new ScoringCriterion(Criterion.benefit(name, weight), value);
    }

    /**
     * Returns this criterion on a fixed scale. Requests are in cores, bytes or devices.
     *
     * @throws IllegalArgumentException unless the bounds are finite and {@code min < max}
     */
    public ScoringCriterion within(double min, double max) {
        return new ScoringCriterion(column.within(min, max), ownValue);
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

    Optional<ToDoubleFunction<Tenant>> ownValue() {
        return Optional.ofNullable(ownValue);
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
            case Criteria.PRIORITY -> column.within(0, 10);
            case Criteria.QOS, Criteria.FAIRNESS -> column.within(0, 1);
            default -> column;
        };
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ScoringCriterion that
                && column.equals(that.column)
                && Objects.equals(ownValue, that.ownValue);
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
