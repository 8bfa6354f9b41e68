package io.emk.model.policy.quota.internal;

import io.emk.model.types.tenant.Tenant;
import io.emk.model.types.tenant.TenantObservation;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Collects a snapshot's tenants in any order, and lays them out as {@link Rows}. It keeps typed arrays, since taking an
 * object out of a list means fetching it to check its type, which in a large pool is most of the cost.
 */
public final class Entries {
    private Tenant[] tenants = new Tenant[16];
    private String[] ids = new String[tenants.length];
    private TenantObservation[] seen = new TenantObservation[tenants.length];
    private int count;
    private boolean anyParent;
    private final Map<String, Map<String, TenantObservation>> byNamespace = new TreeMap<>();

    /** Adds a tenant that has one namespace. */
    public void add(Tenant tenant, TenantObservation observation) {
        if (count == tenants.length) {
            tenants = Arrays.copyOf(tenants, 2 * count);
            ids = Arrays.copyOf(ids, 2 * count);
            seen = Arrays.copyOf(seen, 2 * count);
        }
        tenants[count] = tenant;
        ids[count] = tenant.id();
        seen[count++] = observation;
        anyParent |= tenant.parent().isPresent();
    }

    /** Adds a tenant that has several, with what is seen of each in the order of their names. */
    public void add(Tenant tenant, Map<String, TenantObservation> observations) {
        add(tenant, Observations.sum(observations.values()));
        byNamespace.put(tenant.id(), observations);
    }

    /** Throws {@link IllegalArgumentException} if an id is used twice, a parent is unknown, or parents form a cycle. */
    public Rows rows() {
        int[] order = IdOrder.of(Arrays.copyOf(ids, count));
        Tenant[] sorted = new Tenant[count];
        String[] keys = new String[count];
        TenantObservation[] observations = new TenantObservation[count];
        for (int row = 0; row < count; row++) {
            sorted[row] = tenants[order[row]];
            keys[row] = ids[order[row]];
            observations[row] = seen[order[row]];
        }
        int[] parents = new int[count];
        Arrays.fill(parents, Tree.POOL);
        if (anyParent) {
            Parents.requireTree(sorted);
            Arrays.setAll(
                    parents,
                    row -> sorted[row]
                            .parent()
                            .map(id -> Arrays.binarySearch(keys, id))
                            .orElse(Tree.POOL));
        }
        return byNamespace.isEmpty()
                ? new Rows(sorted, observations, keys, parents, new String[0])
                : withNamespaceRows(sorted, observations, keys, parents);
    }

    private Rows withNamespaceRows(Tenant[] sorted, TenantObservation[] observations, String[] keys, int[] parents) {
        record Namespace(int owner, String name, TenantObservation seen) {}
        Set<Integer> groups = Arrays.stream(parents).boxed().collect(Collectors.toSet());
        List<Namespace> namespaces = new ArrayList<>();
        byNamespace.forEach((id, each) -> {
            int owner = Arrays.binarySearch(keys, id);
            if (!groups.contains(owner)) {
                each.forEach((name, observation) -> namespaces.add(new Namespace(owner, name, observation)));
            }
        });
        return new Rows(
                sorted,
                Stream.concat(Stream.of(observations), namespaces.stream().map(Namespace::seen))
                        .toArray(TenantObservation[]::new),
                Stream.concat(Stream.of(keys), namespaces.stream().map(it -> keys[it.owner()] + "/" + it.name()))
                        .toArray(String[]::new),
                IntStream.concat(Arrays.stream(parents), namespaces.stream().mapToInt(Namespace::owner))
                        .toArray(),
                namespaces.stream().map(Namespace::name).toArray(String[]::new));
    }
}
