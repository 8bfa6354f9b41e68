package io.emk.topsis;

import java.util.Arrays;

/** Finds bounds that leave a column's ordinary values alone, by Hampel's rule. No single value can move them far. */
final class Outliers {
    /** Three standard deviations, for normal data, counted in median absolute deviations. */
    private static final double FENCE = 3 * 1.4826;

    private Outliers() {}

    /** Returns the criterion with such bounds, unless it has its own, or most values are equal and give no scale. */
    static Criterion fenced(Criterion criterion, double[] column) {
        if (criterion.isBounded() || column.length == 0) {
            return criterion;
        }
        double median = median(column.clone());
        double reach = FENCE
                * median(Arrays.stream(column)
                        .map(value -> Math.abs(value - median))
                        .toArray());
        double min = Math.max(-Double.MAX_VALUE, median - reach);
        double max = Math.min(Double.MAX_VALUE, median + reach);
        return min < max ? criterion.within(min, max) : criterion;
    }

    private static double median(double[] values) {
        Arrays.sort(values);
        return values[(values.length - 1) / 2] / 2 + values[values.length / 2] / 2;
    }
}
