package io.emk.model.policy.hosts;

import io.emk.model.types.Resources;
import io.emk.topsis.Criterion;
import io.emk.topsis.Normalization;
import io.emk.topsis.Topsis;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;

/** The bounds, waits and weights of one pool of hosts. Immutable. */
public final class HostSettings {
    /** Every setting at its default. */
    public static final HostSettings DEFAULT = builder().build();

    final int minReplicas;
    final int maxReplicas;
    final boolean steerOnly;
    final Resources reserved;
    final double idleBelow;
    final Duration idleAfter;
    final Duration settleTime;
    final Duration provisioningTimeout;
    final Duration unreadyTimeout;
    final Duration drainTimeout;
    final Duration minLendingTime;
    final Duration firstBackOff;
    final Duration longestBackOff;
    final Topsis topsis;

    private HostSettings(Builder builder) {
        minReplicas = builder.minReplicas;
        maxReplicas = builder.maxReplicas;
        steerOnly = builder.steerOnly;
        reserved = builder.reserved;
        idleBelow = builder.idleBelow;
        idleAfter = builder.idleAfter;
        settleTime = builder.settleTime;
        provisioningTimeout = builder.provisioningTimeout;
        unreadyTimeout = builder.unreadyTimeout;
        drainTimeout = builder.drainTimeout;
        minLendingTime = builder.minLendingTime;
        firstBackOff = builder.firstBackOff;
        longestBackOff = builder.longestBackOff;
        // On fixed scales, a host that comes or goes never reorders the others.
        Topsis.Builder criteria = Topsis.builder().normalization(Normalization.FIXED);
        builder.criteria.values().forEach(criteria::add);
        topsis = criteria.build();
    }

    /** Starts from the defaults, which each of the builder's methods states. */
    public static Builder builder() {
        return new Builder();
    }

    /** Returns how long a node that has joined is given to settle. */
    public Duration settleTime() {
        return settleTime;
    }

    /** Collects settings, and refuses a bad one with an {@link IllegalArgumentException}. Not thread-safe. */
    public static final class Builder {
        private static final Duration LONGEST_WAIT = Duration.ofDays(365);

        private int minReplicas;
        private int maxReplicas = Integer.MAX_VALUE;
        private boolean steerOnly;
        private Resources reserved = Resources.parse("cpu=200m,memory=768Mi");
        private double idleBelow = 0.5;
        private Duration idleAfter = Duration.ofMinutes(10);
        private Duration settleTime = Duration.ofMinutes(10);
        private Duration provisioningTimeout = Duration.ofMinutes(45);
        private Duration unreadyTimeout = Duration.ofMinutes(10);
        private Duration drainTimeout = Duration.ofMinutes(15);
        private Duration minLendingTime = Duration.ofHours(1);
        private Duration firstBackOff = Duration.ofMinutes(10);
        private Duration longestBackOff = Duration.ofHours(6);
        private final Map<String, Criterion> criteria = new LinkedHashMap<>();

        private Builder() {
            HostChooser.CRITERIA.forEach(criterion -> criteria.put(criterion.name(), criterion));
        }

        /** Sets the bounds of the replicas. By default only the usable hosts bound them. */
        public Builder replicas(int min, int max) {
            if (min < 0 || max < min) {
                throw new IllegalArgumentException(
                        "The replicas are bounded by %d and %d. Use a minimum from zero up to the maximum."
                                .formatted(min, max));
            }
            minReplicas = min;
            maxReplicas = max;
            return this;
        }

        /** Leaves the replicas and idle nodes to another autoscaler. Hosts are still chosen and given back. */
        public Builder steerOnly(boolean steerOnly) {
            this.steerOnly = steerOnly;
            return this;
        }

        /** Sets what the system and daemons take of a host that was never a node. Default: 200m and 768Mi. */
        public Builder reserved(Resources reserved) {
            this.reserved = reserved;
            return this;
        }

        /** Sets the share of its most requested resource below which a node is under-used. Default: 0.5. */
        public Builder idleBelow(double share) {
            if (!(share >= 0 && share <= 1)) {
                throw new IllegalArgumentException("idleBelow is %s. Use a share from 0 to 1.".formatted(share));
            }
            idleBelow = share;
            return this;
        }

        /** Sets how long a node must be under-used before it goes. Default: 10 minutes. */
        public Builder idleAfter(Duration wait) {
            idleAfter = checked("idleAfter", wait);
            return this;
        }

        /** Sets how long after a node has joined none goes for idleness. Default: 10 minutes. */
        public Builder settleTime(Duration wait) {
            settleTime = checked("settleTime", wait);
            return this;
        }

        /** Sets how long a host may take to become a ready node. Default: 45 minutes. */
        public Builder provisioningTimeout(Duration wait) {
            provisioningTimeout = positive("provisioningTimeout", wait);
            return this;
        }

        /** Sets how long a node may be unready before its host counts as failed. Default: 10 minutes. */
        public Builder unreadyTimeout(Duration wait) {
            unreadyTimeout = positive("unreadyTimeout", wait);
            return this;
        }

        /**
         * Sets how long a drain may take. After that an idle node stays, and a host that its owner wants goes back with
         * its pods still on it. A drain begins this long before the lending hours end. Default: 15 minutes.
         */
        public Builder drainTimeout(Duration wait) {
            drainTimeout = positive("drainTimeout", wait);
            return this;
        }

        /** Sets the time that a host must have left before its drain, to be worth provisioning. Default: an hour. */
        public Builder minLendingTime(Duration time) {
            minLendingTime = checked("minLendingTime", time);
            return this;
        }

        /** Sets how long a failed host is set aside, doubling in a run of failures. Default: 10 minutes to 6 hours. */
        public Builder firstBackOff(Duration wait) {
            firstBackOff = positive("firstBackOff", wait);
            return this;
        }

        /** Sets where the doubling of {@link #firstBackOff} stops. */
        public Builder longestBackOff(Duration wait) {
            longestBackOff = positive("longestBackOff", wait);
            return this;
        }

        /** Weighs a criterion: {@code fit} (default 2), {@code timeLeft}, {@code reliability} or {@code given} (1). */
        public Builder weight(String criterion, double weight) {
            Criterion known = criteria.get(criterion);
            if (known == null) {
                throw new IllegalArgumentException(
                        "Hosts have no criterion '%s'. Use one of %s.".formatted(criterion, criteria.keySet()));
            }
            criteria.put(criterion, known.withWeight(weight));
            return this;
        }

        /** Returns the settings, unless every weight is zero. */
        public HostSettings build() {
            return new HostSettings(this);
        }

        private static Duration positive(String name, Duration wait) {
            if (wait.isZero()) {
                throw new IllegalArgumentException("%s is zero. Allow some time.".formatted(name));
            }
            return checked(name, wait);
        }

        private static Duration checked(String name, Duration wait) {
            if (wait.isNegative() || wait.compareTo(LONGEST_WAIT) > 0) {
                throw new IllegalArgumentException("%s is %s. Use zero to 365 days.".formatted(name, wait));
            }
            return wait;
        }
    }
}
