package io.emk.bench.topsis;

import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;

/** TOPSIS in EJML's procedural API, its fastest, with every work matrix allocated once. */
final class EjmlTopsis {
    private final DMatrixRMaj matrix;
    private final double[] weights;
    private final DMatrixRMaj work;
    private final DMatrixRMaj factors;
    private final DMatrixRMaj ideal;
    private final DMatrixRMaj antiIdeal;
    private final double[] scores;

    EjmlTopsis(double[][] rows, double[] weights) {
        this.weights = weights;
        matrix = new DMatrixRMaj(rows);
        work = matrix.createLike();
        factors = new DMatrixRMaj(1, weights.length);
        ideal = factors.createLike();
        antiIdeal = factors.createLike();
        scores = new double[rows.length];
    }

    double[] score() {
        CommonOps_DDRM.elementMult(matrix, matrix, work);
        CommonOps_DDRM.sumCols(work, factors);
        for (int column = 0; column < weights.length; column++) {
            factors.data[column] = weights[column] / Math.sqrt(factors.data[column]);
        }
        work.setTo(matrix);
        CommonOps_DDRM.multCols(work, factors.data);
        CommonOps_DDRM.maxCols(work, ideal);
        CommonOps_DDRM.minCols(work, antiIdeal);
        for (int column = 0; column < weights.length; column++) {
            if (Problem.isCost(column)) {
                double max = ideal.data[column];
                ideal.data[column] = antiIdeal.data[column];
                antiIdeal.data[column] = max;
            }
        }
        for (int row = 0; row < scores.length; row++) {
            scores[row] = closeness(row);
        }
        return scores;
    }

    /** EJML cannot subtract one row from every row, and a loop is faster than building a matrix of ideals. */
    private double closeness(int row) {
        double toIdeal = 0;
        double toAntiIdeal = 0;
        for (int column = 0; column < weights.length; column++) {
            double value = work.unsafe_get(row, column);
            toIdeal += (value - ideal.data[column]) * (value - ideal.data[column]);
            toAntiIdeal += (value - antiIdeal.data[column]) * (value - antiIdeal.data[column]);
        }
        double above = Math.sqrt(toAntiIdeal);
        return above / (Math.sqrt(toIdeal) + above);
    }
}
