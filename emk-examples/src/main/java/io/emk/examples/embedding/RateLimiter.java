package io.emk.examples.embedding;

import io.emk.model.policy.shares.FairShares;
import io.emk.model.policy.shares.FairShares.Claim;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Shares 1,000 requests a second among API keys. It needs {@code emk-model-policy}. For one thread at a time. */
final class RateLimiter {
    private static final List<Claim> KEYS = List.of(
            Claim.of("shop").withWeight(3).withFloor(100),
            Claim.of("search").withFloor(50),
            Claim.of("trial").withFloor(10).withCeiling(50));

    private final Map<String, Long> asked = new HashMap<>();
    private FairShares limits = FairShares.divide(1000, KEYS);

    /** Counts a request, and returns whether to serve it. */
    boolean allow(String key) {
        long limit = limits.get(key).amount();
        return asked.merge(key, 1L, Long::sum) <= limit;
    }

    /** Divides the next second by what each key asked for in this one. */
    void nextSecond() {
        List<Claim> claims = KEYS.stream()
                .map(key -> key.withDemand(asked.getOrDefault(key.id(), 0L)))
                .toList();
        limits = FairShares.divide(1000, claims);
        asked.clear();
    }

    /** Plays a second in which two keys ask for too much, and prints the limits that follow. */
    public static void main(String[] args) {
        RateLimiter limiter = new RateLimiter();
        Map.of("shop", 2000, "search", 120, "trial", 400).forEach((key, requests) -> {
            for (int i = 0; i < requests; i++) {
                limiter.allow(key);
            }
        });
        limiter.nextSecond();
        limiter.limits.all().forEach(share -> System.out.println(share.reason()));
    }
}
