package io.emk.adapters.kubernetes.quota;

import io.emk.model.policy.quota.QuotaSettings;
import io.emk.model.types.Resources;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import org.jspecify.annotations.Nullable;

/**
 * Writes one pool's quotas, for its cycles and its webhook alike, and never takes them above the capacity. Thread-safe.
 *
 * <p>Only this writer raises a quota, and use cannot pass one. So a namespace can hold no more than the newest known
 * version of its quota allows, or a write to it that is granted and not yet answered. That bound holds however far the
 * watch lags, since the view takes in each answer. A raise is granted only if it fits beside all those bounds.
 */
final class QuotaWriter {
    // The API server gives up on a request after a minute.
    private static final Duration LONGEST_REQUEST = Duration.ofSeconds(70);
    private static final Duration LONGEST_WAIT_FOR_PODS = Duration.ofMillis(200);
    private static final Duration LOOK_FOR_PODS_EVERY = Duration.ofMillis(2);
    // Each pod that is admitted gives its quota a new version.
    private static final int MOST_CONFLICTS = 5;

    /** A write with no clear answer. It can still land while the quota has the version that it named. */
    private record Unanswered(Write write, long version, Instant sent) {}

    /** A cycle's writes share it. The webhook takes it alone, and so decides on quotas that stand still. */
    final ReadWriteLock turn = new ReentrantReadWriteLock(true);

    private final ClusterView cluster;
    private final Authorship author;
    private final Arrivals arrivals;
    private final Clock clock;
    private final List<Write> granted = new ArrayList<>();
    private final List<Unanswered> unanswered = new ArrayList<>();
    private @Nullable Ledger last;

    QuotaWriter(ClusterView cluster, Authorship author, Arrivals arrivals, Clock clock) {
        this.cluster = cluster;
        this.author = author;
        this.arrivals = arrivals;
        this.clock = clock;
    }

    /** Returns those of the writes that fit, taken in order. Their room is theirs until it is {@link #release}d. */
    synchronized List<Write> grant(QuotaReading reading, List<Write> writes) {
        // ScoreProportional is not held to the capacity.
        if (writes.isEmpty() || reading.settings().policy() != QuotaSettings.Policy.FAIR_SHARE) {
            return writes;
        }
        Ledger ledger = ledger(reading);
        List<Write> fitting = new ArrayList<>();
        for (Write write : writes) {
            if (ledger.grant(write.namespace(), write.after(), reading.capacity())) {
                fitting.add(write);
            }
        }
        granted.addAll(fitting);
        return fitting;
    }

    synchronized void release(Write write) {
        granted.remove(write);
    }

    /**
     * Makes a write that gives no further room, or has been granted. Returns the new quota, or nothing if the write has
     * been overtaken by events.
     *
     * @throws KubernetesClientException if the API server refuses, or does not answer
     */
    Optional<SlimQuota> write(QuotaRequests requests, QuotaPool pool, Write write) {
        Lock shared = turn.readLock();
        shared.lock();
        Arrivals.Door door = arrivals.at(write.namespace());
        door.shut();
        try {
            letPodsThrough(door);
            SlimQuota current = cluster.quota(write.namespace(), author.quotaName());
            for (int conflicts = 0; conflicts < MOST_CONFLICTS && isStillRight(write, current); conflicts++) {
                try {
                    return Optional.of(requests.apply(pool, author.quotaName(), write, current));
                } catch (KubernetesClientException e) {
                    if (e.getCode() <= 0 || e.getCode() >= 500) {
                        noteUnanswered(write, current);
                    }
                    if (e.getCode() != 409) {
                        throw e;
                    }
                    current = requests.fetch(write.namespace());
                }
            }
            return Optional.empty();
        } finally {
            door.reopen();
            shared.unlock();
        }
    }

    /** The API server counts each pod into its quota, and fails the pod after a few conflicts with other writes. */
    private void letPodsThrough(Arrivals.Door door) {
        long deadline = System.nanoTime() + LONGEST_WAIT_FOR_PODS.toNanos();
        while (!door.onTheirWay(clock.instant(), cluster).isEmpty() && System.nanoTime() - deadline < 0) {
            LockSupport.parkNanos(LOOK_FOR_PODS_EVERY.toNanos());
        }
    }

    private boolean isStillRight(Write write, @Nullable SlimQuota current) {
        if (current == null || !SlimQuota.stated(current).equals(write.before())) {
            return current == null && write.before().isEmpty();
        }
        // In this order, a pod that is stored meanwhile is not missed.
        Resources use = arrivals.at(write.namespace())
                .onTheirWay(clock.instant(), cluster)
                .plus(cluster.used(write.namespace(), current, write.after().names()));
        Resources covered = write.after().max(write.plannedUse());
        return write.after().names().stream()
                .filter(it -> write.after().get(it) < current.written().get(it))
                .allMatch(it -> use.get(it) <= covered.get(it));
    }

    private synchronized void noteUnanswered(Write write, @Nullable SlimQuota over) {
        unanswered.add(new Unanswered(write, over == null ? 0 : over.version(), clock.instant()));
    }

    private Ledger ledger(QuotaReading reading) {
        Ledger ledger = last != null && last.serves(reading) ? last : new Ledger(cluster, author, reading);
        last = ledger;
        ledger.recount();
        unanswered.removeIf(it -> {
            SlimQuota quota = cluster.quota(it.write().namespace(), author.quotaName());
            boolean settled = quota != null && quota.version() > it.version();
            if (settled) {
                // The watch may have brought it only now, after the quotas were counted above.
                ledger.hold(
                        it.write().namespace(), Objects.requireNonNull(quota).held());
            }
            return settled || clock.instant().isAfter(it.sent().plus(LONGEST_REQUEST));
        });
        unanswered.forEach(it -> ledger.hold(it.write().namespace(), it.write().after()));
        granted.forEach(it -> ledger.hold(it.namespace(), it.after()));
        return ledger;
    }
}
