package io.emk.model.replay.internal.spot;

import io.emk.model.types.offering.Price;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One offering's price and instance limit as a series of steps. */
final class Supply {
    private final double[] starts;
    private final double[] prices;
    private final int[] limits;

    private Supply(double[] starts, double[] prices, int[] limits) {
        this.starts = starts;
        this.prices = prices;
        this.limits = limits;
    }

    static Supply constant(double price) {
        return new Supply(new double[] {0}, new double[] {price}, new int[] {Availability.UNLIMITED});
    }

    /** Nothing is to be had before the first price. */
    static Supply spot(List<Price> history, @Nullable Availability trace, Instant start) {
        NavigableMap<Double, Double> priceFrom = new TreeMap<>();
        for (Price price : history) {
            priceFrom.put(
                    SpotScenario.seconds(Duration.between(start, price.since())),
                    price.hourly().doubleValue());
        }
        Map<Double, Integer> limitFrom = trace == null ? Map.of(0.0, Availability.UNLIMITED) : trace.changes();
        double[] starts = Stream.concat(priceFrom.keySet().stream(), limitFrom.keySet().stream())
                .mapToDouble(Double::doubleValue)
                .sorted()
                .distinct()
                .toArray();
        double[] prices = new double[starts.length];
        int[] limits = new int[starts.length];
        double price = Double.POSITIVE_INFINITY;
        int limit = 0;
        for (int i = 0; i < starts.length; i++) {
            price = priceFrom.getOrDefault(starts[i], price);
            limit = limitFrom.getOrDefault(starts[i], limit);
            prices[i] = price;
            limits[i] = Double.isFinite(price) ? limit : 0;
        }
        return new Supply(starts, prices, limits);
    }

    /** Returns the dollars an hour; infinite before the first price. */
    double priceAt(double second) {
        return prices[stepAt(second)];
    }

    /** Returns how many instances can run, for someone who pays no more than a price. */
    int limitAt(double second, double maxPrice) {
        int step = stepAt(second);
        return prices[step] > maxPrice ? 0 : limits[step];
    }

    double nextChangeAfter(double second) {
        int next = stepAt(second) + 1;
        return next < starts.length ? starts[next] : Double.POSITIVE_INFINITY;
    }

    /** Returns the first time after {@code from}, and up to {@code until}, at which fewer than so many can run. */
    double nextFallBelow(int count, double maxPrice, double from, double until) {
        for (double at = nextChangeAfter(from); at <= until; at = nextChangeAfter(at)) {
            if (limitAt(at, maxPrice) < count) {
                return at;
            }
        }
        return Double.POSITIVE_INFINITY;
    }

    private int stepAt(double second) {
        int found = Arrays.binarySearch(starts, second);
        return found >= 0 ? found : -found - 2;
    }
}
