package io.emk.adapters.kubernetes.quota;

import io.emk.adapters.kubernetes.internal.Index;
import io.emk.model.types.Resources;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * When the watch last showed more of each quota in force. The API server admits pods from a cache of its own, so a pod that
 * needs new room must wait until that cache has had time to follow. Thread-safe.
 */
final class Rises {
    /** By then the API server knows of a rise. */
    private static final long SETTLED_NANOS = Duration.ofSeconds(1).toNanos();

    /** The quota was {@code from} or more until the moment {@code at} of {@link System#nanoTime}. */
    private record Rise(Resources from, long at) {}

    private final Index<SlimQuota> quotas;
    private final Map<List<String>, Rise> latest = new HashMap<>();

    Rises(Index<SlimQuota> quotas) {
        this.quotas = quotas;
        quotas.listen((namespace, before, after) -> note(before, after));
    }

    private synchronized void note(@Nullable SlimQuota before, @Nullable SlimQuota after) {
        if (before != null && after == null) {
            latest.remove(keyOf(before));
        } else if (before != null && after != null && !after.enforced().fitsIn(before.enforced())) {
            latest.merge(
                    keyOf(after),
                    new Rise(before.enforced(), System.nanoTime()),
                    (last, next) -> next.at() - last.at() > SETTLED_NANOS
                            ? next
                            : new Rise(SlimQuota.tighter(last.from(), next.from()), next.at()));
        }
        notifyAll();
    }

    /**
     * Waits until the API server can be trusted to admit up to a use that fits this version of a quota.
     *
     * @param lag how far the API server's cache may be behind the watch, in nanoseconds
     * @param deadline by {@link System#nanoTime}
     */
    void awaitKnown(SlimQuota quota, Supplier<Resources> use, long lag, long deadline) throws InterruptedException {
        SlimQuota watched = quotas.getAnnounced(quota.namespace(), quota.name());
        if (watched != null
                && !quota.enforced().fitsIn(watched.enforced())
                && !use.get().fitsIn(watched.enforced())) {
            awaitWatch(quota, deadline);
            TimeUnit.NANOSECONDS.sleep(Math.min(lag, deadline - System.nanoTime()));
            return;
        }
        Rise rise = riseOf(quota);
        if (rise != null && System.nanoTime() - rise.at() < lag && !use.get().fitsIn(rise.from())) {
            TimeUnit.NANOSECONDS.sleep(rise.at() + lag - System.nanoTime());
        }
    }

    private synchronized @Nullable Rise riseOf(SlimQuota quota) {
        return latest.get(keyOf(quota));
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
