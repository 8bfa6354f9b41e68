package io.emk.adapters.operator.quota;

import static java.util.stream.Collectors.joining;

import io.emk.adapters.kubernetes.internal.Amounts;
import io.emk.adapters.kubernetes.internal.Conditions;
import io.emk.adapters.kubernetes.internal.EmkStatus;
import io.emk.adapters.kubernetes.internal.TenantStatus;
import io.emk.adapters.kubernetes.quota.EmkResource;
import io.emk.adapters.kubernetes.quota.PoolMember;
import io.emk.adapters.kubernetes.quota.QuotaReading;
import io.emk.adapters.kubernetes.quota.TenantResource;
import io.emk.adapters.spec.Problem;
import io.emk.model.policy.quota.TenantQuota;
import io.emk.model.policy.quota.TenantQuota.QuotaReason;
import io.emk.model.types.Resources;
import io.fabric8.kubernetes.api.model.Condition;
import io.fabric8.kubernetes.api.model.Quantity;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Says what a cycle came to, as statuses. Pure. */
final class Statuses {
    // etcd refuses an object over 1.5 MB, and the spec and kubectl's copy of it can take a third of that.
    private static final int MOST_SCORES = 1500;
    private static final int MOST_INLINE = 200;
    private static final int MOST_WARNINGS = 20;
    private static final int MOST_FINDINGS = 50;
    private static final int MOST_OBSTACLES = 5;
    private static final int MOST_NAMESPACES = 20;

    private static final Problem NO_POOL =
            new Problem("NoPool", "No EMK selects this tenant. Give it the labels of a tenantSelector.");
    private static final Problem APPLYING =
            new Problem("Applying", "Quotas are being written, or await kube-controller-manager.");

    private Statuses() {}

    static TenantStatus ofTenant(Cycle cycle, PoolMember member, @Nullable TenantStatus previous) {
        TenantStatus status = new TenantStatus();
        status.pool = cycle.pool().getMetadata().getName();
        status.observedGeneration =
                member.resource().orElseThrow().getMetadata().getGeneration();
        return fill(status, cycle, member, previous);
    }

    static TenantStatus ofUnpooled(TenantResource tenant, @Nullable TenantStatus previous, Instant now) {
        TenantStatus status = new TenantStatus();
        status.observedGeneration = tenant.getMetadata().getGeneration();
        status.conditions =
                conditions(status, previous, now).setUnready(NO_POOL).toList();
        return status;
    }

    static EmkStatus ofUnusable(EmkResource pool, Problem problem, @Nullable EmkStatus previous, Instant now) {
        EmkStatus status = new EmkStatus();
        status.observedGeneration = pool.getMetadata().getGeneration();
        List<Condition> before = previous == null ? null : previous.conditions;
        status.conditions = Conditions.after(before, status.observedGeneration, now)
                .setUnready(problem)
                .toList();
        return status;
    }

    static EmkStatus ofPool(Cycle cycle, @Nullable EmkStatus published) {
        EmkStatus previous = Objects.requireNonNullElseGet(published, EmkStatus::new);
        List<PoolMember> members = cycle.reading().members();
        EmkStatus status = new EmkStatus();
        status.observedGeneration = cycle.pool().getMetadata().getGeneration();
        status.tenantCount = members.size();
        status.capacity = Amounts.toQuantities(cycle.reading().capacity());
        status.allocated = Amounts.toQuantities(cycle.quotas().allocated());
        status.used = Amounts.toQuantities(cycle.quotas().used());
        Map<String, Double> scores = new TreeMap<>();
        members.stream()
                .filter(PoolMember::isPlanned)
                .limit(MOST_SCORES)
                .forEach(it -> scores.put(
                        it.id(), rounded(cycle.quotas().plan().tenant(it.id()).score())));
        status.scores = scores;
        status.tenants = first(MOST_INLINE, inline(cycle, previous).stream());
        status.warnings = first(MOST_WARNINGS, cycle.quotas().warnings().stream());
        Conditions conditions = Conditions.after(previous.conditions, status.observedGeneration, cycle.now());
        setReady(conditions, cycle, previous);
        conditions.set("TenantsReady", firstProblem(cycle), "NoProblems", "No tenant has a problem.");
        if (cycle.evicts()) {
            String allowed = "The operator may evict pods, to take back what it lends.";
            conditions.set("CanTakeBack", cycle.quotas().takeBackProblem(), "EvictionAllowed", allowed);
        }
        if (!cycle.pool().enforces()) {
            status.evictions = first(
                    MOST_WARNINGS, cycle.quotas().plan().evictions().stream().map(Object::toString));
            setFindings(status, conditions, cycle.findings());
        }
        status.conditions = conditions.toList();
        return status;
    }

    private static void setFindings(EmkStatus status, Conditions conditions, List<QuotaReading.Finding> findings) {
        status.findings = first(
                MOST_FINDINGS,
                findings.stream().map(it -> new EmkStatus.Finding(it.severity(), it.subject(), it.message())));
        Optional<Problem> error = findings.stream()
                .filter(QuotaReading.Finding::breaks)
                .findFirst()
                .map(first -> new Problem("WouldBreak", first.subject() + ": " + first.message()));
        conditions.set("SafeToEnforce", error, "NoErrors", "Enforce would break nothing that EMK can see.");
    }

    /** Once a spec has been carried out the pool stays ready, or each shift in demand would flip the condition. */
    private static void setReady(Conditions conditions, Cycle cycle, EmkStatus previous) {
        boolean wasReady = Conditions.isTrue(previous.conditions, Conditions.READY)
                && Objects.equals(
                        previous.observedGeneration, cycle.pool().getMetadata().getGeneration());
        Optional<Problem> unselected = cycle.reading().leftovers().values().stream()
                .filter(it -> it.reason().endsWith("NotSelected"))
                .findFirst();
        if (unselected.isPresent()) {
            conditions.setUnready(unselected.get());
        } else if (!cycle.pool().enforces()) {
            conditions.setReady("Recommended", "The plan is in the statuses. No quota holds a tenant to it.");
        } else if (wasReady || cycle.pendingChanges() == 0) {
            conditions.setReady("Enforced", "The quotas are in force.");
        } else {
            conditions.setUnready(APPLYING);
        }
    }

    /** Returns the problem of the first tenant that has one, or else that of a quota which no tenant names. */
    private static Optional<Problem> firstProblem(Cycle cycle) {
        List<PoolMember> troubled = cycle.reading().members().stream()
                .filter(it -> cycle.quotas().problem(it).isPresent() && !cycle.isInFlux(it))
                .toList();
        if (troubled.isEmpty()) {
            return cycle.reading().leftovers().values().stream().findFirst();
        }
        PoolMember first = troubled.get(0);
        String others = troubled.size() == 1 ? "" : " Other tenants with a problem: %d.".formatted(troubled.size() - 1);
        return cycle.quotas()
                .problem(first)
                .map(it -> new Problem(it.reason(), "Tenant '%s': %s%s".formatted(first.id(), it.message(), others)));
    }

    private static List<EmkStatus.InlineStatus> inline(Cycle cycle, EmkStatus previous) {
        Map<String, EmkStatus.InlineStatus> before = new HashMap<>();
        Objects.requireNonNullElse(previous.tenants, List.<EmkStatus.InlineStatus>of())
                .forEach(it -> before.put(it.id, it));
        List<EmkStatus.InlineStatus> entries = new ArrayList<>();
        cycle.reading().members().stream()
                .filter(it -> it.resource().isEmpty())
                .sorted(Comparator.comparing(it -> cycle.quotas().problem(it).isEmpty()))
                .limit(MOST_INLINE)
                .forEach(member -> {
                    EmkStatus.InlineStatus entry = new EmkStatus.InlineStatus();
                    entry.id = member.id();
                    if (!cycle.isInFlux(member)) {
                        entries.add(fill(entry, cycle, member, before.get(member.id())));
                    } else if (before.containsKey(member.id())) {
                        entries.add(before.get(member.id()));
                    }
                });
        return entries;
    }

    private static <S extends TenantStatus> S fill(
            S status, Cycle cycle, PoolMember member, @Nullable TenantStatus previous) {
        status.quota = cycle.quotas().quota(member).map(Amounts::toQuantities).orElse(null);
        if (member.followsLabels()) {
            status.namespaces = first(MOST_NAMESPACES, member.namespaces().stream());
        }
        status.used = member.used().isEmpty() ? null : Amounts.toQuantities(member.used());
        if (member.isPlanned()) {
            TenantQuota planned = cycle.quotas().plan().tenant(member.id());
            status.score = rounded(planned.score());
            status.reason = planned.reasons().stream().map(QuotaReason::text).collect(joining("; "));
            if (cycle.evicts()) {
                status.lent = unlessZero(planned.lent());
                status.borrowed = unlessZero(planned.borrowed());
                status.obstacles = first(MOST_OBSTACLES, cycle.quotas().obstacles(member).stream());
            }
            Duration unmet = planned.floorUnmetFor();
            if (!unmet.isZero()) {
                status.floorUnmetSince =
                        cycle.now().minus(unmet).truncatedTo(ChronoUnit.SECONDS).toString();
            }
        }
        Conditions conditions = conditions(status, previous, cycle.now());
        if (member.isGroup()) {
            conditions.setReady("Group", "Its children divide this quota.");
        } else if (cycle.pool().enforces()) {
            conditions.setReady("Enforced", "The quota is in force.");
        } else {
            conditions.setReady("Recommended", "The quota is proposed, and not written.");
        }
        cycle.quotas().problem(member).ifPresent(conditions::setUnready);
        if (cycle.isolation(member) != null && member.isPlanned() && cycle.writesQuotaOf(member)) {
            Optional<Problem> fault = member.namespaces().stream()
                    .flatMap(it -> Stream.ofNullable(cycle.fences().problems().get(it)))
                    .findFirst();
            conditions.set("Isolated", fault, "Fenced", "The namespace and its fences are in place.");
        }
        status.conditions = conditions.toList();
        return status;
    }

    private static Conditions conditions(TenantStatus next, @Nullable TenantStatus previous, Instant now) {
        return Conditions.after(previous == null ? null : previous.conditions, next.observedGeneration, now);
    }

    private static @Nullable Map<String, Quantity> unlessZero(Resources amounts) {
        return amounts.fitsIn(Resources.NONE) ? null : Amounts.toQuantities(amounts);
    }

    private static double rounded(double score) {
        return (double) Math.round(score * 10_000) / 10_000;
    }

    /** Returns null, which leaves the field out, in place of an empty list. */
    private static <T> @Nullable List<T> first(int most, Stream<T> items) {
        List<T> list = items.limit(most).toList();
        return list.isEmpty() ? null : list;
    }
}
