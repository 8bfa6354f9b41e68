package io.emk.model.replay.internal.spot;

import io.emk.model.policy.spot.SpotSettings;
import io.emk.model.types.offering.Offering;
import io.emk.model.types.offering.Price;
import io.emk.model.types.offering.PriceHistory;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A steady stream of jobs and the market that they meet. Immutable. Inside a replay, times are seconds from its start. */
public final class SpotScenario {
    private static final long MOST_CYCLES = 2_000_000;

    private final SpotSettings settings;
    private final PriceHistory prices;
    private final double arrivalRate;
    private final double notice;
    private final Instant start;
    private final double length;
    private final double onDemandPrice;
    private final Map<Offering, Supply> supplies = new LinkedHashMap<>();

    private SpotScenario(Builder builder) {
        this.settings = builder.settings;
        this.prices = builder.prices;
        this.arrivalRate = builder.arrivalRate;
        this.notice = seconds(builder.notice);
        List<Instant> times = settings.spot().stream()
                .flatMap(offering -> prices.prices(offering).stream())
                .map(Price::since)
                .toList();
        this.start = times.stream().min(Comparator.naturalOrder()).orElseThrow(SpotScenario::noSpotPrice);
        Duration span = builder.availability.values().stream()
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
            supplies.put(offering, Supply.spot(prices.prices(offering), builder.availability.get(offering), start));
        }
        supplies.put(settings.onDemand(), Supply.constant(onDemandPrice));
    }

    /** Returns a builder. The prices must hold the on-demand offering's, and a series for some spot offering. */
    public static Builder builder(SpotSettings settings, PriceHistory prices) {
        return new Builder(settings, prices);
    }

    private static IllegalArgumentException noSpotPrice() {
        return new IllegalArgumentException("No spot offering has a price. Give a series of spot prices.");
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

    SpotSettings settings() {
        return settings;
    }

    PriceHistory prices() {
        return prices;
    }

    double arrivalRate() {
        return arrivalRate;
    }

    double notice() {
        return notice;
    }

    double length() {
        return length;
    }

    double cycle() {
        return seconds(settings.cycle());
    }

    int cycles() {
        return (int) Math.ceil(length / cycle());
    }

    /** Returns when a cycle begins; the end of the replay for the one after the last. */
    double startOf(int cycle) {
        return Math.min(length, cycle * cycle());
    }

    Instant instant(double second) {
        return start.plusNanos(Math.round(second * 1e6) * 1000);
    }

    /** Returns the spot offerings' supplies in sorted order, then the on-demand one's. */
    Map<Offering, Supply> supplies() {
        return supplies;
    }

    /** Returns the jobs a second that one instance finishes. */
    double throughput(Offering offering) {
        return settings.replicasPerInstance(offering) / seconds(settings.timePerJob());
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

    /** Builds a {@link SpotScenario}. Each call throws {@link IllegalArgumentException} for what it cannot use. */
    public static final class Builder {
        private final SpotSettings settings;
        private final PriceHistory prices;
        private final Map<Offering, Availability> availability = new HashMap<>();
        private double arrivalRate = 20;
        private Duration notice = Duration.ofMinutes(2);

        private Builder(SpotSettings settings, PriceHistory prices) {
            this.settings = settings;
            this.prices = prices;
        }

        /** Sets the jobs a second; the paper's 20 by default. */
        public Builder arrivalRate(double jobsPerSecond) {
            if (!(jobsPerSecond >= 1e-6 && jobsPerSecond <= 1e6)) {
                throw new IllegalArgumentException(
                        "The arrival rate is %s. Use 0.000001 to 1000000 jobs a second.".formatted(jobsPerSecond));
            }
            arrivalRate = jobsPerSecond;
            return this;
        }

        /** Sets how long before an interruption its notice comes; AWS's two minutes by default. */
        public Builder notice(Duration time) {
            if (time.isNegative() || time.compareTo(Duration.ofHours(1)) > 0) {
                throw new IllegalArgumentException("The notice is %d s. Use 0s to 1h.".formatted(time.toSeconds()));
            }
            notice = time;
            return this;
        }

        /** Limits a spot offering from the first price on. The replay then lasts as long as the shortest trace. */
        public Builder availability(Offering offering, Availability trace) {
            if (!settings.spot().contains(offering)) {
                throw new IllegalArgumentException("There is an availability trace for %s, but no price. Use one of %s."
                        .formatted(offering, settings.spot()));
            }
            availability.put(offering, trace);
            return this;
        }

        /** Returns the scenario, which runs from the first spot price to the last. */
        public SpotScenario build() {
            return new SpotScenario(this);
        }
    }
}
