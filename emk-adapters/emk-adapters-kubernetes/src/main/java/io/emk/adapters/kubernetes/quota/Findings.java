package io.emk.adapters.kubernetes.quota;

import io.emk.adapters.kubernetes.Informers;
import io.emk.adapters.kubernetes.quota.QuotaReading.Finding;
import io.emk.model.types.Resources;
import io.emk.model.types.tenant.Tenant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** Works out what {@code Enforce} would break in a pool: here in its declaration, and in its namespaces through others. */
final class Findings {
    private static final Comparator<Finding> ORDER = Comparator.comparing((Finding it) -> !it.breaks())
            .thenComparing(Finding::subject)
            .thenComparing(Finding::message);

    private final QuotaReading reading;
    private final ClusterView cluster;
    private final Authorship author;
    private final Set<Finding> found = new TreeSet<>(ORDER);

    private Findings(QuotaReading reading, ClusterView cluster, Authorship author) {
        this.reading = reading;
        this.cluster = cluster;
        this.author = author;
    }

    static List<Finding> of(QuotaReading reading, Informers informers, Authorship author) {
        Findings findings = new Findings(reading, ClusterView.of(informers), author);
        findings.checkPool();
        UnwatchedKinds others = new UnwatchedKinds(informers, reading.pool().name(), findings.found::add);
        RefusedPods pods = new RefusedPods(reading, findings.cluster, others, findings.found::add);
        FencedTraffic traffic = new FencedTraffic(others, findings.found::add);
        for (PoolMember member : reading.members()) {
            findings.checkTenant(member);
            for (Seat seat : member.isPlanned() ? member.seats : List.<Seat>of()) {
                findings.checkOtherQuotas(seat);
                pods.check(seat);
                traffic.check(seat);
            }
        }
        return List.copyOf(findings.found);
    }

    private void checkPool() {
        String pool = reading.pool().name();
        Optional.ofNullable(reading.pool().roster)
                .ifPresent(roster -> roster.idleSelectors().forEach(it -> found.add(new Finding(true, pool, it))));
        Map<String, List<Tenant>> children = reading.snapshot().tenants().stream()
                .collect(Collectors.groupingBy(it -> it.parent().orElse("")));
        Resources floors = floorsBelow("", children);
        for (String resource : reading.capacity().names()) {
            if (!Resources.isKubernetesName(resource)) {
                found.add(new Finding(
                        true, pool, "No ResourceQuota can limit '%s'. Drop it from the capacity.".formatted(resource)));
            }
            if (floors.get(resource) > reading.capacity().get(resource)) {
                found.add(new Finding(
                        true,
                        pool,
                        "The floors add up to %s, above the capacity of %s. Lower them, or add nodes."
                                .formatted(amount(floors, resource), amount(reading.capacity(), resource))));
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
                .ifPresent(it -> found.add(new Finding(true, member.id(), it.message())));
        Resources max = member.tenant().max();
        for (String resource : member.isPlanned() ? max.names() : List.<String>of()) {
            if (!reading.capacity().has(resource)) {
                found.add(new Finding(
                        false,
                        member.id(),
                        "The pool does not divide %s, so the max on it holds nothing. Add it to the capacity."
                                .formatted(resource)));
            } else if (member.used().get(resource) > max.get(resource)) {
                found.add(new Finding(
                        false,
                        member.id(),
                        "It uses %s, above its max of %s. Its pods would stay, and not all be replaced."
                                .formatted(amount(member.used(), resource), amount(max, resource))));
            }
        }
    }

    private void checkOtherQuotas(Seat seat) {
        Tenant tenant = seat.member.tenant();
        for (SlimQuota quota : cluster.quotas.in(seat.namespace)) {
            String subject = seat.namespace + "/" + quota.name();
            if (quota.name().equals(author.quotaName()) && quota.written().isEmpty()) {
                found.add(new Finding(
                        false, subject, "This ResourceQuota has the name of EMK's, which would overwrite its limits."));
            }
            if (quota.scoped()
                    || List.of(author.quotaName(), author.standInName()).contains(quota.name())) {
                continue;
            }
            for (String resource : reading.capacity().names()) {
                long limit = quota.ceiling().getOrDefault(resource, Long.MAX_VALUE);
                // A tenant with further namespaces may have its floor in those.
                boolean cutsFloor =
                        !tenant.hasSeveralNamespaces() && limit < tenant.min().get(resource);
                if (cutsFloor
                        || limit
                                < Math.min(
                                        tenant.max().getOrDefault(resource, Long.MAX_VALUE),
                                        reading.capacity().get(resource))) {
                    found.add(new Finding(
                            cutsFloor,
                            subject,
                            "This ResourceQuota binds first, at %s, %s tenant '%s'. Raise it, or delete it once the pool enforces."
                                    .formatted(
                                            amount(quota.ceiling(), resource),
                                            cutsFloor ? "below the floor of" : "whatever EMK gives",
                                            tenant.id())));
                }
            }
        }
    }

    /** Returns one amount like {@code cpu=2}. */
    static String amount(Resources amounts, String resource) {
        return Resources.of(resource, amounts.get(resource)).toString();
    }
}
