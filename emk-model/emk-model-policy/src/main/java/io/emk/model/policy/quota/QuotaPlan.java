package io.emk.model.policy.quota;

import static java.util.stream.Collectors.joining;

import io.emk.model.policy.Plan;
import io.emk.model.types.Resources;
import io.emk.topsis.Ranking;
import java.util.AbstractList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.RandomAccess;
import org.jspecify.annotations.Nullable;

/**
 * What a cycle decided: each tenant's target, the writes that lead there, and the state for the next cycle. Immutable
 * and safe to share. Ranks, reasons and warnings are worked out when they are asked for.
 *
 * <p>Under {@code FAIR_SHARE}, the sum over the tenants of the larger of target and use is within the capacity, unless
 * use alone exceeds it. No change raises the like sum of the quotas above the capacity, or further once it is above.
 */
public final class QuotaPlan implements Plan {
    private final Allocation allocation;
    private final Transition transition;
    private final List<QuotaChange> changes;
    private final List<TenantQuota> tenants = new Tenants();
    // Two threads may both fill it, with equal rankings.
    private volatile @Nullable Ranking ranking;

    QuotaPlan(Allocation allocation, Transition transition) {
        this.allocation = allocation;
        this.transition = transition;
        changes = transition.changes();
    }

    /** Returns the snapshot that was planned. */
    public QuotaSnapshot snapshot() {
        return allocation.snapshot;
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
        return tenants.get(indexOf(id));
    }

    /**
     * Returns the writes: decreases first, then increases with the most pressing first. A tenant that moves both ways
     * in different resources has one of each, to be written in that order. Empty once the quotas have settled.
     */
    public List<QuotaChange> changes() {
        return changes;
    }

    @Override
    public boolean hasChanges() {
        return !changes.isEmpty();
    }

    /** Returns each change, with what bound its tenant's target. {@link #explain} says more, of any tenant. */
    @Override
    public List<String> reasons() {
        return changes.stream()
                .map(change -> tenant(change.tenant().id()).reasons().stream()
                        .map(QuotaReason::text)
                        .collect(joining("; ", change + " ", ".")))
                .toList();
    }

    /**
     * Returns how many writes are put off, by the budget or until an overcommitted pool has shrunk. If any are, plan
     * again once the changes are in force.
     */
    public int deferredWrites() {
        return transition.deferred();
    }

    /** Returns what an operator should know, such as floors that do not fit. */
    @Override
    public List<String> warnings() {
        return QuotaWarnings.of(allocation);
    }

    /** Returns the state to pass to the next cycle. */
    public QuotaState state() {
        return allocation.state;
    }

    /**
     * Explains one tenant's target.
     *
     * @throws IllegalArgumentException if there is no such tenant
     */
    public QuotaExplanation explain(String id) {
        return new QuotaExplanation(this, allocation, indexOf(id));
    }

    /** Returns the ranking of the tenants that are not parents. */
    public Ranking ranking() {
        Ranking known = ranking;
        if (known == null) {
            known = TenantScores.ranking(allocation.settings.scoring(), allocation.snapshot, allocation.matrix);
            ranking = known;
        }
        return known;
    }

    Optional<Resources> afterPlan(int index) {
        return transition.afterPlan(index);
    }

    private int indexOf(String id) {
        int index = Arrays.binarySearch(allocation.snapshot.ids, id);
        if (index < 0) {
            throw new IllegalArgumentException("There is no tenant '%s' in the pool. Check its id.".formatted(id));
        }
        return index;
    }

    @Override
    public String toString() {
        return "QuotaPlan[%d tenants, %d changes]".formatted(tenants.size(), changes.size());
    }

    private final class Tenants extends AbstractList<TenantQuota> implements RandomAccess {
        @Override
        public TenantQuota get(int index) {
            return new TenantQuota(QuotaPlan.this, allocation, Objects.checkIndex(index, size()));
        }

        @Override
        public int size() {
            return allocation.snapshot.size();
        }
    }
}
