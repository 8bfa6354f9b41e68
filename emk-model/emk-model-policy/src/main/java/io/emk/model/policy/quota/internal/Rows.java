package io.emk.model.policy.quota.internal;

import io.emk.model.types.tenant.Tenant;
import io.emk.model.types.tenant.TenantObservation;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * A snapshot's tenants as the rows that every column is indexed by. The tenants come first, in id order. A tenant with
 * one namespace is that namespace's row too. A tenant with several is a group, whose namespaces follow as further rows,
 * so they share what it gets just as children share their parent's.
 */
public final class Rows {
    public final Tree tree;
    /** What the history knows each row by: a tenant's id, or {@code id/namespace}. */
    public final String[] keys;
    /** The rows that are scored: the tenants that are not parents of other tenants. */
    public final int[] scored;

    private final Tenant[] tenants;
    private final TenantObservation[] observations;
    private final List<NamespaceRow> namespaces;

    private record NamespaceRow(int tenant, String name, TenantObservation seen) {}

    private Rows(
            Tenant[] tenants,
            TenantObservation[] observations,
            String[] ids,
            int[] parents,
            List<NamespaceRow> namespaces) {
        this.tenants = tenants;
        this.observations = observations;
        this.namespaces = namespaces;
        keys = Arrays.copyOf(ids, ids.length + namespaces.size());
        int[] allParents = Arrays.copyOf(parents, keys.length);
        for (int row = ids.length; row < keys.length; row++) {
            NamespaceRow namespace = namespaces.get(row - ids.length);
            keys[row] = ids[namespace.tenant()] + "/" + namespace.name();
            allParents[row] = namespace.tenant();
        }
        tree = new Tree(allParents);
        scored = tree.isFlat()
                ? tree.leaves
                : IntStream.range(0, ids.length).filter(row -> !isParent(row)).toArray();
    }

    /**
     * Lays out tenants that are sorted by id.
     *
     * @param byNamespace what is seen of the tenants that have several namespaces, by id and then by namespace
     * @throws IllegalArgumentException if an id is used twice, a parent is unknown, or parents form a cycle
     */
    public static Rows of(
            Tenant[] tenants,
            TenantObservation[] observations,
            Map<String, Map<String, TenantObservation>> byNamespace) {
        String[] ids = Arrays.stream(tenants).map(Tenant::id).toArray(String[]::new);
        int[] parents = new int[ids.length];
        BitSet isParent = new BitSet();
        boolean flat = true;
        for (int row = 0; row < ids.length; row++) {
            if (row > 0 && ids[row].equals(ids[row - 1])) {
                throw new IllegalArgumentException(
                        "The id '%s' is used twice. Give each tenant its own.".formatted(ids[row]));
            }
            String parent = tenants[row].parent().orElse(null);
            parents[row] = parent == null ? Tree.POOL : Arrays.binarySearch(ids, parent);
            flat &= parent == null;
            if (parents[row] >= 0) {
                isParent.set(parents[row]);
            }
        }
        if (!flat) {
            for (String problem : Parents.problems(Arrays.asList(tenants)).values()) {
                throw new IllegalArgumentException(problem);
            }
        }
        List<NamespaceRow> namespaces = new ArrayList<>();
        new TreeMap<>(byNamespace).forEach((id, seen) -> {
            int row = Arrays.binarySearch(ids, id);
            if (!isParent.get(row)) {
                new TreeMap<>(seen).forEach((name, each) -> namespaces.add(new NamespaceRow(row, name, each)));
            }
        });
        return new Rows(tenants, observations, ids, parents, namespaces);
    }

    public int size() {
        return keys.length;
    }

    public int tenantCount() {
        return tenants.length;
    }

    /** Returns the row of a tenant, or a negative number if there is none of that id. */
    public int find(String id) {
        return Arrays.binarySearch(keys, 0, tenants.length, id);
    }

    /** Returns the row of the tenant that a row belongs to. */
    public int tenantRow(int row) {
        return row < tenants.length ? row : tree.parentOf(row);
    }

    public Tenant tenant(int row) {
        return tenants[tenantRow(row)];
    }

    /** Returns whether the row groups other tenants, rather than its own namespaces. */
    public boolean isParent(int row) {
        return tree.isGroup(row) && tree.childrenOf(row)[0] < tenants.length;
    }

    public String namespace(int leaf) {
        return leaf < tenants.length
                ? tenants[leaf].namespace()
                : namespaces.get(leaf - tenants.length).name();
    }

    /** Returns what was seen of the row. For a tenant with several namespaces, that is their sum. */
    public TenantObservation seen(int row) {
        return row < tenants.length
                ? observations[row]
                : namespaces.get(row - tenants.length).seen();
    }

    /** Returns what was seen of a leaf. A group has no pods or quota of its own. */
    public TenantObservation own(int row) {
        return tree.isGroup(row) ? TenantObservation.IDLE : seen(row);
    }
}
