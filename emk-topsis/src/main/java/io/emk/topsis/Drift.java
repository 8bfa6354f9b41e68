package io.emk.topsis;

/**
 * Bounds how far any row's score can have risen between an old frame and the present one. Reused, hence mutable.
 *
 * <p>Along one column both frames are linear, so they differ most at the column's extremes. By the triangle inequality
 * no distance to the anti-ideal has then moved by more than e⁻, the norm of those differences, and none to the ideal by
 * more than e⁺. The two distances add up to at least 1, so a score s has become at most s + (1 − s)e⁻ + s·e⁺.
 */
final class Drift {
    /** Far more than the rounding in two scores and in the bound itself. */
    private static final double ROUNDING = 1e-12;

    /** Beyond this the bound rules out too few rows to be worth trying. It also keeps the bound rising with s. */
    static final double USEFUL = 0.125;

    private double ofAntiIdeal;
    private double ofIdeal;

    /** Measures the drift, and returns it. {@link #floorFor} can be used only if it is below {@link #USEFUL}. */
    double measure(Frame old, Frame present) {
        double antiIdeal = 0;
        double ideal = 0;
        for (int column = 0; column < present.width(); column++) {
            double low = present.low[column];
            double high = present.high[column];
            double atLow = present.coordinateOfClamped(column, low) - old.coordinateOfClamped(column, low);
            double atHigh = present.coordinateOfClamped(column, high) - old.coordinateOfClamped(column, high);
            double ofReach = present.reach[column] - old.reach[column];
            antiIdeal += largerSquare(atLow, atHigh);
            ideal += largerSquare(ofReach - atLow, ofReach - atHigh);
        }
        ofAntiIdeal = Math.sqrt(antiIdeal);
        ofIdeal = Math.sqrt(ideal);
        double drift = ofAntiIdeal + ofIdeal;
        // NaN comes of a value that overflows in the old frame.
        return Double.isNaN(drift) ? Double.POSITIVE_INFINITY : drift;
    }

    private static double largerSquare(double a, double b) {
        return Math.max(a * a, b * b);
    }

    /** Returns the old score below which a row cannot reach {@code score} now: the bound, solved for s. */
    double floorFor(double score) {
        return (score - ROUNDING - ofAntiIdeal) / (1 - ofAntiIdeal + ofIdeal);
    }
}
