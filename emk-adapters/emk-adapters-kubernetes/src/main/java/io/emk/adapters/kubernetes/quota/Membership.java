package io.emk.adapters.kubernetes.quota;

import io.emk.adapters.spec.Membership.Member;
import io.emk.adapters.spec.internal.ResourceNames;
import io.emk.adapters.spec.internal.Roster;
import io.emk.adapters.spec.internal.Roster.Declared;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Puts the cluster's resources to a {@link Roster}, and holds its verdicts as {@link PoolMember}s. */
final class Membership {
    private final Roster roster;
    private final List<PoolMember> members = new ArrayList<>();
    private final Set<String> claimed = new HashSet<>();

    /** Throws {@link IllegalArgumentException} if the pool's own selector or capacity is faulty. */
    Membership(EmkResource pool, List<EmkResource> otherPools, List<TenantResource> tenants, String operatorNamespace) {
        Map<String, TenantResource> byId = new TreeMap<>();
        tenants.forEach(it -> byId.put(it.getMetadata().getName(), it));
        roster = new Roster(
                pool(pool),
                otherPools.stream().map(Membership::pool).toList(),
                declared(byId.values()),
                new ResourceNames(pool.getSpec().capacity().names()),
                operatorNamespace);
        for (Member verdict : roster.membership().check()) {
            Declared declared = roster.declared().get(members.size());
            PoolMember member = new PoolMember(
                    declared.id(), declared.spec(), declared.isInline() ? null : byId.get(declared.id()));
            member.group = verdict.isGroup();
            member.problem = verdict.problem().orElse(null);
            member.tenant = member.problem == null ? verdict.tenant() : null;
            member.reportedHere = roster.reportsOn(declared);
            members.add(member);
            if (!member.group) {
                claimed.add(member.namespace());
            }
        }
    }

    /** Returns the inline tenants as listed, then the selected ones by id. */
    List<PoolMember> members() {
        return members;
    }

    /** Returns the Tenants that none of the pools selects. */
    static List<TenantResource> unpooled(List<EmkResource> pools, List<TenantResource> tenants) {
        List<Declared> all = declared(tenants);
        Set<String> pooled = pools.stream()
                .flatMap(pool -> Roster.declaredInOther(pool.getSpec(), all).stream())
                .filter(it -> !it.isInline())
                .map(Declared::id)
                .collect(Collectors.toSet());
        return tenants.stream()
                .filter(it -> !pooled.contains(it.getMetadata().getName()))
                .toList();
    }

    /** Returns whether a tenant of this pool, or of another that enforces, names the namespace. */
    boolean isClaimed(String namespace) {
        return claimed.contains(namespace) || roster.membership().isClaimedByRival(namespace);
    }

    private static Roster.Pool pool(EmkResource pool) {
        return new Roster.Pool(
                pool.getMetadata().getName(),
                String.valueOf(pool.getMetadata().getCreationTimestamp()),
                pool.getSpec());
    }

    private static List<Declared> declared(Collection<TenantResource> tenants) {
        return tenants.stream()
                .map(it -> new Declared(
                        it.getMetadata().getName(), it.getMetadata().getLabels(), it.getSpec()))
                .toList();
    }
}
