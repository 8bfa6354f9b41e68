package io.emk.topsis;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Folds latency, throughput and availability targets into one criterion, from 0 (loosest) to 1 (tightest): the weighted
 * mean of their places on logarithmic scales. Targets beyond a scale are clamped; NaN is refused with an
 * {@link IllegalArgumentException}. Immutable and thread-safe.
 */
public final class QosComposite {
    /** Equal weights; latency 1,000 to 1 ms, throughput 1 to 100,000 a second, availability 90% to 99.999%. */
    public static final QosComposite DEFAULT = builder().build();

    private final WeightedMean mean;
    private final LogScale latency;
    private final LogScale throughput;
    private final LogScale unavailability;
    private final double loosestAvailability;

    private QosComposite(Builder builder) {
        mean = builder.mean;
        latency = builder.latency;
        throughput = builder.throughput;
        loosestAvailability = builder.loosestAvailability;
        unavailability = new LogScale(100 - loosestAvailability, 100 - builder.tightestAvailability);
    }

    /** Returns a builder that starts from the {@linkplain #DEFAULT defaults}. */
    public static Builder builder() {
        return new Builder();
    }

    /** Returns the composite of three targets: milliseconds, requests a second, and per cent. */
    public double of(double latencyMillis, double throughput, double availabilityPercent) {
        return mean.apply(latency(latencyMillis), throughput(throughput), availability(availabilityPercent));
    }

    /** Returns a latency target's place on its scale, from 0 to 1. */
    public double latency(double millis) {
        return latency.apply(number("latency", millis));
    }

    /** Returns a throughput target's place on its scale, from 0 to 1. */
    public double throughput(double perSecond) {
        return throughput.apply(number("throughput", perSecond));
    }

    /** Returns an availability target's place on its scale, from 0 to 1. Each further nine counts the same. */
    public double availability(double percent) {
        return unavailability.apply(100 - number("availability", percent));
    }

    /** Returns the latency that counts 0, which stands in for a missing target. */
    public double loosestLatency() {
        return latency.loosest();
    }

    /** Returns the throughput that counts 0, which stands in for a missing target. */
    public double loosestThroughput() {
        return throughput.loosest();
    }

    /** Returns the availability that counts 0, which stands in for a missing target. */
    public double loosestAvailability() {
        return loosestAvailability;
    }

    private static double number(String target, double value) {
        if (Double.isNaN(value)) {
            throw new IllegalArgumentException("The %s target is NaN. Supply a number.".formatted(target));
        }
        return value;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof QosComposite that
                && mean.equals(that.mean)
                && latency.equals(that.latency)
                && throughput.equals(that.throughput)
                && unavailability.equals(that.unavailability);
    }

    @Override
    public int hashCode() {
        return Objects.hash(mean, latency, throughput, unavailability);
    }

    /** Sets weights and scales. Each call throws {@link IllegalArgumentException} for values that break its rule. */
    public static final class Builder {
        private WeightedMean mean = WeightedMean.EQUAL;
        private LogScale latency = new LogScale(1000, 1);
        private LogScale throughput = new LogScale(1, 100_000);
        private double loosestAvailability = 90;
        private double tightestAvailability = 99.999;

        private Builder() {}

        /** Sets the parts' weights: 0 or more, and not all 0. */
        public Builder weights(double latency, double throughput, double availability) {
            mean = WeightedMean.of("latency, throughput and availability", latency, throughput, availability);
            return this;
        }

        /** Sets the latencies, in milliseconds, that count 0 and 1: {@code loosest > tightest > 0}. */
        public Builder latencyScale(double loosest, double tightest) {
            require(loosest > tightest && tightest > 0, "latency", loosest, tightest, "falls and stays above 0");
            latency = new LogScale(loosest, tightest);
            return this;
        }

        /** Sets the throughputs that count 0 and 1: {@code 0 < loosest < tightest}. */
        public Builder throughputScale(double loosest, double tightest) {
            require(0 < loosest && loosest < tightest, "throughput", loosest, tightest, "rises and starts above 0");
            throughput = new LogScale(loosest, tightest);
            return this;
        }

        /** Sets the availabilities, in per cent, that count 0 and 1: {@code 0 <= loosest < tightest < 100}. */
        public Builder availabilityScale(double loosest, double tightest) {
            boolean valid = 0 <= loosest && loosest < tightest && tightest < 100;
            require(valid, "availability", loosest, tightest, "rises, from 0 or more to below 100");
            loosestAvailability = loosest;
            tightestAvailability = tightest;
            return this;
        }

        private static void require(boolean valid, String scale, double loosest, double tightest, String rule) {
            if (!valid || !Double.isFinite(loosest) || !Double.isFinite(tightest)) {
                throw new IllegalArgumentException("The %s scale runs from %s to %s. Supply a finite one that %s."
                        .formatted(scale, loosest, tightest, rule));
            }
        }

        public QosComposite build() {
            return new QosComposite(this);
        }
    }
}
