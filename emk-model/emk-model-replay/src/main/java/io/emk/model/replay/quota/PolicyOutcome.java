package io.emk.model.replay.quota;

import java.util.List;

/** How one policy fared in a replay. Service is measured in {@link QuotaReplayResult#resource}. Immutable. */
public final class PolicyOutcome {
    private final String name;
    private final double served;
    private final double firstTry;
    private final double admitted;
    private final double efficiency;
    private final double fairness;
    private final double meanWaitSeconds;
    private final long writes;
    private final long overcommits;
    private final List<Timeline> timelines;

    PolicyOutcome(String name, Tally tally) {
        this.name = name;
        served = tally.served();
        firstTry = tally.firstTry();
        admitted = tally.admitted();
        efficiency = tally.efficiency();
        fairness = tally.fairness();
        meanWaitSeconds = tally.meanWaitSeconds();
        writes = tally.writes;
        overcommits = tally.overcommits;
        timelines = tally.timelines();
    }

    /** Returns the policy's name. */
    public String name() {
        return name;
    }

    /** Returns admitted over demanded resource time; 1 if nothing was demanded. */
    public double served() {
        return served;
    }

    /** Returns the share of the arrivals after the start that were admitted before the policy reacted. */
    public double firstTry() {
        return firstTry;
    }

    /** Returns the share of all instances that ran at all. */
    public double admitted() {
        return admitted;
    }

    /** Returns what ran, over the most that could have: in each step the smaller of demand and capacity. */
    public double efficiency() {
        return efficiency;
    }

    /** Returns Jain's index of the tenants' own {@link #served} ratios. */
    public double fairness() {
        return fairness;
    }

    /** Returns an instance's mean wait. One that never ran waited for its whole life. */
    public double meanWaitSeconds() {
        return meanWaitSeconds;
    }

    /** Returns how many quotas were written. */
    public long writes() {
        return writes;
    }

    /** Returns how many writes left quotas, or use where that is larger, adding up to more than the capacity. */
    public long overcommits() {
        return overcommits;
    }

    /** Returns the pool's timeline. */
    public Timeline timeline() {
        return timelines.get(0);
    }

    /** Returns the timelines of the tenants with the most arrivals, four at most, the busiest first. */
    public List<Timeline> busiestTenants() {
        return timelines.subList(1, timelines.size());
    }

    @Override
    public String toString() {
        return "%s[served=%s, firstTry=%s, writes=%d, overcommits=%d]"
                .formatted(name, served, firstTry, writes, overcommits);
    }
}
