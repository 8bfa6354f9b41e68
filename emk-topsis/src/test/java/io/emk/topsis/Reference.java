package io.emk.topsis;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;

/** The textbook steps in 60 decimal digits, sharing no code with the kernels. */
final class Reference {
    private static final MathContext DIGITS = new MathContext(60);

    private Reference() {}

    static double[] scores(Topsis topsis, double[][] columns) {
        int rows = columns[0].length;
        BigDecimal[] toIdeal = new BigDecimal[rows];
        Arrays.fill(toIdeal, BigDecimal.ZERO);
        BigDecimal[] toAntiIdeal = toIdeal.clone();
        boolean fixed = topsis.normalization() == Normalization.FIXED;
        for (int column = 0; column < columns.length; column++) {
            Criterion criterion = topsis.criteria().get(column);
            double[] values = Arrays.stream(columns[column])
                    .map(value -> Math.max(criterion.min(), Math.min(criterion.max(), value)))
                    .toArray();
            BigDecimal min =
                    exact(fixed ? criterion.min() : Arrays.stream(values).min().orElseThrow());
            BigDecimal max =
                    exact(fixed ? criterion.max() : Arrays.stream(values).max().orElseThrow());
            if (min.compareTo(max) == 0) {
                continue;
            }
            BigDecimal factor = exact(criterion.weight()).divide(norm(topsis, values, min, max), DIGITS);
            boolean benefit = criterion.direction() == Direction.BENEFIT;
            BigDecimal ideal = (benefit ? max : min).multiply(factor, DIGITS);
            BigDecimal antiIdeal = (benefit ? min : max).multiply(factor, DIGITS);
            for (int row = 0; row < rows; row++) {
                BigDecimal weighted = exact(values[row]).multiply(factor, DIGITS);
                toIdeal[row] = plusSquare(toIdeal[row], weighted.subtract(ideal, DIGITS));
                toAntiIdeal[row] = plusSquare(toAntiIdeal[row], weighted.subtract(antiIdeal, DIGITS));
            }
        }
        double[] scores = new double[rows];
        Arrays.setAll(scores, row -> closeness(toIdeal[row], toAntiIdeal[row]));
        return scores;
    }

    private static double closeness(BigDecimal toIdealSquared, BigDecimal toAntiIdealSquared) {
        BigDecimal total = toIdealSquared.add(toAntiIdealSquared, DIGITS);
        if (total.signum() == 0) {
            return 0.5;
        }
        // Nothing cancels from here on, so doubles keep 15 digits, and decimal roots are slow.
        double toIdeal =
                Math.sqrt(toIdealSquared.divide(total, MathContext.DECIMAL64).doubleValue());
        double toAntiIdeal = Math.sqrt(
                toAntiIdealSquared.divide(total, MathContext.DECIMAL64).doubleValue());
        return toAntiIdeal / (toIdeal + toAntiIdeal);
    }

    private static BigDecimal norm(Topsis topsis, double[] values, BigDecimal min, BigDecimal max) {
        return switch (topsis.normalization()) {
            case VECTOR ->
                Arrays.stream(values)
                        .mapToObj(Reference::exact)
                        .reduce(BigDecimal.ZERO, Reference::plusSquare)
                        .sqrt(MathContext.DECIMAL128);
            case SUM ->
                Arrays.stream(values)
                        .mapToObj(Reference::exact)
                        .reduce(BigDecimal.ZERO, (sum, value) -> sum.add(value.abs(), DIGITS));
            case MAX -> min.abs().max(max.abs());
            case MINMAX, FIXED -> max.subtract(min, DIGITS);
        };
    }

    private static BigDecimal plusSquare(BigDecimal sum, BigDecimal value) {
        return sum.add(value.multiply(value, DIGITS), DIGITS);
    }

    private static BigDecimal exact(double value) {
        return new BigDecimal(value, DIGITS);
    }
}
