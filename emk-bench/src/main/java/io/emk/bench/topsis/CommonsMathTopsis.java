package io.emk.bench.topsis;

import org.apache.commons.math3.linear.Array2DRowRealMatrix;
import org.apache.commons.math3.linear.ArrayRealVector;
import org.apache.commons.math3.linear.RealMatrix;
import org.apache.commons.math3.linear.RealVector;

/** TOPSIS in Commons Math's vectors, with no weighted copy of the matrix. */
final class CommonsMathTopsis {
    private final RealMatrix matrix;
    private final double[] weights;

    CommonsMathTopsis(double[][] rows, double[] weights) {
        this.matrix = new Array2DRowRealMatrix(rows, false);
        this.weights = weights;
    }

    double[] score() {
        RealVector factors = new ArrayRealVector(weights.length);
        RealVector ideal = new ArrayRealVector(weights.length);
        RealVector antiIdeal = new ArrayRealVector(weights.length);
        for (int column = 0; column < weights.length; column++) {
            RealVector values = matrix.getColumnVector(column);
            double factor = weights[column] / values.getNorm();
            double min = values.getMinValue() * factor;
            double max = values.getMaxValue() * factor;
            factors.setEntry(column, factor);
            ideal.setEntry(column, Problem.isCost(column) ? min : max);
            antiIdeal.setEntry(column, Problem.isCost(column) ? max : min);
        }
        double[] scores = new double[matrix.getRowDimension()];
        for (int row = 0; row < scores.length; row++) {
            RealVector weighted = matrix.getRowVector(row).ebeMultiply(factors);
            double above = weighted.getDistance(antiIdeal);
            scores[row] = above / (weighted.getDistance(ideal) + above);
        }
        return scores;
    }
}
