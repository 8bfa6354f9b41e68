package io.emk.model.policy.quota.internal.divide;

import io.emk.model.policy.internal.Amounts;
import io.emk.model.policy.quota.internal.Holdings;
import io.emk.model.policy.quota.internal.Pool;
import io.emk.model.policy.quota.internal.WholePods;
import io.emk.model.policy.quota.internal.claim.Claim;
import io.emk.model.policy.quota.internal.claim.Claims;
import java.util.stream.IntStream;

/**
 * Ends a division among parents. A parent's slice is rounded to whole pods without regard to its children's own floors
 * and ceilings, so some of it can stay unused while a pod elsewhere would fit. That goes out here, leaf by leaf.
 */
final class Leftovers {
    private Leftovers() {}

    /** Writes only to {@code shares}, which are by resource and then by row. */
    static void handOut(Claims claims, Divisible divisible, long[][] shares) {
        Pool pool = claims.pool();
        Holdings[] room = new Holdings[shares.length];
        for (int r = 0; r < shares.length; r++) {
            long[] share = shares[r];
            Claim claim = claims.of(r);
            room[r] = new Holdings(
                    pool.tree,
                    divisible.capacity()[r],
                    divisible.max()[r],
                    Amounts.atMost(claim.floor(), share),
                    share);
            for (int leaf : claims.waiting().leaves().isEmpty() ? new int[0] : pool.tree.leaves) {
                raise(room[r], leaf, Math.min(claim.beforePods()[leaf], claim.live()[leaf]));
            }
        }
        for (int leaf : claims.waiting().leaves()) {
            long[] needed = pool.across(r -> claims.of(r).beforePods()[leaf]);
            long[] reach = pool.across(r -> Math.min(
                    claims.of(r).live()[leaf], Amounts.add(room[r].level(leaf), Math.max(0, room[r].roomFor(leaf)))));
            if (WholePods.admit(pool, pool.waitingPods(leaf), needed, reach) > 0) {
                IntStream.range(0, room.length).forEach(r -> raise(room[r], leaf, Math.min(needed[r], reach[r])));
            }
        }
        for (int r = 0; r < shares.length; r++) {
            // A parent's share ends as what its children took of it, or as its floor.
            shares[r] =
                    IntStream.range(0, pool.size()).mapToLong(room[r]::level).toArray();
        }
    }

    private static void raise(Holdings room, int leaf, long wanted) {
        if (wanted > room.level(leaf)) {
            room.set(leaf, room.level(leaf) + Amounts.clamp(wanted - room.level(leaf), 0, room.roomFor(leaf)));
        }
    }
}
