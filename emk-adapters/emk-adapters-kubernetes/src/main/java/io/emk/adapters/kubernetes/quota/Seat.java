package io.emk.adapters.kubernetes.quota;

import io.emk.adapters.spec.Problem;
import io.emk.model.types.Resources;
import io.emk.model.types.tenant.TenantObservation;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One namespace of a member. It is filled in while the pool is read, and left alone after that. */
final class Seat {
    final PoolMember member;
    final String namespace;
    final @Nullable SlimQuota quota;

    Resources used = Resources.NONE;
    Contents contents = Contents.NONE;
    Demand demand = Demand.NONE;
    TenantObservation observation = TenantObservation.IDLE;

    /** When the observation goes out of date although nothing has changed. */
    Instant goodUntil = Instant.MAX;

    /** Why its quota cannot be written now. */
    @Nullable
    Problem problem;

    Seat(PoolMember member, String namespace, @Nullable SlimQuota quota) {
        this.member = member;
        this.namespace = namespace;
        this.quota = quota;
    }

    /** Returns the same seat for a member of a later reading. */
    Seat movedTo(PoolMember later) {
        Seat seat = new Seat(later, namespace, quota);
        seat.used = used;
        seat.contents = contents;
        seat.demand = demand;
        seat.observation = observation;
        seat.goodUntil = goodUntil;
        seat.problem = problem;
        return seat;
    }

    Optional<Resources> stated() {
        return SlimQuota.stated(quota);
    }

    /** Returns whether its quota names this pool and its tenant. */
    boolean isAdoptedBy(QuotaPool pool) {
        return quota != null && pool.owns(quota) && quota.tenant().equals(pool.nameOnQuota(member.id()));
    }

    /** Returns whether its quota is in force, and nothing is wanted or can happen there until something changes. */
    boolean isAtRest(QuotaPool pool) {
        return problem == null
                && quota != null
                && stated().isPresent()
                && quota.isInForce()
                && isAdoptedBy(pool)
                && contents.shortfalls.isEmpty()
                && demand.equals(Demand.NONE)
                && goodUntil.equals(Instant.MAX);
    }

    /** Returns whether its quota has room for this much more. */
    boolean fits(Resources more) {
        return quota != null && quota.admits(used, more);
    }
}
