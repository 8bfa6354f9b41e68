package io.emk.adapters.kubernetes.quota;

import io.emk.adapters.spec.Membership;
import io.emk.adapters.spec.Problem;
import io.emk.model.policy.quota.QuotaSettings;
import io.emk.model.policy.quota.QuotaSnapshot;
import io.emk.model.types.Resources;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A pool as read from a cluster: the planner's input, and what applying and reporting need beside it. Immutable. */
public final class QuotaReading {
    /**
     * Something to know before a pool is enforced.
     *
     * @param breaks whether enforcing would break something. If not, it is a warning
     * @param subject an object as {@code namespace/name}, or the name of a tenant or of the pool
     * @param message what would happen, and a way out
     */
    public record Finding(boolean breaks, String subject, String message) {
        /** Returns {@code error} or {@code warning}. */
        public String severity() {
            return breaks ? "error" : "warning";
        }
    }

    private final QuotaPool pool;
    private final QuotaSnapshot snapshot;
    private final Resources capacity;
    private final Membership membership;
    private final List<PoolMember> members;
    private final Map<String, PoolMember> byId = new HashMap<>();

    /** The namespaces of the members that are planned. */
    final Map<String, Seat> seats = new LinkedHashMap<>();

    /** Every namespace that a member names, or in which a quota of the pool stays. */
    final Set<String> namespaces;

    final Leftovers leftovers;

    QuotaReading(
            QuotaPool pool,
            QuotaSnapshot snapshot,
            Resources capacity,
            Membership membership,
            List<PoolMember> members,
            Set<String> namespaces,
            Leftovers leftovers) {
        this.pool = pool;
        this.snapshot = snapshot;
        this.capacity = capacity;
        this.membership = membership;
        this.members = List.copyOf(members);
        this.namespaces = namespaces;
        this.leftovers = leftovers;
        for (PoolMember member : members) {
            byId.put(member.id(), member);
            if (member.isPlanned()) {
                member.seats.forEach(seat -> seats.put(seat.namespace, seat));
            }
        }
    }

    /** Returns the pool that was read. */
    public QuotaPool pool() {
        return pool;
    }

    /** Returns the settings to plan with. */
    public QuotaSettings settings() {
        return pool.settings();
    }

    /** Returns the snapshot to plan. Its capacity is less what the quotas outside the plan still hold. */
    public QuotaSnapshot snapshot() {
        return snapshot;
    }

    /** Returns the pool's whole capacity. */
    public Resources capacity() {
        return capacity;
    }

    /** Returns every member, planned or not, in the order in which they were given. */
    public List<PoolMember> members() {
        return members;
    }

    /**
     * Returns one member.
     *
     * @throws IllegalArgumentException if there is no such tenant
     */
    public PoolMember member(String id) {
        PoolMember member = byId.get(id);
        if (member == null) {
            throw new IllegalArgumentException(
                    "There is no tenant '%s' in pool '%s'. Check its id.".formatted(id, pool.name()));
        }
        return member;
    }

    /** Returns, by namespace, why a quota stays although no member names its namespace. */
    public Map<String, Problem> leftovers() {
        return Collections.unmodifiableMap(leftovers.problems);
    }

    /** Returns whether a quota of the pool stays in a namespace, or a tenant of this pool or a rival names it. */
    public boolean isClaimed(String namespace) {
        return namespaces.contains(namespace) || membership.isClaimedByRival(namespace);
    }
}
