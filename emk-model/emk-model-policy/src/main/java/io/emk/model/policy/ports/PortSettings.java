package io.emk.model.policy.ports;

import io.emk.model.types.port.PortRange;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** The settings of a {@link PortPlanner}. Immutable. */
public final class PortSettings {
    /** Every setting at its default. */
    public static final PortSettings DEFAULT = builder().build();

    /** Which of the waiting Services gets a port that has become free. */
    public enum RestoreOrder {
        /** The one that claimed it last. */
        NEWEST,

        /** The one that claimed it first. */
        OLDEST
    }

    private final PortRange range;
    private final PortRange spareRange;
    private final RestoreOrder restoreOrder;
    private final Duration minIdle;
    private final Duration undoAfter;

    private PortSettings(Builder builder) {
        range = builder.range;
        spareRange = builder.spareRange == null ? range : builder.spareRange;
        restoreOrder = builder.restoreOrder;
        minIdle = builder.minIdle;
        undoAfter = builder.undoAfter;
    }

    /** Starts from the defaults. */
    public static Builder builder() {
        return new Builder();
    }

    /** Returns the API server's node port range; by default 30000-32767. */
    public PortRange range() {
        return range;
    }

    /** Returns where displaced Services park, from the top down; by default the whole range. */
    public PortRange spareRange() {
        return spareRange;
    }

    /** Returns who is restored first; by default the newest. */
    public RestoreOrder restoreOrder() {
        return restoreOrder;
    }

    /** Returns how long a holder must have been idle to be moved aside; by default zero, which lets any be moved. */
    public Duration minIdle() {
        return minIdle;
    }

    /** Returns how long a granted port is kept free for its request before the move is undone; by default 10 s. */
    public Duration undoAfter() {
        return undoAfter;
    }

    /** Builds settings. Each method throws {@link IllegalArgumentException} for a value that it refuses. */
    public static final class Builder {
        private PortRange range = PortRange.KUBERNETES_DEFAULT;
        private @Nullable PortRange spareRange;
        private RestoreOrder restoreOrder = RestoreOrder.NEWEST;
        private Duration minIdle = Duration.ZERO;
        private Duration undoAfter = Duration.ofSeconds(10);

        private Builder() {}

        /** Sets {@link PortSettings#range}. */
        public Builder range(PortRange range) {
            this.range = range;
            return this;
        }

        /** Sets {@link PortSettings#spareRange}. */
        public Builder spareRange(PortRange spareRange) {
            this.spareRange = spareRange;
            return this;
        }

        /** Sets {@link PortSettings#restoreOrder}. */
        public Builder restoreOrder(RestoreOrder restoreOrder) {
            this.restoreOrder = restoreOrder;
            return this;
        }

        /** Sets {@link PortSettings#minIdle}. */
        public Builder minIdle(Duration minIdle) {
            if (minIdle.isNegative()) {
                throw new IllegalArgumentException("The idle time is %s. Use zero or more.".formatted(minIdle));
            }
            this.minIdle = minIdle;
            return this;
        }

        /** Sets {@link PortSettings#undoAfter}. */
        public Builder undoAfter(Duration undoAfter) {
            if (undoAfter.isNegative() || undoAfter.isZero() || undoAfter.toHours() > 0) {
                throw new IllegalArgumentException(
                        "The time before a move is undone is %s. Use more than zero and less than an hour."
                                .formatted(undoAfter));
            }
            this.undoAfter = undoAfter;
            return this;
        }

        /** Returns the settings, unless the spare range leaves the range. */
        public PortSettings build() {
            if (spareRange != null && !(range.contains(spareRange.first()) && range.contains(spareRange.last()))) {
                throw new IllegalArgumentException(
                        "The spare range is %s. Keep it within the node port range, %s.".formatted(spareRange, range));
            }
            return new PortSettings(this);
        }
    }
}
