package io.emk.model.policy.quota.internal.divide;

import io.emk.model.policy.quota.internal.Pool;

/**
 * What there is to share out. Arrays are by resource, and none is written.
 *
 * @param max the most under each parent, by row
 */
@SuppressWarnings("ArrayRecordComponent") // Columns are shared, and never compared.
record Divisible(long[] capacity, long[][] max) {
    /** Leaves the parents' ceilings as they are declared. */
    static Divisible of(Pool pool, long[] capacity) {
        return new Divisible(capacity, pool.byResource(r -> pool.columns[r].max));
    }
}
