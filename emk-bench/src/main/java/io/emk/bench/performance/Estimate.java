package io.emk.bench.performance;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Locale;

/** A mean, and half the width of its 99.9% confidence interval. */
record Estimate(double mean, double error) {
    static final Estimate FAILED = new Estimate(Double.NaN, Double.NaN);

    /** Divides, adding the relative errors in quadrature. */
    Estimate over(Estimate other) {
        double ratio = mean / other.mean;
        return new Estimate(ratio, ratio * Math.hypot(error / mean, other.error / other.mean));
    }

    boolean failed() {
        return Double.isNaN(mean);
    }

    /** Gives three digits of the mean, and the error to the same place. */
    @Override
    public String toString() {
        if (failed()) {
            return "failed";
        }
        int decimals = mean >= 100 ? 0 : mean >= 10 ? 1 : 2;
        BigDecimal rounded = BigDecimal.valueOf(mean).round(new MathContext(3));
        BigDecimal margin = BigDecimal.valueOf(error).round(new MathContext(2));
        return String.format(Locale.ROOT, "%,." + decimals + "f ± %,." + decimals + "f", rounded, margin);
    }
}
