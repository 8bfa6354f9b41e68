package io.emk.adapters.kubernetes.quota;

import io.emk.adapters.spec.Problem;
import io.emk.model.policy.quota.QuotaPlan;
import io.emk.model.types.Resources;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What one cycle read, planned and did: all that a host needs for its statuses and metrics. Immutable. */
public final class QuotaCycle {
    private final QuotaReading reading;
    private final QuotaPlan plan;
    private final List<String> warnings;
    private final int writesOnAdmission;
    private final QuotaApplier.Report applied;

    QuotaCycle(
            QuotaReading reading,
            QuotaPlan plan,
            QuotaApplier.Report applied,
            List<String> warnings,
            int writesOnAdmission) {
        this.reading = reading;
        this.plan = plan;
        this.applied = applied;
        this.warnings = List.copyOf(warnings);
        this.writesOnAdmission = writesOnAdmission;
    }

    /** Returns what was read: the capacity, the members and the leftover quotas. */
    public QuotaReading reading() {
        return reading;
    }

    /** Returns the plan. */
    public QuotaPlan plan() {
        return plan;
    }

    /** Returns what was written. */
    public QuotaApplier.Report applied() {
        return applied;
    }

    /** Returns what is wrong with a member, be it in its declaration, its namespaces or the writing of its quota. */
    public Optional<Problem> problem(PoolMember member) {
        return member.problem()
                .or(() -> member.seats.stream()
                        .flatMap(it -> Stream.ofNullable(applied.failed.get(it.namespace)))
                        .findFirst());
    }

    /** Returns a member's quota: as it is now written under {@code ENFORCE}, and otherwise as the plan proposes it. */
    public Optional<Resources> quota(PoolMember member) {
        if (reading.pool().enforces() && !member.isGroup()) {
            return member.seats.stream()
                    .flatMap(it -> Optional.ofNullable(applied.written.get(it.namespace)).or(it::stated).stream())
                    .reduce(Resources::plus);
        }
        return member.isPlanned() ? Optional.of(plan.tenant(member.id()).target()) : Optional.empty();
    }

    /** Returns the sum of the members' {@linkplain #quota quotas} and the {@linkplain QuotaReading#leftovers leftovers}. */
    public Resources allocated() {
        return Stream.concat(
                        reading.members().stream().filter(it -> !it.isGroup()).flatMap(it -> quota(it).stream()),
                        reading.leftovers.kept.stream().map(SlimQuota::written))
                .reduce(reading.capacity().times(0), Resources::plus);
    }

    /** Returns the sum of the members' use. */
    public Resources used() {
        return reading.members().stream()
                .map(PoolMember::used)
                .reduce(reading.capacity().times(0), Resources::plus);
    }

    /** Returns the warnings of the leftovers, the plan, the live metrics and the usage history. */
    public List<String> warnings() {
        return warnings;
    }

    /** Returns how many quotas were written or removed: by this cycle, and on admission since the one before. */
    public int writes() {
        return applied.writes.get() + writesOnAdmission;
    }

    /** Returns whether a write for the member is yet to take effect, so that its status is about to change again. */
    public boolean isInFlux(PoolMember member) {
        return isWrittenFor(member)
                && (!member.isEnforced()
                        || member.seats.stream().anyMatch(it -> applied.written.containsKey(it.namespace)));
    }

    /** Returns how many changes are planned or written, and not yet in force. */
    public long pendingChanges() {
        long members = reading.members().stream()
                .filter(member -> isInFlux(member)
                        || (isWrittenFor(member)
                                && member.seats.stream().anyMatch(it -> applied.deferred.contains(it.namespace))))
                .count();
        return reading.pool().enforces() ? Math.max(plan.deferredWrites(), members) : 0;
    }

    private boolean isWrittenFor(PoolMember member) {
        return reading.pool().enforces() && !member.isGroup() && problem(member).isEmpty();
    }
}
