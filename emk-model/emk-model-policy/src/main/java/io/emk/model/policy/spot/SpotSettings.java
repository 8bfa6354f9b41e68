package io.emk.model.policy.spot;

import io.emk.model.types.offering.Offering;
import io.emk.topsis.Topsis;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The workload, its deadline and the machines that may run it. Immutable. The defaults are the paper's. */
public final class SpotSettings {
    private static final Duration LONGEST = Duration.ofDays(366);
    private static final int MOST_INSTANCES = 10_000;
    private static final int MOST_REPLICAS_PER_INSTANCE = 100_000;

    private final Duration timePerJob;
    private final Duration tolerance;
    private final Duration cycle;
    private final Duration startUp;
    private final Duration avoidFor;
    private final Duration maxPriceAge;
    private final BigDecimal cheapRatio;
    private final @Nullable BigDecimal hourlyBudget;
    private final int maxInstances;
    private final Offering onDemand;
    private final Map<Offering, Integer> replicasPerInstance;
    private final List<Offering> spot;
    private final Topsis ranking;

    private SpotSettings(Builder builder, Offering onDemand) {
        this.timePerJob = builder.timePerJob;
        this.tolerance = builder.tolerance;
        this.cycle = builder.cycle;
        this.startUp = builder.startUp;
        this.avoidFor = builder.avoidFor;
        this.maxPriceAge = builder.maxPriceAge;
        this.cheapRatio = builder.cheapRatio;
        this.hourlyBudget = builder.hourlyBudget;
        this.maxInstances = builder.maxInstances;
        this.onDemand = onDemand;
        this.replicasPerInstance = Map.copyOf(builder.offerings);
        this.spot = builder.offerings.keySet().stream()
                .filter(Offering::isSpot)
                .sorted()
                .toList();
        this.ranking = builder.ranking;
    }

    /** Returns a builder, which needs one on-demand {@linkplain Builder#offering offering}. */
    public static Builder builder() {
        return new Builder();
    }

    /** Returns how long one replica takes over one job. */
    public Duration timePerJob() {
        return timePerJob;
    }

    /** Returns the age by which a job must be finished. */
    public Duration tolerance() {
        return tolerance;
    }

    /** Returns the time between decisions. */
    public Duration cycle() {
        return cycle;
    }

    /** Returns the longest time from asking for an instance until its replicas work. */
    public Duration startUp() {
        return startUp;
    }

    /** Returns how long no instance is asked of an offering that has failed. */
    public Duration avoidFor() {
        return avoidFor;
    }

    /** Returns how long prices are trusted after they were read. */
    public Duration maxPriceAge() {
        return maxPriceAge;
    }

    /** Returns the highest spot price over on-demand that is cheap. */
    public BigDecimal cheapRatio() {
        return cheapRatio;
    }

    /** Returns the most that all instances together may cost, in US dollars an hour. */
    public Optional<BigDecimal> hourlyBudget() {
        return Optional.ofNullable(hourlyBudget);
    }

    /** Returns the most instances, spot and on-demand together. */
    public int maxInstances() {
        return maxInstances;
    }

    /** Returns the offering that the deadline relies on. */
    public Offering onDemand() {
        return onDemand;
    }

    /** Returns the spot offerings, sorted. */
    public List<Offering> spot() {
        return spot;
    }

    /** Returns how many replicas one instance of an offering runs, or 0 if it is not among these settings. */
    public int replicasPerInstance(Offering offering) {
        return replicasPerInstance.getOrDefault(offering, 0);
    }

    Topsis ranking() {
        return ranking;
    }

    /** Builds {@link SpotSettings}. Each call throws {@link IllegalArgumentException} for a value out of range. */
    public static final class Builder {
        private final Map<Offering, Integer> offerings = new HashMap<>();
        private Duration timePerJob = Duration.ofMillis(1500);
        private Duration tolerance = Duration.ofHours(3);
        private Duration cycle = Duration.ofMinutes(10);
        private Duration startUp = Duration.ofMinutes(5);
        private Duration avoidFor = Duration.ofMinutes(30);
        private Duration maxPriceAge = Duration.ofHours(1);
        private BigDecimal cheapRatio = new BigDecimal("0.65");
        private @Nullable BigDecimal hourlyBudget;
        private int maxInstances = 100;
        private Topsis ranking = SpotSaver.criteria(10, 1, 1);

        private Builder() {}

        /** Adds machines that may be used: any number of spot offerings, and one on-demand. */
        public Builder offering(Offering offering, int replicasPerInstance) {
            inRange("replicasPerInstance of " + offering, replicasPerInstance, MOST_REPLICAS_PER_INSTANCE);
            if (offerings.putIfAbsent(offering, replicasPerInstance) != null) {
                throw new IllegalArgumentException("%s is listed twice. Keep one.".formatted(offering));
            }
            return this;
        }

        /** Sets the time for one job; 1.5 s by default. The deadline holds only if jobs take no longer on average. */
        public Builder timePerJob(Duration time) {
            timePerJob = inRange("timePerJob", time, Duration.ofNanos(1000));
            return this;
        }

        /** Sets the age by which a job must be finished; 3 hours by default. */
        public Builder tolerance(Duration time) {
            tolerance = inRange("tolerance", time, Duration.ofSeconds(1));
            return this;
        }

        /** Sets the time between decisions; 10 minutes by default. */
        public Builder cycle(Duration time) {
            cycle = inRange("cycle", time, Duration.ofSeconds(1));
            return this;
        }

        /** Sets the start-up time; 5 minutes by default. A spot instance that takes longer counts as failed. */
        public Builder startUp(Duration time) {
            startUp = inRange("startUp", time, Duration.ZERO);
            return this;
        }

        /** Sets how long a failed offering is avoided; 30 minutes by default, and never less than the cycle at hand. */
        public Builder avoidFor(Duration time) {
            avoidFor = inRange("avoidFor", time, Duration.ZERO);
            return this;
        }

        /** Sets how long prices are trusted after they were read; an hour by default. */
        public Builder maxPriceAge(Duration time) {
            maxPriceAge = inRange("maxPriceAge", time, Duration.ofSeconds(1));
            return this;
        }

        /** Sets the highest spot price over on-demand that is cheap, from 0 to 1; 0.65 by default. */
        public Builder cheapRatio(BigDecimal ratio) {
            if (ratio.signum() < 0 || ratio.compareTo(BigDecimal.ONE) > 0) {
                throw new IllegalArgumentException(
                        "cheapRatio is %s. Give a share of the on-demand price from 0 to 1, such as 0.65."
                                .formatted(ratio));
            }
            cheapRatio = ratio;
            return this;
        }

        /** Sets a budget in US dollars an hour, which wins over the deadline; none by default. */
        public Builder hourlyBudget(BigDecimal dollars) {
            if (dollars.signum() < 0) {
                throw new IllegalArgumentException("hourlyBudget is %s. Use zero or more.".formatted(dollars));
            }
            hourlyBudget = dollars;
            return this;
        }

        /** Sets the most instances, which must be to be had on demand; 100 by default. */
        public Builder maxInstances(int count) {
            maxInstances = inRange("maxInstances", count, MOST_INSTANCES);
            return this;
        }

        /** Sets the weights by which spot offerings are ranked; 10, 1 and 1 by default. */
        public Builder weights(double price, double volatility, double interruptions) {
            ranking = SpotSaver.criteria(price, volatility, interruptions);
            return this;
        }

        /** Returns the settings, or throws unless exactly one offering is on-demand. */
        public SpotSettings build() {
            List<Offering> onDemand = offerings.keySet().stream()
                    .filter(offering -> !offering.isSpot())
                    .sorted()
                    .toList();
            if (onDemand.size() != 1) {
                throw new IllegalArgumentException(
                        "The on-demand offerings are %s. Give exactly one, for when no spot is to be had."
                                .formatted(onDemand));
            }
            return new SpotSettings(this, onDemand.get(0));
        }

        private static int inRange(String name, int count, int most) {
            if (count < 1 || count > most) {
                throw new IllegalArgumentException("%s is %d. Use 1 to %d.".formatted(name, count, most));
            }
            return count;
        }

        private static Duration inRange(String name, Duration time, Duration least) {
            if (time.compareTo(least) < 0 || time.compareTo(LONGEST) > 0) {
                throw new IllegalArgumentException(
                        "%s is %s. Use %s to a year.".formatted(name, Words.time(time), Words.time(least)));
            }
            return time;
        }
    }
}
