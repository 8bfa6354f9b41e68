package io.emk.model.policy.quota;

import io.emk.model.types.tenant.Tenant;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Who groups whom, by index in the snapshot. Nothing here recurses, so any depth works. */
final class TenantTree {
    /** The parent of a tenant that has none. */
    static final int POOL = -1;

    private static final int[] NO_CHILDREN = {};

    private final int[] parents;
    // Shifted by one, so that the pool's children come first.
    private final int[][] children;

    /** The tenants that have children, each before its own descendants. */
    final int[] groups;

    /** The tenants that have none, in id order. */
    final int[] leaves;

    private TenantTree(int[] parents) {
        this.parents = parents;
        int[] counts = new int[parents.length + 1];
        for (int parent : parents) {
            counts[parent + 1]++;
        }
        children = new int[counts.length][];
        Arrays.setAll(children, i -> counts[i] == 0 ? NO_CHILDREN : new int[counts[i]]);
        for (int i = parents.length - 1; i >= 0; i--) {
            children[parents[i] + 1][--counts[parents[i] + 1]] = i;
        }
        leaves = IntStream.range(0, parents.length).filter(i -> !isGroup(i)).toArray();
        groups = new int[parents.length - leaves.length];
        int found = 0;
        for (int next = -1; next < found; next++) {
            for (int child : childrenOf(next < 0 ? POOL : groups[next])) {
                if (isGroup(child)) {
                    groups[found++] = child;
                }
            }
        }
    }

    static TenantTree of(String[] sortedIds, Tenant[] tenants) {
        int[] parents = new int[tenants.length];
        boolean flat = true;
        for (int i = 0; i < tenants.length; i++) {
            String parent = tenants[i].parent().orElse(null);
            parents[i] = parent == null ? POOL : Arrays.binarySearch(sortedIds, parent);
            flat &= parent == null;
        }
        if (!flat) {
            for (String problem : problems(Arrays.asList(tenants)).values()) {
                throw new IllegalArgumentException(problem);
            }
        }
        return new TenantTree(parents);
    }

    static Map<String, String> problems(Collection<Tenant> tenants) {
        Set<String> sound = new HashSet<>();
        Map<String, String> parentOf = new HashMap<>();
        for (Tenant tenant : tenants) {
            tenant.parent().ifPresentOrElse(parent -> parentOf.put(tenant.id(), parent), () -> sound.add(tenant.id()));
        }
        Map<String, String> problems = new TreeMap<>();
        for (Tenant tenant : tenants) {
            Set<String> line = new LinkedHashSet<>();
            String child = tenant.id();
            String id = child;
            while (!sound.contains(id) && !problems.containsKey(id) && parentOf.containsKey(id) && line.add(id)) {
                child = id;
                id = parentOf.get(id);
            }
            if (sound.contains(id)) {
                sound.addAll(line);
                continue;
            }
            String problem = problems.get(id);
            if (problem == null) {
                problem = line.contains(id)
                        ? "Tenant '%s' is its own ancestor, through '%s'. Remove a parent to break the cycle."
                                .formatted(id, child)
                        : "Tenant '%s' has parent '%s', which is not in the pool. Add that tenant or remove the parent."
                                .formatted(child, id);
            }
            for (String affected : line) {
                problems.put(affected, problem);
            }
        }
        return problems;
    }

    boolean isFlat() {
        return groups.length == 0;
    }

    boolean isGroup(int tenant) {
        return children[tenant + 1].length > 0;
    }

    /** Returns a leaf's place in {@link #leaves}. */
    int rowOf(int leaf) {
        return isFlat() ? leaf : Arrays.binarySearch(leaves, leaf);
    }

    int parentOf(int tenant) {
        return parents[tenant];
    }

    /** Returns the children of a group or of the {@link #POOL}, in id order. */
    int[] childrenOf(int parent) {
        return children[parent + 1];
    }
}
