package io.emk.model.policy.quota;

import io.emk.model.policy.internal.Amounts;
import io.emk.model.types.ResourceUnit;
import io.emk.model.types.Resources;
import io.emk.model.types.tenant.Tenant;
import io.emk.model.types.tenant.TenantObservation;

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

    Demands(String resource, long capacity, int size) {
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

    /** Fills in the tenants {@code from..to}. */
    void read(QuotaSnapshot snapshot, int from, int to) {
        for (int i = from; i < to; i++) {
            readUse(i, snapshot.ownObservation(i));
        }
        for (int i = from; i < to; i++) {
            Tenant tenant = snapshot.tenants[i];
            boolean frozen = snapshot.ownObservation(i).frozen();
            min[i] = frozen ? occupied[i] : tenant.min().get(resource);
            max[i] = frozen ? occupied[i] : tenant.max().getOrDefault(resource, NO_CEILING);
            request[i] = snapshot.tree.isGroup(i) ? 0 : tenant.requests().get(resource);
        }
    }

    @SuppressWarnings("ReferenceEquality") // Identity only spares a second look-up.
    private void readUse(int i, TenantObservation seen) {
        Resources written = seen.quota().orElse(Resources.NONE);
        Resources enforced = seen.enforced().orElse(Resources.NONE);
        long use = seen.used().get(resource);
        long limit = written.getOrDefault(resource, NO_QUOTA);
        used[i] = use;
        quota[i] = limit;
        occupied[i] = Math.max(use, enforced == written ? limit : Math.max(limit, enforced.get(resource)));
        live[i] = seen.liveDemand() == seen.used() ? use : seen.liveDemand().get(resource);
    }

    /** Returns the most of what the tenant uses, is guaranteed, needs now or asks for. */
    long wanted(int i) {
        return Amounts.clamp(Math.max(live[i], request[i]), Math.max(used[i], min[i]), max[i]);
    }
}
