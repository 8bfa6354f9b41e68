package io.emk.model.policy.quota.internal.explain;

/** What bound a target. The public {@code QuotaReason.Bound} has the same names, and describes each. */
public enum Limit {
    HEADROOM,
    REQUEST,
    LIVE_DEMAND,
    FLOOR,
    SHRUNK_FLOOR,
    CEILING,
    PARENT_CEILING,
    SHARE,
    USE,
    ATTRITION,
    FROZEN,
    SCORE,
    OTHER_QUOTA,
    HOLD_DOWN,
    SAVING
}
