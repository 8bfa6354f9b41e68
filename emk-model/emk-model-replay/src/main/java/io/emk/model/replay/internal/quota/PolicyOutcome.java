package io.emk.model.replay.internal.quota;

import java.util.List;

/**
 * How one policy fared in a replay. docs/quota-replay.md defines each measure.
 *
 * @param timelines the pool's, then those of the tenants with the most arrivals, the busiest first
 */
public record PolicyOutcome(String name, Measures measures, List<Timeline> timelines) {
    /** Service and lost work are in {@link QuotaReplayResult#resource}, the latter in its quantity times seconds. */
    public record Measures(
            double served,
            double firstTry,
            long writes,
            long overcommits,
            double admitted,
            double efficiency,
            double fairness,
            double meanWaitSeconds,
            double p95WaitSeconds,
            double maxWaitSeconds,
            long refusedWithRoom,
            double writesPerPod,
            long evictions,
            double lostWork,
            double floorWaitSeconds) {}

    /** Returns the pool's timeline. */
    public Timeline timeline() {
        return timelines.get(0);
    }

    public List<Timeline> busiestTenants() {
        return timelines.subList(1, timelines.size());
    }
}
