package io.emk.topsis;

/**
 * Maps positive values logarithmically onto 0 at {@code loosest} to 1 at {@code tightest}, and clamps the rest. It keeps
 * {@code origin} and {@code span} so that a value takes one logarithm, not three.
 */
record LogScale(double loosest, double tightest, double origin, double span) {
    LogScale(double loosest, double tightest) {
        this(loosest, tightest, Math.log(loosest), Math.log(tightest) - Math.log(loosest));
    }

    double apply(double value) {
        // The ends are exact, and the commonest case, a missing target, takes no logarithm.
        boolean rising = tightest > loosest;
        if (rising ? value <= loosest : value >= loosest) {
            return 0;
        }
        if (rising ? value >= tightest : value <= tightest) {
            return 1;
        }
        return span == 0 ? 0 : Math.min(1, (Math.log(value) - origin) / span);
    }
}
