package io.emk.adapters.files.internal.spot;

import io.emk.adapters.files.Input;
import io.emk.adapters.files.internal.Document;
import io.emk.adapters.files.internal.Documents;
import io.emk.model.replay.internal.spot.Availability;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * One zone's trace in the format of SkyPilot's spot-traces: {@code metadata.gap_seconds}, {@code data} with a count of
 * instances for each tick, and perhaps {@code prices} with one for each tick.
 *
 * @param zone the file's name up to its first underscore or dot
 * @param prices each change of price, by the time from the trace's start; empty if the file has none
 */
record AvailabilityTrace(String zone, Availability availability, SortedMap<Duration, BigDecimal> prices) {
    private static final Pattern MARK = Pattern.compile("\\bgap_seconds\\b");

    /** Returns whether a file is such a trace, rather than a price history. */
    static boolean isIn(Input input) {
        return Documents.areIn(input) && MARK.matcher(input.text()).find();
    }

    static AvailabilityTrace read(Input input) {
        Document root = Documents.single(input);
        Duration tick = root.get("metadata", "gap_seconds").duration(ChronoUnit.SECONDS);
        int[] counts = root.get("data").items().stream()
                .mapToInt(AvailabilityTrace::count)
                .toArray();
        Availability availability = root.check(() -> new Availability(tick, counts));
        Document listed = root.get("prices");
        List<Document> ticks = listed.items();
        if (!ticks.isEmpty() && ticks.size() != counts.length) {
            throw listed.error(
                    "There are %d prices for %d ticks. Give one for each.".formatted(ticks.size(), counts.length));
        }
        SortedMap<Duration, BigDecimal> prices = new TreeMap<>();
        double last = Double.NaN;
        for (int i = 0; i < ticks.size(); i++) {
            double price = ticks.get(i).number();
            if (price <= 0) {
                throw ticks.get(i).refuse("no instance costs that. Give its real price in US dollars an hour");
            }
            if (price != last) {
                prices.put(tick.multipliedBy(i), BigDecimal.valueOf(price));
            }
            last = price;
        }
        String zone = input.name().replaceFirst(".*[/\\\\]", "").replaceFirst("[_.].*", "");
        return new AvailabilityTrace(zone, availability, prices);
    }

    private static int count(Document tick) {
        long count = tick.integer();
        if (count < 0 || count > 1_000_000) {
            throw tick.refuse("that is no count of instances. Use 0 to 1000000");
        }
        return (int) count;
    }
}
