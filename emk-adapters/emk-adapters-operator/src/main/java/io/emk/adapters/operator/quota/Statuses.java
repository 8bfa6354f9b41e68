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
        status.conditions = Conditions.after(
                        previous == null ? null : previous.conditions, status.observedGeneration, now)
                .set(
                        Conditions.READY,
                        false,
                        "NoPool",
                        "No EMK selects this tenant. Give it the labels of a tenantSelector.")
                .toList();
        return status;
    }

    static EmkStatus ofUnusable(EmkResource pool, Problem problem, @Nullable EmkStatus previous, Instant now) {
        EmkStatus status = new EmkStatus();
        status.observedGeneration = pool.getMetadata().getGeneration();
        status.conditions = Conditions.after(
                        previous == null ? null : previous.conditions, status.observedGeneration, now)
                .set(Conditions.READY, false, problem.reason(), problem.message())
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
        status.tenants = orNull(inline(cycle, previous));
        status.warnings =
                orNull(cycle.quotas().warnings().stream().limit(MOST_WARNINGS).toList());
        Conditions conditions = Conditions.after(previous.conditions, status.observedGeneration, cycle.now());
        setReady(conditions, cycle, previous);
        setTenantsReady(conditions, cycle);
        if (cycle.evicts()) {
            cycle.quotas()
                    .takeBackProblem()
                    .ifPresentOrElse(
                            it -> conditions.set("CanTakeBack", false, it.reason(), it.message()),
                            () -> conditions.set(
                                    "CanTakeBack",
                                    true,
                                    "EvictionAllowed",
                                    "The operator may evict pods, to take back what it lends."));
        }
        if (!cycle.pool().enforces()) {
            status.evictions = orNull(cycle.quotas().plan().evictions().stream()
                    .limit(MOST_WARNINGS)
                    .map(Object::toString)
                    .toList());
            setFindings(status, conditions, cycle.findings());
        }
        status.conditions = conditions.toList();
        return status;
    }

    private static void setFindings(EmkStatus status, Conditions conditions, List<QuotaReading.Finding> findings) {
        status.findings = orNull(findings.stream()
                .limit(MOST_FINDINGS)
                .map(it -> new EmkStatus.Finding(it.severity(), it.subject(), it.message()))
                .toList());
        findings.stream()
                .filter(QuotaReading.Finding::breaks)
                .findFirst()
                .ifPresentOrElse(
                        first -> conditions.set(
                                "SafeToEnforce", false, "WouldBreak", first.subject() + ": " + first.message()),
                        () -> conditions.set(
                                "SafeToEnforce", true, "NoErrors", "Enforce would break nothing that EMK can see."));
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
            conditions.set(
                    Conditions.READY,
                    false,
                    unselected.get().reason(),
                    unselected.get().message());
        } else if (!cycle.pool().enforces()) {
            conditions.set(
                    Conditions.READY,
                    true,
                    "Recommended",
                    "The plan is in the statuses. No quota holds a tenant to it.");
        } else if (wasReady || cycle.pendingChanges() == 0) {
            conditions.set(Conditions.READY, true, "Enforced", "The quotas are in force.");
        } else {
            conditions.set(
                    Conditions.READY, false, "Applying", "Quotas are being written, or await kube-controller-manager.");
        }
    }

    private static void setTenantsReady(Conditions conditions, Cycle cycle) {
        List<PoolMember> troubled = cycle.reading().members().stream()
                .filter(it -> cycle.quotas().problem(it).isPresent() && !cycle.isInFlux(it))
                .toList();
        Optional<Problem> leftover =
                cycle.reading().leftovers().values().stream().findFirst();
        if (troubled.isEmpty() && leftover.isPresent()) {
            conditions.set(
                    "TenantsReady",
                    false,
                    leftover.get().reason(),
                    leftover.get().message());
        } else if (troubled.isEmpty()) {
            conditions.set("TenantsReady", true, "NoProblems", "No tenant has a problem.");
        } else {
            Problem first = cycle.quotas().problem(troubled.get(0)).orElseThrow();
            String others =
                    troubled.size() == 1 ? "" : " Other tenants with a problem: %d.".formatted(troubled.size() - 1);
            conditions.set(
                    "TenantsReady",
                    false,
                    first.reason(),
                    "Tenant '%s': %s%s".formatted(troubled.get(0).id(), first.message(), others));
        }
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
            status.namespaces =
                    orNull(member.namespaces().stream().limit(MOST_NAMESPACES).toList());
        }
        status.used = member.used().isEmpty() ? null : Amounts.toQuantities(member.used());
        if (member.isPlanned()) {
            TenantQuota planned = cycle.quotas().plan().tenant(member.id());
            status.score = rounded(planned.score());
            status.reason = planned.reasons().stream().map(QuotaReason::text).collect(joining("; "));
            if (cycle.evicts()) {
                status.lent = unlessZero(planned.lent());
                status.borrowed = unlessZero(planned.borrowed());
                status.obstacles = orNull(cycle.quotas().obstacles(member).stream()
                        .limit(MOST_OBSTACLES)
                        .toList());
            }
            Duration unmet = planned.floorUnmetFor();
            if (!unmet.isZero()) {
                status.floorUnmetSince =
                        cycle.now().minus(unmet).truncatedTo(ChronoUnit.SECONDS).toString();
            }
        }
        Conditions conditions =
                Conditions.after(previous == null ? null : previous.conditions, status.observedGeneration, cycle.now());
        Optional<Problem> problem = cycle.quotas().problem(member);
        if (problem.isPresent()) {
            conditions.set(
                    Conditions.READY,
                    false,
                    problem.get().reason(),
                    problem.get().message());
        } else if (member.isGroup()) {
            conditions.set(Conditions.READY, true, "Group", "Its children divide this quota.");
        } else if (cycle.pool().enforces()) {
            conditions.set(Conditions.READY, true, "Enforced", "The quota is in force.");
        } else {
            conditions.set(Conditions.READY, true, "Recommended", "The quota is proposed, and not written.");
        }
        if (cycle.isolation(member) != null && member.isPlanned() && cycle.writesQuotaOf(member)) {
            Problem fault = member.namespaces().stream()
                    .flatMap(it -> Stream.ofNullable(cycle.fences().problems().get(it)))
                    .findFirst()
                    .orElse(null);
            if (fault == null) {
                conditions.set("Isolated", true, "Fenced", "The namespace and its fences are in place.");
            } else {
                conditions.set("Isolated", false, fault.reason(), fault.message());
            }
        }
        status.conditions = conditions.toList();
        return status;
    }

    private static @Nullable Map<String, Quantity> unlessZero(Resources amounts) {
        return amounts.fitsIn(Resources.NONE) ? null : Amounts.toQuantities(amounts);
    }

    private static double rounded(double score) {
        return (double) Math.round(score * 10_000) / 10_000;
    }

    private static <T> @Nullable List<T> orNull(List<T> list) {
        return list.isEmpty() ? null : list;
    }
}
