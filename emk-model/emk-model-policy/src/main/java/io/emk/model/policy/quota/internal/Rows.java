package io.emk.model.policy.quota.internal;

import io.emk.model.types.tenant.Tenant;
import io.emk.model.types.tenant.TenantObservation;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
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

    /**
     * Every row, with the tenants in the order in which they were given. Their objects tend to lie in memory in that
     * order, and in a large pool reading them so is several times as fast.
     */
    public final int[] readingOrder;

    private final Tenant[] tenants;
    private final TenantObservation[] observations;
    // The names of the rows that follow the tenants.
    private final String[] namespaces;
    // Made when first needed, and shared with the later snapshots of the same tenants.
    private final AtomicReference<@Nullable Map<String, Integer>> leafByNamespace;

    private Rows(
            Tenant[] tenants,
            TenantObservation[] observations,
            String[] keys,
            int[] parents,
            String[] namespaces,
            int[] readingOrder) {
        this.readingOrder = readingOrder;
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
        readingOrder = same.readingOrder;
        tree = same.tree;
        scored = same.scored;
    }

    /**
     * Lays out tenants that come in any order.
     *
     * @param seen what is seen of each
     * @param byNamespace what is seen of the tenants that have several namespaces, by id and then by namespace
     * @throws IllegalArgumentException if an id is used twice, a parent is unknown, or parents form a cycle
     */
    public static Rows of(
            List<Tenant> given, List<TenantObservation> seen, Map<String, Map<String, TenantObservation>> byNamespace) {
        String[] givenIds = given.stream().map(Tenant::id).toArray(String[]::new);
        int[] order = IdOrder.of(givenIds);
        Tenant[] tenants = new Tenant[order.length];
        String[] ids = new String[order.length];
        List<TenantObservation> observations = new ArrayList<>(order.length);
        for (int row = 0; row < order.length; row++) {
            tenants[row] = given.get(order[row]);
            ids[row] = givenIds[order[row]];
            observations.add(seen.get(order[row]));
        }
        int[] parents = new int[ids.length];
        BitSet isParent = new BitSet();
        Arrays.fill(parents, Tree.POOL);
        if (given.stream().anyMatch(tenant -> tenant.parent().isPresent())) {
            Parents.requireTree(tenants);
            Arrays.setAll(
                    parents,
                    row -> tenants[row]
                            .parent()
                            .map(id -> Arrays.binarySearch(ids, id))
                            .orElse(Tree.POOL));
            Arrays.stream(parents).filter(parent -> parent != Tree.POOL).forEach(isParent::set);
        }
        List<String> namespaces = new ArrayList<>();
        List<Integer> owners = new ArrayList<>();
        new TreeMap<>(byNamespace).forEach((id, each) -> {
            int row = Arrays.binarySearch(ids, id);
            if (!isParent.get(row)) {
                new TreeMap<>(each).forEach((name, observation) -> {
                    namespaces.add(name);
                    owners.add(row);
                    observations.add(observation);
                });
            }
        });
        String[] keys = Arrays.copyOf(ids, observations.size());
        int[] allParents = Arrays.copyOf(parents, keys.length);
        for (int i = 0; i < namespaces.size(); i++) {
            keys[ids.length + i] = ids[owners.get(i)] + "/" + namespaces.get(i);
            allParents[ids.length + i] = owners.get(i);
        }
        int[] readingOrder = new int[keys.length];
        for (int row = 0; row < keys.length; row++) {
            readingOrder[row < order.length ? order[row] : row] = row;
        }
        return new Rows(
                tenants,
                observations.toArray(TenantObservation[]::new),
                keys,
                allParents,
                namespaces.toArray(String[]::new),
                readingOrder);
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
