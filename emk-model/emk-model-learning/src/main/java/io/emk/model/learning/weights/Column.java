package io.emk.model.learning.weights;

import io.emk.topsis.Criterion;
import io.emk.topsis.Direction;
import java.util.Arrays;
import org.apache.commons.math3.stat.StatUtils;

/** One criterion's values, rescaled to run from 0 (worst) to 1 (best) so that no statistic of them overflows. */
final class Column {
    private final Criterion criterion;
    private final double min;
    private final double max;
    private final double[] raw;
    private final double[] scaled;
    private final double mean;
    private final double deviation;

    Column(Criterion criterion, double[] values) {
        for (int row = 0; row < values.length; row++) {
            if (!Double.isFinite(values[row])) {
                throw new IllegalArgumentException("Criterion '%s' is %s for alternative %d. Supply a finite value."
                        .formatted(criterion.name(), values[row], row + 1));
            }
        }
        this.criterion = criterion;
        this.raw = Arrays.stream(values)
                .map(x -> Math.max(criterion.min(), Math.min(criterion.max(), x)))
                .toArray();
        this.min = StatUtils.min(raw);
        this.max = StatUtils.max(raw);
        double worst = criterion.direction() == Direction.COST ? max : min;
        this.scaled = Arrays.stream(raw)
                .map(x -> varies() ? Math.abs(x / 2 - worst / 2) / halfRange() : 0)
                .toArray();
        this.mean = StatUtils.mean(scaled);
        this.deviation = Math.sqrt(StatUtils.populationVariance(scaled, mean));
    }

    boolean varies() {
        return halfRange() > 0;
    }

    // The whole range can overflow.
    double halfRange() {
        return max / 2 - min / 2;
    }

    /** Returns the standard deviation of the rescaled values. */
    double deviation() {
        return deviation;
    }

    double correlation(Column other) {
        double sum = 0;
        for (int row = 0; row < scaled.length; row++) {
            sum += (scaled[row] - mean) * (other.scaled[row] - other.mean);
        }
        return Math.max(-1, Math.min(1, sum / scaled.length / (deviation * other.deviation)));
    }

    /** Returns a fixed multiple of one minus the entropy of the values' shares of their sum. */
    double divergenceFromEven() {
        if (min < 0) {
            throw new IllegalArgumentException(
                    "Criterion '%s' has the value %s, and entropy needs shares of a sum. Use CRITIC, or values from zero up."
                            .formatted(criterion.name(), min));
        }
        double[] fractions = Arrays.stream(raw).map(x -> x / max).toArray();
        double average = StatUtils.mean(fractions);
        double sum = 0;
        for (double fraction : fractions) {
            // Each term is r ln r - (r - 1), never negative, where subtracting the entropy from 1 would cancel.
            double excess = (fraction - average) / average;
            if (Math.abs(excess) < 1e-5) {
                sum += excess * excess * (0.5 - excess / 6);
            } else {
                sum += excess <= -1 ? 1 : (1 + excess) * Math.log1p(excess) - excess;
            }
        }
        return sum;
    }
}
