package io.emk.adapters.kubernetes.quota;

import static java.util.stream.Collectors.partitioningBy;

import io.emk.adapters.kubernetes.Informers;
import io.emk.adapters.kubernetes.internal.Batch;
import io.emk.adapters.kubernetes.internal.Retry;
import io.emk.adapters.spec.Problem;
import io.emk.model.policy.quota.QuotaChange;
import io.emk.model.policy.quota.QuotaPlan;
import io.emk.model.policy.quota.QuotaSettings;
import io.emk.model.types.Resources;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Writes a plan into the ResourceQuotas named {@code emk}, by server-side apply, and touches no other quota.
 *
 * <p>Decreases go first. Before raising a quota it lists them all afresh, and grants only what fits beside the largest of
 * each one's {@code spec.hard}, {@code status.hard} and {@code status.used}. So no write takes that sum above the
 * capacity, however stale the plan and wherever an earlier run was cut off. What does not fit yet is deferred.
 *
 * <p>Keep one applier for each pool, call it from one thread at a time, and let only one process write: it remembers
 * refused and unanswered writes.
 */
public final class QuotaApplier {
    private static final Duration CONFIRMATION_WAIT = Duration.ofSeconds(3);

    // After this many failures the API server itself is suspect, and the rest would each spend their retries.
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

        /** Returns where the quota was removed, because the tenant has left the pool. */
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
    }

    private final KubernetesClient client;
    private final Informers informers;
    private final QuotaWriter writer;

    /** Makes an applier on the informers that the snapshots come from. The client stays the caller's to close. */
    public QuotaApplier(KubernetesClient client, Informers informers, Clock clock) {

        this.client = Retry.singleAttempt(client);
        this.informers = informers;
        this.writer = new QuotaWriter(this.client, clock);
    }

    /**
     * Applies a plan of {@code reading.snapshot()}, whatever the pool's mode. It also removes the quotas of tenants that
     * have left, and wakes workloads whose pods now fit. It waits up to three seconds for decreases to take effect. One
     * tenant's failure is reported and stops nobody else.
     *
     * @throws IllegalArgumentException if the plan is of another snapshot
     * @throws KubernetesClientException if the quotas cannot be listed
     */
    @SuppressWarnings("ReferenceEquality")
    public Report apply(QuotaReading reading, QuotaPlan plan) {
        if (plan.snapshot() != reading.snapshot()) {
            throw new IllegalArgumentException("The plan is of another snapshot. Plan reading.snapshot().");
        }
        return new Run(reading).apply(plan);
    }

    /** Removes the quotas of a pool that has been deleted. */
    public Report release(EmkResource pool) {
        Report report = new Report();
        Batch.forEach(ManagedQuota.ownedBy(pool, informers), quota -> writer.remove(quota, report));
        return report;
    }

    /** Returns, by namespace, the writes that fail until further notice. Give them to the next reading. */
    public Map<String, Problem> refusals() {
        return writer.refusals();
    }

    private final class Run {
        private final QuotaReading reading;
        private final Report report = new Report();
        private final Map<String, PoolMember> byId = new HashMap<>();
        private final Map<String, PoolMember> byNamespace = new HashMap<>();

        Run(QuotaReading reading) {
            this.reading = reading;
            for (PoolMember member : reading.members()) {
                if (member.isPlanned() && !member.isGroup()) {
                    byId.put(member.id(), member);
                    byNamespace.put(member.namespace(), member);
                }
            }
        }

        Report apply(QuotaPlan plan) {
            writer.probeRefusals(reading.pool(), byNamespace, report);
            Batch.forEach(reading.strays, quota -> writer.remove(quota, report));
            List<QuotaChange> decreases = new ArrayList<>();
            List<QuotaChange> increases = new ArrayList<>();
            for (QuotaChange change : plan.changes()) {
                // A first quota has no version to guard it, so it too waits for the fresh list.
                boolean safe = change.kind() == QuotaChange.Kind.DECREASE
                        && change.before().isPresent();
                (safe ? decreases : increases).add(change);
            }
            decreases.addAll(takeOvers(plan));
            write(decreases, change -> member(change.tenant().id()).quota);
            if (!increases.isEmpty() && !createdWithoutListing(increases)) {
                awaitDonors(increases);
                Map<String, ManagedQuota> live = writer.fetchAll();
                write(
                        granted(increases, live),
                        change -> live.get(change.tenant().namespace()));
            }
            WorkloadWaker.wake(client, informers, reading, report);
            return report;
        }

        /** A quota that is right already, but still belongs to the tenant's former pool, is written once unchanged. */
        private List<QuotaChange> takeOvers(QuotaPlan plan) {
            Set<String> changing = new HashSet<>();
            plan.changes().forEach(change -> changing.add(change.tenant().id()));
            List<QuotaChange> takeOvers = new ArrayList<>();
            for (PoolMember member : byId.values()) {
                Optional<Resources> quota = member.quota();
                boolean foreign = member.quota != null && !reading.pool().owns(member.quota.object());
                if (foreign
                        && quota.isPresent()
                        && member.tenant != null
                        && member.problem == null
                        && !changing.contains(member.id())) {
                    takeOvers.add(new QuotaChange(
                            member.tenant,
                            member.namespace(),
                            QuotaChange.Kind.DECREASE,
                            quota,
                            quota.get(),
                            List.of()));
                }
            }
            return takeOvers;
        }

        private void write(List<QuotaChange> changes, Function<QuotaChange, @Nullable ManagedQuota> seen) {
            Batch.forEach(changes, change -> {
                PoolMember member = member(change.tenant().id());
                if (report.failed.size() >= MOST_FAILURES || isHeldUp(member)) {
                    report.deferred.add(member.namespace());
                } else {
                    writer.write(reading.pool(), change, seen.apply(change), member.used, report);
                }
            });
        }

        private boolean isHeldUp(PoolMember member) {
            return report.deferred.contains(member.namespace()) || report.failed.containsKey(member.namespace());
        }

        /**
         * A large pool's first quotas go out in many batches, and listing all the earlier ones for each would take
         * quadratic time. Returns false, having written nothing, unless the last listing shows room for the whole batch.
         */
        private boolean createdWithoutListing(List<QuotaChange> increases) {
            Listing last = writer.recentListing().orElse(null);
            if (last == null || !increases.stream().allMatch(change -> isFirstAndFree(change, last))) {
                return false;
            }
            // The cache, and so the plan, may not show the end of the last batch yet.
            Map<Boolean, List<QuotaChange>> byWritten = increases.stream()
                    .collect(partitioningBy(change ->
                            last.writtenSince().containsKey(change.tenant().namespace())));
            List<QuotaChange> fresh = byWritten.getOrDefault(false, List.of());
            Ledger ledger = ledger(last.quotas());
            last.writtenSince().forEach(ledger::hold);
            if (fresh.isEmpty()
                    || !fresh.stream()
                            .allMatch(change -> ledger.grant(change.tenant().namespace(), change.after()))) {
                return false;
            }
            byWritten
                    .getOrDefault(true, List.of())
                    .forEach(change -> report.deferred.add(change.tenant().namespace()));
            write(fresh, change -> null);
            return true;
        }

        private static boolean isFirstAndFree(QuotaChange change, Listing last) {
            return change.before().isEmpty()
                    && change.confirmFirst().isEmpty()
                    && !last.quotas().containsKey(change.tenant().namespace());
        }

        private void awaitDonors(List<QuotaChange> increases) {
            Set<PoolMember> donors = new HashSet<>();
            increases.forEach(change -> change.confirmFirst().forEach(id -> donors.add(member(id))));
            long deadline = System.nanoTime() + CONFIRMATION_WAIT.toNanos();
            while (true) {
                donors.removeIf(it -> isHeldUp(it) || isInForce(it, ManagedQuota.cached(informers, it.namespace())));
                if (donors.isEmpty() || System.nanoTime() - deadline > 0) {
                    return;
                }
                try {
                    Thread.sleep(20);
                } catch (InterruptedException e) {
                    Thread.currentThread().interrupt();
                    throw new CancellationException("Interrupted while decreases took effect.");
                }
            }
        }

        private boolean isInForce(PoolMember donor, @Nullable ManagedQuota quota) {
            Resources expected =
                    report.written.getOrDefault(donor.namespace(), donor.quota().orElse(Resources.NONE));
            return quota != null && quota.isConfirmed() && quota.written().equals(expected);
        }

        /** The ledger guards the pool. This guards a parent's max too, which only the plan knows. */
        private boolean hasGiven(PoolMember donor, @Nullable ManagedQuota quota) {
            return quota != null
                    && !isHeldUp(donor)
                    && isInForce(donor, quota)
                    && quota.held().fitsIn(quota.written().max(donor.used));
        }

        private List<QuotaChange> granted(List<QuotaChange> increases, Map<String, ManagedQuota> live) {
            Ledger ledger = ledger(live);
            List<QuotaChange> granted = new ArrayList<>();
            for (QuotaChange change : increases) {
                boolean paidFor = change.confirmFirst().stream()
                        .map(this::member)
                        .allMatch(donor -> hasGiven(donor, live.get(donor.namespace())));
                if (paidFor && ledger.grant(change.tenant().namespace(), change.after())) {
                    granted.add(change);
                } else {
                    report.deferred.add(change.tenant().namespace());
                }
            }
            return granted;
        }

        private Ledger ledger(Map<String, ManagedQuota> live) {
            boolean bounded = reading.settings().policy() == QuotaSettings.Policy.FAIR_SHARE;
            Ledger ledger = new Ledger(bounded ? reading.capacity() : Resources.NONE);
            byNamespace.forEach((namespace, member) -> ledger.hold(namespace, member.used));
            live.forEach((namespace, quota) -> {
                if (byNamespace.containsKey(namespace) || reading.pool().owns(quota.object())) {
                    ledger.hold(namespace, quota.held());
                }
            });
            writer.holdUnanswered(live, ledger);
            return ledger;
        }

        private PoolMember member(String id) {
            return reading.members().stream()
                    .filter(it -> it.id().equals(id) || it.namespace().equals(id))
                    .findFirst()
                    .orElseThrow();
        }
    }
}
