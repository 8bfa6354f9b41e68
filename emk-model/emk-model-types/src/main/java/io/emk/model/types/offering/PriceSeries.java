package io.emk.model.types.offering;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** The prices of one offering, oldest first. */
final class PriceSeries {
    private final List<Price> prices;
    // Copies of the two columns, since a replay walks them millions of times.
    private final long[] seconds;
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
        seconds = prices.stream().mapToLong(p -> p.since().getEpochSecond()).toArray();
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
            long end = i == last ? to.getEpochSecond() : seconds[i + 1];
            double held = (double) (end - Math.max(seconds[i], from.getEpochSecond()));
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

    private int indexAt(Instant time) {
        int low = 0;
        int high = prices.size();
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (prices.get(middle).since().isAfter(time)) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return low - 1;
    }
}
