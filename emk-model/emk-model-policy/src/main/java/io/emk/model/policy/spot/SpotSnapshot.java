package io.emk.model.policy.spot;

import io.emk.model.types.offering.Offering;
import io.emk.model.types.offering.PriceHistory;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The queue, the prices and the running capacity at one time.
 *
 * @param now when the snapshot was taken
 * @param queue the queue's state, or nothing if it could not be read
 * @param prices the prices. A planner looks at none that begin after {@code now}
 * @param instances those of each offering that has any
 * @param noticed how many of each offering's ready instances have had an interruption notice
 * @param replicas the workload's replicas
 */
public record SpotSnapshot(
        Instant now,
        Optional<QueueReading> queue,
        PriceHistory prices,
        Map<Offering, Instances> instances,
        Map<Offering, Integer> noticed,
        Instances replicas) {
    public SpotSnapshot {
        instances = Map.copyOf(instances);
        noticed = Map.copyOf(noticed);
        noticed.forEach(SpotSnapshot::requireCount);
    }

    /** Returns a builder that starts with a queue that could not be read, no prices and nothing running. */
    public static Builder builder(Instant now) {
        return new Builder(now);
    }

    /** Returns the instances of an offering. */
    public Instances instances(Offering offering) {
        return instances.getOrDefault(offering, Instances.NONE);
    }

    /** Returns how many of an offering's ready instances the provider is about to take back. */
    public int noticed(Offering offering) {
        return Math.min(noticed.getOrDefault(offering, 0), instances(offering).ready());
    }

    private static void requireCount(Offering offering, int noticed) {
        if (noticed < 0) {
            throw new IllegalArgumentException(
                    "%d instances of %s have had notice. Use zero or more.".formatted(noticed, offering));
        }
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
            requireCount(offering, count);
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
            return new SpotSnapshot(now, Optional.ofNullable(queue), prices, instances, noticed, replicas);
        }
    }
}
