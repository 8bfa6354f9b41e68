package io.emk.model.policy.spot;

import io.emk.model.types.offering.Offering;
import io.emk.model.types.offering.Price;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Locale;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/**
 * The SpotSaver's answer for one spot offering.
 *
 * @param price the spot price in force; null if unknown
 * @param maxPrice what the same replicas cost on demand, in US dollars an hour; null if unknown
 * @param volatility the price's standard deviation over its mean in the last day
 * @param interruptions the failures seen, each fading with a half-life of six hours
 * @param avoided whether it failed so lately that no more instances are asked of it
 * @param score its TOPSIS closeness, from 0 to 1; 0 if it has no price
 */
public record OfferingReport(
        Offering offering,
        Verdict verdict,
        @Nullable Price price,
        @Nullable BigDecimal maxPrice,
        double volatility,
        double interruptions,
        boolean avoided,
        double score) {

    /** Returns the spot price over on-demand, if both are known. */
    public OptionalDouble ratio() {
        return price == null || maxPrice == null
                ? OptionalDouble.empty()
                : OptionalDouble.of(
                        price.hourly().divide(maxPrice, MathContext.DECIMAL64).doubleValue());
    }

    /** What a price allows. */
    public enum Verdict {
        /** At or below the cheap ratio: used to clear the queue. */
        CHEAP,
        /** Above the cheap ratio and below on-demand: used only for the deadline. */
        DEAR,
        /** No cheaper than on-demand: never used. */
        ABOVE_ON_DEMAND,
        /** Read too long ago: never used. */
        STALE,
        /** The spot or the on-demand price is missing: never used. */
        UNKNOWN;

        /** Returns words such as {@code above on-demand}. */
        @Override
        public String toString() {
            return this == ABOVE_ON_DEMAND ? "above on-demand" : name().toLowerCase(Locale.ROOT);
        }

        boolean usable() {
            return this == CHEAP || this == DEAR;
        }
    }
}
