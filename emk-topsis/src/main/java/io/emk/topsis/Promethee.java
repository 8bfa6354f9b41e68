package io.emk.topsis;

import java.util.Arrays;

/** PROMETHEE II without comparing every pair: in a sorted column, those that a row beats lie side by side. */
final class Promethee extends Evaluation {
    /** Scaled to add up to 1. */
    private final double[] weights;
    /** By column and row: the net flow on that criterion alone, from -1 to 1. */
    private final double[][] flows;

    Promethee(Topsis topsis, Frame frame, double[][] columns, int rows) {
        super(topsis, frame, columns);
        double[] stated =
                topsis.criteria().stream().mapToDouble(Criterion::weight).toArray();
        double heaviest = Arrays.stream(stated).max().orElseThrow();
        double sum = Arrays.stream(stated).map(weight -> weight / heaviest).sum();
        weights = Arrays.stream(stated).map(weight -> weight / heaviest / sum).toArray();
        flows = new double[columns.length][];
        Arrays.setAll(flows, column -> netFlows(column, rows));
    }

    @Override
    double score(int row) {
        return sumOfParts(row);
    }

    @Override
    double toIdeal(int column, int row) {
        return weights[column] * (1 - flows[column][row]) / 2;
    }

    @Override
    double toAntiIdeal(int column, int row) {
        return weights[column] * (1 + flows[column][row]) / 2;
    }

    private double[] netFlows(int column, int rows) {
        Criterion criterion = topsis.criteria().get(column);
        double sign = criterion.direction() == Direction.BENEFIT ? 1 : -1;
        double[] merit = new double[rows];
        Arrays.setAll(merit, row -> sign * frame.clamp(column, columns[column][row]));
        int[] bestFirst = RadixSort.descending(merit);
        int last = rows - 1;
        double[] ascending = new double[rows];
        Arrays.setAll(ascending, place -> merit[bestFirst[last - place]]);
        double[] wins = preferences(ascending, criterion.indifference(), criterion.preference());
        // Losing to the rows above is winning in the mirrored column.
        Arrays.setAll(ascending, place -> -merit[bestFirst[place]]);
        double[] losses = preferences(ascending, criterion.indifference(), criterion.preference());
        double[] net = new double[rows];
        for (int place = 0; place < rows; place++) {
            net[bestFirst[place]] = (wins[last - place] - losses[place]) / Math.max(1, last);
        }
        return net;
    }

    /**
     * Returns, for each value, the sum of its preferences over those below it: 0 for a lead of up to {@code q}, 1 for
     * one above {@code p}, and linear between.
     */
    private static double[] preferences(double[] ascending, double q, double p) {
        double[] sums = new double[ascending.length];
        // The places before "beaten" count 1 each. From there to "level" they count in part, and add up to "partial".
        int beaten = 0;
        int level = 0;
        double partial = 0;
        for (int place = 1; place < ascending.length; place++) {
            double value = ascending[place];
            double previous = ascending[place - 1];
            for (; value - ascending[beaten] > p; beaten++) {
                partial -= beaten < level ? (previous - ascending[beaten] - q) / (p - q) : 0;
            }
            level = Math.max(level, beaten);
            partial = level == beaten ? 0 : partial + (level - beaten) * ((value - previous) / (p - q));
            for (; value - ascending[level] > q; level++) {
                partial += (value - ascending[level] - q) / (p - q);
            }
            sums[place] = beaten + partial;
        }
        return sums;
    }
}
