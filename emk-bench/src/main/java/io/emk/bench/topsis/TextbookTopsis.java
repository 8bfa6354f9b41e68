package io.emk.bench.topsis;

import java.util.function.IntPredicate;

/** The algorithm as textbooks and the dissertation's listing 4.3 give it: row arrays, and a copy for each step. */
public final class TextbookTopsis {
    private TextbookTopsis() {}

    /** Returns each row's score under vector normalisation. {@code isCost} says which columns are costs. */
    public static double[] score(double[][] matrix, double[] weights, IntPredicate isCost) {
        double[][] weighted = weigh(normalise(matrix), weights);
        double[] ideal = new double[weights.length];
        double[] antiIdeal = new double[weights.length];
        for (int column = 0; column < weights.length; column++) {
            double max = weighted[0][column];
            double min = max;
            for (double[] row : weighted) {
                if (row[column] > max) {
                    max = row[column];
                }
                if (row[column] < min) {
                    min = row[column];
                }
            }
            ideal[column] = isCost.test(column) ? min : max;
            antiIdeal[column] = isCost.test(column) ? max : min;
        }
        double[] scores = new double[matrix.length];
        for (int row = 0; row < matrix.length; row++) {
            double toIdeal = 0;
            double toAntiIdeal = 0;
            for (int column = 0; column < weights.length; column++) {
                double value = weighted[row][column];
                toIdeal += (value - ideal[column]) * (value - ideal[column]);
                toAntiIdeal += (value - antiIdeal[column]) * (value - antiIdeal[column]);
            }
            double above = Math.sqrt(toAntiIdeal);
            scores[row] = above / (Math.sqrt(toIdeal) + above);
        }
        return scores;
    }

    private static double[][] normalise(double[][] matrix) {
        int width = matrix[0].length;
        double[][] normalised = rowsLike(matrix);
        for (int column = 0; column < width; column++) {
            double squares = 0;
            for (double[] row : matrix) {
                squares += row[column] * row[column];
            }
            double norm = Math.sqrt(squares);
            for (int row = 0; row < matrix.length; row++) {
                normalised[row][column] = matrix[row][column] / norm;
            }
        }
        return normalised;
    }

    private static double[][] weigh(double[][] normalised, double[] weights) {
        double[][] weighted = rowsLike(normalised);
        for (int row = 0; row < normalised.length; row++) {
            for (int column = 0; column < weights.length; column++) {
                weighted[row][column] = normalised[row][column] * weights[column];
            }
        }
        return weighted;
    }

    /** Allocates row by row, since {@code new double[n][m]} is a slow call into the JVM and would flatter EMK. */
    private static double[][] rowsLike(double[][] matrix) {
        double[][] rows = new double[matrix.length][];
        for (int row = 0; row < rows.length; row++) {
            rows[row] = new double[matrix[row].length];
        }
        return rows;
    }
}
