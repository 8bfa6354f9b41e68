package io.emk.model.policy.quota.internal;

import io.emk.model.types.Resources;
import io.emk.model.types.tenant.Tenant;
import io.emk.model.types.tenant.TenantObservation;

/**
 * The amounts of a few rows, gathered so that they stay in the processor's cache while each resource is read from them.
 * In a large pool they lie all over the heap. A long loop would wait for each object in turn, but in a short one the
 * processor fetches many at once.
 */
final class Block {
    static final int MOST_ROWS = 256;

    final int[] rows;
    final Resources[] used;
    final Resources[] quota;
    final Resources[] min;
    final Resources[] max;
    final Resources[] request;

    Block(Rows all, int[] rows) {
        this.rows = rows;
        used = new Resources[rows.length];
        quota = new Resources[rows.length];
        min = new Resources[rows.length];
        max = new Resources[rows.length];
        request = new Resources[rows.length];
        for (int i = 0; i < rows.length; i++) {
            TenantObservation seen = all.own(rows[i]);
            used[i] = seen.used();
            quota[i] = seen.quota().orElse(Resources.NONE);
        }
        for (int i = 0; i < rows.length; i++) {
            Tenant tenant = all.tenant(rows[i]);
            // A tenant's limits stand in its own row, and not in those of its namespaces.
            boolean isTenant = rows[i] < all.tenantCount();
            min[i] = isTenant ? tenant.min() : Resources.NONE;
            max[i] = isTenant ? tenant.max() : Resources.NONE;
            request[i] = isTenant && !all.isParent(rows[i]) ? tenant.requests() : Resources.NONE;
        }
    }
}
