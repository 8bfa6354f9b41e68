package io.emk.model.replay.internal.spot;

import io.emk.model.policy.spot.SpotSettings;
import io.emk.model.types.offering.Offering;
import io.emk.model.types.offering.Price;
import io.emk.model.types.offering.PriceHistory;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A steady stream of jobs and the market that they meet. Immutable. Inside a replay, times are seconds from its start. */
public final class SpotScenario {
    private static final long MOST_CYCLES = 2_000_000;

    final SpotSettings settings;
    final PriceHistory prices;
    final double arrivalRate;
    /** The spot offerings' in sorted order, then the on-demand one's. */
    final Map<Offering, Supply> supplies = new LinkedHashMap<>();

    final double notice;
    final double length;
    final double cycle;
    final double timePerJob;
    final double tolerance;

    private final Instant start;
    private final double onDemandPrice;

    /**
     * Makes a scenario that runs from the first spot price to the last, or to the end of the shortest trace.
     *
     * @param prices the on-demand offering's, and a series for some spot offering
     * @param availability the limits of some spot offerings, from the first price on
     * @param arrivalRate jobs a second
     * @param notice how long before an interruption its notice comes
     * @throws IllegalArgumentException for what it cannot use
     */
    public SpotScenario(
            SpotSettings settings,
            PriceHistory prices,
            Map<Offering, Availability> availability,
            double arrivalRate,
            Duration notice) {
        if (!(arrivalRate >= 1e-6 && arrivalRate <= 1e6)) {
            throw new IllegalArgumentException(
                    "The arrival rate is %s. Use 0.000001 to 1000000 jobs a second.".formatted(arrivalRate));
        }
        if (notice.isNegative() || notice.compareTo(Duration.ofHours(1)) > 0) {
            throw new IllegalArgumentException("The notice is %d s. Use 0s to 1h.".formatted(notice.toSeconds()));
        }
        for (Offering offering : availability.keySet()) {
            if (!settings.spot().contains(offering)) {
                throw new IllegalArgumentException("There is an availability trace for %s, but no price. Use one of %s."
                        .formatted(offering, settings.spot()));
            }
        }
        this.settings = settings;
        this.prices = prices;
        this.arrivalRate = arrivalRate;
        this.notice = seconds(notice);
        this.cycle = seconds(settings.cycle());
        this.timePerJob = seconds(settings.timePerJob());
        this.tolerance = seconds(settings.tolerance());
        List<Instant> times = settings.spot().stream()
                .flatMap(offering -> prices.prices(offering).stream())
                .map(Price::since)
                .toList();
        if (times.isEmpty()) {
            throw new IllegalArgumentException("No spot offering has a price. Give a series of spot prices.");
        }
        this.start = Collections.min(times);
        Duration span = availability.values().stream()
                .map(Availability::length)
                .min(Comparator.naturalOrder())
                .orElseGet(() -> Duration.between(start, Collections.max(times)));
        checkLength(span);
        this.length = seconds(span);
        this.onDemandPrice = prices.at(settings.onDemand(), start)
                .orElseThrow(() -> new IllegalArgumentException(
                        "%s has no price at the start of the series. Give one.".formatted(settings.onDemand())))
                .hourly()
                .doubleValue();
        for (Offering offering : settings.spot()) {
            supplies.put(offering, Supply.spot(prices.prices(offering), availability.get(offering), start));
        }
        supplies.put(settings.onDemand(), Supply.constant(onDemandPrice));
    }

    private void checkLength(Duration span) {
        long cycles = span.dividedBy(settings.cycle());
        if (cycles < 1) {
            throw new IllegalArgumentException(
                    "The prices span %d s, less than one cycle of %d s. Give a longer series."
                            .formatted(span.toSeconds(), settings.cycle().toSeconds()));
        }
        if (cycles > MOST_CYCLES) {
            throw new IllegalArgumentException(
                    "The prices span %d cycles from %s, and the most is %d. Use a longer cycle or a shorter series."
                            .formatted(cycles, start, MOST_CYCLES));
        }
    }

    int cycles() {
        return (int) Math.ceil(length / cycle);
    }

    /** Returns when a cycle begins; the end of the replay for the one after the last. */
    double startOf(int index) {
        return Math.min(length, index * cycle);
    }

    double lengthOf(int index) {
        return startOf(index + 1) - startOf(index);
    }

    Instant instant(double second) {
        return start.plusNanos(Math.round(second * 1e6) * 1000);
    }

    /** Returns the jobs a second that one instance finishes. */
    double throughput(Offering offering) {
        return settings.replicasPerInstance(offering) / timePerJob;
    }

    /** Returns what an offering's replicas cost on demand, in dollars an hour. */
    double onDemandEquivalent(Offering offering) {
        return onDemandPrice * (throughput(offering) / throughput(settings.onDemand()));
    }

    double onDemandCostPerJob() {
        return onDemandPrice / 3600 / throughput(settings.onDemand());
    }

    /** Returns the whole on-demand instances that keep up with the stream. */
    int steadyInstances() {
        return Math.max(1, (int) Math.ceil(arrivalRate / throughput(settings.onDemand()) - 1e-9));
    }

    double steadyCostPerSecond() {
        return steadyInstances() * onDemandPrice / 3600;
    }

    static double seconds(Duration time) {
        return (double) time.toSeconds() + time.toNanosPart() / 1e9;
    }
}
