package io.emk.adapters.kubernetes.quota;

import io.emk.adapters.spec.Problem;
import io.emk.model.policy.quota.QuotaSettings;
import io.emk.model.policy.quota.QuotaSnapshot;
import io.emk.model.types.Resources;
import io.emk.model.types.tenant.Tenant;
import io.emk.model.types.tenant.TenantObservation;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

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

    private final QuotaSnapshot snapshot;

    private final List<PoolMember> members;

    final Lineup lineup;

    /** The namespaces of the members that are planned. */
    final Map<String, Seat> seats;

    /** Every namespace that a member names, or in which a quota of the pool stays. */
    final Set<String> namespaces;

    final Leftovers leftovers;

    final Frame frame;

    /** The members that are set aside, or have a seat that is not {@linkplain Seat#isAtRest at rest}. They are usually few. */
    final List<PoolMember> restless;

    /** It shows every change up to this mark of the {@link Journal}. */
    final long mark;

    QuotaReading(
            Lineup lineup,
            Frame frame,
            QuotaSnapshot snapshot,
            List<PoolMember> members,
            List<PoolMember> restless,
            Map<String, Seat> seats,
            long mark) {
        this.lineup = lineup;
        this.frame = frame;

        this.snapshot = snapshot;

        this.members = Collections.unmodifiableList(members);
        this.restless = restless;
        this.seats = seats;
        this.mark = mark;
        this.leftovers = frame.leftovers();
        this.namespaces = leftovers.kept.isEmpty()
                ? lineup.named
                : Stream.concat(lineup.named.stream(), leftovers.kept.stream().map(SlimQuota::namespace))
                        .collect(Collectors.toSet());
    }

    static Map<String, Seat> seatsOf(List<PoolMember> members) {
        Map<String, Seat> seats = new LinkedHashMap<>(2 * members.size());
        for (PoolMember member : members) {
            if (member.isPlanned()) {
                member.seats.forEach(seat -> seats.put(seat.namespace, seat));
            }
        }
        return seats;
    }

    static QuotaSnapshot.Builder snapshotOf(List<PoolMember> members, Instant now, Resources capacity) {
        QuotaSnapshot.Builder snapshot = QuotaSnapshot.builder(now, capacity);
        for (PoolMember member : members) {
            if (member.isPlanned()) {
                Map<String, TenantObservation> seen = new HashMap<>();
                member.seats.forEach(seat -> seen.put(seat.namespace, seat.observation));
                snapshot.add(member.tenant(), seen);
            }
        }
        return snapshot;
    }

    /** Returns all the tenants above a member, the nearest first. */
    List<Tenant> parentsOf(PoolMember member) {
        List<Tenant> parents = new ArrayList<>(0);
        Optional<String> next = member.tenant().parent();
        while (next.isPresent()) {
            Tenant parent = member(next.get()).tenant();
            parents.add(parent);
            next = parent.parent();
        }
        return parents;
    }

    /** Returns the seats of the restless members that are planned. */
    List<Seat> restlessSeats() {
        return restless.stream()
                .filter(PoolMember::isPlanned)
                .flatMap(it -> it.seats.stream())
                .toList();
    }

    /** Returns the snapshot as it would be if the quotas outside the plan held nothing. */
    QuotaSnapshot snapshotOfWholeCapacity() {
        return snapshotOf(members, snapshot.now(), capacity()).build();
    }

    /** Returns the pool that was read. */
    public QuotaPool pool() {
        return lineup.pool;
    }

    /** Returns the settings to plan with. */
    public QuotaSettings settings() {
        return pool().settings();
    }

    /** Returns the snapshot to plan. Its capacity is less what the quotas outside the plan still hold. */
    public QuotaSnapshot snapshot() {
        return snapshot;
    }

    /** Returns the pool's whole capacity. */
    public Resources capacity() {
        return frame.capacity();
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
        Integer index = lineup.indexById.get(id);
        if (index == null) {
            throw new IllegalArgumentException(
                    "There is no tenant '%s' in pool '%s'. Check its id.".formatted(id, pool().name()));
        }
        return members.get(index);
    }

    /** Returns, by namespace, why a quota stays although no member names its namespace. */
    public Map<String, Problem> leftovers() {
        return Collections.unmodifiableMap(leftovers.problems);
    }

    /** Returns whether a quota of the pool stays in a namespace, or a tenant of this pool or a rival names it. */
    public boolean isClaimed(String namespace) {
        return namespaces.contains(namespace) || lineup.membership.isClaimedByRival(namespace);
    }
}
