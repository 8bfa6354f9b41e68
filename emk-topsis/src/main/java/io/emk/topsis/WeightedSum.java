package io.emk.topsis;

/** The weighted sum of the normalised values, on a scale from the anti-ideal's sum (0) to the ideal's (1). */
class WeightedSum extends Evaluation {
    private final double scale;

    WeightedSum(Topsis topsis, Frame frame, double[][] columns) {
        super(topsis, frame, columns);
        double ideal = 0;
        for (double reach : frame.reach) {
            ideal += reach;
        }
        scale = ideal == 0 ? 0 : 1 / ideal;
    }

    @Override
    double score(int row) {
        return frame.isDegenerate() ? 0.5 : sumOfParts(row);
    }

    @Override
    final double toIdeal(int column, int row) {
        return super.toIdeal(column, row) * scale;
    }

    @Override
    final double toAntiIdeal(int column, int row) {
        return super.toAntiIdeal(column, row) * scale;
    }
}
