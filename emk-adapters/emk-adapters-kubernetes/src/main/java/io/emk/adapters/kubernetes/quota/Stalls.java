package io.emk.adapters.kubernetes.quota;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Finds the workloads that have room for a pod and still create none, as when Pod Security or another quota refuses it.
 * They would otherwise hold that room for ever. Thread-safe.
 */
final class Stalls {
    private static final Duration PATIENCE = Duration.ofSeconds(20);
    // A Job pauses for up to six minutes after a failure, and a pod can take as long to start or to stop.
    private static final Duration LONG_PATIENCE = Duration.ofMinutes(7);
    // The cause may have been mended meanwhile, which shows only once there is room again.
    private static final Duration OFFER_AGAIN_AFTER = Duration.ofMinutes(5);

    private record Offer(List<Long> progress, Instant ends) {}

    private final Map<String, Offer> offers = new ConcurrentHashMap<>();

    /** Returns whether the pods should not count as demand now. */
    boolean isStalled(Shortfall pods, boolean nextFits, Instant now) {
        Offer offer = offers.compute(pods.workload().uid(), (uid, last) -> {
            boolean stands = last != null && last.progress().equals(pods.progress());
            if (stands
                    && (nextFits || !now.isBefore(Objects.requireNonNull(last).ends()))) {
                return last;
            }
            return nextFits ? new Offer(pods.progress(), now.plus(patience(pods))) : null;
        });
        return offer != null && !now.isBefore(offer.ends());
    }

    void forgetOld(Instant now) {
        offers.values().removeIf(it -> now.isAfter(it.ends().plus(OFFER_AGAIN_AFTER)));
    }

    private static Duration patience(Shortfall pods) {
        boolean pauses = pods.workload().details() instanceof Workload.OfJob job && job.failed() > 0;
        return pauses || pods.state() == Shortfall.State.WAITING ? LONG_PATIENCE : PATIENCE;
    }
}
