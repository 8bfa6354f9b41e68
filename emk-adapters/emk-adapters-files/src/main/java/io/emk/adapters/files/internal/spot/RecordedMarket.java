package io.emk.adapters.files.internal.spot;

import io.emk.adapters.files.Input;
import io.emk.adapters.files.spot.PriceFiles;
import io.emk.model.replay.internal.spot.Availability;
import io.emk.model.types.offering.Offering;
import io.emk.model.types.offering.Price;
import io.emk.model.types.offering.PriceHistory;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Gathers price files and availability traces for a replay. Not thread-safe. */
public final class RecordedMarket {
    private final List<Price> prices = new ArrayList<>();
    private final List<Price> pricesOfTraces = new ArrayList<>();
    private final Map<String, Availability> availability = new TreeMap<>();
    private final @Nullable String product;

    /** Starts with nothing. The product is as for {@link PriceFiles#read}. */
    public RecordedMarket(@Nullable String product) {
        this.product = product;
    }

    /**
     * Adds a price file, or one zone's trace in the format of SkyPilot's spot-traces. The prices of a trace count only if nothing else has any.
     *
     * @throws io.emk.adapters.files.InputException if the file cannot be read, or its zone already has a trace
     */
    public void add(Input input) {
        if (AvailabilityTrace.isIn(input)) {
            addTrace(input);
        } else {
            PriceHistory history = PriceFiles.read(input, product);
            history.offerings().forEach(offering -> prices.addAll(history.prices(offering)));
        }
    }

    /**
     * As {@link #add}, for a file that must be a trace.
     *
     * @throws io.emk.adapters.files.InputException if it is none, or its zone already has one
     */
    public void addTrace(Input input) {
        if (!AvailabilityTrace.isIn(input)) {
            throw input.error(
                    0,
                    "This is no availability trace. Write one like {\"metadata\": {\"gap_seconds\": 600}, \"data\": [1, 0, 1]}.");
        }
        AvailabilityTrace trace = AvailabilityTrace.read(input);
        if (availability.put(trace.zone(), trace.availability()) != null) {
            throw input.error(
                    0,
                    "The zone '%s' has a trace already. Start each file's name with its own zone."
                            .formatted(trace.zone()));
        }
        Offering offering = Offering.spot(PriceFiles.UNNAMED_TYPE, trace.zone());
        trace.prices()
                .forEach((after, hourly) ->
                        pricesOfTraces.add(new Price(offering, hourly, Price.ALWAYS.plus(after), input.name())));
    }

    /**
     * Returns the prices. Those of traces are dated from {@link Price#ALWAYS}.
     *
     * @throws IllegalArgumentException if two files disagree
     */
    public PriceHistory prices() {
        return PriceHistory.of(prices.isEmpty() ? pricesOfTraces : prices, Price.ALWAYS);
    }

    /** Returns the traces by zone, which is each file's name up to its first underscore or dot. */
    public Map<String, Availability> availability() {
        return Map.copyOf(availability);
    }
}
