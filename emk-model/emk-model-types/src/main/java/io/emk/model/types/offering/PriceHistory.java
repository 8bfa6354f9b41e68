package io.emk.model.types.offering;

import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * The prices of some offerings over time, and when their source was last asked. Immutable.
 *
 * <p>A price holds until the next one, however old it is. Whether that can still be trusted depends on
 * {@link #readAt}. An offering with no prices of its own takes those of its type and market in
 * {@linkplain Offering#ANY_ZONE any zone}.
 */
public final class PriceHistory {
    /** Knows no price. */
    public static final PriceHistory EMPTY = of(List.of(), Instant.EPOCH);

    private static final PriceSeries NO_PRICES = new PriceSeries(List.of());

    private final Map<Offering, PriceSeries> series;
    private final Instant readAt;

    private PriceHistory(Map<Offering, PriceSeries> series, Instant readAt) {
        this.series = series;
        this.readAt = readAt;
    }

    /**
     * Collects prices given in any order, and drops repeats.
     *
     * @throws IllegalArgumentException if an offering has two different prices at one time
     */
    public static PriceHistory of(Collection<Price> prices, Instant readAt) {
        Map<Offering, PriceSeries> series = new HashMap<>();
        prices.stream()
                .collect(Collectors.groupingBy(Price::offering))
                .forEach((offering, own) -> series.put(offering, new PriceSeries(own)));
        return new PriceHistory(series, readAt);
    }

    /** Returns when the source was last known to be current. */
    public Instant readAt() {
        return readAt;
    }

    /** Returns the same prices as read at another time. Nothing is copied. */
    public PriceHistory withReadAt(Instant time) {
        return new PriceHistory(series, time);
    }

    /** Returns a history in which these prices replace all earlier ones of their offerings. */
    public PriceHistory with(Collection<Price> prices) {
        Map<Offering, PriceSeries> merged = new HashMap<>(series);
        merged.putAll(of(prices, readAt).series);
        return new PriceHistory(merged, readAt);
    }

    /** Returns the offerings that have prices of their own, sorted. */
    public List<Offering> offerings() {
        return series.keySet().stream().sorted().toList();
    }

    /** Returns an offering's prices, oldest first. */
    public List<Price> prices(Offering offering) {
        return seriesOf(offering).prices();
    }

    /** Returns the price in force at a time, or nothing if none had begun. */
    public Optional<Price> at(Offering offering, Instant time) {
        return seriesOf(offering).at(time);
    }

    /** Returns a price's standard deviation over its mean between two times, weighted by time; 0 if none is known. */
    public double volatility(Offering offering, Instant from, Instant to) {
        return seriesOf(offering).volatility(from, to);
    }

    private PriceSeries seriesOf(Offering offering) {
        PriceSeries own = series.get(offering);
        return own != null
                ? own
                : series.getOrDefault(
                        new Offering(offering.instanceType(), Offering.ANY_ZONE, offering.market()), NO_PRICES);
    }
}
