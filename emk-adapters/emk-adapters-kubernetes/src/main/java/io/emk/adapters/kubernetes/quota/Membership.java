package io.emk.adapters.kubernetes.quota;

import static java.util.stream.Collectors.groupingBy;

import io.emk.adapters.kubernetes.internal.Selectors;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Works out who belongs to a pool. A faulty tenant is set aside with its problem, so that the rest always form a valid
 * snapshot.
 */
final class Membership {
    private static final Pattern DNS_LABEL = Pattern.compile(TenantSpec.DNS_LABEL);

    private record Claim(EmkResource pool, PoolMember member) {}

    private final EmkResource pool;
    private final List<PoolMember> members;
    private final Map<String, List<Claim>> claims = new HashMap<>();

    /** Throws {@link IllegalArgumentException} if the pool's own selector is faulty. */
    Membership(EmkResource pool, List<EmkResource> otherPools, List<TenantResource> tenants, String operatorNamespace) {
        this.pool = pool;
        members = declaredIn(pool, tenants);
        addClaims(pool, members);
        Set<String> spokenFor = new HashSet<>();
        for (EmkResource other : otherPools) {
            List<PoolMember> theirs = declaredInOther(other, tenants);
            // A pool that only recommends must not disturb one that enforces.
            if (other.enforces() || !pool.enforces()) {
                addClaims(other, theirs);
            }
            if (EmkResource.PRECEDENCE.compare(other, pool) < 0) {
                theirs.stream().filter(it -> it.resource().isPresent()).forEach(it -> spokenFor.add(it.id()));
            }
        }
        members.forEach(it -> it.reportedHere = it.resource().isEmpty() || !spokenFor.contains(it.id()));
        check(operatorNamespace);
    }

    /** Returns the inline tenants as listed, then the selected ones by id. */
    List<PoolMember> members() {
        return members;
    }

    /** Returns the Tenants that none of the pools selects. */
    static List<TenantResource> unpooled(List<EmkResource> pools, List<TenantResource> tenants) {
        Set<String> pooled = new HashSet<>();
        for (EmkResource pool : pools) {
            declaredInOther(pool, tenants).stream()
                    .filter(member -> member.resource().isPresent())
                    .forEach(member -> pooled.add(member.id()));
        }
        return tenants.stream()
                .filter(it -> !pooled.contains(it.getMetadata().getName()))
                .toList();
    }

    /** Returns whether a tenant of this pool, or of another that enforces, names the namespace. */
    boolean isClaimed(String namespace) {
        return claims.containsKey(namespace);
    }

    private static List<PoolMember> declaredIn(EmkResource pool, List<TenantResource> tenants) {
        List<PoolMember> members = new ArrayList<>();
        for (InlineTenant inline : Objects.requireNonNullElse(pool.getSpec().tenants, List.<InlineTenant>of())) {
            members.add(new PoolMember(Objects.requireNonNullElse(inline.id, ""), inline, null));
        }
        tenants.stream()
                .filter(it -> Selectors.matches(
                        pool.getSpec().tenantSelector, it.getMetadata().getLabels()))
                .map(it -> new PoolMember(it.getMetadata().getName(), it.getSpec(), it))
                .sorted(Comparator.comparing(PoolMember::id))
                .forEach(members::add);
        Set<String> parents = new HashSet<>();
        for (PoolMember member : members) {
            String parent = member.spec().parent;
            if (parent != null && !parent.equals(member.id())) {
                parents.add(parent);
            }
        }
        members.forEach(member -> member.group = parents.contains(member.id()));
        return members;
    }

    private static List<PoolMember> declaredInOther(EmkResource other, List<TenantResource> tenants) {
        try {
            return declaredIn(other, tenants);
        } catch (IllegalArgumentException shownOnThatPool) {
            return declaredIn(other, List.of());
        }
    }

    private void addClaims(EmkResource claimant, List<PoolMember> itsMembers) {
        for (PoolMember member : itsMembers) {
            if (!member.isGroup()) {
                claims.computeIfAbsent(member.namespace(), unused -> new ArrayList<>(1))
                        .add(new Claim(claimant, member));
            }
        }
    }

    private void check(String operatorNamespace) {
        Map<String, List<PoolMember>> byId = members.stream().collect(groupingBy(PoolMember::id));
        for (PoolMember member : members) {
            try {
                member.tenant = Specs.tenant(member.id(), member.spec());
            } catch (IllegalArgumentException e) {
                member.setAside("InvalidSpec", String.valueOf(e.getMessage()));
            }
            if (byId.getOrDefault(member.id(), List.of()).size() > 1) {
                member.setAside("DuplicateId", "The id '%s' is in the pool twice. Rename one.".formatted(member.id()));
            }
            if (!member.isGroup()) {
                checkNamespace(member, operatorNamespace);
            }
        }
        checkParents(byId.keySet());
    }

    private void checkNamespace(PoolMember member, String operatorNamespace) {
        String namespace = member.namespace();
        if (namespace.length() > 63 || !DNS_LABEL.matcher(namespace).matches()) {
            member.setAside(
                    "InvalidSpec", "'%s' is no name for a namespace. State one in 'namespace'.".formatted(namespace));
        } else if (namespace.startsWith("kube-")
                || namespace.equals("default")
                || namespace.equals(operatorNamespace)) {
            member.setAside("SystemNamespace", "'%s' is a system namespace. Name another.".formatted(namespace));
        }
        claims.getOrDefault(namespace, List.of()).stream()
                .filter(claim -> !claim.member().equals(member))
                .min(Comparator.comparing(Claim::pool, EmkResource.PRECEDENCE))
                .ifPresent(rival -> member.setAside(
                        "NamespaceConflict",
                        "The namespace '%s' is also claimed by tenant '%s' of pool '%s'. Leave it to one of them."
                                .formatted(
                                        namespace,
                                        rival.member().id(),
                                        rival.pool().getMetadata().getName())));
    }

    /** Keeps those who can be reached from a root through sound parents, and the groups that keep a child. */
    private void checkParents(Set<String> ids) {
        Map<String, List<PoolMember>> children = members.stream()
                .filter(PoolMember::isPlanned)
                .collect(groupingBy(member -> Objects.requireNonNullElse(member.spec().parent, "")));
        Deque<PoolMember> toVisit = new ArrayDeque<>(children.getOrDefault("", List.of()));
        Deque<PoolMember> childrenFirst = new ArrayDeque<>();
        while (!toVisit.isEmpty()) {
            childrenFirst.push(toVisit.remove());
            toVisit.addAll(children.getOrDefault(childrenFirst.element().id(), List.of()));
        }
        Set<PoolMember> reached = new HashSet<>(childrenFirst);
        for (PoolMember member : members) {
            if (!reached.contains(member)) {
                String parent = member.spec().parent;
                String why = ids.contains(parent)
                        ? "leads to a cycle or to a faulty tenant. Mend that one"
                        : "is not in pool '%s'. Add it, or name another"
                                .formatted(pool.getMetadata().getName());
                member.setAside("InvalidParent", "The parent '%s' %s.".formatted(parent, why));
            }
        }
        for (PoolMember member : childrenFirst) {
            if (member.isGroup()
                    && children.getOrDefault(member.id(), List.of()).stream().noneMatch(PoolMember::isPlanned)) {
                member.setAside("EmptyGroup", "Every child of this tenant has a problem. See their status.");
            }
        }
    }
}
