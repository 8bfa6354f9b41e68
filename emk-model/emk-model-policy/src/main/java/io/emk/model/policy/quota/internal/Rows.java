package io.emk.model.policy.quota.internal;

import io.emk.model.types.tenant.Tenant;
import io.emk.model.types.tenant.TenantObservation;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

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
    // The names of the rows that follow the tenants.
    private final String[] namespaces;
    // Made when first needed, and shared with the later snapshots of the same tenants.
    private final AtomicReference<@Nullable Map<String, Integer>> leafByNamespace;

    Rows(Tenant[] tenants, TenantObservation[] observations, String[] keys, int[] parents, String[] namespaces) {
        this.tenants = tenants;
        this.observations = observations;
        this.keys = keys;
        this.namespaces = namespaces;
        leafByNamespace = new AtomicReference<>();
        tree = new Tree(parents);
        scored = tree.isFlat()
                ? tree.leaves
                : IntStream.range(0, tenants.length)
                        .filter(row -> !isParent(row))
                        .toArray();
    }

    private Rows(Rows same, TenantObservation[] observations) {
        this.observations = observations;
        tenants = same.tenants;
        keys = same.keys;
        namespaces = same.namespaces;
        leafByNamespace = same.leafByNamespace;
        tree = same.tree;
        scored = same.scored;
    }

    /**
     * Returns the same tenants, with what is now seen of some namespaces.
     *
     * @throws IllegalArgumentException if a namespace is not one of theirs
     */
    public Rows with(Map<String, TenantObservation> byNamespace) {
        TenantObservation[] changed = observations.clone();
        Set<Integer> groups = new HashSet<>();
        byNamespace.forEach((namespace, seen) -> {
            int leaf = leafOf(namespace);
            if (leaf < 0) {
                throw new IllegalArgumentException(
                        "No tenant of the pool has the namespace '%s'. Build a new snapshot to add one."
                                .formatted(namespace));
            }
            changed[leaf] = Objects.requireNonNull(seen, namespace);
            if (leaf >= tenants.length) {
                groups.add(tenantRow(leaf));
            }
        });
        for (int group : groups) {
            changed[group] = Observations.sum(Arrays.stream(tree.childrenOf(group))
                    .mapToObj(leaf -> changed[leaf])
                    .toList());
        }
        return new Rows(this, changed);
    }

    /** Returns the rows whose tenant or observation is another object than before; null if the rows or their tree differ. */
    @SuppressWarnings("ReferenceEquality") // Comparing their contents would cost as much as reading them.
    int @Nullable [] changedSince(Rows earlier) {
        if (tenants.length != earlier.tenants.length
                || !Arrays.equals(keys, earlier.keys)
                || !tree.isLike(earlier.tree)) {
            return null;
        }
        IntStream.Builder changed = IntStream.builder();
        for (int row = 0; row < observations.length; row++) {
            if (observations[row] != earlier.observations[row]
                    || (row < tenants.length && tenants[row] != earlier.tenants[row])) {
                changed.add(row);
            }
        }
        return changed.build().toArray();
    }

    /**
     * Returns the leaf of a namespace, or -1 if there is none.
     *
     * @throws IllegalArgumentException if two tenants have one namespace
     */
    public int leafOf(String namespace) {
        Map<String, Integer> index = leafByNamespace.get();
        if (index == null) {
            index = new HashMap<>(2 * tree.leaves.length);
            for (int leaf : tree.leaves) {
                Integer other = index.put(namespace(leaf), leaf);
                if (other != null) {
                    throw new IllegalArgumentException(
                            "Tenants '%s' and '%s' both have the namespace '%s'. Give it to one."
                                    .formatted(tenant(other).id(), tenant(leaf).id(), namespace(leaf)));
                }
            }
            leafByNamespace.set(index);
        }
        return index.getOrDefault(namespace, -1);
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
        return leaf < tenants.length ? tenants[leaf].namespace() : namespaces[leaf - tenants.length];
    }

    /** Returns what was seen of the row. For a tenant with several namespaces, that is their sum. */
    public TenantObservation seen(int row) {
        return observations[row];
    }

    /** Returns what was seen of a leaf. A group has no pods or quota of its own. */
    public TenantObservation own(int row) {
        return tree.isGroup(row) ? TenantObservation.IDLE : seen(row);
    }
}
