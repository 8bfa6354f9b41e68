package io.emk.model.policy.placement;

import io.emk.topsis.Criterion;
import io.emk.topsis.Direction;
import java.util.List;

/**
 * Puts rows in TOPSIS's order without scoring them, for a caller that wants only the best.
 *
 * <p>On fixed scales each squared distance is a sum with one term for each column. So the terms of the columns that a
 * pod does not change are kept added up, and a placement reads two columns where a full scoring reads eleven.
 */
final class Screen {
    private final double[][] columns;
    private final Term[] terms;
    private final int keptColumns;
    private final double[] keptToIdeal;
    private final double[] keptToAntiIdeal;
    private final double[] toIdeal;
    private final double[] toAntiIdeal;

    /** Maps a value to its weighted distance from the anti-ideal, which runs from 0 to {@code weight}. */
    private record Term(double antiIdeal, double span, double weight) {
        static Term of(Criterion criterion, double heaviest) {
            double span = criterion.max() - criterion.min();
            return criterion.direction() == Direction.BENEFIT
                    ? new Term(criterion.min(), span, criterion.weight() / heaviest)
                    : new Term(criterion.max(), -span, criterion.weight() / heaviest);
        }
    }

    /** Reads the caller's arrays, whose values lie within their scales. The first columns change only row by row. */
    Screen(List<Criterion> criteria, double[][] columns, int keptColumns) {
        this.columns = columns;
        this.keptColumns = keptColumns;
        double heaviest = criteria.stream().mapToDouble(Criterion::weight).max().orElseThrow();
        terms = criteria.stream().map(it -> Term.of(it, heaviest)).toArray(Term[]::new);
        keptToIdeal = new double[columns[0].length];
        keptToAntiIdeal = new double[columns[0].length];
        toIdeal = new double[columns[0].length];
        toAntiIdeal = new double[columns[0].length];
    }

    /** Call after a kept column has changed in the row. */
    void update(int row) {
        double below = 0;
        double above = 0;
        for (int column = 0; column < keptColumns; column++) {
            Term term = terms[column];
            double gained = term.weight() * (columns[column][row] - term.antiIdeal()) / term.span();
            above += gained * gained;
            below += (term.weight() - gained) * (term.weight() - gained);
        }
        keptToIdeal[row] = below;
        keptToAntiIdeal[row] = above;
    }

    /** Returns a key from 0 to 1 for each row, which rises with its score. The next call overwrites the array. */
    double[] keys() {
        double[] below = toIdeal;
        double[] above = toAntiIdeal;
        System.arraycopy(keptToIdeal, 0, below, 0, below.length);
        System.arraycopy(keptToAntiIdeal, 0, above, 0, above.length);
        for (int column = keptColumns; column < columns.length; column++) {
            add(terms[column], columns[column], below, above);
        }
        for (int row = 0; row < above.length; row++) {
            above[row] /= above[row] + below[row];
        }
        return above;
    }

    private static void add(Term term, double[] values, double[] below, double[] above) {
        double antiIdeal = term.antiIdeal();
        double weight = term.weight();
        double slope = weight / term.span();
        for (int row = 0; row < values.length; row++) {
            double gained = (values[row] - antiIdeal) * slope;
            above[row] += gained * gained;
            below[row] += (weight - gained) * (weight - gained);
        }
    }
}
