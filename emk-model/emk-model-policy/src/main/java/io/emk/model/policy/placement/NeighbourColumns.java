package io.emk.model.policy.placement;

import io.emk.model.types.Resources;
import io.emk.model.types.node.ClusterNode;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;

/**
 * The values that depend on who asks. They hold one tenant's view at a time. All tenants see a node alike unless they
 * have pods on it or it is dedicated to them, so a change of tenant rewrites only those rows.
 */
final class NeighbourColumns {
    // Below 1, so that a dedicated node beats one that merely happens to be empty.
    private static final double UNDEDICATED = 0.75;

    final double[] quota;
    final double[] roles;
    final double[] networkPolicy;
    final double[] nodeIsolation;
    final double[] storageIsolation;
    /** The dominant share of the node that the tenant holds. */
    final double[] held;

    private final NodeTable table;
    private final String[] owners;
    private final Map<String, BitSet> rowsByTenant = new HashMap<>();
    private String viewer = "";

    NeighbourColumns(NodeTable table) {
        this.table = table;
        quota = new double[table.size()];
        roles = new double[table.size()];
        networkPolicy = new double[table.size()];
        nodeIsolation = new double[table.size()];
        storageIsolation = new double[table.size()];
        held = new double[table.size()];
        owners = new String[table.size()];
    }

    void update(int row) {
        owners[row] = table.node(row).labels().getOrDefault(Placer.DEDICATED_LABEL, "");
        if (!owners[row].isEmpty()) {
            note(owners[row], row);
        }
        write(row);
    }

    /** Records that the tenant has a pod on the row's node. */
    void note(String tenant, int row) {
        rowsByTenant.computeIfAbsent(tenant, it -> new BitSet()).set(row);
    }

    /** Records that one of the tenant's pods has left the row's node. */
    void forget(String tenant, int row) {
        BitSet rows = rowsByTenant.get(tenant);
        if (rows != null && table.residents(row).of(tenant).pods == 0 && !owners[row].equals(tenant)) {
            rows.clear(row);
            if (rows.isEmpty()) {
                rowsByTenant.remove(tenant);
            }
        }
    }

    void viewAs(String tenant) {
        if (!tenant.equals(viewer)) {
            String previous = viewer;
            viewer = tenant;
            rewriteRowsOf(previous);
            rewriteRowsOf(tenant);
        }
    }

    private void rewriteRowsOf(String tenant) {
        BitSet rows = rowsByTenant.get(tenant);
        if (rows != null) {
            for (int row = rows.nextSetBit(0); row >= 0; row = rows.nextSetBit(row + 1)) {
                write(row);
            }
        }
    }

    private void write(int row) {
        Residents residents = table.residents(row);
        Residents.Tally all = residents.ofAllTenants();
        Residents.Tally own = residents.of(viewer);
        int neighbours = all.pods - own.pods;
        quota[row] = share(all.withQuota - own.withQuota, neighbours);
        roles[row] = share(all.withRoles - own.withRoles, neighbours);
        networkPolicy[row] = share(all.withNetworkPolicy - own.withNetworkPolicy, neighbours);
        storageIsolation[row] = share(all.withPrivateStorage - own.withPrivateStorage, neighbours);
        if (owners[row].isEmpty()) {
            int otherTenants = residents.tenants().size() - (own.pods > 0 ? 1 : 0);
            nodeIsolation[row] = UNDEDICATED / (1 + otherTenants);
        } else {
            nodeIsolation[row] = owners[row].equals(viewer) ? 1 : 0;
        }
        held[row] = own.pods == 0 ? 0 : dominantShare(own, table.node(row));
    }

    private static double share(int fenced, int neighbours) {
        return neighbours == 0 ? 1 : (double) fenced / neighbours;
    }

    private static double dominantShare(Residents.Tally own, ClusterNode node) {
        double cpu = (double) own.cpu / Math.max(1, node.allocatable().get(Resources.CPU));
        double memory = (double) own.memory / Math.max(1, node.allocatable().get(Resources.MEMORY));
        return Math.max(0, Math.min(1, Math.max(cpu, memory)));
    }
}
