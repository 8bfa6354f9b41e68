package io.emk.adapters.spec.internal;

import io.emk.adapters.spec.Problem;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Gives one pool's namespaces to its tenants by their labels. Tenants can often edit those, so no label makes a tenant
 * faulty, and taking one away frees a namespace from nothing.
 */
final class Selection {
    /** Marks the quota of a tenant that only labels declare, which could otherwise not be told from a deleted one's. */
    static final String FROM_LABELS = "labels/";

    /** The namespaces of the declared tenants that have a selector, by id. */
    final Map<String, List<String>> ofDeclared = new HashMap<>();

    /** The namespaces of the tenants that only labels declare, by id. */
    final Map<String, List<String>> ofImplied = new TreeMap<>();

    /** The namespaces that stay with their tenant although their labels no longer say so, by name. */
    final Map<String, Problem> strays = new TreeMap<>();

    private final EmkSpec pool;
    private final Namespaces namespaces;
    private final Set<String> parents;
    private final Map<String, Roster.Declared> members = new LinkedHashMap<>();
    private final Map<String, Roster.Declared> outsiders = new HashMap<>();
    private final Set<String> given = new HashSet<>();

    Selection(EmkSpec pool, List<Roster.Declared> members, List<Roster.Declared> resources, Namespaces namespaces) {
        this.pool = pool;
        this.namespaces = namespaces;
        this.parents = parentsIn(pool, members);
        members.forEach(it -> this.members.putIfAbsent(it.id(), it));
        resources.stream().filter(it -> !this.members.containsKey(it.id())).forEach(it -> outsiders.put(it.id(), it));
    }

    /** Returns the namespaces that a pool's tenants state by name. */
    static Stream<String> namedIn(EmkSpec pool, List<Roster.Declared> tenants) {
        Set<String> parents = parentsIn(pool, tenants);
        return tenants.stream()
                .filter(it -> !it.followsLabels() && !parents.contains(it.id()))
                .flatMap(it -> it.outline().namespaces().stream());
    }

    /** Returns the namespaces that a pool's selectors match. */
    static Stream<String> selectedIn(EmkSpec pool, List<Roster.Declared> tenants, Namespaces namespaces) {
        return Stream.concat(
                        Stream.ofNullable(pool.namespaceSelector),
                        tenants.stream().map(it -> it.spec().namespaceSelector))
                .flatMap(it -> namespaces.selectedBy(it).stream())
                .map(Namespaces.Entry::name);
    }

    /**
     * Fills the three maps. A name goes before a tenant's selector, and that before the pool's.
     *
     * @param taken the namespaces that other pools have the say over
     * @param wanted the namespaces that other pools would take if this one let go of them
     */
    void assign(Set<String> taken, Set<String> wanted) {
        given.addAll(taken);
        namedIn(pool, List.copyOf(members.values())).forEach(given::add);
        assignToSelectors();

        Set<String> selected = namespaces.selectedBy(pool.namespaceSelector).stream()
                .map(Namespaces.Entry::name)
                .collect(Collectors.toSet());
        Set<String> teams = namespaces.all().stream()
                .filter(it -> selected.contains(it.name()) && !given.contains(it.name()))
                .map(this::teamOf)
                .collect(Collectors.toSet());
        for (Namespaces.Entry namespace : namespaces.all()) {
            boolean isSelected = selected.contains(namespace.name());
            if (!given.contains(namespace.name()) && (isSelected || !wanted.contains(namespace.name()))) {
                assignRemaining(namespace, isSelected ? impliedId(namespace, teams) : "");
            }
        }
    }

    /** Of several selectors that match, that of the namespace's present tenant wins, and otherwise the first. */
    private void assignToSelectors() {
        Map<String, String> winners = new TreeMap<>();
        for (Roster.Declared tenant : members.values()) {
            for (Namespaces.Entry namespace : namespaces.selectedBy(tenant.spec().namespaceSelector)) {
                if (!parents.contains(tenant.id())
                        && !given.contains(namespace.name())
                        && (!winners.containsKey(namespace.name())
                                || namespace.holder().equals(tenant.id()))) {
                    winners.put(namespace.name(), tenant.id());
                }
            }
        }
        winners.forEach((namespace, id) -> give(ofDeclared, id, namespace));
    }

    /** The id is that of the tenant which the pool's selector would make of it, or empty. */
    private void assignRemaining(Namespaces.Entry namespace, String id) {
        String holder = namespace.holder();
        Roster.Declared declared = members.getOrDefault(holder, outsiders.get(holder));
        if (declared != null && declared.followsLabels()) {
            give(ofDeclared, holder, namespace.name());
            if (members.containsKey(holder) && !parents.contains(holder)) {
                noteStray(namespace, holder);
            }
        } else if (holder.startsWith(FROM_LABELS)) {
            String before = unique(holder.substring(FROM_LABELS.length()), "team");
            boolean lostItsTeam = pool.groupBy != null && teamOf(namespace).isEmpty() && !isOwnId(before, namespace);
            boolean stays = id.isEmpty() || lostItsTeam;
            give(ofImplied, stays ? before : id, namespace.name());
            if (stays) {
                noteStray(namespace, before);
            }
        } else if (!id.isEmpty() && (declared == null || hasMovedFrom(declared, namespace))) {
            give(ofImplied, id, namespace.name());
        }
    }

    /** If not, a slip in the tenant would swap its ceiling for the pool's defaults. Its quota stays as it is instead. */
    private boolean hasMovedFrom(Roster.Declared tenant, Namespaces.Entry namespace) {
        List<String> named = tenant.outline().namespaces();
        return !parents.contains(tenant.id())
                && !named.contains(namespace.name())
                && named.stream().allMatch(namespaces::exists);
    }

    private String impliedId(Namespaces.Entry namespace, Set<String> teams) {
        String team = teamOf(namespace);
        return team.isEmpty()
                ? unique((teams.contains(namespace.name()) ? "namespace=" : "") + namespace.name(), "namespace")
                : unique(team, "team");
    }

    /** A label that repeats a declared tenant's id must not get that tenant's priority and floors. */
    private String unique(String id, String prefix) {
        return members.containsKey(id) ? unique(prefix + "=" + id, prefix) : id;
    }

    private String teamOf(Namespaces.Entry namespace) {
        return pool.groupBy == null ? "" : namespace.labels().getOrDefault(pool.groupBy, "");
    }

    private void give(Map<String, List<String>> tenants, String id, String namespace) {
        tenants.computeIfAbsent(id, unused -> new ArrayList<>()).add(namespace);
        given.add(namespace);
    }

    private void noteStray(Namespaces.Entry namespace, String id) {
        strays.put(
                namespace.name(),
                new Problem(
                        "NamespaceNotSelected",
                        "The labels of namespace '%s' no longer give it to tenant '%s', with which it stays. Check the selector and the labels, or delete its quota to let it go."
                                .formatted(namespace.name(), id)));
    }

    private static boolean isOwnId(String id, Namespaces.Entry namespace) {
        return id.equals(namespace.name()) || id.endsWith("namespace=" + namespace.name());
    }

    private static Set<String> parentsIn(EmkSpec pool, List<Roster.Declared> tenants) {
        return Stream.concat(
                        Stream.ofNullable(pool.tenantDefaults), tenants.stream().map(Roster.Declared::spec))
                .flatMap(it -> Stream.ofNullable(it.parent))
                .collect(Collectors.toSet());
    }
}
