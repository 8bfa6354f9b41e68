package io.emk.model.replay.internal.quota;

import java.util.List;

/**
 * The outcome of a replay.
 *
 * @param resource the resource in which service is measured: {@code cpu}, or the pool's first if it has no CPU
 * @param steps the number of 60-second steps
 * @param rewriteWrites the writes of rewriting every quota in every step
 * @param policies in the order of {@link QuotaReplay#POLICIES}
 */
public record QuotaReplayResult(String resource, int steps, long rewriteWrites, List<PolicyOutcome> policies) {
    public PolicyOutcome policy(String name) {
        return policies.get(QuotaReplay.POLICIES.indexOf(name));
    }

    /** Returns what is served with no quotas at all, when only the capacity limits. */
    public double bound() {
        return policy("no-quotas").measures().served();
    }
}
