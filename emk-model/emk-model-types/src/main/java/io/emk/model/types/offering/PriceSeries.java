package io.emk.model.types.offering;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** The prices of one offering, oldest first. */
final class PriceSeries {
    private final List<Price> prices;
    // Copies of the two columns, since a replay walks them millions of times.
    private final Instant[] starts;
    private final double[] hourly;

    PriceSeries(List<Price> unsorted) {
        List<Price> distinct = new ArrayList<>();
        Price last = null;
        for (Price price :
                unsorted.stream().sorted(Comparator.comparing(Price::since)).toList()) {
            if (last == null || !last.since().equals(price.since())) {
                distinct.add(price);
            } else if (last.hourly().compareTo(price.hourly()) != 0) {
                throw ambiguous(last, price);
            }
            last = price;
        }
        prices = List.copyOf(distinct);
        starts = prices.stream().map(Price::since).toArray(Instant[]::new);
        hourly = prices.stream().mapToDouble(p -> p.hourly().doubleValue()).toArray();
    }

    private static IllegalArgumentException ambiguous(Price one, Price other) {
        String when = one.since().equals(Price.ALWAYS) ? "" : " at " + one.since();
        return new IllegalArgumentException("The price of %s%s is ambiguous: %s (%s) and %s (%s). Keep one."
                .formatted(one.offering(), when, one.hourly(), one.source(), other.hourly(), other.source()));
    }

    List<Price> prices() {
        return prices;
    }

    Optional<Price> at(Instant time) {
        int index = indexAt(time);
        return index < 0 ? Optional.empty() : Optional.of(prices.get(index));
    }

    double volatility(Instant from, Instant to) {
        int last = indexAt(to);
        double time = 0;
        double sum = 0;
        double squares = 0;
        for (int i = Math.max(0, indexAt(from)); i <= last; i++) {
            long end = (i == last ? to : starts[i + 1]).getEpochSecond();
            double held = (double) (end - Math.max(starts[i].getEpochSecond(), from.getEpochSecond()));
            // Measured from the last price, so that a constant series gives exactly zero.
            double gap = hourly[i] - hourly[last];
            time += held;
            sum += held * gap;
            squares += held * gap * gap;
        }
        if (time <= 0) {
            return 0;
        }
        double meanGap = sum / time;
        return Math.sqrt(Math.max(0, squares / time - meanGap * meanGap)) / (hourly[last] + meanGap);
    }

    /** Returns the index of the price in force at a time, or -1. */
    private int indexAt(Instant time) {
        int found = Arrays.binarySearch(starts, time);
        return found >= 0 ? found : -found - 2;
    }
}
