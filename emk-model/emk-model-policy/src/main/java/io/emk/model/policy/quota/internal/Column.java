package io.emk.model.policy.quota.internal;

import io.emk.model.types.Quantities;
import io.emk.model.types.ResourceUnit;
import io.emk.model.types.Resources;
import io.emk.model.types.tenant.Tenant;
import io.emk.model.types.tenant.TenantObservation;

/** What the snapshot says of one resource, with an array for each field. */
public final class Column {
    /** In {@link #quota}: no quota limits this resource. */
    public static final long NO_QUOTA = -1;
    /** In {@link #max}: there is no ceiling. */
    public static final long NO_CEILING = Long.MAX_VALUE;

    public final String resource;
    public final long step;
    public final long capacity;
    /** For a group, the sum of its leaves. */
    public final long[] used;

    public final long[] min;
    public final long[] max;
    public final long[] request;
    public final long[] quota;
    /** The most that a leaf can be using before the next write: its use, or its quota, written or in force. */
    public final long[] occupied;

    Column(String resource, long capacity, int size) {
        this.resource = resource;
        this.capacity = capacity;
        step = ResourceUnit.of(resource).step();
        used = new long[size];
        min = new long[size];
        max = new long[size];
        request = new long[size];
        quota = new long[size];
        occupied = new long[size];
    }

    /** Fills in the rows {@code from..to}. A quota that cannot be written becomes both floor and ceiling. */
    void read(Rows rows, boolean[] frozen, int from, int to) {
        for (int row = from; row < to; row++) {
            readUse(row, rows.own(row));
        }
        for (int row = from; row < to; row++) {
            if (frozen[row]) {
                min[row] = occupied[row];
                max[row] = occupied[row];
            } else if (row < rows.tenantCount()) {
                Tenant tenant = rows.tenant(row);
                min[row] = tenant.min().get(resource);
                max[row] = tenant.max().getOrDefault(resource, NO_CEILING);
                request[row] = rows.isParent(row) ? 0 : tenant.requests().get(resource);
            } else {
                max[row] = NO_CEILING;
            }
        }
    }

    @SuppressWarnings("ReferenceEquality") // The two are usually one object, which spares a second look-up.
    private void readUse(int row, TenantObservation seen) {
        Resources written = seen.quota().orElse(Resources.NONE);
        Resources enforced = seen.enforced().orElse(Resources.NONE);
        long limit = written.getOrDefault(resource, NO_QUOTA);
        used[row] = seen.used().get(resource);
        quota[row] = limit;
        occupied[row] = Math.max(used[row], enforced == written ? limit : Math.max(limit, enforced.get(resource)));
    }

    public String format(long amount) {
        return Quantities.format(resource, amount);
    }
}
