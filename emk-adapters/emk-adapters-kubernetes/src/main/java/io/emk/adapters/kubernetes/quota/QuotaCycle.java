package io.emk.adapters.kubernetes.quota;

import io.emk.adapters.spec.Problem;
import io.emk.model.policy.quota.QuotaPlan;
import io.emk.model.types.Resources;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** What one cycle read, planned and did: all that a host needs for its statuses and metrics. Immutable. */
public final class QuotaCycle {
    final Evictor.Report evictions;
    private final QuotaReading reading;
    private final QuotaPlan plan;
    private final QuotaApplier.Report applied;
    private final Map<String, List<String>> obstaclesByClaimant;
    private final Optional<Problem> takeBackProblem;
    private final List<String> warnings;
    private final Gate.Tally onAdmission;
    private final long pendingChanges;

    QuotaCycle(
            QuotaReading reading,
            QuotaPlan plan,
            QuotaApplier.Report applied,
            Evictor.Report evictions,
            Map<String, List<String>> obstaclesByClaimant,
            Optional<Problem> takeBackProblem,
            List<String> warnings,
            Gate.Tally onAdmission) {
        this.reading = reading;
        this.plan = plan;
        this.applied = applied;
        this.evictions = evictions;
        this.obstaclesByClaimant = obstaclesByClaimant;
        this.takeBackProblem = takeBackProblem;
        this.warnings = List.copyOf(warnings);
        this.onAdmission = onAdmission;
        this.pendingChanges = reading.pool().enforces() ? Math.max(plan.deferredWrites(), countPending()) : 0;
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
        if (applied.failed.isEmpty()) {
            return member.problem();
        }
        return member.problem()
                .or(() -> member.seats.stream()
                        .flatMap(it -> Stream.ofNullable(applied.failed.get(it.namespace)))
                        .findFirst());
    }

    /** Returns the evictions that this cycle made. */
    public List<QuotaPlan.Eviction> evicted() {
        return List.copyOf(evictions.evicted);
    }

    /** Returns the evictions that the API server refused, or did not answer. Plans leave those pods alone for a while. */
    public List<QuotaPlan.Eviction> refusedEvictions() {
        return List.copyOf(evictions.refused);
    }

    /** Returns why a pool that is to evict cannot, such as a missing right. */
    public Optional<Problem> takeBackProblem() {
        return takeBackProblem;
    }

    /** Returns a sentence for each budget, stuck pod or refusal that keeps a member from taking its room back. */
    public List<String> obstacles(PoolMember member) {
        return !member.isPlanned()
                ? List.of()
                : Stream.concat(
                                plan.tenant(member.id()).obstacles().stream(),
                                obstaclesByClaimant.getOrDefault(member.id(), List.of()).stream())
                        .toList();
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
        return applied.writes.get() + onAdmission.writes();
    }

    /** Returns how many writes of quotas failed, in the same time. */
    public int failedWrites() {
        return applied.failed.size() + onAdmission.failures();
    }

    /** Returns whether a write for the member is yet to take effect, so that its status is about to change again. */
    public boolean isInFlux(PoolMember member) {
        return (!member.isEnforced() || isAmong(member, applied.written.keySet())) && isWrittenFor(member);
    }

    /** Returns how many changes are planned or written, and not yet in force. */
    public long pendingChanges() {
        return pendingChanges;
    }

    private long countPending() {
        Stream<PoolMember> touched = Stream.concat(applied.written.keySet().stream(), applied.deferred.stream())
                .flatMap(it -> Stream.ofNullable(reading.seats.get(it)))
                .map(it -> it.member);
        return Stream.concat(reading.restless.stream(), touched)
                .distinct()
                .filter(it -> isInFlux(it) || (isAmong(it, applied.deferred) && isWrittenFor(it)))
                .count();
    }

    private static boolean isAmong(PoolMember member, Set<String> namespaces) {
        return !namespaces.isEmpty() && member.seats.stream().anyMatch(it -> namespaces.contains(it.namespace));
    }

    private boolean isWrittenFor(PoolMember member) {
        return reading.pool().enforces() && !member.isGroup() && problem(member).isEmpty();
    }
}
