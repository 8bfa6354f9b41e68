package io.emk.model.policy.quota.internal;

import io.emk.model.types.Resources;
import io.emk.model.types.tenant.Tenant;
import io.emk.model.types.tenant.TenantObservation;

/**
 * Brings the objects of some rows into the processor's cache. In a large pool they lie all over the heap, and a long loop
 * waits for each in turn. In a short one, which follows one reference only, the processor fetches many at once.
 */
final class Prefetch {
    private static final int AMOUNTS_OF_A_ROW = 4;

    private final Rows rows;
    private final Resources[] amounts;
    // The compiler would drop a read whose result goes nowhere.
    @SuppressWarnings("unused")
    private volatile long sink;

    Prefetch(Rows rows, int mostRows) {
        this.rows = rows;
        amounts = new Resources[AMOUNTS_OF_A_ROW * mostRows];
    }

    void fetch(int[] block) {
        int count = 0;
        for (int row : block) {
            Tenant tenant = rows.tenant(row);
            amounts[count++] = tenant.requests();
            amounts[count++] = tenant.min();
        }
        for (int row : block) {
            TenantObservation seen = rows.seen(row);
            amounts[count++] = seen.used();
            amounts[count++] = seen.quota().orElse(Resources.NONE);
        }
        long sum = 0;
        for (int i = 0; i < count; i++) {
            sum += amounts[i].size();
        }
        for (int i = 0; i < count; i++) {
            sum += amounts[i].get(Resources.CPU);
        }
        sink = sum;
    }
}
