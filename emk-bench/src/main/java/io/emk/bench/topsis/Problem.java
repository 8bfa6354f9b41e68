package io.emk.bench.topsis;

import io.emk.topsis.Criterion;
import io.emk.topsis.Direction;
import io.emk.topsis.Topsis;
import java.util.Arrays;
import java.util.SplittableRandom;

/** A seeded decision matrix with its weights. Every third criterion is a cost. */
final class Problem {
    final double[][] columns;
    final double[] weights;

    Problem(int rows, int criteria, Data data) {
        SplittableRandom random = new SplittableRandom(1);
        weights = random.doubles(criteria, 1, 3).toArray();
        columns = new double[criteria][rows];
        int templates = data == Data.SKEWED ? Math.min(rows, Math.max(10, rows / 100)) : rows;
        for (int row = 0; row < rows; row++) {
            int template = random.nextInt(templates);
            for (double[] column : columns) {
                column[row] = row < templates ? data.next(random) : column[template];
            }
        }
    }

    static boolean isCost(int column) {
        return column % 3 == 2;
    }

    Topsis.Builder topsis() {
        Topsis.Builder builder = Topsis.builder();
        for (int column = 0; column < weights.length; column++) {
            builder.add(
                    Criterion.of("c" + column, isCost(column) ? Direction.COST : Direction.BENEFIT, weights[column]));
        }
        return builder;
    }

    /** Returns the matrix as an array of rows, which is how the baselines take it. */
    double[][] rows() {
        double[][] rows = new double[columns[0].length][columns.length];
        for (int row = 0; row < rows.length; row++) {
            int at = row;
            Arrays.setAll(rows[row], column -> columns[column][at]);
        }
        return rows;
    }

    /** Refuses to time an implementation whose scores are not EMK's. */
    void requireSameScores(double[] scores) {
        double[] expected = topsis().build().score(columns);
        for (int row = 0; row < expected.length; row++) {
            // Looser than EMK's own 1e-12, since the baselines add up a million squares naively.
            if (!(Math.abs(scores[row] - expected[row]) <= 1e-10)) {
                throw new IllegalStateException(
                        "Row %d scores %s, and %s in EMK.".formatted(row, scores[row], expected[row]));
            }
        }
    }
}
