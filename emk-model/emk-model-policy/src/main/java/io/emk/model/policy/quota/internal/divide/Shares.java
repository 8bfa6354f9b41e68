package io.emk.model.policy.quota.internal.divide;

import io.emk.model.policy.internal.Amounts;
import io.emk.model.policy.quota.internal.Column;
import io.emk.model.policy.quota.internal.History;
import io.emk.model.policy.quota.internal.Holdings;
import io.emk.model.policy.quota.internal.Pool;
import io.emk.model.policy.quota.internal.claim.Claim;
import io.emk.model.policy.quota.internal.claim.Claims;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Each row's share: what the floors and live demand would give it if nobody's use were held. Arrays are by resource,
 * then by row.
 *
 * @param steady the share by declared values alone, which neither falls with use nor rises with waiting
 * @param kept the part of the share that keeps services running, and comes before others' further demand
 * @param promoted the leaves whose next waiting pod is in {@code kept}, and so goes before others' pods
 * @param contended whether the floors and live demand are more than there is
 */
@SuppressWarnings("ArrayRecordComponent") // Columns are shared, and never compared.
public record Shares(
        long[][] steady,
        long[][] kept,
        long[][] share,
        List<Integer> promoted,
        RolloutReserve reserve,
        boolean contended) {
    // The rungs, above the floors.
    private static final int HELD = 0;
    private static final int KEPT = 1;
    private static final int LIVE = 2;

    /** The shares before and after their rounding to whole pods. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Pass(long[][] unrounded, long[][] shares) {}

    static Shares of(Claims claims, History past) {
        Pool pool = claims.pool();
        long[][] wanted = pool.byResource(
                r -> Amounts.atLeast(claims.of(r).live(), claims.of(r).floor()));
        long[] capacity = pool.across(r -> pool.columns[r].capacity);
        boolean contended = !fit(claims, wanted, capacity);
        double[] steadyWeights = contended ? claims.scores().steadyWeights() : new double[0];
        long[][] steady = contended ? steadyShares(claims, capacity, steadyWeights) : wanted;

        RolloutReserve reserve = RolloutReserve.of(claims, steady, contended, past);
        long[] divisible = pool.across(r -> capacity[r] - reserve.idle()[r]);
        if (!Arrays.equals(divisible, capacity) && (contended || !fit(claims, wanted, divisible))) {
            steadyWeights = contended ? steadyWeights : claims.scores().steadyWeights();
            steady = steadyShares(claims, divisible, steadyWeights);
            contended = true;
        }
        if (!contended) {
            return new Shares(wanted, kept(claims, wanted), wanted, List.of(), reserve, false);
        }
        // An eviction must never be undone by the change in score that it causes.
        return underContention(
                claims,
                divisible,
                pool.rules.evicts() ? steadyWeights : claims.scores().weights(),
                steady,
                reserve);
    }

    private static long[][] steadyShares(Claims claims, long[] capacity, double[] steadyWeights) {
        Pool pool = claims.pool();
        long[][] nothing = pool.byResource(r -> pool.zeros);
        return pass(claims, Divisible.of(pool, capacity), steadyWeights, nothing, nothing)
                .shares();
    }

    private static Shares underContention(
            Claims claims, long[] capacity, double[] weights, long[][] steady, RolloutReserve reserve) {
        Pool pool = claims.pool();
        long[][] services = kept(claims, steady);
        long[][] heldFirst = pool.byResource(r -> heldOrTakenBack(claims, r, capacity[r], steady[r]));
        long[][] kept =
                pool.byResource(r -> Amounts.atLeast(services[r], heldFirst[r]).clone());
        Promotions promotions = new Promotions(claims, capacity, kept);
        promotions.addRollouts(steady, reserve);
        Pass pass = pass(claims, promotions.divisible(), weights, heldFirst, kept);
        if (promotions.addOverduePod(pass.unrounded(), pass.shares())) {
            pass = pass(claims, promotions.divisible(), weights, heldFirst, kept);
        }
        return new Shares(steady, kept, pass.shares(), promotions.leaves(), reserve, true);
    }

    /**
     * Room that was taken back stays its claimant's, even if the eviction has tipped the rounding of shares the other way. Otherwise the
     * victim would refill, and be evicted again. It displaces no pod that runs within its share.
     */
    private static long[] heldOrTakenBack(Claims claims, int r, long capacity, long[] steady) {
        Claim claim = claims.of(r);
        if (!Amounts.anyAbove(claim.takenBack(), steady)) {
            return claim.held();
        }
        Column column = claims.pool().columns[r];
        long[] running =
                Amounts.atLeast(Amounts.atMost(column.used, steady), Amounts.atLeast(claim.floor(), claim.held()));
        Holdings room = new Holdings(claims.pool().tree, capacity, column.max, claim.floor(), running);
        long[] levels = claim.held().clone();
        for (int leaf : claims.waiting().leaves()) {
            long wanted = Math.min(claim.takenBack()[leaf], claim.live()[leaf]);
            if (Promotions.fits(room, leaf, wanted)) {
                levels[leaf] = Math.max(levels[leaf], wanted);
                room.set(leaf, Math.max(room.level(leaf), wanted));
            }
        }
        return levels;
    }

    private static long[][] kept(Claims claims, long[][] steady) {
        return claims.pool().byResource(r -> {
            Claim claim = claims.of(r);
            return Amounts.atLeast(
                    Amounts.atMost(Amounts.atLeast(claim.wantedService(), claim.takenBack()), steady[r]), claim.held());
        });
    }

    private static boolean fit(Claims claims, long[][] wanted, long[] capacity) {
        Pool pool = claims.pool();
        return IntStream.range(0, wanted.length).allMatch(r -> {
            Column column = pool.columns[r];
            return new Holdings(
                            pool.tree,
                            capacity[r],
                            column.max,
                            claims.of(r).floor(),
                            Amounts.atLeast(wanted[r], column.used))
                    .fit();
        });
    }

    private static Pass pass(Claims claims, Divisible divisible, double[] weights, long[][] heldFirst, long[][] kept) {
        Pool pool = claims.pool();
        Ladder[] ladders = new Ladder[pool.columns.length];
        Arrays.setAll(
                ladders,
                r -> Ladder.of(
                        pool.tree,
                        pool.columns[r].step,
                        divisible.max()[r],
                        claims.of(r),
                        useWithinFloors(claims, r),
                        heldFirst[r],
                        kept[r],
                        claims.of(r).live()));
        List<long[][]> results = Level.divideTree(claims, divisible.capacity(), ladders, weights, level -> {
            level.giveFloors();
            level.climb(HELD);
            level.climb(KEPT);
            return List.of(level.shareInWholePods(LIVE), level.snapshot());
        });
        long[][] shares = results.get(1);
        if (!pool.tree.isFlat()) {
            Leftovers.handOut(claims, divisible, shares);
        }
        return new Pass(results.get(0), shares);
    }

    /** Where the floors do not all fit, those that are in use are the last to shrink. A frozen quota cannot shrink. */
    private static long[] useWithinFloors(Claims claims, int r) {
        Pool pool = claims.pool();
        long[] floor = claims.of(r).floor();
        long[] held = new long[floor.length];
        for (int leaf : pool.tree.leaves) {
            held[leaf] = pool.frozen[leaf] ? floor[leaf] : Math.min(pool.columns[r].used[leaf], floor[leaf]);
        }
        return held;
    }
}
