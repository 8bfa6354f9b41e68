package io.emk.adapters.kubernetes.quota;

import io.emk.adapters.kubernetes.internal.Amounts;
import io.emk.adapters.kubernetes.internal.Requests;
import io.emk.model.policy.quota.QuotaChange;
import io.emk.model.policy.quota.QuotaPlan;
import io.emk.model.policy.quota.QuotaPlan.QuotaAdmission;
import io.emk.model.types.Resources;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.Lock;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Makes room for a pool's pods while they are being admitted, by the last plan. Thread-safe. */
final class Gate {
    /** How long a pod may be kept waiting. It is less than the webhook's time-out. */
    static final Duration PATIENCE = Duration.ofSeconds(4);

    private static final Logger LOG = LoggerFactory.getLogger(Gate.class);
    // A pool has a cycle each minute at least, unless it cannot be read.
    private static final Duration PLAN_GOOD_FOR = Duration.ofMinutes(2);
    // The API server admits from a cache of its own, which gets each version at about the time that our watch does. How
    // far the two are apart grows with the load, as the time of a request does.
    private static final long LEAST_CACHE_LAG_NANOS = Duration.ofMillis(20).toNanos();
    private static final long MOST_CACHE_LAG_NANOS = Duration.ofMillis(500).toNanos();
    private static final int MOST_TRIES = 4;

    /** The answer for a pod that its quota will refuse. */
    record Blocked(String message, boolean isNew) {}

    /** How many writes of quotas succeeded and failed since the last tally. */
    record Tally(int writes, int failures) {}

    /** One plan, and what its decisions have been told since. Only the holder of the writer's turn may decide. */
    private static final class Basis {
        final QuotaReading reading;

        /** They know of all changes up to this mark of the journal. */
        long mark;

        /** The namespaces that can change with no word from a watch. Null before the first decision. */
        @Nullable
        Set<String> unsettled;

        private final QuotaPlan plan;
        private @Nullable QuotaAdmission admission;

        Basis(QuotaReading reading, QuotaPlan plan) {
            this.mark = reading.mark;
            this.reading = reading;
            this.plan = plan;
        }

        QuotaAdmission admission() {
            admission = admission == null ? plan.admission() : admission;
            return admission;
        }
    }

    private final QuotaRequests requests;
    private final ClusterView cluster;
    private final QuotaWriter writer;
    private final Arrivals arrivals;
    private final Clock clock;
    private final AtomicInteger writes = new AtomicInteger();
    private final AtomicInteger failures = new AtomicInteger();
    private volatile long cacheLagNanos = LEAST_CACHE_LAG_NANOS;
    private volatile @Nullable Basis basis;

    Gate(QuotaRequests requests, QuotaWriter writer, Arrivals arrivals, Clock clock) {
        this.requests = requests;
        this.cluster = requests.cluster();
        this.writer = writer;
        this.arrivals = arrivals;
        this.clock = clock;
    }

    void open(QuotaReading reading, QuotaPlan plan) {
        basis = new Basis(reading, plan);
    }

    void close() {
        basis = null;
    }

    Tally takeTally() {
        return new Tally(writes.getAndSet(0), failures.getAndSet(0));
    }

    boolean serves(String namespace) {
        return basisFor(namespace) != null;
    }

    /** Returns once the quota will let the pod in, or with the reason why it will not. A dry run changes nothing. */
    Optional<Blocked> admit(Arrival arrival, boolean dryRun) throws InterruptedException {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        if (!passes(arrival, dryRun)) {
            Lock alone = writer.turn.writeLock();
            if (!alone.tryLock(PATIENCE.toNanos(), TimeUnit.NANOSECONDS)) {
                return refuse(arrival, dryRun, "The quota could not be raised in time. Try again.");
            }
            try {
                Optional<String> obstacle = makeRoom(arrival, dryRun, deadline);
                if (obstacle.isPresent()) {
                    return refuse(arrival, dryRun, obstacle.get());
                }
            } catch (KubernetesClientException e) {
                failures.incrementAndGet();
                LOG.warn("The quota of {} was not raised: {}", arrival.namespace(), Requests.describe(e));
                return refuse(arrival, dryRun, "The quota could not be raised just now. Try again.");
            } finally {
                alone.unlock();
            }
        }
        SlimQuota quota = requests.known(arrival.namespace());
        if (quota != null && !dryRun) {
            cluster.rewrites.awaitKnown(quota, cacheLagNanos, deadline);
        }
        return Optional.empty();
    }

    /** Lets a pod count on its room, if the quota has that beside all the other pods that are on their way. */
    private boolean passes(Arrival arrival, boolean dryRun) {
        Arrivals.Door door = arrivals.at(arrival.namespace());
        synchronized (door) {
            SlimQuota quota = requests.known(arrival.namespace());
            boolean fits = quota == null || quota.admits(use(quota), arrival.request());
            if (fits && !door.isShut()) {
                if (!dryRun) {
                    door.pass(arrival, clock.instant());
                }
                return true;
            }
            return false;
        }
    }

    private Optional<String> makeRoom(Arrival arrival, boolean dryRun, long deadline) {
        for (int tries = 0; !passes(arrival, dryRun); tries++) {
            Basis now = basisFor(arrival.namespace());
            SlimQuota quota = requests.known(arrival.namespace());
            if (now == null || quota == null || tries == MOST_TRIES || System.nanoTime() - deadline > 0) {
                return Optional.of("The quota could not be raised just now. Try again.");
            }
            catchUp(now);
            QuotaAdmission.Decision decision = now.admission().decide(arrival.namespace(), arrival.request());
            if (decision instanceof QuotaAdmission.Blocked blocked) {
                return Optional.of(blocked.message());
            } else if (dryRun) {
                break;
            } else if (decision instanceof QuotaAdmission.Raise raise) {
                carryOut(now, raise.changes());
            } else {
                // A cycle has raised the quota already, and kube-controller-manager has yet to put it in force.
                requests.enforce(quota);
            }
        }
        return Optional.empty();
    }

    /** Tells the decisions of each namespace that is not as they know it. A decrease counts at once, since it can be put in force. */
    private void catchUp(Basis now) {
        long mark = cluster.journal.mark();
        Set<String> changed = cluster.journal.since(now.mark, now.reading.seats.keySet());
        now.mark = mark;
        if (now.unsettled == null) {
            now.reading.restlessSeats().forEach(it -> changed.add(it.namespace));
        } else {
            changed.addAll(now.unsettled);
        }
        Set<String> expecting = arrivals.expecting();
        now.unsettled = expecting;
        changed.addAll(expecting);
        for (String namespace : changed) {
            SlimQuota quota = requests.known(namespace);
            if (quota != null && !quota.written().isEmpty()) {
                now.admission().observe(namespace, quota.written(), use(quota));
            }
        }
    }

    /** It follows a slow request at once, and a return to quick ones by degrees. */
    private void noteLoad(long nanosOfTwoRequests) {
        long lag = Math.max(nanosOfTwoRequests, cacheLagNanos * 3 / 4);
        cacheLagNanos = Math.max(LEAST_CACHE_LAG_NANOS, Math.min(MOST_CACHE_LAG_NANOS, lag));
    }

    private void carryOut(Basis now, List<QuotaChange> changes) {
        QuotaPool pool = now.reading.pool();
        for (QuotaChange change : changes) {
            Write write = new Write(
                    change.namespace(), change.tenant().id(), change.before(), change.after(), Resources.NONE);
            boolean raises = change.kind() == QuotaChange.Kind.INCREASE;
            if (raises && !isGranted(now.reading, write)) {
                return;
            }
            // The door stays shut from the write until it is in force.
            Arrivals.Door door = arrivals.at(write.namespace());
            door.shut();
            try {
                Optional<SlimQuota> written = writer.write(requests, pool, write);
                if (written.isEmpty()) {
                    return;
                }
                writes.incrementAndGet();
                long began = System.nanoTime();
                requests.enforce(written.get());
                noteLoad(2 * (System.nanoTime() - began));
            } finally {
                door.reopen();
                writer.release(write);
            }
        }
    }

    private boolean isGranted(QuotaReading reading, Write raise) {
        if (!writer.grant(reading, List.of(raise)).isEmpty()) {
            return true;
        }
        // The room may be that of a cycle's decreases, which kube-controller-manager has yet to put in force.
        Requests.inParallel(
                reading.seats.keySet().stream()
                        .flatMap(it -> Stream.ofNullable(requests.known(it)))
                        .filter(it -> !it.enforced().fitsIn(it.written()))
                        .toList(),
                requests::enforce);
        return !writer.grant(reading, List.of(raise)).isEmpty();
    }

    private Optional<Blocked> refuse(Arrival arrival, boolean dryRun, String message) {
        return Optional.of(new Blocked(
                message, !dryRun && arrivals.at(arrival.namespace()).refuse(arrival, clock.instant(), cluster)));
    }

    private Resources use(SlimQuota quota) {
        List<String> resources = quota.written().names();
        Resources onTheirWay = arrivals.at(quota.namespace()).onTheirWay(clock.instant(), cluster);
        return cluster.used(quota.namespace(), quota, resources).plus(Amounts.only(onTheirWay, resources));
    }

    private @Nullable Basis basisFor(String namespace) {
        Basis now = basis;
        return now != null
                        && now.reading.seats.containsKey(namespace)
                        && clock.instant().isBefore(now.reading.snapshot().now().plus(PLAN_GOOD_FOR))
                ? now
                : null;
    }
}
