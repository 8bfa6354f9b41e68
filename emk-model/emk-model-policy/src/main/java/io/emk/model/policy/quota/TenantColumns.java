package io.emk.model.policy.quota;

import io.emk.model.policy.internal.Amounts;
import io.emk.model.types.Resources;
import io.emk.model.types.tenant.Tenant;
import io.emk.model.types.tenant.TenantObservation;
import java.util.Arrays;

/**
 * A snapshot as columns, read in one pass: in a large pool, fetching a tenant's objects costs more than all the
 * arithmetic on them.
 */
final class TenantColumns {
    /**
     * A block's objects stay in the cache while several short loops read them. One loop that filled every column would
     * be slower, since large arrays all start at the same cache set and evict each other.
     */
    private static final int BLOCK = 256;

    final Demands[] demands;
    /** Within the bounds of {@link FairShare#bounded}. */
    final double[] weight;

    final double[] priority;
    // NaN where no target is stated.
    final double[] latency;
    final double[] throughput;
    final double[] availability;

    final boolean[] blocked;
    final boolean[] measured;
    final boolean[] frozen;
    /** Whether the quota names more resources than the pool divides. */
    final boolean[] limitsOthers;

    TenantColumns(QuotaSnapshot snapshot, Resources divided) {
        int size = snapshot.size();
        demands = divided.names().stream()
                .map(resource -> new Demands(resource, divided.get(resource), size))
                .toArray(Demands[]::new);
        weight = new double[size];
        priority = new double[size];
        latency = new double[size];
        throughput = new double[size];
        availability = new double[size];
        blocked = new boolean[size];
        measured = new boolean[size];
        frozen = new boolean[size];
        limitsOthers = new boolean[size];
        for (int from = 0; from < size; from += BLOCK) {
            int to = Math.min(size, from + BLOCK);
            readStandings(snapshot.tenants, from, to);
            readFlags(snapshot, from, to);
            for (Demands each : demands) {
                each.read(snapshot, from, to);
            }
        }
        // Most pools set no ceilings, and one copy of that column is enough.
        Arrays.stream(demands).forEach(each -> each.max = Amounts.shared(each.max, demands[0].max));
    }

    private void readStandings(Tenant[] tenants, int from, int to) {
        for (int i = from; i < to; i++) {
            Tenant tenant = tenants[i];
            weight[i] = FairShare.bounded(tenant.weight());
            priority[i] = tenant.priority();
            latency[i] = tenant.qos().latency().orElse(Double.NaN);
            throughput[i] = tenant.qos().throughput().orElse(Double.NaN);
            availability[i] = tenant.qos().availability().orElse(Double.NaN);
        }
    }

    private void readFlags(QuotaSnapshot snapshot, int from, int to) {
        for (int i = from; i < to; i++) {
            TenantObservation seen = snapshot.ownObservation(i);
            blocked[i] = !seen.blocked().isEmpty();
            measured[i] = seen.metrics().isPresent();
            frozen[i] = seen.frozen();
            limitsOthers[i] = seen.quota().orElse(Resources.NONE).size() > demands.length;
        }
    }
}
