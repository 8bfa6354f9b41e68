package io.emk.topsis;

import io.emk.topsis.Topsis.RankingMethod;
import java.util.Objects;

/**
 * One column of a decision matrix. Start from {@link #benefit} or {@link #cost}.
 *
 * @param weight as it was given: finite, and 0 or more
 * @param min the lower bound of {@link #within}, or negative infinity if there is none
 * @param max the upper bound, or positive infinity
 * @param indifference the first of {@linkplain #withThresholds the thresholds}
 * @param preference the second
 */
public record Criterion(
        String name,
        Direction direction,
        double weight,
        double min,
        double max,
        double indifference,
        double preference) {
    public Criterion {
        Objects.requireNonNull(direction, "direction");
        if (name.isBlank()) {
            throw new IllegalArgumentException("A criterion's name is '%s'. Give it a name.".formatted(name));
        }
        if (!Double.isFinite(weight) || weight < 0) {
            throw new IllegalArgumentException(
                    "Criterion '%s' has weight %s. Supply a finite weight of 0 or more.".formatted(name, weight));
        }
        if (min != Double.NEGATIVE_INFINITY || max != Double.POSITIVE_INFINITY) {
            requireBounds(name, min, max);
        }
        if (!(indifference >= 0 && indifference <= preference && Double.isFinite(preference))) {
            throw new IllegalArgumentException(
                    "Criterion '%s' has thresholds %s and %s. Supply finite ones of 0 or more, the smaller first."
                            .formatted(name, indifference, preference));
        }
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
        requireBounds(name, min, max);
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
        return new Criterion(name, direction, weight, min, max, indifference, preference);
    }

    Criterion named(String name) {
        return new Criterion(name, direction, weight, min, max, indifference, preference);
    }

    /** Returns this criterion with another weight; see {@link #of}. */
    public Criterion withWeight(double weight) {
        return new Criterion(name, direction, weight, min, max, indifference, preference);
    }

    /** Returns whether {@link #within} has given this criterion bounds. */
    public boolean isBounded() {
        return Double.isFinite(min);
    }

    private static void requireBounds(String name, double min, double max) {
        if (!Double.isFinite(min) || !Double.isFinite(max) || min >= max) {
            throw new IllegalArgumentException(
                    "Criterion '%s' has bounds %s to %s. Supply finite bounds with min below max."
                            .formatted(name, min, max));
        }
    }

    /** The error for a NaN or an infinity in this column. */
    IllegalArgumentException notFinite(double value, String alternative) {
        return new IllegalArgumentException(
                "Criterion '%s' is %s for %s. Supply a finite value or drop the alternative."
                        .formatted(name, value, alternative));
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
