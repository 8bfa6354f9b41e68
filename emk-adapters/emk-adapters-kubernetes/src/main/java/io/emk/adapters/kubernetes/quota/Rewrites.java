package io.emk.adapters.kubernetes.quota;

import io.emk.adapters.kubernetes.internal.Index;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * When the watch last showed new limits in each quota. The API server admits pods from a cache of its own. Until that has
 * followed, it refuses a pod that needs new room, and can fail any other with a conflict. Thread-safe.
 */
final class Rewrites {
    private final Index<SlimQuota> quotas;

    /** By {@link System#nanoTime}. */
    private final Map<List<String>, Long> seenAt = new HashMap<>();

    Rewrites(Index<SlimQuota> quotas) {
        this.quotas = quotas;
        quotas.listen((namespace, before, after) -> note(before, after));
    }

    /**
     * Waits until the API server can be trusted to know the limits of this version of a quota.
     *
     * @param lag how far its cache may be behind the watch, in nanoseconds
     * @param deadline by {@link System#nanoTime}
     */
    void awaitKnown(SlimQuota quota, long lag, long deadline) throws InterruptedException {
        SlimQuota watched = quotas.getAnnounced(quota.namespace(), quota.name());
        long since;
        if (watched != null && watched.version() < quota.version()) {
            awaitWatch(quota, deadline);
            since = System.nanoTime();
        } else {
            since = seenAt(quota, System.nanoTime() - lag);
        }
        TimeUnit.NANOSECONDS.sleep(Math.min(since + lag - System.nanoTime(), deadline - System.nanoTime()));
    }

    private synchronized void note(@Nullable SlimQuota before, @Nullable SlimQuota after) {
        if (before != null && after == null) {
            seenAt.remove(keyOf(before));
        } else if (before != null
                && after != null
                && !(after.written().equals(before.written())
                        && after.enforced().equals(before.enforced()))) {
            seenAt.put(keyOf(after), System.nanoTime());
        }
        notifyAll();
    }

    private synchronized long seenAt(SlimQuota quota, long ifNever) {
        return seenAt.getOrDefault(keyOf(quota), ifNever);
    }

    private synchronized void awaitWatch(SlimQuota quota, long deadline) throws InterruptedException {
        for (long left = deadline - System.nanoTime(); left > 0; left = deadline - System.nanoTime()) {
            SlimQuota watched = quotas.get(quota.namespace(), quota.name());
            if (watched == null || watched.version() >= quota.version()) {
                return;
            }
            TimeUnit.NANOSECONDS.timedWait(this, left);
        }
    }

    private static List<String> keyOf(SlimQuota quota) {
        return List.of(quota.namespace(), quota.name());
    }
}
