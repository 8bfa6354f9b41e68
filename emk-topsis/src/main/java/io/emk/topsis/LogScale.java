package io.emk.topsis;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Maps positive values logarithmically onto 0 at {@code loosest} to 1 at {@code tightest}, and clamps the rest. */
final class LogScale {
    private final double loosest;
    private final double tightest;
    private final double origin;
    private final double span;

    LogScale(double loosest, double tightest) {
        this.loosest = loosest;
        this.tightest = tightest;
        origin = Math.log(loosest);
        span = Math.log(tightest) - origin;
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

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof LogScale that
                && Double.compare(loosest, that.loosest) == 0
                && Double.compare(tightest, that.tightest) == 0;
    }

    @Override
    public int hashCode() {
        return Objects.hash(loosest, tightest);
    }
}
