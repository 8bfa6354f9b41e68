package io.emk.model.policy.quota.internal.divide;

import io.emk.model.policy.internal.Amounts;
import io.emk.model.policy.quota.internal.Column;
import io.emk.model.policy.quota.internal.Pool;
import io.emk.model.policy.quota.internal.claim.Claims;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Lends the idle {@link RolloutReserve} to the rolling update of a tenant that is above its share. Such a tenant gets no
 * further room, but an update gives its one extra pod back, and without that pod it could never begin.
 */
final class RolloutLoans {
    private RolloutLoans() {}

    static List<Allotment> add(Claims claims, List<Allotment> allotments) {
        Pool pool = claims.pool();
        if (pool.stalled.isEmpty() || (pool.rules.evicts() && anyClaim(claims, allotments))) {
            return allotments;
        }
        UpdateRoom room = new UpdateRoom(claims);
        List<Allotment> withLoans = new ArrayList<>(allotments);
        for (int leaf : claims.waiting().leaves()) {
            if (mayBorrow(pool, room, withLoans, leaf)) {
                IntStream.range(0, withLoans.size())
                        .forEach(r -> withLoans.set(r, lend(withLoans.get(r), pool.columns[r], leaf)));
            }
        }
        return withLoans;
    }

    /** Evictions wait for their victim's quota to fall, so a loan must not stand in their way. */
    private static boolean anyClaim(Claims claims, List<Allotment> allotments) {
        return claims.waiting().leaves().stream().anyMatch(leaf -> {
            long[] withPod = Promotions.withNextPod(claims, leaf);
            return IntStream.range(0, withPod.length)
                    .allMatch(r -> withPod[r] <= allotments.get(r).share()[leaf]);
        });
    }

    /** A tenant with other blocked pods gets no loan, since one of those would take the room and keep it. */
    private static boolean mayBorrow(Pool pool, UpdateRoom room, List<Allotment> allotments, int leaf) {
        if (!pool.stalled.get(leaf) || pool.blocked.get(leaf) || pool.frozen[leaf]) {
            return false;
        }
        boolean lacksRoom = false;
        for (int r = 0; r < pool.columns.length; r++) {
            Column column = pool.columns[r];
            long lacking = lacking(allotments.get(r), column, leaf);
            if (lacking > allotments.get(r).reserve() || column.expected[leaf] > 0 || !room.ceilingsAllow(r, leaf)) {
                return false;
            }
            lacksRoom |= lacking > 0;
        }
        return lacksRoom;
    }

    private static long lacking(Allotment allotment, Column column, int leaf) {
        return Math.max(0, column.rolloutPod[leaf] - Math.max(0, allotment.granted()[leaf] - column.used[leaf]));
    }

    private static Allotment lend(Allotment before, Column column, int leaf) {
        long pod = column.rolloutPod[leaf];
        long[] least = new long[column.used.length];
        least[leaf] = pod == 0 ? 0 : column.used[leaf] + pod;
        return new Allotment(
                before.share(),
                before.kept(),
                Amounts.atLeast(before.granted(), least),
                Amounts.atLeast(before.firm(), least),
                Amounts.atLeast(before.target(), least),
                before.isShort(),
                before.reserve() - lacking(before, column, leaf));
    }
}
