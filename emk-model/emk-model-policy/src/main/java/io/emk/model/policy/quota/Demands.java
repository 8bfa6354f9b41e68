package io.emk.model.policy.quota;

import io.emk.model.policy.quota.internal.Amounts;
import io.emk.model.types.ResourceUnit;
import io.emk.model.types.Resources;
import io.emk.model.types.tenant.Tenant;
import io.emk.model.types.tenant.TenantObservation;
import java.util.List;

/** What the snapshot says of one resource, as a column for each field. A group has only its min and max. */
final class Demands {
    /** In {@link #quota}: no quota limits this resource. */
    static final long NO_QUOTA = -1;

    /** In {@link #max}: there is no ceiling. */
    static final long NO_CEILING = Long.MAX_VALUE;

    final String resource;
    final long step;
    final long capacity;
    final long[] used;
    final long[] min;
    long[] max;
    final long[] live;
    final long[] request;
    final long[] quota;

    /** The most that the tenant can be using before the next write: its use, or its quota, written or in force. */
    final long[] occupied;

    private Demands(String resource, long capacity, int size) {
        this.resource = resource;
        this.capacity = capacity;
        step = ResourceUnit.of(resource).step();
        used = new long[size];
        min = new long[size];
        max = new long[size];
        live = new long[size];
        request = new long[size];
        quota = new long[size];
        occupied = new long[size];
    }

    /** Reads every resource in one pass over the tenants, since fetching a tenant costs more than reading it. */
    static Demands[] of(QuotaSnapshot snapshot, Resources divided) {
        List<String> resources = divided.names();
        Demands[] all = new Demands[resources.size()];
        for (int r = 0; r < all.length; r++) {
            all[r] = new Demands(resources.get(r), divided.get(resources.get(r)), snapshot.size());
        }
        for (int i = 0; i < snapshot.size(); i++) {
            Tenant tenant = snapshot.tenants[i];
            boolean group = snapshot.tree.isGroup(i);
            TenantObservation seen = group ? TenantObservation.IDLE : snapshot.observations[i];
            Resources requests = group ? Resources.NONE : tenant.requests();
            Resources quota = seen.quota().orElse(Resources.NONE);
            Resources enforced = seen.enforced().orElse(Resources.NONE);
            for (Demands demands : all) {
                demands.read(i, tenant, requests, seen, quota, enforced);
            }
        }
        for (Demands demands : all) {
            demands.max = Amounts.shared(demands.max, all[0].max);
        }
        return all;
    }

    @SuppressWarnings("ReferenceEquality") // Identity only spares a second look-up.
    private void read(
            int i, Tenant tenant, Resources requests, TenantObservation seen, Resources written, Resources enforced) {
        used[i] = seen.used().get(resource);
        quota[i] = written.getOrDefault(resource, NO_QUOTA);
        occupied[i] = Math.max(used[i], enforced == written ? quota[i] : Math.max(quota[i], enforced.get(resource)));
        min[i] = seen.frozen() ? occupied[i] : tenant.min().get(resource);
        max[i] = seen.frozen() ? occupied[i] : tenant.max().getOrDefault(resource, NO_CEILING);
        live[i] = seen.liveDemand() == seen.used() ? used[i] : seen.liveDemand().get(resource);
        request[i] = requests.get(resource);
    }

    /** Returns the most of what the tenant uses, is guaranteed, needs now or asks for. */
    long wanted(int i) {
        return Amounts.clamp(Math.max(live[i], request[i]), Math.max(used[i], min[i]), max[i]);
    }
}
