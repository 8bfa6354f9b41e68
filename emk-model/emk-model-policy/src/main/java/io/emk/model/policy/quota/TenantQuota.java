package io.emk.model.policy.quota;

import io.emk.model.types.Resources;
import io.emk.model.types.tenant.Tenant;
import io.emk.model.types.tenant.TenantObservation;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** One tenant's part of a {@link QuotaPlan}. It is a view, so holding it holds the whole plan. */
public final class TenantQuota {
    private final QuotaPlan plan;
    private final Allocation allocation;
    private final int index;

    TenantQuota(QuotaPlan plan, Allocation allocation, int index) {
        this.plan = plan;
        this.allocation = allocation;
        this.index = index;
    }

    /** Returns the tenant's id. */
    public String id() {
        return allocation.snapshot.ids[index];
    }

    /** Returns what the tenant declared. */
    public Tenant tenant() {
        return allocation.snapshot.tenants[index];
    }

    /** Returns what was seen of it. */
    public TenantObservation observation() {
        return allocation.snapshot.observations[index];
    }

    /** Returns whether it is a parent. A parent's target is what its children divide, and no quota is written for it. */
    public boolean isGroup() {
        return allocation.snapshot.tree.isGroup(index);
    }

    /** Returns its score, from 0 to 1. A parent scores 0.5. */
    public double score() {
        return allocation.scores[index];
    }

    /** Returns its rank from 1, which equal scores share. A parent is not ranked, and has 0. */
    public int rank() {
        return isGroup() ? 0 : plan.ranking().rank(allocation.snapshot.tree.rowOf(index));
    }

    /** Returns the quota that the policy gives it, before hysteresis and the write budget. */
    public Resources target() {
        return allocation.amounts(r -> allocation.shares[r].target[index]);
    }

    /** Returns its quota once the plan's changes are applied; empty if it will still have none. */
    public Optional<Resources> afterPlan() {
        return plan.afterPlan(index);
    }

    /** Returns what bound its target, for each resource in alphabetical order. */
    public List<QuotaReason> reasons() {
        return IntStream.range(0, allocation.demands.length)
                .mapToObj(r -> new Reasons(allocation, r, index).reason())
                .toList();
    }

    @Override
    public String toString() {
        return "TenantQuota[%s, score=%s, target={%s}]".formatted(id(), score(), target());
    }
}
