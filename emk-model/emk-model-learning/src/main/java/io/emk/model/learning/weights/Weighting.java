package io.emk.model.learning.weights;

import io.emk.topsis.Criterion;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.math3.linear.Array2DRowRealMatrix;
import org.apache.commons.math3.linear.EigenDecomposition;

/** Ways to derive weights from the matrix itself. Each favours criteria that tell the alternatives apart. */
public enum Weighting {
    /** By how unevenly each criterion's sum is spread (one minus Shannon's entropy). Needs values of zero or more. */
    ENTROPY,
    /**
     * By each criterion's spread times its disagreement with the others (Diakoulaki, Mavrotas and Papayannakis, 1995).
     * The only one that directions affect. If no criteria disagree, spread alone counts.
     */
    CRITIC,
    /** By the standard deviation of the raw values, so the criteria should share a unit. */
    STANDARD_DEVIATION,
    /**
     * By how much of each criterion's variance lies in the principal components of the correlation matrix that have an
     * eigenvalue of 1 or more.
     */
    PRINCIPAL_COMPONENTS;

    private static final double NOISE = 1e-9;

    /**
     * Returns one weight for each criterion. They sum to 1, and that of a constant column is 0.
     *
     * @param criteria their names, directions and bounds, to which values are clamped as in a ranking; their weights play no part
     * @param columns one array for each criterion, all of one length
     * @throws IllegalArgumentException if the shape is wrong, a value is not finite, or every column is constant
     */
    public double[] weights(List<Criterion> criteria, double[]... columns) {
        if (columns.length != criteria.size() || Arrays.stream(columns).anyMatch(c -> c.length != columns[0].length)) {
            throw new IllegalArgumentException(
                    "There are %d columns for %d criteria. Supply one for each, all of one length."
                            .formatted(columns.length, criteria.size()));
        }
        List<Column> all = IntStream.range(0, columns.length)
                .mapToObj(i -> new Column(criteria.get(i), columns[i]))
                .toList();
        List<Column> varying = all.stream().filter(Column::varies).toList();
        if (varying.isEmpty()) {
            throw new IllegalArgumentException(
                    "No criterion differs between the alternatives. Supply two that differ, or state the weights.");
        }
        double[] merits = merits(varying);
        double total = Arrays.stream(merits).sum();
        return all.stream()
                .mapToDouble(column -> column.varies() ? merits[varying.indexOf(column)] / total : 0)
                .toArray();
    }

    private double[] merits(List<Column> columns) {
        return switch (this) {
            case ENTROPY ->
                columns.stream().mapToDouble(Column::divergenceFromEven).toArray();
            case CRITIC -> critic(columns);
            case STANDARD_DEVIATION -> rawDeviations(columns);
            case PRINCIPAL_COMPONENTS -> communalities(columns);
        };
    }

    private static double[] critic(List<Column> columns) {
        double[] conflicts = Arrays.stream(correlations(columns))
                .mapToDouble(row -> Arrays.stream(row).map(r -> 1 - r).sum())
                .toArray();
        boolean allAgree = Arrays.stream(conflicts).allMatch(conflict -> conflict < NOISE);
        return IntStream.range(0, conflicts.length)
                .mapToDouble(i -> columns.get(i).deviation() * (allAgree ? 1 : conflicts[i]))
                .toArray();
    }

    private static double[] rawDeviations(List<Column> columns) {
        double widest = columns.stream().mapToDouble(Column::halfRange).max().orElseThrow();
        return columns.stream()
                .mapToDouble(column -> column.deviation() * (column.halfRange() / widest))
                .toArray();
    }

    // Squared loadings, since their sum does not depend on which basis is chosen among equal eigenvalues.
    private static double[] communalities(List<Column> columns) {
        EigenDecomposition components = new EigenDecomposition(new Array2DRowRealMatrix(correlations(columns), false));
        double[] communalities = new double[columns.size()];
        for (int k = 0; k < communalities.length; k++) {
            double variance = components.getRealEigenvalue(k);
            if (variance >= 1 - NOISE) {
                double[] loadings = components.getEigenvector(k).toArray();
                for (int i = 0; i < loadings.length; i++) {
                    communalities[i] += variance * loadings[i] * loadings[i];
                }
            }
        }
        return communalities;
    }

    private static double[][] correlations(List<Column> columns) {
        double[][] correlations = new double[columns.size()][columns.size()];
        for (int i = 0; i < correlations.length; i++) {
            correlations[i][i] = 1;
            for (int j = 0; j < i; j++) {
                correlations[i][j] = columns.get(i).correlation(columns.get(j));
                correlations[j][i] = correlations[i][j];
            }
        }
        return correlations;
    }
}
