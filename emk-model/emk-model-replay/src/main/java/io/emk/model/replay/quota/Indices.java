package io.emk.model.replay.quota;

import java.util.Arrays;

/** The measures of the dissertation's chapter 5. */
public final class Indices {
    /** The bands of the dissertation's table 5.2, its levels 0 to 5 in order. */
    public enum Level {
        /** Below 1. */
        NONE,
        /** From 1. */
        LOW,
        /** From 2. */
        MODERATE,
        /** From 3. */
        GOOD,
        /** From 4. */
        HIGH,
        /** From 4.5. */
        EXCELLENT;

        /**
         * Returns the band of an index.
         *
         * @throws IllegalArgumentException unless it is from 0 to 5
         */
        public static Level of(double index) {
            if (!(index >= 0 && index <= TOP)) {
                throw new IllegalArgumentException("The index is %s. Give one from 0 to 5.".formatted(index));
            }
            return index >= 4.5 ? EXCELLENT : values()[(int) index];
        }
    }

    /**
     * The weights of an index's three parts, in the order of its arguments. Their scale does not matter.
     *
     * @param first finite, and zero or more, as are the others; not all may be zero
     * @param second the second part's
     * @param third the third part's
     */
    public record Weights(double first, double second, double third) {
        /** The dissertation states none, so the parts weigh the same. */
        public static final Weights EQUAL = new Weights(1, 1, 1);

        /** Refuses bad weights with {@link IllegalArgumentException}. */
        public Weights {
            double sum = first + second + third;
            if (!(first >= 0 && second >= 0 && third >= 0 && sum > 0 && Double.isFinite(sum))) {
                throw new IllegalArgumentException("The weights are %s, %s and %s. Use zero or more, and not all zero."
                        .formatted(first, second, third));
            }
        }

        private double index(double a, double b, double c) {
            return TOP * ((first * a + second * b + third * c) / (first + second + third));
        }
    }

    private static final double TOP = 5;

    private Indices() {}

    /**
     * Returns Jain's fairness index: 1 if all values are equal or there are none, down to 1/n if one has everything.
     *
     * @throws IllegalArgumentException if a value is negative or not finite
     */
    public static double jain(double... values) {
        double largest = Arrays.stream(values).max().orElse(0);
        double sum = 0;
        double squares = 0;
        for (double value : values) {
            if (!(value >= 0 && Double.isFinite(value))) {
                throw new IllegalArgumentException("A value is %s. Use finite ones, zero or more.".formatted(value));
            }
            sum += value / largest;
            squares += (value / largest) * (value / largest);
        }
        return largest == 0 ? 1 : Math.min(1, sum * sum / (values.length * squares));
    }

    /**
     * Returns flexibility, from 0 to 5 (equations 5-1 and 5-2). Each measure is already normalised, and less is better.
     *
     * @throws IllegalArgumentException unless each is from 0 to 1
     */
    public static double flexibility(
            double reconfigurationTime, double manualInterventions, double performanceImpact, Weights weights) {
        return weights.index(
                1 - unit("reconfigurationTime", reconfigurationTime),
                1 - unit("manualInterventions", manualInterventions),
                1 - unit("performanceImpact", performanceImpact));
    }

    /**
     * Returns adaptability, from 0 to 5 (equations 5-3 and 5-4). Each measure is already normalised.
     *
     * @throws IllegalArgumentException unless each is from 0 to 1
     */
    public static double adaptability(
            double stabilisationTime, double allocationSuccess, double utilisationGap, Weights weights) {
        return weights.index(
                1 - unit("stabilisationTime", stabilisationTime),
                unit("allocationSuccess", allocationSuccess),
                1 - unit("utilisationGap", utilisationGap));
    }

    private static double unit(String measure, double value) {
        if (!(value >= 0 && value <= 1)) {
            throw new IllegalArgumentException("%s is %s. Normalise it to between 0 and 1.".formatted(measure, value));
        }
        return value;
    }
}
