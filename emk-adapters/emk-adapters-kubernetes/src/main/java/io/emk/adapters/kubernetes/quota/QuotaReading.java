package io.emk.adapters.kubernetes.quota;

import io.emk.model.policy.quota.QuotaSettings;
import io.emk.model.policy.quota.QuotaSnapshot;
import io.emk.model.types.Resources;
import java.util.Collections;
import java.util.List;

/** A pool as read from a cluster: the planner's input, and what applying and reporting need beside it. Immutable. */
public final class QuotaReading {
    private final EmkResource pool;
    private final QuotaSettings settings;
    private final QuotaSnapshot snapshot;
    private final Resources capacity;
    private final Membership membership;

    /** The pool's quotas in namespaces that nobody claims any more. */
    final List<ManagedQuota> strays;

    final List<BlockedWorkload> blocked;

    QuotaReading(
            EmkResource pool,
            QuotaSettings settings,
            QuotaSnapshot snapshot,
            Resources capacity,
            Membership membership,
            List<ManagedQuota> strays,
            List<BlockedWorkload> blocked) {
        this.pool = pool;
        this.settings = settings;
        this.snapshot = snapshot;
        this.capacity = capacity;
        this.membership = membership;
        this.strays = List.copyOf(strays);
        this.blocked = List.copyOf(blocked);
    }

    /** Returns the resource that was read. */
    public EmkResource pool() {
        return pool;
    }

    /** Returns the settings to plan with. */
    public QuotaSettings settings() {
        return settings;
    }

    /** Returns the snapshot to plan. Its capacity is less what the members outside the plan still hold. */
    public QuotaSnapshot snapshot() {
        return snapshot;
    }

    /** Returns the pool's whole capacity. */
    public Resources capacity() {
        return capacity;
    }

    /** Returns every member, planned or not: the inline ones as listed, then the selected ones by id. */
    public List<PoolMember> members() {
        return Collections.unmodifiableList(membership.members());
    }

    /** Returns whether a tenant names the namespace, be it of this pool or of one that could take it over. */
    public boolean isClaimed(String namespace) {
        return membership.isClaimed(namespace);
    }
}
