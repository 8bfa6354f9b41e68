package io.emk.topsis;

import org.jspecify.annotations.Nullable;

/**
 * Folds a tenant's QoS, load balance and equity into one criterion, from 0 to 1: their weighted mean. It is highest for
 * a tenant with tight targets that uses little now and has used less than its due. Immutable and thread-safe.
 */
public final class FairnessComposite {
    /** The three parts weigh the same. */
    public static final FairnessComposite DEFAULT = new FairnessComposite(WeightedMean.EQUAL);

    private final WeightedMean mean;

    private FairnessComposite(WeightedMean mean) {
        this.mean = mean;
    }

    /**
     * Returns a composite with other weights.
     *
     * @throws IllegalArgumentException if one is negative or not finite, or all are 0
     */
    public static FairnessComposite weighted(double qos, double balance, double equity) {
        return new FairnessComposite(WeightedMean.of("qos, balance and equity", qos, balance, equity));
    }

    /**
     * Returns the composite of a {@linkplain QosComposite QoS}, a {@link #balance} and an {@link #equity}.
     *
     * @throws IllegalArgumentException unless each is from 0 to 1
     */
    public double of(double qos, double balance, double equity) {
        return mean.apply(fraction("qos", qos), fraction("balance", balance), fraction("equity", equity));
    }

    /**
     * Returns 1 less the dominant share of the pool that a tenant uses now, or 0 if it uses more than the pool.
     *
     * @throws IllegalArgumentException if the share is negative or not finite
     */
    public static double balance(double dominantShare) {
        return share("dominant share", dominantShare) < 1 ? 1 - dominantShare : 0;
    }

    /**
     * Returns e / (e + u): 1 for a tenant that has used nothing, and 0.5 for one that has used just its due.
     *
     * @param entitledShare e, the fraction of the pool that the tenant's weight entitles it to
     * @param averageShare u, its dominant share averaged over time
     * @throws IllegalArgumentException if a share is negative or not finite
     */
    public static double equity(double entitledShare, double averageShare) {
        double total = share("entitled share", entitledShare) + share("average share", averageShare);
        return total == 0 ? 1 : entitledShare / total;
    }

    private static double fraction(String part, double value) {
        if (value >= 0 && value <= 1) {
            return value;
        }
        throw new IllegalArgumentException(
                "The %s part of fairness is %s. Supply a value from 0 to 1.".formatted(part, value));
    }

    private static double share(String name, double value) {
        if (value >= 0 && value < Double.POSITIVE_INFINITY) {
            return value;
        }
        throw new IllegalArgumentException("The %s is %s. Supply a finite share of 0 or more.".formatted(name, value));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof FairnessComposite that && mean.equals(that.mean);
    }

    @Override
    public int hashCode() {
        return mean.hashCode();
    }
}
