package io.emk.topsis;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** One method applied to one matrix: each criterion's part in each score. It reads the frame and columns in place. */
abstract class Evaluation {
    final Topsis topsis;
    final Frame frame;
    final double[][] columns;

    Evaluation(Topsis topsis, Frame frame, double[][] columns) {
        this.topsis = topsis;
        this.frame = frame;
        this.columns = columns;
    }

    abstract double score(int row);

    /** Returns how far a row falls short of the ideal along one column. As written, in the frame's unit. */
    double toIdeal(int column, int row) {
        return Math.abs(frame.reach[column] - frame.coordinate(column, columns[column][row]));
    }

    double toAntiIdeal(int column, int row) {
        return Math.abs(frame.coordinate(column, columns[column][row]));
    }

    /** Splits the gap between two rows' scores over the columns. As written, for a score that is a sum of parts. */
    double[] leads(int row, int other) {
        double[] leads = new double[columns.length];
        for (int column = 0; column < leads.length; column++) {
            leads[column] = toAntiIdeal(column, row) - toAntiIdeal(column, other);
        }
        return leads;
    }

    /** Returns the sum of a row's parts, as a score. */
    final double sumOfParts(int row) {
        double sum = 0;
        for (int column = 0; column < columns.length; column++) {
            sum += toAntiIdeal(column, row);
        }
        return Math.min(1, Frame.rounded(sum));
    }

    final Explanation explain(String id, int row) {
        List<Explanation.Part> parts = new ArrayList<>();
        for (int column = 0; column < columns.length; column++) {
            parts.add(new Explanation.Part(
                    topsis.criteria().get(column),
                    columns[column][row],
                    frame.ideal(column),
                    frame.antiIdeal(column),
                    toIdeal(column, row),
                    toAntiIdeal(column, row)));
        }
        return new Explanation(id, score(row), parts, topsis.method());
    }

    final Comparison compare(String id, int row, String otherId, int other) {
        double[] leads = leads(row, other);
        List<Comparison.Difference> differences = new ArrayList<>();
        for (int column = 0; column < columns.length; column++) {
            differences.add(new Comparison.Difference(
                    topsis.criteria().get(column), columns[column][row], columns[column][other], leads[column]));
        }
        differences.sort(Comparator.comparingDouble(difference -> -Math.abs(difference.lead())));
        return new Comparison(id, otherId, score(row) - score(other), differences);
    }
}
