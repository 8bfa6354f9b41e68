package io.emk.topsis;

/** The extremes of some values of one column, and the sum of their squares or magnitudes. Reused, hence mutable. */
final class Summary {
    double min;
    double max;
    double sum;

    /** What rounding has dropped from {@link #sum} so far (Kahan), so that a million rows add up as well as ten. */
    private double lost;

    void set(double min, double max, double sum) {
        this.min = min;
        this.max = max;
        this.sum = sum;
        lost = 0;
    }

    void clear() {
        set(Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, 0);
    }

    void add(Summary other) {
        min = Math.min(min, other.min);
        max = Math.max(max, other.max);
        addToSum(other.sum);
    }

    /** Adds the few values that a kernel's wider loop leaves over. */
    void addAll(double[] column, int from, int to, boolean squares) {
        for (int row = from; row < to; row++) {
            double value = column[row];
            min = Math.min(min, value);
            max = Math.max(max, value);
            sum += squares ? value * value : Math.abs(value);
        }
    }

    void addToSum(double term) {
        double corrected = term + lost;
        double total = sum + corrected;
        // An overflowed sum must stay infinite: NaN is kept to mean a NaN among the values.
        lost = Double.isFinite(total) ? corrected - (total - sum) : 0;
        sum = total;
    }

    boolean valuesAreFinite() {
        return !Double.isNaN(sum) && min != Double.NEGATIVE_INFINITY && max != Double.POSITIVE_INFINITY;
    }
}
