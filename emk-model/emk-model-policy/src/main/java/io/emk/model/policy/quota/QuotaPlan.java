package io.emk.model.policy.quota;

import io.emk.model.policy.Plan;
import io.emk.model.policy.internal.PlanText;
import io.emk.model.policy.quota.TenantQuota.QuotaReason;
import io.emk.model.policy.quota.internal.History;
import io.emk.model.policy.quota.internal.Rows;
import io.emk.model.policy.quota.internal.divide.Division;
import io.emk.model.policy.quota.internal.explain.Loans;
import io.emk.model.policy.quota.internal.explain.Story;
import io.emk.model.policy.quota.internal.explain.Warnings;
import io.emk.model.policy.quota.internal.settle.Admission;
import io.emk.model.policy.quota.internal.takeback.TakeBacks;
import io.emk.model.types.Resources;
import io.emk.model.types.tenant.Tenant;
import io.emk.model.types.tenant.TenantObservation.RunningPod;
import io.emk.topsis.Ranking;
import java.time.Instant;
import java.util.AbstractList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.RandomAccess;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a cycle decided: each tenant's target, the writes and evictions that lead there, and the state for the next cycle.
 * Immutable and safe to share. Ranks, reasons and warnings are worked out when they are asked for.
 *
 * <p>Under {@code FAIR_SHARE}, no change takes the sum over the namespaces of the larger of quota and use above the
 * capacity, or further once it is above.
 */
public final class QuotaPlan implements Plan {
    /**
     * One pod to evict, once the plan's decreases are in force.
     *
     * @param tenant whose pod
     * @param namespace where it runs
     * @param pod which
     * @param claimant the id of the tenant that gets its room
     * @param reason sentences on why room is taken, and why from this pod. They do not name the claimant
     */
    public record Eviction(Tenant tenant, String namespace, RunningPod pod, String claimant, String reason) {
        /** Returns sentences for a person. */
        @Override
        public String toString() {
            return "Pod '%s/%s' is evicted for '%s'. %s".formatted(namespace, pod.name(), claimant, reason);
        }
    }

    final TakeBacks takeBacks;
    final Division division;

    private final QuotaSnapshot snapshot;
    private final List<QuotaChange> changes;
    private final List<TenantQuota> tenants = new Tenants();
    // Two threads may both fill these, with equal values.
    private volatile @Nullable Ranking ranking;
    private volatile @Nullable List<Loans> loans;

    QuotaPlan(QuotaSnapshot snapshot, TakeBacks takeBacks) {
        this.snapshot = snapshot;
        this.takeBacks = takeBacks;
        division = takeBacks.settlement().division();
        changes = QuotaChange.of(snapshot.rows, takeBacks.settlement().writes());
    }

    /** Returns the snapshot that was planned. */
    public QuotaSnapshot snapshot() {
        return snapshot;
    }

    /** Returns every tenant's part, parents included, in id order. */
    public List<TenantQuota> tenants() {
        return tenants;
    }

    /**
     * Returns one tenant's part.
     *
     * @throws IllegalArgumentException if there is no such tenant
     */
    public TenantQuota tenant(String id) {
        return tenants.get(rowOf(id));
    }

    /**
     * Returns the writes: decreases first, then increases with the most pressing first. A namespace that moves both ways
     * in different resources has one of each, to be written in that order. Empty once the quotas have settled.
     */
    public List<QuotaChange> changes() {
        return changes;
    }

    /** Returns the pods to evict, in order. There are some only under {@link QuotaSettings.Reclaim#EVICT}. */
    public List<Eviction> evictions() {
        Rows rows = snapshot.rows;
        return takeBacks.victims().stream()
                .map(victim -> new Eviction(
                        rows.tenant(victim.leaf()),
                        rows.namespace(victim.leaf()),
                        victim.pod(),
                        rows.tenant(victim.claimant()).id(),
                        Story.ofEviction(division, victim)))
                .toList();
    }

    @Override
    public boolean hasChanges() {
        return !changes.isEmpty() || !takeBacks.victims().isEmpty();
    }

    /** Returns each change, with what bound its tenant's target, and each eviction. {@link #explain} says more, of any tenant. */
    @Override
    public List<String> reasons() {
        return Stream.concat(
                        changes.stream()
                                .map(change -> tenant(change.tenant().id()).reasons().stream()
                                        .map(QuotaReason::text)
                                        .collect(Collectors.joining("; ", change + " ", "."))),
                        evictions().stream().map(Eviction::toString))
                .toList();
    }

    /**
     * Returns how many writes are put off, by the budget or until an overcommitted pool has shrunk. If any are, plan
     * again once the changes are in force.
     */
    public int deferredWrites() {
        return takeBacks.settlement().deferred();
    }

    /** Returns when a hold ends or an eviction falls due, so that the same snapshot would give another plan. */
    public Optional<Instant> replanAt() {
        long first = division.claims().holds().stream()
                .mapToLong(History.Hold::until)
                .reduce(takeBacks.dueAt(), Math::min);
        return first == Long.MAX_VALUE ? Optional.empty() : Optional.of(Instant.ofEpochMilli(first));
    }

    /** Returns what an operator should know, such as floors that do not fit, each with its cause. */
    @Override
    public List<String> warnings() {
        return Warnings.of(division, snapshot.expectsMetrics);
    }

    /** Returns the state to pass to the next cycle, if no pod is evicted. */
    public QuotaState state() {
        return stateAfterEvicting(0);
    }

    /**
     * Returns the state to pass to the next cycle, if this many pods are evicted. Store it before you evict, so that
     * {@code perMinute} holds through a crash.
     */
    public QuotaState stateAfterEvicting(int pods) {
        return new QuotaState(takeBacks.historyAfter(pods));
    }

    /** Starts deciding about the pods that arrive before the next plan. Each call gives a new one. */
    public QuotaAdmission admission() {
        return new QuotaAdmission(division);
    }

    /**
     * Explains one tenant's target.
     *
     * @throws IllegalArgumentException if there is no such tenant
     */
    public QuotaExplanation explain(String id) {
        return new QuotaExplanation(this, rowOf(id));
    }

    /** Returns the ranking of the tenants that are not parents. */
    public Ranking ranking() {
        Ranking known = ranking;
        if (known == null) {
            known = division.claims().scores().ranking();
            ranking = known;
        }
        return known;
    }

    List<Loans> loans() {
        List<Loans> known = loans;
        if (known == null) {
            known = IntStream.range(0, division.byResource().size())
                    .mapToObj(r -> Loans.of(division.pool(), r))
                    .toList();
            loans = known;
        }
        return known;
    }

    private int rowOf(String id) {
        int row = snapshot.rows.find(id);
        if (row < 0) {
            throw new IllegalArgumentException("There is no tenant '%s' in the pool. Check its id.".formatted(id));
        }
        return row;
    }

    /** Returns one line for a log, with the first few changes, evictions and warnings. */
    @Override
    public String toString() {
        List<Eviction> evictions = evictions();
        String headline = "Quota plan for %d tenants on %s: %d changes, %d evictions"
                .formatted(tenants.size(), snapshot.capacity(), changes.size(), evictions.size());
        return PlanText.line(
                headline, Stream.concat(evictions.stream(), changes.stream()).toList(), warnings());
    }

    private final class Tenants extends AbstractList<TenantQuota> implements RandomAccess {
        @Override
        public TenantQuota get(int index) {
            return new TenantQuota(QuotaPlan.this, Objects.checkIndex(index, size()));
        }

        @Override
        public int size() {
            return snapshot.rows.tenantCount();
        }
    }

    /**
     * Decides, between two plans, about one pod at a time: whether it passes, or its quota is raised and whose idle headroom
     * pays, or it is blocked. It takes no floor, no held room and no room that is being saved.
     *
     * <p>It starts from the plan's snapshot, before the plan's own changes. Tell it of every write and every change of use
     * since, with {@link #observe}. It does no I/O and reads no clock. Not thread-safe.
     */
    public static final class QuotaAdmission {
        /** What to do about one pod. */
        public sealed interface Decision {}

        /** Nothing is to be done: the pod fits its quota, or the pool has no quota there that it could raise. */
        public record Pass() implements Decision {}

        /**
         * The pod fits once these are written.
         *
         * @param changes the decreases that pay, if any, and then the one increase
         */
        public record Raise(List<QuotaChange> changes) implements Decision {}

        /**
         * The quota will refuse the pod. Give it to the next plan as a blocked pod.
         *
         * @param message for the tenant: what bound it, and what would raise its quota. It names no other tenant
         */
        public record Blocked(String message) implements Decision {}

        private final Rows rows;
        private final Admission admission;

        QuotaAdmission(Division division) {
            rows = division.pool().rows;
            admission = new Admission(division);
        }

        /** Takes in a namespace's quota, which is in force, and its use. One that is not in the pool is ignored. */
        public void observe(String namespace, Resources quota, Resources used) {
            observe(namespace, quota, quota, used);
        }

        /** Takes in a namespace's quota as last written, the one in force, which can lag behind, and its use. */
        public void observe(String namespace, Resources quota, Resources enforced, Resources used) {
            admission.observe(namespace, quota, enforced, used);
        }

        /** Decides about a pod, or anything else that would add {@code requests} to a namespace's use. Changes nothing. */
        public Decision decide(String namespace, Resources requests) {
            Admission.Verdict verdict = admission.decide(namespace, requests);
            if (verdict.refusal().isPresent()) {
                return new Blocked(verdict.refusal().get());
            }
            return verdict.writes().isEmpty() ? new Pass() : new Raise(QuotaChange.of(rows, verdict.writes()));
        }
    }
}
