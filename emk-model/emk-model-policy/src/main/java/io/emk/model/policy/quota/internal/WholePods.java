package io.emk.model.policy.quota.internal;

import io.emk.model.types.tenant.TenantObservation.BlockedPods;
import java.util.List;

/** Counts pods into room, since a part of a pod runs nothing. Arrays are by resource. */
public final class WholePods {
    private WholePods() {}

    /** Returns how many pods of one size fit between {@code taken} and {@code limit}. */
    public static long fitting(long[] size, long[] taken, long[] limit) {
        long count = Long.MAX_VALUE;
        for (int r = 0; r < size.length; r++) {
            if (size[r] > 0) {
                count = Math.min(count, limit[r] <= taken[r] ? 0 : (limit[r] - taken[r]) / size[r]);
            }
        }
        return count;
    }

    /** Adds to {@code taken} each of the pods that still fits within the limit, in order, and returns how many did. */
    public static long admit(Pool pool, List<BlockedPods> pods, long[] taken, long[] limit) {
        long admitted = 0;
        for (BlockedPods alike : pods) {
            long[] size = pool.sizeOf(alike.each());
            long count = Math.min(alike.count(), fitting(size, taken, limit));
            for (int r = 0; r < size.length; r++) {
                taken[r] += count * size[r];
            }
            admitted += count;
        }
        return admitted;
    }
}
