package io.emk.topsis;

/** TOPSIS, one row at a time. The kernels give the same bits for whole columns. */
final class Closeness extends Evaluation {
    Closeness(Topsis topsis, Frame frame, double[][] columns) {
        super(topsis, frame, columns);
    }

    @Override
    double score(int row) {
        return frame.closeness(columns, row);
    }

    /**
     * With a and b the distances to the anti-ideal and the ideal, s₁ − s₂ = (b̄·Δa − ā·Δb) / ((a₁ + b₁)(a₂ + b₂)), where
     * the bars are means. Δa = Σ Δ(aⱼ²) / 2ā, and so for b. The gap thus splits over the criteria with no remainder.
     */
    @Override
    double[] leads(int row, int other) {
        Explanation first = explain("", row);
        Explanation second = explain("", other);
        double above = (first.toAntiIdeal() + second.toAntiIdeal()) / 2;
        double below = (first.toIdeal() + second.toIdeal()) / 2;
        double spans = (first.toIdeal() + first.toAntiIdeal()) * (second.toIdeal() + second.toAntiIdeal());
        double[] leads = new double[columns.length];
        for (int column = 0; column < leads.length; column++) {
            double gained = shareOfGap(toAntiIdeal(column, row), toAntiIdeal(column, other), above);
            double missing = shareOfGap(toIdeal(column, row), toIdeal(column, other), below);
            leads[column] = spans == 0 ? 0 : (below * gained - above * missing) / spans;
        }
        return leads;
    }

    private static double shareOfGap(double one, double two, double meanDistance) {
        return meanDistance == 0 ? 0 : (one - two) * ((one + two) / (2 * meanDistance));
    }
}
