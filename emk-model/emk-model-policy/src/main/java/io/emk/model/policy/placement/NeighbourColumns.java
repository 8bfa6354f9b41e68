package io.emk.model.policy.placement;

import io.emk.model.policy.placement.Residents.Tally;
import io.emk.model.types.Resources;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntConsumer;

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
    private final IntConsumer rowChanged;
    private final double[] perMillicore;
    private final double[] perByte;
    private final Tally[] totals;
    private final String[] owners;
    private final Map<String, Holdings> holdingsByTenant = new HashMap<>();
    private String viewer = "";

    NeighbourColumns(NodeTable table, IntConsumer rowChanged) {
        this.table = table;
        this.rowChanged = rowChanged;
        perMillicore = table.free(Resources.CPU).sharePerUnit;
        perByte = table.free(Resources.MEMORY).sharePerUnit;
        quota = new double[table.size()];
        roles = new double[table.size()];
        networkPolicy = new double[table.size()];
        nodeIsolation = new double[table.size()];
        storageIsolation = new double[table.size()];
        held = new double[table.size()];
        totals = new Tally[table.size()];
        Arrays.setAll(totals, row -> table.residents(row).ofAllTenants());
        owners = new String[table.size()];
        Arrays.fill(owners, "");
        for (int row = 0; row < table.size(); row++) {
            for (String tenant : table.residents(row).tenants()) {
                track(tenant, row);
            }
        }
    }

    /** Call after the row's node has changed. */
    void updateOwner(int row) {
        String before = owners[row];
        owners[row] = table.node(row).labels().getOrDefault(Placer.DEDICATED_LABEL, "");
        track(before, row);
        updatePods(row, owners[row]);
    }

    /** Call after a pod of the tenant has come to the row's node or left it. */
    void updatePods(int row, String tenant) {
        track(tenant, row);
        write(row, table.residents(row).of(viewer));
    }

    void viewAs(String tenant) {
        if (tenant.equals(viewer)) {
            return;
        }
        Holdings previous = holdingsByTenant.get(viewer);
        Holdings next = holdingsByTenant.get(tenant);
        viewer = tenant;
        for (int i = 0; previous != null && i < previous.size(); i++) {
            write(previous.row(i), Residents.NOBODY);
        }
        for (int i = 0; next != null && i < next.size(); i++) {
            write(next.row(i), next.tally(i));
        }
    }

    private void track(String tenant, int row) {
        Tally own = table.residents(row).of(tenant);
        Holdings holdings = holdingsByTenant.computeIfAbsent(tenant, it -> new Holdings());
        if (own.pods > 0 || (!tenant.isEmpty() && tenant.equals(owners[row]))) {
            holdings.put(row, own);
        } else {
            holdings.remove(row);
        }
        if (holdings.size() == 0) {
            holdingsByTenant.remove(tenant);
        }
    }

    private void write(int row, Tally own) {
        Tally all = totals[row];
        int neighbours = all.pods - own.pods;
        quota[row] = share(all.withQuota - own.withQuota, neighbours);
        roles[row] = share(all.withRoles - own.withRoles, neighbours);
        networkPolicy[row] = share(all.withNetworkPolicy - own.withNetworkPolicy, neighbours);
        storageIsolation[row] = share(all.withPrivateStorage - own.withPrivateStorage, neighbours);
        if (owners[row].isEmpty()) {
            nodeIsolation[row] = UNDEDICATED / (1 + all.tenants - (own.pods > 0 ? 1 : 0));
        } else {
            nodeIsolation[row] = owners[row].equals(viewer) ? 1 : 0;
        }
        held[row] = Math.max(0, Math.min(1, Math.max(own.cpu * perMillicore[row], own.memory * perByte[row])));
        rowChanged.accept(row);
    }

    private static double share(int fenced, int neighbours) {
        return neighbours == 0 ? 1 : (double) fenced / neighbours;
    }
}
