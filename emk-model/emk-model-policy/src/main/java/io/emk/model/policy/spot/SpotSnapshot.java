package io.emk.model.policy.spot;

import io.emk.model.types.offering.Offering;
import io.emk.model.types.offering.PriceHistory;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The queue, the prices and the running capacity at one time. Immutable. */
public final class SpotSnapshot {
    private final Instant now;
    private final @Nullable QueueReading queue;
    private final PriceHistory prices;
    private final Map<Offering, Instances> instances;
    private final Map<Offering, Integer> noticed;
    private final Instances replicas;

    private SpotSnapshot(Builder builder) {
        this.now = builder.now;
        this.queue = builder.queue;
        this.prices = builder.prices;
        this.instances = Map.copyOf(builder.instances);
        this.noticed = Map.copyOf(builder.noticed);
        this.replicas = builder.replicas;
    }

    /** Returns a builder that starts with a queue that could not be read, no prices and nothing running. */
    public static Builder builder(Instant now) {
        return new Builder(now);
    }

    /** Returns when the snapshot was taken. */
    public Instant now() {
        return now;
    }

    /** Returns the queue's state, or nothing if it could not be read. */
    public Optional<QueueReading> queue() {
        return Optional.ofNullable(queue);
    }

    /** Returns the prices. A planner looks at none that begin after {@link #now}. */
    public PriceHistory prices() {
        return prices;
    }

    /** Returns the instances of an offering. */
    public Instances instances(Offering offering) {
        return instances.getOrDefault(offering, Instances.NONE);
    }

    /** Returns how many of an offering's ready instances the provider is about to take back. */
    public int noticed(Offering offering) {
        return Math.min(noticed.getOrDefault(offering, 0), instances(offering).ready());
    }

    /** Returns the workload's replicas. */
    public Instances replicas() {
        return replicas;
    }

    /** Builds a {@link SpotSnapshot}. */
    public static final class Builder {
        private final Instant now;
        private final Map<Offering, Instances> instances = new HashMap<>();
        private final Map<Offering, Integer> noticed = new HashMap<>();
        private @Nullable QueueReading queue;
        private PriceHistory prices = PriceHistory.EMPTY;
        private Instances replicas = Instances.NONE;

        private Builder(Instant now) {
            this.now = now;
        }

        /** Sets the queue's state. Leave it out if the queue could not be read. */
        public Builder queue(QueueReading reading) {
            queue = reading;
            return this;
        }

        /** Sets the prices, fresh or not. */
        public Builder prices(PriceHistory history) {
            prices = history;
            return this;
        }

        /** Sets the instances of one offering. */
        public Builder instances(Offering offering, Instances counts) {
            instances.put(offering, counts);
            return this;
        }

        /**
         * Says how many of an offering's ready instances have had an interruption notice. They count as lost already.
         *
         * @throws IllegalArgumentException if the count is negative
         */
        public Builder noticed(Offering offering, int count) {
            if (count < 0) {
                throw new IllegalArgumentException(
                        "%d instances of %s have had notice. Use zero or more.".formatted(count, offering));
            }
            noticed.put(offering, count);
            return this;
        }

        /**
         * Sets the workload's replicas.
         *
         * @throws IllegalArgumentException if a count is negative
         */
        public Builder replicas(int requested, int ready) {
            replicas = new Instances(requested, ready);
            return this;
        }

        /** Returns the snapshot. */
        public SpotSnapshot build() {
            return new SpotSnapshot(this);
        }
    }
}
