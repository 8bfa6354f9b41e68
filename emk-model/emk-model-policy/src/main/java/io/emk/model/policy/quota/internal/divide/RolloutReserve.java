package io.emk.model.policy.quota.internal.divide;

import io.emk.model.policy.internal.Amounts;
import io.emk.model.policy.quota.internal.Column;
import io.emk.model.policy.quota.internal.History;
import io.emk.model.policy.quota.internal.Holdings;
import io.emk.model.policy.quota.internal.Pool;
import io.emk.model.policy.quota.internal.Tree;
import io.emk.model.policy.quota.internal.claim.Claim;
import io.emk.model.policy.quota.internal.claim.Claims;
import java.util.Arrays;

/**
 * Room for one pod that is kept free for the whole pool. A small Deployment must add a pod before it may remove one, so
 * without it a rolling update on a full pool would never begin. Rollouts take turns in it. It is only ever made of room
 * that is free, so it costs no running pod its place. Arrays are by resource.
 *
 * @param idle what no quota may cover now
 * @param standing that, and what rollouts have borrowed of it, which the next cycle may keep
 */
@SuppressWarnings("ArrayRecordComponent") // Columns are shared, and never compared.
public record RolloutReserve(long[] idle, long[] standing) {
    static RolloutReserve none(Pool pool) {
        return new RolloutReserve(new long[pool.columns.length], new long[pool.columns.length]);
    }

    /** Takes the shares of the whole capacity. */
    static RolloutReserve of(Claims claims, long[][] shares, boolean contended, History past) {
        Pool pool = claims.pool();
        RolloutReserve reserve = none(pool);
        int[] owners = pool.surging.stream()
                .filter(leaf -> isWorthReserving(pool, leaf))
                .toArray();
        for (int r = 0; r < pool.columns.length && owners.length > 0; r++) {
            Column column = pool.columns[r];
            Claim claim = claims.of(r);
            long[] taken = Amounts.atLeast(
                    Amounts.atLeast(Amounts.atLeast(column.used, claim.floor()), claim.held()), claim.takenBack());
            long free = Math.max(
                    0, new Holdings(pool.tree, column.capacity, column.max, claim.floor(), taken).left(Tree.POOL));
            long wanted = 0;
            long stalled = 0;
            long stalledThatFit = 0;
            long borrowed = 0;
            long ownersLack = 0;
            boolean loanIsWanted = false;
            for (int leaf : owners) {
                long pod = column.rolloutPod[leaf];
                long waitsFor = pool.stalled.get(leaf) && isWithinShare(pool, shares, leaf) ? pod : 0;
                wanted = Math.max(wanted, column.surgePod[leaf]);
                stalled = Amounts.add(stalled, waitsFor);
                stalledThatFit = Amounts.add(stalledThatFit, waitsFor <= free ? waitsFor : 0);
                loanIsWanted |= pool.stalled.get(leaf) && !pool.blocked.get(leaf) && waitsFor < pod;
                borrowed = Amounts.add(borrowed, Math.min(pod, column.surgeInUse[leaf]));
                ownersLack = Amounts.add(ownersLack, Math.max(0, claim.live()[leaf] - taken[leaf] - waitsFor));
            }
            long before = past.of(column.resource).map(History.Past::reserve).orElse(0L);
            // An update above its share has no other way to its pod, so for its sake the reserve goes before those
            // owed.
            long mayGrowTo = loanIsWanted ? free : free - owed(pool.tree, column, claim, shares[r], taken);
            long size = Math.min(Math.min(wanted, free), Math.max(before, mayGrowTo));
            // Where everything fits, a workload is not kept short of its own pods for the sake of its next update.
            size = contended ? size : Math.min(size, Math.max(0, free - ownersLack));
            // Updates within their shares go first, but one that cannot use the room yet does not keep a loan waiting.
            reserve.idle[r] = Math.max(0, size - (loanIsWanted ? stalledThatFit : stalled));
            reserve.standing[r] = Math.min(wanted, Amounts.add(size, borrowed));
        }
        return reserve;
    }

    private static boolean isWithinShare(Pool pool, long[][] shares, int leaf) {
        return pool.inEveryResource(r -> pool.columns[r].used[leaf] <= shares[r][leaf]);
    }

    /** Room for a pod so large that it would idle most of what the others have is saved only once an update needs it. */
    private static boolean isWorthReserving(Pool pool, int leaf) {
        for (Column column : pool.columns) {
            long ofOthers = column.capacity - Math.max(0, column.used[leaf] - column.surgeInUse[leaf]);
            if (column.surgePod[leaf] > 0 && column.surgePod[leaf] > ofOthers / 2) {
                return false;
            }
        }
        return !pool.frozen[leaf];
    }

    /**
     * Returns the free room that the reserve may not grow into. That is what completes the demand of a tenant which asks
     * for no more than its share, and, while anyone is above its share, all that those below theirs lack.
     */
    private static long owed(Tree tree, Column column, Claim claim, long[] share, long[] taken) {
        boolean anyAbove = Arrays.stream(tree.leaves).anyMatch(leaf -> column.used[leaf] > share[leaf]);
        long owed = 0;
        for (int leaf : tree.leaves) {
            if (anyAbove || claim.live()[leaf] <= share[leaf]) {
                owed = Amounts.add(owed, Math.max(0, share[leaf] - taken[leaf]));
            }
        }
        return owed;
    }
}
