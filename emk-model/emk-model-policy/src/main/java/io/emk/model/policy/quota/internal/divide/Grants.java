package io.emk.model.policy.quota.internal.divide;

import io.emk.model.policy.internal.Amounts;
import io.emk.model.policy.quota.internal.Column;
import io.emk.model.policy.quota.internal.Holdings;
import io.emk.model.policy.quota.internal.Pool;
import io.emk.model.policy.quota.internal.claim.Claim;
import io.emk.model.policy.quota.internal.claim.Claims;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Divides the room that there really is: what is in use stays, and what is free goes first to those below their shares. */
final class Grants {
    // The rungs, above what is held and the floors.
    private static final int HELD = 0;
    private static final int KEPT = 1;
    private static final int SHARE = 2;
    private static final int ROOM_TO_ROLL = 3;
    private static final int DECLARED = 4;
    private static final int LIVE = 5;

    private Grants() {}

    static List<Allotment> of(Claims claims, Shares shares) {
        Pool pool = claims.pool();
        long[] capacity =
                pool.across(r -> pool.columns[r].capacity - shares.reserve().idle()[r]);
        long[][] held = pool.byResource(
                r -> shares.contended() ? heldUnderContention(claims, shares, r, capacity[r]) : pool.columns[r].used);
        grantPromotedPods(claims, shares, capacity, held);
        Ladder[] ladders = new Ladder[capacity.length];
        Arrays.setAll(ladders, r -> {
            Claim claim = claims.of(r);
            return Ladder.of(
                    pool.tree,
                    pool.columns[r].step,
                    pool.columns[r].max,
                    claim,
                    held[r],
                    Amounts.atMost(claim.held(), shares.share()[r]),
                    Amounts.atMost(shares.kept()[r], shares.share()[r]),
                    shares.share()[r],
                    roomToRoll(claim, shares.share()[r], shares.contended()),
                    claim.declared(),
                    claim.live());
        });
        List<long[][]> results =
                Level.divideTree(claims, capacity, ladders, claims.scores().weights(), level -> {
                    level.giveFloors();
                    level.climb(HELD);
                    level.climb(KEPT);
                    if (shares.contended()) {
                        level.shareInWholePods(SHARE);
                    }
                    // What no whole pod fits in yet is saved up for those who are below their shares.
                    level.climb(SHARE);
                    long[][] granted = level.snapshot();
                    level.climb(ROOM_TO_ROLL);
                    level.share(DECLARED);
                    long[][] firm = level.snapshot();
                    level.climb(LIVE);
                    level.spreadTheRest(firm);
                    return List.of(granted, firm, level.snapshot());
                });
        return IntStream.range(0, capacity.length)
                .mapToObj(
                        r -> allot(claims, shares, r, held[r], results.get(0)[r], results.get(1)[r], results.get(2)[r]))
                .toList();
    }

    /** Room to roll comes on top of the share, not of the pods that lie beyond it. */
    private static long[] roomToRoll(Claim claim, long[] share, boolean contended) {
        if (!contended) {
            return claim.roomToRoll();
        }
        long[] room = new long[share.length];
        Arrays.setAll(room, row -> Math.max(0, claim.roomToRoll()[row] - Math.max(0, claim.live()[row] - share[row])));
        return room;
    }

    /**
     * Besides its use, a tenant keeps the floor and the held room that its quota covers already, even if the capacity has
     * shrunk below what all hold. Held room yields to a floor that is not covered. Then comes room that was taken back.
     */
    private static long[] heldUnderContention(Claims claims, Shares shares, int r, long capacity) {
        Pool pool = claims.pool();
        Column column = pool.columns[r];
        Claim claim = claims.of(r);
        long[] share = shares.share()[r];
        long[] covered = Amounts.atLeast(column.used, column.quota).clone();
        pool.tree.sumUp(covered);
        long[] floor = Amounts.atMost(claim.floor(), share);
        boolean floorsCovered = !Amounts.anyAbove(floor, covered);
        long[] held = new long[share.length];
        Arrays.setAll(held, row -> {
            long own = Math.max(
                    Math.min(floor[row], column.min[row]), floorsCovered ? Math.min(claim.held()[row], share[row]) : 0);
            return pool.frozen[row] ? column.occupied[row] : Math.max(column.used[row], Math.min(covered[row], own));
        });
        if (Amounts.anyAbove(claim.takenBack(), held)) {
            Holdings room = new Holdings(pool.tree, capacity, column.max, Amounts.atMost(floor, held), held.clone());
            for (int leaf : claims.waiting().leaves()) {
                held[leaf] += Math.max(
                        0, Math.min(Math.min(claim.takenBack()[leaf], share[leaf]) - held[leaf], room.roomFor(leaf)));
                room.set(leaf, held[leaf]);
            }
        }
        return held;
    }

    /** Promoted pods get their room whole and in turn, so that two of them never wait with half each. */
    private static void grantPromotedPods(Claims claims, Shares shares, long[] capacity, long[][] held) {
        if (shares.promoted().isEmpty()) {
            return;
        }
        Pool pool = claims.pool();
        Holdings[] room = new Holdings[capacity.length];
        Arrays.setAll(room, r -> {
            long[] floor = Amounts.atMost(claims.of(r).floor(), shares.share()[r]);
            return new Holdings(
                    pool.tree,
                    capacity[r],
                    pool.columns[r].max,
                    floor,
                    Amounts.atLeast(held[r], floor).clone());
        });
        // A pod within its floor always fits beside the floors, but others' pods may be standing in that room.
        Holdings[] free = new Holdings[capacity.length];
        Arrays.setAll(
                free, r -> new Holdings(pool.tree, capacity[r], pool.columns[r].max, pool.zeros, held[r].clone()));
        for (int leaf : shares.promoted()) {
            long[] withPod = Promotions.withNextPod(claims, leaf);
            if (pool.inEveryResource(
                    r -> Promotions.fits(room[r], leaf, withPod[r]) && Promotions.fits(free[r], leaf, withPod[r]))) {
                for (int r = 0; r < room.length; r++) {
                    held[r][leaf] = Math.max(held[r][leaf], withPod[r]);
                    room[r].set(leaf, Math.max(room[r].level(leaf), withPod[r]));
                    free[r].set(leaf, held[r][leaf]);
                }
            }
        }
    }

    /** While anybody is short, a tenant above its share gets a quota below its use, so that it is not refilled. */
    private static Allotment allot(
            Claims claims, Shares shares, int r, long[] held, long[] granted, long[] firm, long[] target) {
        Pool pool = claims.pool();
        long[] share = shares.share()[r];
        long reserve = shares.reserve().idle()[r];
        boolean isShort = shares.contended() && isShort(claims, r, share, held, granted);
        if (!isShort || !pool.rules.lowersBelowUse()) {
            return new Allotment(share, shares.kept()[r], granted, firm, target, isShort, reserve);
        }
        long[] most = new long[share.length];
        Arrays.setAll(
                most,
                row -> pool.tree.isGroup(row) || pool.columns[r].used[row] <= share[row] ? Long.MAX_VALUE : share[row]);
        return new Allotment(
                share,
                shares.kept()[r],
                Amounts.atMost(granted, most),
                Amounts.atMost(firm, most),
                Amounts.atMost(target, most),
                true,
                reserve);
    }

    private static boolean isShort(Claims claims, int r, long[] share, long[] held, long[] granted) {
        Pool pool = claims.pool();
        Column column = pool.columns[r];
        long[] floor = claims.of(r).floor();
        // A floor or a hold that a quota covers is still short of room if the pool has shrunk beneath it.
        boolean coveredInVain = Amounts.anyAbove(held, column.used)
                && !new Holdings(pool.tree, column.capacity, column.max, Amounts.atMost(floor, held), held).fit();
        return coveredInVain
                || IntStream.range(0, share.length)
                        .anyMatch(row -> granted[row]
                                < (pool.tree.isGroup(row) ? Math.min(floor[row], share[row]) : share[row]));
    }
}
