package io.emk.adapters.kubernetes.quota;

import io.emk.adapters.kubernetes.Informers;
import io.emk.adapters.kubernetes.quota.QuotaReading.Finding;
import io.emk.model.types.Resources;
import io.emk.model.types.tenant.Tenant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Works out what {@code Enforce} would break in a pool: here in its declaration, and in its namespaces through others. */
record Findings(Inspection inspection, QuotaReading reading, Authorship author) {
    static List<Finding> of(QuotaReading reading, Informers informers, Authorship author) {
        Inspection inspection = new Inspection(reading, informers);
        Findings findings = new Findings(inspection, reading, author);
        findings.checkPool();
        for (PoolMember member : reading.members()) {
            findings.checkTenant(member);
            for (Seat seat : member.isPlanned() ? member.seats : List.<Seat>of()) {
                inspection.cluster.quotas.in(seat.namespace).forEach(it -> findings.checkQuota(it, member.tenant()));
                new RefusedPods(inspection, seat).check();
                FencedTraffic.check(inspection, seat);
            }
        }
        return List.copyOf(inspection.found);
    }

    private void checkPool() {
        String pool = reading.pool().name();
        Optional.ofNullable(reading.pool().roster)
                .ifPresent(roster -> roster.idleSelectors().forEach(it -> inspection.report(true, pool, "%s", it)));
        Map<String, List<Tenant>> children = reading.snapshot().tenants().stream()
                .collect(Collectors.groupingBy(it -> it.parent().orElse("")));
        Resources floors = floorsBelow("", children);
        for (String resource : reading.capacity().names()) {
            if (!Resources.isKubernetesName(resource)) {
                inspection.report(true, pool, "No ResourceQuota can limit '%s'. Drop it from the capacity.", resource);
            }
            if (floors.get(resource) > reading.capacity().get(resource)) {
                String message = "The floors add up to %s, above the capacity of %s. Lower them, or add nodes.";
                inspection.report(true, pool, message, amount(floors, resource), amount(reading.capacity(), resource));
            }
        }
    }

    /** A parent's floor covers those of its children. */
    private static Resources floorsBelow(String parent, Map<String, List<Tenant>> children) {
        return children.getOrDefault(parent, List.of()).stream()
                .map(it -> it.min().max(floorsBelow(it.id(), children)))
                .reduce(Resources.NONE, Resources::plus);
    }

    private void checkTenant(PoolMember member) {
        member.problem()
                .filter(it -> !(it.reason().equals("NamespaceMissing") && member.isolation() != null))
                .ifPresent(it -> inspection.report(true, member.id(), "%s", it.message()));
        Resources max = member.tenant().max();
        for (String resource : member.isPlanned() ? max.names() : List.<String>of()) {
            if (!reading.capacity().has(resource)) {
                String message = "The pool does not divide %s, so the max on it holds nothing. Add it to the capacity.";
                inspection.report(false, member.id(), message, resource);
            } else if (member.used().get(resource) > max.get(resource)) {
                String message = "It uses %s, above its max of %s. Its pods would stay, and not all be replaced.";
                inspection.report(false, member.id(), message, amount(member.used(), resource), amount(max, resource));
            }
        }
    }

    private void checkQuota(SlimQuota quota, Tenant tenant) {
        String subject = quota.namespace() + "/" + quota.name();
        if (quota.name().equals(author.quotaName()) && quota.written().isEmpty()) {
            inspection.report(
                    false, subject, "This ResourceQuota has the name of EMK's, which would overwrite its limits.");
        }
        for (String resource :
                quota.isACeilingBeside(author) ? reading.capacity().names() : List.<String>of()) {
            long limit = quota.ceiling().getOrDefault(resource, Long.MAX_VALUE);
            long most = Math.min(
                    tenant.max().getOrDefault(resource, Long.MAX_VALUE),
                    reading.capacity().get(resource));
            // A tenant with further namespaces may have its floor in those.
            boolean cutsFloor =
                    !tenant.hasSeveralNamespaces() && limit < tenant.min().get(resource);
            if (cutsFloor || limit < most) {
                inspection.report(
                        cutsFloor,
                        subject,
                        "This ResourceQuota binds first, at %s, %s tenant '%s'. Raise it, or delete it once the pool enforces.",
                        amount(quota.ceiling(), resource),
                        cutsFloor ? "below the floor of" : "whatever EMK gives",
                        tenant.id());
            }
        }
    }

    /** Returns one amount like {@code cpu=2}. */
    static String amount(Resources amounts, String resource) {
        return Resources.of(resource, amounts.get(resource)).toString();
    }
}
