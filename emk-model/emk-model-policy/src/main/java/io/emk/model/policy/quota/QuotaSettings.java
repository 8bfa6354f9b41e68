package io.emk.model.policy.quota;

import io.emk.model.policy.quota.internal.Rules;
import io.emk.model.types.Resources;
import io.emk.topsis.FairnessComposite;
import io.emk.topsis.QosComposite;
import java.time.Duration;

/** How a pool scores its tenants, divides its capacity and paces its writes. Immutable. */
public final class QuotaSettings {
    /** Every setting at its default. */
    public static final QuotaSettings DEFAULT = builder().build();

    /** The rule that turns scores into quotas. */
    public enum Policy {
        /** Use, floors, live demand, requests and headroom, in that order, within the capacity. */
        FAIR_SHARE,
        /** The dissertation's rule, for comparison: score times a scale, whatever the capacity, floors or use. */
        SCORE_PROPORTIONAL
    }

    /** How several resources are shared. */
    public enum Sharing {
        /** Each resource is divided on its own. */
        PER_RESOURCE,
        /** Tenants get equal weighted shares of whichever resource each wants most of (Ghodsi et al., NSDI 2011). */
        DOMINANT
    }

    /** What happens to use above a tenant's share. */
    public enum Reclaim {
        /** A quota is never set below use. */
        HOLD,
        /** While another tenant is short of its share, the quota falls, so that pods which end are not replaced. */
        ATTRITION,
        /** As {@link #ATTRITION}; besides, idle floors are lent, and pods are evicted to take room back. */
        EVICT
    }

    /**
     * The pace of evictions under {@link Reclaim#EVICT}. A claim within its tenant's floor heeds only {@code perMinute}.
     *
     * @param after how long pods must have been blocked
     * @param minRuntime the age below which a pod is spared
     * @param perMinute the most evictions in any minute, one or more
     */
    public record TakeBack(Duration after, Duration minRuntime, int perMinute) {
        /** After 30 seconds, sparing pods younger than 10 minutes, at most 60 a minute. */
        public static final TakeBack DEFAULT = new TakeBack(Duration.ofSeconds(30), Duration.ofMinutes(10), 60);

        /** Refuses a bad value with {@link IllegalArgumentException}. */
        public TakeBack {
            zeroOrMore("takeBack.after", after);
            zeroOrMore("takeBack.minRuntime", minRuntime);
            if (perMinute < 1) {
                throw new IllegalArgumentException("takeBack.perMinute is %d. Use one or more.".formatted(perMinute));
            }
        }
    }

    // A private copy, which is never changed.
    private final Builder values;

    private QuotaSettings(Builder builder) {
        values = new Builder(builder);
    }

    /** Returns a builder that starts from the defaults. */
    public static Builder builder() {
        return new Builder();
    }

    /** Returns a builder that starts from these settings. */
    public Builder toBuilder() {
        return new Builder(values);
    }

    /** Returns the rule that turns scores into quotas. */
    public Policy policy() {
        return values.policy;
    }

    /** Returns how several resources are shared. */
    public Sharing sharing() {
        return values.sharing;
    }

    /** Returns what happens to use above a tenant's share. */
    public Reclaim reclaim() {
        return values.reclaim;
    }

    /** Returns the pace of evictions. */
    public TakeBack takeBack() {
        return values.takeBack;
    }

    /** Returns how long the room that a service frees within its share stays its own. */
    public Duration holdDown() {
        return values.holdDown;
    }

    /** Returns the period over which a blocked tenant's priority ages. */
    public Duration agingPeriod() {
        return values.agingPeriod;
    }

    /** Returns the criteria. */
    public Scoring scoring() {
        return values.scoring;
    }

    /** Returns the scales and weights inside {@code qos}. */
    public QosComposite qos() {
        return values.qos;
    }

    /** Returns the weights inside {@code fairness}. */
    public FairnessComposite fairness() {
        return values.fairness;
    }

    /** Returns b in a tenant's share weight, weight × (1 + b × score). */
    public double scoreBoost() {
        return values.scoreBoost;
    }

    /** Returns what a score of 1 gets under {@link Policy#SCORE_PROPORTIONAL}. */
    public Resources scoreScale() {
        return values.scoreScale;
    }

    /** Returns the half-life of the usage history behind {@code fairness}. */
    public Duration usageHalfLife() {
        return values.usageHalfLife;
    }

    /** Returns the age past which metrics are set aside. */
    public Duration metricsMaxAge() {
        return values.metricsMaxAge;
    }

    /** Returns the fraction by which a quota may differ from its target before that alone causes a write. */
    public double hysteresis() {
        return values.hysteresis;
    }

    /** Returns the most changes in one plan. */
    public int writeBudget() {
        return values.writeBudget;
    }

    /** Returns the factor on the request columns. */
    public DynamicFactor workloadFactor() {
        return values.workloadFactor;
    }

    /** Returns the factor on priority. */
    public DynamicFactor priorityFactor() {
        return values.priorityFactor;
    }

    /** Returns the factor by which the QoS targets count as tighter. */
    public DynamicFactor performanceFactor() {
        return values.performanceFactor;
    }

    Rules rules() {
        // By then a blocked tenant's priority has aged as far as it goes.
        long patience = 3 * values.agingPeriod.toMillis();
        boolean fairShare = values.policy == Policy.FAIR_SHARE;
        return new Rules(
                fairShare,
                values.sharing == Sharing.DOMINANT,
                values.reclaim != Reclaim.HOLD,
                fairShare && values.reclaim == Reclaim.EVICT,
                values.scoreScale,
                values.scoreBoost,
                values.usageHalfLife.toMillis(),
                values.metricsMaxAge.toMillis(),
                values.holdDown.toMillis(),
                patience,
                values.hysteresis,
                values.writeBudget,
                values.takeBack.after().toMillis(),
                values.takeBack.minRuntime().toMillis(),
                values.takeBack.perMinute());
    }

    private static Duration zeroOrMore(String setting, Duration duration) {
        if (duration.isNegative() || duration.toDays() > 36_500) {
            throw new IllegalArgumentException(
                    "%s is %s. Use a time from zero to 100 years.".formatted(setting, duration));
        }
        return duration;
    }

    static Duration positive(String setting, Duration duration) {
        if (duration.compareTo(Duration.ofMillis(1)) < 0 || duration.toDays() > 36_500) {
            throw new IllegalArgumentException(
                    "%s is %s. Use a time from a millisecond to 100 years.".formatted(setting, duration));
        }
        return duration;
    }

    /** Collects settings. A bad value throws {@link IllegalArgumentException} at the call that gave it. */
    public static final class Builder {
        private Policy policy = Policy.FAIR_SHARE;
        private Sharing sharing = Sharing.PER_RESOURCE;
        private Reclaim reclaim = Reclaim.ATTRITION;
        private TakeBack takeBack = TakeBack.DEFAULT;
        private Duration holdDown = Duration.ofMinutes(2);
        private Duration agingPeriod = Duration.ofMinutes(10);
        private Scoring scoring = Scoring.DEFAULT;
        private QosComposite qos = QosComposite.DEFAULT;
        private FairnessComposite fairness = FairnessComposite.DEFAULT;
        private double scoreBoost = 3;
        private Resources scoreScale = Resources.parse("cpu=1,memory=2Gi");
        private Duration usageHalfLife = Duration.ofHours(24);
        private Duration metricsMaxAge = Duration.ofMinutes(5);
        private double hysteresis = 0.05;
        private int writeBudget = 500;
        private DynamicFactor workloadFactor = DynamicFactor.workload();
        private DynamicFactor priorityFactor = DynamicFactor.aging(agingPeriod);
        private DynamicFactor performanceFactor = DynamicFactor.performance();

        private Builder() {}

        private Builder(Builder other) {
            policy = other.policy;
            sharing = other.sharing;
            reclaim = other.reclaim;
            takeBack = other.takeBack;
            holdDown = other.holdDown;
            agingPeriod = other.agingPeriod;
            scoring = other.scoring;
            qos = other.qos;
            fairness = other.fairness;
            scoreBoost = other.scoreBoost;
            scoreScale = other.scoreScale;
            usageHalfLife = other.usageHalfLife;
            metricsMaxAge = other.metricsMaxAge;
            hysteresis = other.hysteresis;
            writeBudget = other.writeBudget;
            workloadFactor = other.workloadFactor;
            priorityFactor = other.priorityFactor;
            performanceFactor = other.performanceFactor;
        }

        /** Sets the rule that turns scores into quotas. The default is {@link Policy#FAIR_SHARE}. */
        public Builder policy(Policy policy) {
            this.policy = policy;
            return this;
        }

        /** Sets how several resources are shared. The default is {@link Sharing#PER_RESOURCE}. */
        public Builder sharing(Sharing sharing) {
            this.sharing = sharing;
            return this;
        }

        /** Sets what happens to use above a tenant's share. The default is {@link Reclaim#ATTRITION}. */
        public Builder reclaim(Reclaim reclaim) {
            this.reclaim = reclaim;
            return this;
        }

        /** Sets the pace of evictions. The default is {@link TakeBack#DEFAULT}. */
        public Builder takeBack(TakeBack takeBack) {
            this.takeBack = takeBack;
            return this;
        }

        /** Sets how long the room that a service frees within its share stays its own. The default is 2 minutes. */
        public Builder holdDown(Duration holdDown) {
            this.holdDown = zeroOrMore("holdDown", holdDown);
            return this;
        }

        /** Sets the criteria. The default is {@link Scoring#DEFAULT}. */
        public Builder scoring(Scoring scoring) {
            this.scoring = scoring;
            return this;
        }

        /** Sets the scales and weights inside {@code qos}. */
        public Builder qos(QosComposite qos) {
            this.qos = qos;
            return this;
        }

        /** Sets the weights inside {@code fairness}. */
        public Builder fairness(FairnessComposite fairness) {
            this.fairness = fairness;
            return this;
        }

        /** Sets b in a tenant's share weight, weight × (1 + b × score). The default is 3. */
        public Builder scoreBoost(double scoreBoost) {
            this.scoreBoost = within("scoreBoost", scoreBoost, 1e6);
            return this;
        }

        /** Sets what a score of 1 gets under {@link Policy#SCORE_PROPORTIONAL}. The default is 1 CPU and 2Gi. */
        public Builder scoreScale(Resources scoreScale) {
            this.scoreScale = scoreScale;
            return this;
        }

        /** Sets the half-life of the usage history behind {@code fairness}. The default is 24 hours. */
        public Builder usageHalfLife(Duration usageHalfLife) {
            this.usageHalfLife = positive("usageHalfLife", usageHalfLife);
            return this;
        }

        /** Sets the age past which metrics are set aside. The default is 5 minutes. */
        public Builder metricsMaxAge(Duration metricsMaxAge) {
            this.metricsMaxAge = positive("metricsMaxAge", metricsMaxAge);
            return this;
        }

        /** Sets the fraction by which a quota may differ from its target before that alone causes a write. The default is 0.05. */
        public Builder hysteresis(double hysteresis) {
            this.hysteresis = within("hysteresis", hysteresis, 1);
            return this;
        }

        /** Sets the most changes in one plan. The default is 500. */
        public Builder writeBudget(int writeBudget) {
            if (writeBudget < 1) {
                throw new IllegalArgumentException("writeBudget is %d. Use one or more.".formatted(writeBudget));
            }
            this.writeBudget = writeBudget;
            return this;
        }

        /** Sets the factor on the request columns. The default is {@link DynamicFactor#workload}. */
        public Builder workloadFactor(DynamicFactor workloadFactor) {
            this.workloadFactor = workloadFactor;
            return this;
        }

        /** Sets the factor on priority. Above 1 it lifts a priority below 1 as much as one of 1. The default is {@link DynamicFactor#aging} over 10 minutes. */
        public Builder priorityFactor(DynamicFactor priorityFactor) {
            this.priorityFactor = priorityFactor;
            return this;
        }

        /** Sets the factor by which the QoS targets count as tighter. The default is {@link DynamicFactor#performance}. */
        public Builder performanceFactor(DynamicFactor performanceFactor) {
            this.performanceFactor = performanceFactor;
            return this;
        }

        /**
         * Sets the priority factor to {@link DynamicFactor#aging} over this period. After three of them, room is also
         * saved up for a pod that is larger than its tenant's share.
         */
        public Builder agingPeriod(Duration period) {
            agingPeriod = positive("agingPeriod", period);
            return priorityFactor(DynamicFactor.aging(period));
        }

        /** Returns the settings. */
        public QuotaSettings build() {
            return new QuotaSettings(this);
        }

        private static double within(String setting, double value, double most) {
            if (!(value >= 0 && value <= most)) {
                throw new IllegalArgumentException(
                        "%s is %s. Use a number from 0 to %d.".formatted(setting, value, (long) most));
            }
            return value;
        }
    }
}
