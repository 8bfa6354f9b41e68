package io.emk.adapters.kubernetes.quota;

import io.emk.adapters.kubernetes.internal.Batch;
import io.emk.adapters.kubernetes.internal.EmkApi;
import io.emk.adapters.kubernetes.internal.Retry;
import io.emk.adapters.spec.Problem;
import io.emk.model.policy.quota.QuotaChange;
import io.emk.model.types.Resources;
import io.fabric8.kubernetes.api.model.ResourceQuota;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** Writes single quotas of one pool, and remembers the writes that went wrong. Thread-safe. */
final class QuotaWriter {
    // The API server gives up on a request after a minute.
    private static final Duration LONGEST_REQUEST = Duration.ofSeconds(70);
    private static final Duration FIRST_PROBE = Duration.ofSeconds(2);
    private static final Duration LONGEST_PROBE_GAP = Duration.ofMinutes(1);
    private static final Duration LONGEST_REFUSAL = Duration.ofMinutes(10);
    // Somebody may edit a quota by hand, and a broken watch would hide that.
    private static final Duration LISTING_TRUSTED_FOR = Duration.ofSeconds(30);

    /** A write with no clear answer. It can still land while the quota has the version that it named. */
    private record Unanswered(Resources quota, @Nullable String version, Instant sent) {}

    private record Refusal(QuotaChange change, Problem problem, Instant since, Instant nextProbe) {}

    private final KubernetesClient client;

    private final Clock clock;
    private final Map<String, Unanswered> unanswered = new ConcurrentHashMap<>();
    private final Map<String, Refusal> refusals = new ConcurrentHashMap<>();
    private volatile @Nullable Listing listing;

    QuotaWriter(KubernetesClient singleAttemptClient, Clock clock) {
        this.client = singleAttemptClient;

        this.clock = clock;
    }

    /**
     * Makes a change only on the quota that it was planned for, reading that afresh for each further attempt.
     *
     * @param plannedUse the use that the plan went by; if it has since outgrown the new quota, the change is put off
     */
    void write(
            EmkResource pool,
            QuotaChange change,
            @Nullable ManagedQuota seen,
            Resources plannedUse,
            QuotaApplier.Report report) {
        String namespace = change.tenant().namespace();
        AtomicBoolean first = new AtomicBoolean(true);
        try {
            Retry.DEFAULT.run(() -> {
                ManagedQuota current = first.getAndSet(false) ? seen : fetch(namespace);
                if (current != null
                        && pool.owns(current.object())
                        && current.written().equals(change.after())) {
                    report.written.put(namespace, change.after());
                } else if (!ManagedQuota.stated(current).equals(change.before())
                        || cutsIntoNewUse(current, change, plannedUse)) {
                    report.deferred.add(namespace);
                } else {
                    send(pool, namespace, change.after(), current == null ? null : current.version());
                    report.written.put(namespace, change.after());
                    report.writes.incrementAndGet();
                }
            });
        } catch (KubernetesClientException e) {
            if (e.getCode() == 409) {
                report.deferred.add(namespace);
            } else {
                Instant now = clock.instant();
                report.failed.put(namespace, problem(e));
                refusals.put(namespace, new Refusal(change, problem(e), now, now.plus(FIRST_PROBE)));
            }
        }
    }

    /** Deletes the quota, unless it has changed since it was seen: another pool may have taken it over. */
    void remove(ManagedQuota quota, QuotaApplier.Report report) {
        try {
            client.resource(quota.object()).lockResourceVersion(quota.version()).delete();
            report.removed.add(quota.namespace());
            report.writes.incrementAndGet();
        } catch (KubernetesClientException e) {
            if (Retry.isTransient(e)) {
                report.deferred.add(quota.namespace());
            } else {
                report.failed.put(quota.namespace(), problem(e));
            }
        }
    }

    /** Lists the quotas on the API server itself, since a cache may not show the latest writes. */
    Map<String, ManagedQuota> fetchAll() {
        Map<String, ManagedQuota> quotas = new HashMap<>();
        Instant asked = clock.instant();
        Retry.DEFAULT
                .call(() -> client.resourceQuotas()
                        .inAnyNamespace()
                        .withField("metadata.name", ManagedQuota.NAME)
                        .list())
                .getItems()
                .forEach(it -> quotas.put(it.getMetadata().getNamespace(), new ManagedQuota(it)));
        listing = new Listing(quotas, asked, new ConcurrentHashMap<>());
        return quotas;
    }

    /** Returns the last listing, unless it is old or a write is in doubt. */
    Optional<Listing> recentListing() {
        Listing last = listing;
        if (last != null && Duration.between(last.at(), clock.instant()).abs().compareTo(LISTING_TRUSTED_FOR) > 0) {
            listing = null;
        }
        return Optional.ofNullable(listing).filter(unused -> unanswered.isEmpty());
    }

    /** Counts the writes that may yet land on these quotas as if they had. */
    void holdUnanswered(Map<String, ManagedQuota> live, Ledger ledger) {
        unanswered.entrySet().removeIf(entry -> {
            ManagedQuota quota = live.get(entry.getKey());
            return (quota != null && !quota.version().equals(entry.getValue().version()))
                    || clock.instant().isAfter(entry.getValue().sent().plus(LONGEST_REQUEST));
        });
        unanswered.forEach((namespace, write) -> ledger.hold(namespace, write.quota()));
    }

    Map<String, Problem> refusals() {
        Map<String, Problem> problems = new HashMap<>();
        refusals.forEach((namespace, refusal) -> problems.put(namespace, refusal.problem()));
        return problems;
    }

    /**
     * Tries refused writes again as dry runs, at doubling intervals. Planning for such a tenant before its write can
     * pass would take quota from the others only to give it back.
     */
    void probeRefusals(EmkResource pool, Map<String, PoolMember> byNamespace, QuotaApplier.Report report) {
        Instant now = clock.instant();
        List<Refusal> due = refusals.values().stream()
                .filter(it -> !now.isBefore(it.nextProbe()))
                .toList();
        Batch.forEach(due, refusal -> {
            String namespace = refusal.change().tenant().namespace();
            PoolMember member = byNamespace.get(namespace);
            Duration age = Duration.between(refusal.since(), now);
            try {
                // It may have been the amount that was refused, so a new declaration, or time, earns a real try.
                if (member != null
                        && refusal.change().tenant().equals(member.tenant)
                        && age.compareTo(LONGEST_REFUSAL) < 0) {
                    apply(
                            ManagedQuota.manifest(
                                    pool, namespace, refusal.change().after(), null),
                            true);
                }
                refusals.remove(namespace);
                report.deferred.add(namespace);
            } catch (KubernetesClientException e) {
                Duration gap = age.compareTo(LONGEST_PROBE_GAP) < 0 ? age : LONGEST_PROBE_GAP;
                refusals.put(namespace, new Refusal(refusal.change(), problem(e), refusal.since(), now.plus(gap)));
            }
        });
    }

    private static boolean cutsIntoNewUse(@Nullable ManagedQuota current, QuotaChange change, Resources plannedUse) {
        return current != null
                && change.kind() == QuotaChange.Kind.DECREASE
                && !current.used(change.after().names()).fitsIn(change.after().max(plannedUse));
    }

    private void send(EmkResource pool, String namespace, Resources quota, @Nullable String version) {
        Optional.ofNullable(listing).ifPresent(last -> last.writtenSince().merge(namespace, quota, Resources::max));
        try {
            apply(ManagedQuota.manifest(pool, namespace, quota, version), false);
        } catch (KubernetesClientException e) {
            if (e.getCode() <= 0 || e.getCode() >= 500) {
                unanswered.merge(
                        namespace,
                        new Unanswered(quota, version, clock.instant()),
                        (earlier, later) -> new Unanswered(earlier.quota().max(quota), version, later.sent()));
            }
            throw e;
        }
    }

    private void apply(ResourceQuota manifest, boolean dryRun) {
        client.resource(manifest)
                .dryRun(dryRun)
                .fieldManager(EmkApi.MANAGER)
                .forceConflicts()
                .serverSideApply();
    }

    private @Nullable ManagedQuota fetch(String namespace) {
        ResourceQuota quota = client.resourceQuotas()
                .inNamespace(namespace)
                .withName(ManagedQuota.NAME)
                .get();
        return quota == null ? null : new ManagedQuota(quota);
    }

    private static Problem problem(KubernetesClientException failure) {
        return new Problem(
                Retry.isTransient(failure) ? "WriteFailed" : "WriteRefused",
                "The quota could not be written, and will be tried again: " + Retry.describe(failure));
    }
}
