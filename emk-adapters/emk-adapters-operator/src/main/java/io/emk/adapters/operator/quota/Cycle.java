package io.emk.adapters.operator.quota;

import io.emk.adapters.kubernetes.quota.EmkResource;
import io.emk.adapters.kubernetes.quota.PoolMember;
import io.emk.adapters.kubernetes.quota.QuotaApplier;
import io.emk.adapters.kubernetes.quota.QuotaReading;
import io.emk.adapters.spec.Problem;
import io.emk.model.policy.quota.QuotaPlan;
import io.emk.model.types.Resources;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** What one cycle read, planned and did. Statuses and meters are both drawn from it. */
record Cycle(
        QuotaReading reading,
        QuotaPlan plan,
        QuotaApplier.Report applied,
        Fences.Report fences,
        List<String> warnings) {
    EmkResource pool() {
        return reading.pool();
    }

    Instant now() {
        return reading.snapshot().now();
    }

    Optional<Problem> problem(PoolMember member) {
        return member.problem()
                .or(() -> Optional.ofNullable(
                        member.isGroup() ? null : applied.failed().get(member.namespace())));
    }

    /** Returns whether a quota is written for the member. If not, its quota is the plan's target. */
    boolean writesQuotaOf(PoolMember member) {
        return pool().enforces() && !member.isGroup();
    }

    Optional<Resources> quota(PoolMember member) {
        if (writesQuotaOf(member)) {
            return Optional.ofNullable(applied.written().get(member.namespace()))
                    .or(member::quota);
        }
        return member.isPlanned() ? Optional.of(plan.tenant(member.id()).target()) : Optional.empty();
    }

    /** Returns whether a write for the member is yet to take effect, so that its status is about to change again. */
    boolean isInFlux(PoolMember member) {
        if (!writesQuotaOf(member) || !member.isPlanned()) {
            return false;
        }
        return fences.pending().contains(member.namespace())
                || (problem(member).isEmpty()
                        && (!member.isEnforced() || applied.written().containsKey(member.namespace())));
    }

    /** Returns how many changes are planned or written, and not yet in force. */
    long pendingChanges() {
        return pool().enforces()
                ? Math.max(
                        plan.deferredWrites(),
                        reading.members().stream()
                                .filter(it -> isInFlux(it)
                                        || (problem(it).isEmpty()
                                                && applied.deferred().contains(it.namespace())))
                                .count())
                : 0;
    }

    Resources allocated() {
        return sum(member -> quota(member).orElse(Resources.NONE));
    }

    Resources used() {
        return sum(PoolMember::used);
    }

    private Resources sum(Function<PoolMember, Resources> amounts) {
        return reading.members().stream()
                .filter(member -> !member.isGroup())
                .map(amounts)
                .reduce(reading.capacity().times(0), Resources::plus);
    }
}
