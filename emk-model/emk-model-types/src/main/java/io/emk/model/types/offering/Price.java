package io.emk.model.types.offering;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;

/**
 * What one instance costs from some time on.
 *
 * @param hourly US dollars an hour, exact, without trailing zeros
 * @param since when the price took effect, or {@link #ALWAYS}
 * @param source the provider's row or the file that gave it, so that a reader can check it
 */
public record Price(Offering offering, BigDecimal hourly, Instant since, String source) {
    /** The start of a price that has no date. */
    public static final Instant ALWAYS = Instant.EPOCH;

    private static final BigDecimal LEAST = new BigDecimal("0.000000001");
    private static final BigDecimal MOST = new BigDecimal("1000000000");

    /** Refuses a price outside 1e-9 to 1e9 with an {@link IllegalArgumentException}: feeds write 0 for "unknown". */
    public Price {
        if (hourly.compareTo(LEAST) < 0 || hourly.compareTo(MOST) > 0) {
            throw new IllegalArgumentException(
                    "The price of %s is %s in %s. No instance costs that: give its real price in US dollars an hour."
                            .formatted(offering, hourly.signum() == 0 ? "0" : hourly, source));
        }
        hourly = hourly.stripTrailingZeros();
        hourly = hourly.scale() < 0 ? hourly.setScale(0, RoundingMode.UNNECESSARY) : hourly;
    }
}
