package io.emk.topsis;

import io.emk.topsis.Topsis.RankingMethod;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One column of a decision matrix: its name, direction, weight and any bounds. Immutable. */
public final class Criterion {
    private final String name;
    private final Direction direction;
    private final double weight;
    private final double min;
    private final double max;
    final double indifference;
    final double preference;

    private Criterion(
            String name,
            Direction direction,
            double weight,
            double min,
            double max,
            double indifference,
            double preference) {
        if (name.isBlank()) {
            throw new IllegalArgumentException("A criterion's name is '%s'. Give it a name.".formatted(name));
        }
        if (!Double.isFinite(weight) || weight < 0) {
            throw new IllegalArgumentException(
                    "Criterion '%s' has weight %s. Supply a finite weight of 0 or more.".formatted(name, weight));
        }
        this.name = name;
        this.direction = Objects.requireNonNull(direction, "direction");
        this.weight = weight;
        this.min = min;
        this.max = max;
        this.indifference = indifference;
        this.preference = preference;
    }

    /**
     * Returns a criterion without bounds. Only the ratios between weights matter.
     *
     * @throws IllegalArgumentException if the name is blank, or the weight negative or not finite
     */
    public static Criterion of(String name, Direction direction, double weight) {
        return new Criterion(name, direction, weight, Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY, 0, 0);
    }

    /** Returns a criterion on which larger is better; see {@link #of}. */
    public static Criterion benefit(String name, double weight) {
        return of(name, Direction.BENEFIT, weight);
    }

    /** Returns a criterion on which smaller is better; see {@link #of}. */
    public static Criterion cost(String name, double weight) {
        return of(name, Direction.COST, weight);
    }

    /**
     * Returns this criterion with bounds. A value outside them counts as the nearer bound, which limits what an outlier
     * can do to the other scores. {@link Normalization#FIXED} also takes them as the scale and the ideals.
     *
     * @throws IllegalArgumentException unless both are finite and {@code min < max}
     */
    public Criterion within(double min, double max) {
        if (!Double.isFinite(min) || !Double.isFinite(max) || min >= max) {
            throw new IllegalArgumentException(
                    "Criterion '%s' has bounds %s to %s. Supply finite bounds with min below max."
                            .formatted(name, min, max));
        }
        return new Criterion(name, direction, weight, min, max, indifference, preference);
    }

    /**
     * Returns this criterion with a linear preference, for {@link RankingMethod#PROMETHEE} alone. A lead of up to
     * {@code indifference} counts for nothing, and one above {@code preference} in full. Both are 0 at first, which is
     * the usual criterion.
     *
     * @throws IllegalArgumentException unless both are finite and {@code 0 <= indifference <= preference}
     */
    public Criterion withThresholds(double indifference, double preference) {
        if (!(indifference >= 0 && indifference <= preference && Double.isFinite(preference))) {
            throw new IllegalArgumentException(
                    "Criterion '%s' has thresholds %s and %s. Supply finite ones of 0 or more, the smaller first."
                            .formatted(name, indifference, preference));
        }
        return new Criterion(name, direction, weight, min, max, indifference, preference);
    }

    Criterion named(String name) {
        return new Criterion(name, direction, weight, min, max, indifference, preference);
    }

    /** Returns this criterion with another weight; see {@link #of}. */
    public Criterion withWeight(double weight) {
        return new Criterion(name, direction, weight, min, max, indifference, preference);
    }

    public String name() {
        return name;
    }

    public Direction direction() {
        return direction;
    }

    /** Returns the weight as it was given. */
    public double weight() {
        return weight;
    }

    /** Returns whether {@link #within} has given this criterion bounds. */
    public boolean isBounded() {
        return Double.isFinite(min);
    }

    /** Returns the lower bound, or negative infinity if there is none. */
    public double min() {
        return min;
    }

    /** Returns the upper bound, or positive infinity if there is none. */
    public double max() {
        return max;
    }

    /** The error for a NaN or an infinity in this column. */
    IllegalArgumentException notFinite(double value, String alternative) {
        return new IllegalArgumentException(
                "Criterion '%s' is %s for %s. Supply a finite value or drop the alternative."
                        .formatted(name, value, alternative));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Criterion that
                && name.equals(that.name)
                && direction == that.direction
                && Double.compare(weight, that.weight) == 0
                && Double.compare(min, that.min) == 0
                && Double.compare(max, that.max) == 0
                && Double.compare(indifference, that.indifference) == 0
                && Double.compare(preference, that.preference) == 0;
    }

    @Override
    public int hashCode() {
        return Objects.hash(name, direction, weight, min, max, indifference, preference);
    }

    @Override
    public String toString() {
        return "%s (%s, weight %s%s)"
                .formatted(
                        name,
                        direction == Direction.BENEFIT ? "benefit" : "cost",
                        Words.value(weight),
                        isBounded() ? ", " + Words.value(min) + " to " + Words.value(max) : "");
    }
}
