package io.emk.adapters.spec;

import io.emk.adapters.spec.internal.text.KubernetesNames;
import io.emk.model.types.tenant.Tenant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Works out which of a pool's tenants can take part in it. A faulty tenant is set aside with its problem, so that the
 * rest always form a valid snapshot. The operator and {@code emk allocate} both go by these rules. Not thread-safe.
 *
 * <pre>{@code
 * Membership pool = new Membership("main", "my-system");
 * tenants.forEach(pool::add);
 * for (Membership.Member member : pool.check()) {
 *     member.problem().ifPresentOrElse(problem -> report(member.tenant(), problem), () -> snapshot.add(member.tenant()));
 * }
 * }</pre>
 */
public final class Membership {

    /** A tenant and its verdict. */
    public static final class Member {
        private final Tenant tenant;
        private final String pool;
        private boolean draft;
        private boolean homeless;
        private boolean group;
        private boolean rooted;
        private @Nullable Problem problem;

        private Member(Tenant tenant, String pool) {
            this.tenant = tenant;
            this.pool = pool;
        }

        /** Returns the tenant as it was added. */
        public Tenant tenant() {
            return tenant;
        }

        /** Returns whether it is a parent, and so has no namespace or quota of its own. */
        public boolean isGroup() {
            return group;
        }

        /** Returns the namespaces that it claims: none for a parent. */
        public List<String> namespaces() {
            return group || homeless ? List.of() : tenant.namespaces();
        }

        /** Returns why it takes no part. Any quota that it has should stay, and count against the capacity. */
        public Optional<Problem> problem() {
            return Optional.ofNullable(problem);
        }

        /** The first problem found is the one shown. */
        @SuppressWarnings("AnnotateFormatMethod")
        private void setAside(String reason, String message, Object... arguments) {
            problem = problem == null ? new Problem(reason, message.formatted(arguments)) : problem;
        }
    }

    private final String pool;
    private final String operatorNamespace;
    private final List<Member> members = new ArrayList<>();
    private final Map<String, Member> rivals = new HashMap<>();

    /** Starts an empty pool. No tenant may claim the operator's own namespace, {@code default} or {@code kube-*}. */
    public Membership(String pool, String operatorNamespace) {
        this.pool = pool;
        this.operatorNamespace = operatorNamespace;
    }

    /** Returns whether no tenant may claim a namespace. */
    public static boolean isSystemNamespace(String namespace, String operatorNamespace) {
        return namespace.startsWith("kube-") || namespace.equals("default") || namespace.equals(operatorNamespace);
    }

    /** Adds a tenant. */
    public void add(Tenant tenant) {
        members.add(new Member(tenant, pool));
    }

    /** Adds a tenant whose declaration is faulty. The outline has its id, namespace and parent, which still count. */
    public void addFaulty(Tenant outline, Problem problem) {
        add(outline);
        members.get(members.size() - 1).problem = problem;
    }

    /** Adds a tenant that is planned on paper only, so that its id need not make a name for a namespace. */
    public void addDraft(Tenant tenant) {
        add(tenant);
        members.get(members.size() - 1).draft = tenant.namespace().equals("tenant-" + tenant.id());
    }

    /** Says that the tenant which was added last has no namespace at present. Unless it is a parent, it is set aside. */
    public void markWithoutNamespaces() {
        members.get(members.size() - 1).homeless = true;
    }

    /** Notes the tenants of another pool, whose namespaces no tenant of this one may claim. */
    public void addRivals(String otherPool, List<Tenant> tenants) {
        List<Member> theirs =
                tenants.stream().map(it -> new Member(it, otherPool)).toList();
        markGroups(theirs);
        theirs.forEach(it -> it.namespaces().forEach(namespace -> rivals.putIfAbsent(namespace, it)));
    }

    /** Returns whether a tenant of another pool names the namespace. */
    public boolean isClaimedByRival(String namespace) {
        return rivals.containsKey(namespace);
    }

    /** Returns every tenant with its verdict, in the order in which they were added. Call it once all are added. */
    public List<Member> check() {
        markGroups(members);
        Map<String, Member> byId = new HashMap<>();
        for (Member member : members) {
            Member first = byId.putIfAbsent(member.tenant.id(), member);
            if (first != null) {
                Stream.of(first, member)
                        .forEach(it -> it.setAside(
                                "DuplicateId",
                                "The id '%s' is a duplicate. Give each tenant of the pool its own.",
                                it.tenant.id()));
            }
        }
        Map<String, Member> byNamespace = new HashMap<>(rivals);
        for (Member member : members) {
            member.namespaces().forEach(namespace -> checkNamespace(member, namespace, byNamespace));
            if (member.homeless && !member.group) {
                member.setAside(
                        "NoNamespaces",
                        "Its namespaceSelector matches no namespace that is free. Check the selector and the labels.");
            }
        }
        checkParents(byId.keySet());
        return List.copyOf(members);
    }

    private static void markGroups(List<Member> members) {
        Set<String> parents = new HashSet<>();
        members.forEach(it ->
                it.tenant.parent().filter(id -> !id.equals(it.tenant.id())).ifPresent(parents::add));
        members.forEach(it -> it.group = parents.contains(it.tenant.id()));
    }

    private void checkNamespace(Member member, String namespace, Map<String, Member> byNamespace) {
        if (!member.draft && !KubernetesNames.isNamespace(namespace)) {
            member.setAside(
                    "InvalidSpec",
                    "'%s' is no name for a namespace. State one in 'namespace', of up to 63 lower-case letters, digits and hyphens.",
                    namespace);
        } else if (isSystemNamespace(namespace, operatorNamespace)) {
            member.setAside("SystemNamespace", "'%s' is a system namespace. Name another.", namespace);
        }
        Member first = byNamespace.putIfAbsent(namespace, member);
        if (first != null) {
            String conflict =
                    "The namespace '%s' is also claimed by tenant '%s' of pool '%s'. Leave it to one of them.";
            member.setAside("NamespaceConflict", conflict, namespace, first.tenant.id(), first.pool);
            first.setAside("NamespaceConflict", conflict, namespace, member.tenant.id(), pool);
        }
    }

    /** Keeps those who can be reached from a root through sound parents, and the groups that keep a child. */
    private void checkParents(Set<String> ids) {
        Map<String, List<Member>> children = members.stream()
                .filter(it -> it.problem == null)
                .collect(Collectors.groupingBy(it -> it.tenant.parent().orElse("")));
        List<Member> parentsFirst = new ArrayList<>(children.getOrDefault("", List.of()));
        for (int i = 0; i < parentsFirst.size(); i++) {
            parentsFirst.get(i).rooted = true;
            parentsFirst.addAll(children.getOrDefault(parentsFirst.get(i).tenant.id(), List.of()));
        }
        for (Member member : members) {
            String parent = member.tenant.parent().orElse("");
            if (!member.rooted && ids.contains(parent)) {
                member.setAside(
                        "InvalidParent",
                        "The parent '%s' leads to a cycle or to a faulty tenant. Mend that one.",
                        parent);
            } else if (!member.rooted) {
                member.setAside(
                        "InvalidParent", "The parent '%s' is not in pool '%s'. Add it, or name another.", parent, pool);
            }
        }
        for (int i = parentsFirst.size() - 1; i >= 0; i--) {
            Member member = parentsFirst.get(i);
            if (member.group
                    && children.getOrDefault(member.tenant.id(), List.of()).stream()
                            .allMatch(it -> it.problem != null)) {
                member.setAside("EmptyGroup", "Every child of this tenant has a problem. See their status.");
            }
        }
    }
}
