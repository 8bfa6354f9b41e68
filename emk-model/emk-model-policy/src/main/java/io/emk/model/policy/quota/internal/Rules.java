package io.emk.model.policy.quota.internal;

import io.emk.model.types.Resources;

/**
 * A pool's settings as the plain values that the stages read. Times are in milliseconds.
 *
 * @param fairShare false for the dissertation's rule, which gives each tenant its score times {@code scoreScale}
 * @param lowersBelowUse whether a quota may fall below use, so that pods which end are not replaced
 * @param patience how long a pod that is larger than its tenant's share waits before room is saved for it
 */
public record Rules(
        boolean fairShare,
        boolean dominant,
        boolean lowersBelowUse,
        boolean evicts,
        Resources scoreScale,
        double scoreBoost,
        long usageHalfLife,
        long metricsMaxAge,
        long holdDown,
        long patience,
        double hysteresis,
        int writeBudget,
        long takeBackAfter,
        long minRuntime,
        int evictionsPerMinute) {}
