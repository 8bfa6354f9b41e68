package io.emk.adapters.kubernetes.quota;

import io.emk.adapters.spec.Problem;
import io.emk.model.types.tenant.Tenant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Judges a pool's quotas in namespaces that none of its members names. This is the only place that lets a tenant's quota
 * go, and it does so on two grounds: the tenant is deleted, or it has moved to namespaces that exist.
 */
final class Leftovers {
    final List<SlimQuota> toRemove = new ArrayList<>();

    /** They go on limiting their namespaces, and count against the capacity. */
    final List<SlimQuota> kept = new ArrayList<>();

    /** By namespace. A quota that only waits for another pool to take it over has none. */
    final Map<String, Problem> problems = new TreeMap<>();

    /** The same, by the id of the member that they concern. */
    final Map<String, Problem> byMember = new HashMap<>();

    private final ClusterView cluster;
    private final List<PoolMember> members;
    private final Map<String, PoolMember> memberById = new HashMap<>();
    private final Map<String, Tenant> outsiderById = new HashMap<>();

    Leftovers(List<SlimQuota> unclaimed, Lineup lineup, ClusterView cluster) {
        QuotaPool pool = lineup.pool;
        this.cluster = cluster;
        this.members = lineup.members;
        if (pool.roster != null) {
            noteStrays(pool.roster.strays());
        }
        if (unclaimed.isEmpty()) {
            return;
        }
        members.forEach(it -> memberById.put(it.id(), it));
        pool.outsiders.forEach(it -> outsiderById.put(it.id(), it));
        for (SlimQuota quota : unclaimed) {
            if (lineup.membership.isClaimedByRival(quota.namespace())) {
                kept.add(quota);
            } else {
                reasonToKeep(quota).ifPresentOrElse(reason -> keep(quota, reason), () -> toRemove.add(quota));
            }
        }
    }

    /** A namespace that has lost its labels stays with its tenant, and is shown like a quota that stays. */
    private void noteStrays(Map<String, Problem> strays) {
        problems.putAll(strays);
        for (PoolMember member : strays.isEmpty() ? List.<PoolMember>of() : members) {
            member.namespaces().stream()
                    .filter(strays::containsKey)
                    .findFirst()
                    .ifPresent(it -> byMember.put(member.id(), strays.get(it)));
        }
    }

    private void keep(SlimQuota quota, Problem reason) {
        Problem problem = new Problem(
                reason.reason(),
                "The quota in namespace '%s' stays. %s".formatted(quota.namespace(), reason.message()));
        kept.add(quota);
        problems.put(quota.namespace(), problem);
        PoolMember member = memberById.get(tenantOf(quota));
        if (member != null) {
            byMember.put(member.id(), problem);
        }
    }

    private Optional<Problem> reasonToKeep(SlimQuota quota) {
        String id = tenantOf(quota);
        PoolMember member = memberById.get(id);
        Tenant outsider = outsiderById.get(id);
        if (member != null) {
            String wayOut = "Give that namespace to a child, or delete the quota.";
            return member.isPlanned() && member.isGroup()
                    ? Optional.of(
                            new Problem("TenantIsParent", "Tenant '%s' has become a parent. %s".formatted(id, wayOut)))
                    : doubtAbout(member);
        }
        if (outsider != null) {
            boolean hasMoved = !outsider.namespaces().contains(quota.namespace())
                    && missingNamespaceOf(outsider).isEmpty();
            String message = "Tenant '%s' is no longer in the pool. ".formatted(id)
                    + "Check the selector and the tenant's labels, or delete the quota.";
            return hasMoved ? Optional.empty() : Optional.of(new Problem("TenantNotSelected", message));
        }
        if (id.isEmpty()) {
            // Whose it was is not known, so it goes only if no tenant at all could have left it by mistake.
            return Stream.concat(
                            members.stream().map(this::doubtAbout),
                            outsiderById.values().stream().map(this::missingNamespaceOf))
                    .flatMap(Optional::stream)
                    .findFirst();
        }
        // Where the id gives the namespace, a slip in the id looks like a deletion and a new tenant.
        return members.stream()
                .filter(it -> quota.namespace().equals("tenant-" + id) && !it.isGroup())
                .filter(it -> it.tenant().namespace().equals("tenant-" + it.id()))
                .flatMap(it -> missingNamespaceOf(it.tenant()).stream())
                .findFirst();
    }

    /** The first release did not write the id on a quota. Then it is that of a tenant which names the namespace. */
    private String tenantOf(SlimQuota quota) {
        return !quota.tenant().isEmpty()
                ? quota.tenant()
                : Stream.concat(members.stream().map(PoolMember::tenant), outsiderById.values().stream())
                        .filter(it -> it.namespaces().contains(quota.namespace()))
                        .map(Tenant::id)
                        .findFirst()
                        .orElse("");
    }

    private Optional<Problem> doubtAbout(PoolMember member) {
        if (!member.isPlanned()) {
            return member.problem()
                    .map(it -> new Problem(it.reason(), "Tenant '%s': %s".formatted(member.id(), it.message())));
        }
        return member.isGroup() ? Optional.empty() : missingNamespaceOf(member.tenant());
    }

    private Optional<Problem> missingNamespaceOf(Tenant tenant) {
        return tenant.namespaces().stream()
                .flatMap(it -> cluster.problemOf(it).stream())
                .map(it -> new Problem(it.reason(), "Tenant '%s': %s".formatted(tenant.id(), it.message())))
                .findFirst();
    }
}
