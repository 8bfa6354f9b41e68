package io.emk.model.replay.quota;

import java.util.List;

/**
 * The outcome of a replay.
 *
 * @param resource the resource in which service is measured: {@code cpu}, or the pool's first if it has no CPU
 * @param bound what is served with no quotas at all, when only the capacity limits
 * @param steps the number of 60-second steps
 * @param rewriteWrites the writes of rewriting every quota in every step
 * @param policies {@code emk}, {@code static-equal}, {@code static-hindsight-mean} and {@code score-proportional}
 */
public record QuotaReplayResult(
        String resource, double bound, int steps, long rewriteWrites, List<PolicyOutcome> policies) {
    /** Copies the list. */
    public QuotaReplayResult {
        policies = List.copyOf(policies);
    }

    /**
     * Returns one policy's outcome.
     *
     * @throws IllegalArgumentException if there is none of that name
     */
    public PolicyOutcome policy(String name) {
        return policies.stream()
                .filter(policy -> policy.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("There is no policy '%s'. Use one of %s."
                        .formatted(
                                name, policies.stream().map(PolicyOutcome::name).toList())));
    }
}
