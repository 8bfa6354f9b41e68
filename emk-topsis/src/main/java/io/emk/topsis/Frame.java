package io.emk.topsis;

import java.util.Arrays;
import java.util.List;

/**
 * The map from raw values to the weighted, normalised space, fitted to one matrix. Reused, hence mutable.
 *
 * <p>The anti-ideal is the origin and the ideal lies at distance 1. The two distances of any row thus add up to at
 * least 1, and nothing that underflows can matter. A value is shifted before it is scaled, which keeps a small spread
 * on a large offset exact.
 */
final class Frame {
    /**
     * Multiplying by this and cancelling (Veltkamp) rounds a score to 45 bits. Scores that are equal on paper but were
     * summed in another order then almost always tie, where the last bit would otherwise pick a winner.
     */
    static final double ROUNDER = 0x1p8 + 1;

    /** Between these magnitudes, squares and their sums neither overflow nor lose digits. */
    private static final double SMALLEST_SAFE = 0x1p-450;

    private static final double LARGEST_SAFE = 0x1p450;

    final double[] origin;
    /** Negative for a cost, and 0 for a column that contributes nothing. */
    final double[] slope;
    /** The ideal's coordinate. */
    final double[] reach;

    /** Each column's extremes in raw values; under fixed scales, its bounds. */
    final double[] low;

    final double[] high;

    /** The stated bounds, or infinities. */
    private final double[] lowerBound;

    private final double[] upperBound;

    /** A power of two that brings a column of extreme magnitude near 1; otherwise 1. */
    private final double[] prescale;
    /** Each column's range after normalisation, before weighting. */
    private final double[] spread;

    private final boolean[] outOfBounds;
    private final double[] weights;
    private final boolean[] benefit;
    private final Normalization normalization;
    private boolean degenerate;
    private boolean needsPreparing;

    Frame(Topsis topsis) {
        List<Criterion> criteria = topsis.criteria();
        int width = criteria.size();
        normalization = topsis.normalization();
        origin = new double[width];
        slope = new double[width];
        reach = new double[width];
        low = new double[width];
        high = new double[width];
        lowerBound = new double[width];
        upperBound = new double[width];
        prescale = new double[width];
        spread = new double[width];
        outOfBounds = new boolean[width];
        weights = new double[width];
        benefit = new boolean[width];
        for (int column = 0; column < width; column++) {
            Criterion criterion = criteria.get(column);
            weights[column] = criterion.weight();
            benefit[column] = criterion.direction() == Direction.BENEFIT;
            lowerBound[column] = criterion.min();
            upperBound[column] = criterion.max();
        }
    }

    /** Summarises one block of a column for {@link #fit}: the extremes of the raw values, and the sum of the clamped. */
    void summarise(int column, double[] values, int from, int to, Summary into) {
        Kernels.LOOPS.summarise(values, from, to, sumsSquares(), into);
        if (exceedsBounds(column, into) && normalization != Normalization.FIXED && into.valuesAreFinite()) {
            into.set(into.min, into.max, 0);
            addClamped(column, values, from, to, 1, into);
        }
    }

    private boolean sumsSquares() {
        return normalization != Normalization.SUM;
    }

    private boolean exceedsBounds(int column, Summary summary) {
        return summary.min < lowerBound[column] || summary.max > upperBound[column];
    }

    /**
     * Takes in one column, of which {@code summary} covers all {@code rows} values; {@link #weigh} must follow. The
     * values are read again only if their magnitude is extreme.
     */
    void fit(int column, Summary summary, double[] values, int rows) {
        boolean fixed = normalization == Normalization.FIXED;
        outOfBounds[column] = exceedsBounds(column, summary);
        low[column] = fixed ? lowerBound[column] : clamp(column, summary.min);
        high[column] = fixed ? upperBound[column] : clamp(column, summary.max);
        double magnitude = Math.max(Math.abs(low[column]), Math.abs(high[column]));
        boolean safe = magnitude == 0 || (magnitude >= SMALLEST_SAFE && magnitude <= LARGEST_SAFE);
        double scale = safe ? 1 : Math.scalb(1.0, -Math.getExponent(magnitude));
        double range = high[column] * scale - low[column] * scale;
        double norm = switch (normalization) {
            case VECTOR -> Math.sqrt(safe ? summary.sum : scaledSum(column, values, rows, scale));
            case SUM -> safe ? summary.sum : scaledSum(column, values, rows, scale);
            case MAX -> magnitude * scale;
            case MINMAX, FIXED -> range;
        };
        prescale[column] = scale;
        spread[column] = range == 0 ? 0 : range / norm;
    }

    private double scaledSum(int column, double[] values, int rows, double scale) {
        Summary total = new Summary();
        addClamped(column, values, 0, rows, scale, total);
        return total.sum;
    }

    private void addClamped(int column, double[] values, int from, int to, double scale, Summary into) {
        for (int row = from; row < to; row++) {
            double value = clamp(column, values[row]) * scale;
            into.addToSum(sumsSquares() ? value * value : Math.abs(value));
        }
    }

    /** Completes the frame once every column has been fitted. */
    void weigh() {
        // Weights are taken relative to the heaviest column that counts: a constant one may outweigh it by 1e600.
        double heaviest = 0;
        needsPreparing = false;
        for (int column = 0; column < weights.length; column++) {
            if (spread[column] > 0 && weights[column] > heaviest) {
                heaviest = weights[column];
            }
            needsPreparing |= outOfBounds[column] || prescale[column] != 1;
        }
        degenerate = heaviest == 0;
        double diagonal = 0;
        for (int column = 0; column < weights.length; column++) {
            reach[column] = degenerate || spread[column] == 0 ? 0 : weights[column] / heaviest * spread[column];
            diagonal += reach[column] * reach[column];
        }
        diagonal = Math.sqrt(diagonal);
        for (int column = 0; column < weights.length; column++) {
            origin[column] = antiIdeal(column) * prescale[column];
            double toIdeal = ideal(column) * prescale[column] - origin[column];
            slope[column] = reach[column] == 0 ? 0 : reach[column] / (diagonal * toIdeal);
            // Computed as a row's coordinate is, so that the ideal row is at distance 0 exactly.
            reach[column] = toIdeal * slope[column];
        }
    }

    int width() {
        return weights.length;
    }

    /** Whether no column tells the alternatives apart, so that each scores 0.5. */
    boolean isDegenerate() {
        return degenerate;
    }

    /** Whether {@link #prepare} changes any value of the fitted matrix. */
    boolean needsPreparing() {
        return needsPreparing;
    }

    double ideal(int column) {
        return benefit[column] ? high[column] : low[column];
    }

    double antiIdeal(int column) {
        return benefit[column] ? low[column] : high[column];
    }

    /** Copies raw values to the start of {@code into}, clamped to their bounds and at a safe magnitude. */
    void prepare(int column, double[] values, int from, int to, double[] into) {
        int rows = to - from;
        System.arraycopy(values, from, into, 0, rows);
        double scale = prescale[column];
        if (outOfBounds[column] || scale != 1) {
            double min = low[column];
            double max = high[column];
            for (int row = 0; row < rows; row++) {
                into[row] = Math.min(max, Math.max(min, into[row])) * scale;
            }
        }
    }

    double clamp(int column, double value) {
        return value < lowerBound[column]
                ? lowerBound[column]
                : value > upperBound[column] ? upperBound[column] : value;
    }

    /** Returns how far a raw value lies from the anti-ideal, towards the ideal. */
    double coordinate(int column, double value) {
        return coordinateOfClamped(column, clamp(column, value));
    }

    double coordinateOfClamped(int column, double value) {
        return (value * prescale[column] - origin[column]) * slope[column];
    }

    /** Whether two rows score the same in every frame with these criteria. */
    boolean areTwins(double[][] columns, int row, int other) {
        for (int column = 0; column < weights.length; column++) {
            if (weights[column] > 0 && clamp(column, columns[column][row]) != clamp(column, columns[column][other])) {
                return false;
            }
        }
        return true;
    }

    /** Makes this frame score rows as {@code other}, which has the same criteria, does now. */
    void copy(Frame other) {
        System.arraycopy(other.origin, 0, origin, 0, origin.length);
        System.arraycopy(other.slope, 0, slope, 0, slope.length);
        System.arraycopy(other.reach, 0, reach, 0, reach.length);
        System.arraycopy(other.prescale, 0, prescale, 0, prescale.length);
        degenerate = other.degenerate;
    }

    /** Whether this frame gives every row the very score that {@code other} does. */
    boolean mapsLike(Frame other) {
        return Arrays.equals(slope, other.slope)
                && Arrays.equals(origin, other.origin)
                && Arrays.equals(reach, other.reach)
                && Arrays.equals(prescale, other.prescale);
    }

    /** Scores one row of raw values. */
    double closeness(double[][] columns, int row) {
        return degenerate ? 0.5 : closeness(columns, row, true);
    }

    double closenessOfPrepared(double[][] columns, int row) {
        return closeness(columns, row, false);
    }

    private double closeness(double[][] columns, int row, boolean prepare) {
        double toIdeal = 0;
        double toAntiIdeal = 0;
        for (int column = 0; column < weights.length; column++) {
            double value = columns[column][row];
            double gained = prepare ? coordinate(column, value) : (value - origin[column]) * slope[column];
            toAntiIdeal = plusSquare(toAntiIdeal, gained);
            toIdeal = plusSquare(toIdeal, reach[column] - gained);
        }
        return closenessOfSquares(toIdeal, toAntiIdeal);
    }

    /** Rounds as the kernel does, so that equal rows score the same however they are reached. */
    private static double plusSquare(double sum, double value) {
        return Kernels.LOOPS.fuses() ? Math.fma(value, value, sum) : sum + value * value;
    }

    /** Returns d⁻ / (d⁺ + d⁻) from the squared distances, with one root. The tiny term makes 0 / 0 come out as 0. */
    static double closenessOfSquares(double toIdeal, double toAntiIdeal) {
        return rounded(toAntiIdeal / (Math.sqrt(toIdeal * toAntiIdeal) + toAntiIdeal + Double.MIN_NORMAL));
    }

    /** Rounds to 45 bits; see {@link #ROUNDER}. */
    static double rounded(double score) {
        double split = score * ROUNDER;
        return split - (split - score);
    }
}
