package io.emk.adapters.kubernetes.quota;

import io.emk.adapters.kubernetes.Informers;
import io.emk.adapters.kubernetes.internal.Requests;
import io.emk.adapters.spec.Problem;
import io.emk.model.policy.quota.QuotaChange;
import io.emk.model.policy.quota.QuotaPlan;
import io.emk.model.types.Resources;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;

/**
 * Writes a plan into a pool's own ResourceQuotas, by server-side apply, and touches no other quota.
 *
 * <p>Decreases go first. A raise is written only if it fits beside the largest of each quota's {@code spec.hard}, {@code
 * status.hard} and {@code status.used}. So no write takes that sum above the capacity, however stale the plan and
 * wherever an earlier run was cut off. What does not fit yet is deferred; nothing waits.
 *
 * <p>Keep one applier for each pool, call it from one thread at a time, and let only one process write.
 */
public final class QuotaApplier {
    // After this many failures the API server itself is suspect, and each further write could wait for its time-out.
    private static final int MOST_FAILURES = 16;

    /** What came of applying a plan. Everything is by namespace. */
    public static final class Report {
        final Map<String, Resources> written = new ConcurrentHashMap<>();
        final Set<String> removed = ConcurrentHashMap.newKeySet();

        final Set<String> deferred = ConcurrentHashMap.newKeySet();

        final Map<String, Problem> failed = new ConcurrentHashMap<>();
        final AtomicInteger writes = new AtomicInteger();

        Report() {}

        /** Returns the report of applying nothing. */
        public static Report empty() {
            return new Report();
        }

        /** Returns the quotas that were written, as they now stand. */
        public Map<String, Resources> written() {
            return Collections.unmodifiableMap(written);
        }

        /** Returns where the quota was removed, because its tenant is deleted or has moved. */
        public Set<String> removed() {
            return Collections.unmodifiableSet(removed);
        }

        /** Returns the changes that were not safe to make yet. Plan again to make them. */
        public Set<String> deferred() {
            return Collections.unmodifiableSet(deferred);
        }

        /** Returns the changes that the API server refused, or did not answer. */
        public Map<String, Problem> failed() {
            return Collections.unmodifiableMap(failed);
        }

        /** Returns how many writes to quotas succeeded. A change that lowers one resource and raises another takes two. */
        public int writes() {
            return writes.get();
        }

        boolean isHeldUp(String namespace) {
            return deferred.contains(namespace) || failed.containsKey(namespace);
        }
    }

    final QuotaWriter writer;

    private final QuotaRequests requests;
    private final ClusterView cluster;
    private final Clock clock;
    private final Refusals refusals = new Refusals();
    private boolean caughtUp;

    /** Writes the quotas named {@code emk}, on the informers that the readings come from. Both stay the caller's to close. */
    public QuotaApplier(KubernetesClient client, Informers informers, Clock clock) {
        this(client, ClusterView.of(informers), clock, Authorship.EMK, new Arrivals());
    }

    QuotaApplier(KubernetesClient client, ClusterView cluster, Clock clock, Authorship author, Arrivals arrivals) {
        this.requests = new QuotaRequests(Requests.once(client), cluster, author);
        this.cluster = cluster;
        this.clock = clock;
        this.writer = new QuotaWriter(cluster, author, arrivals, clock);
    }

    /**
     * Applies a plan of {@code reading.snapshot()}, whatever the pool's mode. It also removes the quotas of tenants that
     * are deleted or have moved, and wakes workloads whose pods now fit. One tenant's failure is reported and stops nobody
     * else.
     *
     * @throws IllegalArgumentException if the plan is of another snapshot
     * @throws KubernetesClientException if the quotas cannot be listed
     */
    @SuppressWarnings("ReferenceEquality")
    public Report apply(QuotaReading reading, QuotaPlan plan) {
        if (plan.snapshot() != reading.snapshot()) {
            throw new IllegalArgumentException("The plan is of another snapshot. Plan reading.snapshot().");
        }
        catchUp();

        Report report = new Report();
        refusals.probe(requests, reading, clock.instant(), report.deferred::add);
        remove(reading.leftovers.toRemove, report);
        ScopeRepair repair = new ScopeRepair(requests, reading.pool());
        Requests.inParallel(reading.frame.toRepair(), namespace -> {
            report.deferred.add(namespace);
            attempt(namespace, report, () -> repair.step(namespace));
        });

        // A first quota limits what had no limit, and still has to be granted: others may have filled the pool since.
        Map<Boolean, List<QuotaChange>> byLowering = plan.changes().stream()
                .collect(Collectors.partitioningBy(it ->
                        it.kind() == QuotaChange.Kind.DECREASE && it.before().isPresent()));
        List<QuotaChange> raises = byLowering.getOrDefault(false, List.of());
        write(reading, writes(reading, byLowering.getOrDefault(true, List.of())), report);
        write(reading, adoptions(reading, plan), report);

        Set<String> paid = donorsThatHaveGiven(reading, raises, report);
        List<QuotaChange> paidFor = raises.stream()
                .filter(it -> paid.containsAll(it.confirmFirst()) && !report.isHeldUp(it.namespace()))
                .toList();
        List<Write> granted = writer.grant(reading, writes(reading, paidFor));
        Set<String> going = granted.stream().map(Write::namespace).collect(Collectors.toSet());
        raises.stream()
                .map(QuotaChange::namespace)
                .filter(it -> !going.contains(it))
                .forEach(report.deferred::add);
        write(reading, granted, report);
        WorkloadWaker.wake(requests.client(), reading, report);
        return report;
    }

    /** Lifts each of the pool's quotas to its tenant's {@code max}, or else to the capacity. It lowers and creates none. */
    public Report lift(QuotaReading reading) {
        Report report = new Report();
        remove(reading.leftovers.toRemove, report);
        remove(owned(reading.pool(), requests.author().standInName()), report);
        List<Write> lifts = new ArrayList<>();
        for (SlimQuota quota : owned(reading.pool(), requests.author().quotaName())) {
            Seat seat = reading.seats.get(quota.namespace());
            Resources max = seat == null ? Resources.NONE : seat.member.tenant().max();
            Resources lifted = quota.written();
            for (String resource : lifted.names()) {
                lifted = lifted.max(Resources.of(
                        resource, max.getOrDefault(resource, reading.capacity().get(resource))));
            }
            if (reading.namespaces.contains(quota.namespace()) && !lifted.equals(quota.written())) {
                lifts.add(
                        new Write(quota.namespace(), quota.tenant(), SlimQuota.stated(quota), lifted, Resources.NONE));
            }
        }
        write(reading, lifts, report);
        WorkloadWaker.wake(requests.client(), reading, report);
        return report;
    }

    /** Removes the quotas of a pool that has been deleted. */
    public Report release(EmkResource pool) {
        return release(EmkPools.owned(pool).build());
    }

    Report release(QuotaPool pool) {
        Report report = new Report();
        remove(owned(pool, requests.author().quotaName()), report);
        remove(owned(pool, requests.author().standInName()), report);
        return report;
    }

    /** Returns, by namespace, the writes that fail until further notice. Give them to the next reading. */
    public Map<String, Problem> refusals() {
        return refusals.byNamespace();
    }

    /** The watch may not have brought the last writes of the process that wrote before this one. */
    void catchUp() {
        if (!caughtUp) {
            requests.fetchAll();
            caughtUp = true;
        }
    }

    private List<SlimQuota> owned(QuotaPool pool, String name) {
        return cluster.quotasNamed(name).stream().filter(pool::owns).toList();
    }

    private static List<Write> writes(QuotaReading reading, List<QuotaChange> changes) {
        return changes.stream()
                .map(it -> new Write(
                        it.namespace(), it.tenant().id(), it.before(), it.after(), seat(reading, it.namespace()).used))
                .toList();
    }

    /** A quota that is right, but does not name this pool and its tenant, is written once unchanged. */
    private static List<Write> adoptions(QuotaReading reading, QuotaPlan plan) {
        Set<String> changing =
                plan.changes().stream().map(QuotaChange::namespace).collect(Collectors.toSet());
        return reading.restlessSeats().stream()
                .filter(it -> it.problem == null && it.stated().isPresent() && !changing.contains(it.namespace))
                .filter(it -> !it.isAdoptedBy(reading.pool()))
                .limit(Math.max(0, reading.settings().writeBudget() - changing.size()))
                .map(it -> new Write(
                        it.namespace, it.member.id(), it.stated(), it.stated().orElseThrow(), it.used))
                .toList();
    }

    /** Puts the donors' lowered quotas in force, and returns those that did not fill the old ones first. */
    private Set<String> donorsThatHaveGiven(QuotaReading reading, List<QuotaChange> raises, Report report) {
        Set<String> given = ConcurrentHashMap.newKeySet();
        Set<String> donors =
                raises.stream().flatMap(it -> it.confirmFirst().stream()).collect(Collectors.toSet());
        Requests.inParallel(donors, namespace -> {
            SlimQuota quota = requests.known(namespace);
            try {
                quota = quota == null || report.isHeldUp(namespace) ? null : requests.enforce(quota);
            } catch (KubernetesClientException leftToTheControllerManager) {
                return;
            }
            if (quota != null
                    && quota.isInForce()
                    && quota.held().fitsIn(quota.written().max(seat(reading, namespace).used))) {
                given.add(namespace);
            }
        });
        return given;
    }

    private void write(QuotaReading reading, List<Write> writes, Report report) {
        Requests.inParallel(writes, write -> {
            String namespace = write.namespace();
            try {
                if (report.failed.size() < MOST_FAILURES
                        && !report.isHeldUp(namespace)
                        && writer.write(requests, reading.pool(), write).isPresent()) {
                    refusals.succeeded(namespace);
                    report.written.put(namespace, write.after());
                    report.writes.incrementAndGet();
                } else {
                    report.deferred.add(namespace);
                }
            } catch (KubernetesClientException e) {
                report.failed.put(namespace, Refusals.problem(e));
                Optional.ofNullable(reading.seats.get(namespace))
                        .ifPresent(seat -> refusals.failed(write, seat.member.tenant(), e, clock.instant()));
            } finally {
                writer.release(write);
            }
        });
    }

    private void remove(List<SlimQuota> quotas, Report report) {
        Requests.inParallel(
                quotas,
                quota -> attempt(quota.namespace(), report, () -> {
                    requests.delete(quota);
                    report.removed.add(quota.namespace());
                    report.writes.incrementAndGet();
                }));
    }

    private static void attempt(String namespace, Report report, Runnable request) {
        try {
            request.run();
        } catch (KubernetesClientException e) {
            if (Requests.isTransient(e)) {
                report.deferred.add(namespace);
            } else {
                report.failed.put(namespace, Refusals.problem(e));
            }
        }
    }

    private static Seat seat(QuotaReading reading, String namespace) {
        return Objects.requireNonNull(reading.seats.get(namespace), namespace);
    }
}
