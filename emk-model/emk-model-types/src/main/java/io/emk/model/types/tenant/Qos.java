package io.emk.model.types.tenant;

import java.util.Objects;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/** Quality of service, as a target or as measured. Each of its three parts is optional. Immutable. */
public final class Qos {
    /** States no part. */
    public static final Qos NONE = new Qos(Double.NaN, Double.NaN, Double.NaN);

    // NaN where not stated.
    private final double latency;
    private final double throughput;
    private final double availability;

    private Qos(double latency, double throughput, double availability) {
        this.latency = latency;
        this.throughput = throughput;
        this.availability = availability;
    }

    /**
     * Returns all three parts: milliseconds, requests a second and per cent.
     *
     * @throws IllegalArgumentException if one is out of its range
     */
    public static Qos of(double latency, double throughput, double availability) {
        return NONE.withLatency(latency).withThroughput(throughput).withAvailability(availability);
    }

    /** Returns a copy with the latency set, in milliseconds: finite, and zero or more. */
    public Qos withLatency(double millis) {
        check("latency", millis, Double.MAX_VALUE, "milliseconds, zero or more");
        return new Qos(millis, throughput, availability);
    }

    /** Returns a copy with the throughput set, in requests a second: finite, and zero or more. */
    public Qos withThroughput(double perSecond) {
        check("throughput", perSecond, Double.MAX_VALUE, "requests a second, zero or more");
        return new Qos(latency, perSecond, availability);
    }

    /** Returns a copy with the availability set, in per cent from 0 to 100. */
    public Qos withAvailability(double percent) {
        check("availability", percent, 100, "per cent, from 0 to 100");
        return new Qos(latency, throughput, percent);
    }

    /** Returns the latency in milliseconds. */
    public OptionalDouble latency() {
        return stated(latency);
    }

    /** Returns the throughput in requests a second. */
    public OptionalDouble throughput() {
        return stated(throughput);
    }

    /** Returns the availability in per cent. */
    public OptionalDouble availability() {
        return stated(availability);
    }

    private static OptionalDouble stated(double value) {
        return Double.isNaN(value) ? OptionalDouble.empty() : OptionalDouble.of(value);
    }

    private static void check(String part, double value, double most, String range) {
        if (!(value >= 0 && value <= most)) {
            throw new IllegalArgumentException("%s is %s. Give it in %s.".formatted(part, value, range));
        }
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Qos that
                && Double.compare(latency, that.latency) == 0
                && Double.compare(throughput, that.throughput) == 0
                && Double.compare(availability, that.availability) == 0;
    }

    @Override
    public int hashCode() {
        return Objects.hash(latency, throughput, availability);
    }

    @Override
    public String toString() {
        return "Qos[latency=%s, throughput=%s, availability=%s]"
                .formatted(latency, throughput, availability)
                .replace("NaN", "none");
    }
}
