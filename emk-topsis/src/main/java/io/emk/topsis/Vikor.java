package io.emk.topsis;

import java.util.DoubleSummaryStatistics;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** VIKOR. A row's regrets are what it lacks of the ideal in a weighted sum; S is their total and R the largest. */
final class Vikor extends WeightedSum {
    /** The weight of S in Q. The rest is that of R. */
    private static final double V = 0.5;

    private final Term total;
    private final Term largest;

    Vikor(Topsis topsis, Frame frame, double[][] columns, int rows) {
        super(topsis, frame, columns);
        total = Term.over(rows, this::totalRegret, V);
        largest = Term.over(rows, this::largestRegret, 1 - V);
    }

    /** One of the two terms of Q: 0 for the least regret among the rows, and its weight for the greatest. */
    private record Term(double least, double range, double weight) {
        /** Regrets that differ by less are equal on paper, and Q would blow their rounding up to its whole range. */
        private static final double NOISE = 1e-12;

        static Term over(int rows, IntToDoubleFunction regret, double weight) {
            DoubleSummaryStatistics all =
                    IntStream.range(0, rows).mapToDouble(regret).summaryStatistics();
            return new Term(all.getMin(), all.getMax() - all.getMin(), weight);
        }

        boolean separates() {
            return range > NOISE;
        }

        double of(double regret) {
            return forGap(regret - least);
        }

        double forGap(double gap) {
            return separates() ? gap / range * weight : 0;
        }
    }

    @Override
    double score(int row) {
        if (!total.separates() && !largest.separates()) {
            return 0.5;
        }
        return Frame.rounded(1 - total.of(totalRegret(row)) - largest.of(largestRegret(row)));
    }

    /** The gap in R goes to the criterion on which the row with the larger R has it. */
    @Override
    double[] leads(int row, int other) {
        double[] leads = new double[columns.length];
        for (int column = 0; column < leads.length; column++) {
            leads[column] = total.forGap(toIdeal(column, other) - toIdeal(column, row));
        }
        double gap = largestRegret(other) - largestRegret(row);
        leads[weakestColumn(gap > 0 ? other : row)] += largest.forGap(gap);
        return leads;
    }

    private double totalRegret(int row) {
        double sum = 0;
        for (int column = 0; column < columns.length; column++) {
            sum += toIdeal(column, row);
        }
        return Frame.rounded(sum);
    }

    private double largestRegret(int row) {
        return Frame.rounded(toIdeal(weakestColumn(row), row));
    }

    private int weakestColumn(int row) {
        int weakest = 0;
        double most = 0;
        for (int column = 0; column < columns.length; column++) {
            double regret = toIdeal(column, row);
            if (regret > most) {
                weakest = column;
                most = regret;
            }
        }
        return weakest;
    }
}
