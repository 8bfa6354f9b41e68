package io.emk.model.policy.quota.internal.settle;

import io.emk.model.policy.quota.internal.Column;
import io.emk.model.policy.quota.internal.Pool;
import io.emk.model.policy.quota.internal.WholePods;
import io.emk.model.policy.quota.internal.claim.Claim;
import io.emk.model.policy.quota.internal.divide.Allotment;
import io.emk.model.policy.quota.internal.divide.Division;
import java.util.function.IntConsumer;
import java.util.function.IntToLongFunction;

/** Says which quotas of one resource must move. A quota that differs from its target only in headroom stays where it is. */
final class Moves {
    /** What to do about one leaf's quota. */
    enum Move {
        STAY,
        LOWER,
        /** Worth a write, though no pod waits for it. */
        RAISE,
        /** There is no quota yet, or it is short of a floor, of a service's room, or of a pod that could run. */
        RAISE_NOW
    }

    // An idle tenant is owed this part of an active one's cushion, so that most spare room stays with those who use it.
    private static final int IDLE_CUSHION_DIVISOR = 4;

    private final Division division;
    private final Pool pool;
    private final Column column;
    private final Claim claim;
    private final Allotment allotment;

    Moves(Division division, int r) {
        this.division = division;
        pool = division.pool();
        column = pool.columns[r];
        claim = division.claims().of(r);
        allotment = division.of(r);
    }

    /** Visits the leaves whose quota may have to move. Most are ruled out by a few comparisons in one tight loop. */
    void forEachInDoubt(IntConsumer visit) {
        boolean allInDoubt = !pool.rules.fairShare() || allotment.isShort();
        long[] quota = column.quota;
        long[] ceiling = claim.ceiling();
        long[] enough = pool.raisesOnAdmission ? allotment.firm() : allotment.target();
        for (int leaf : pool.tree.leaves) {
            if (allInDoubt || quota[leaf] < enough[leaf] || quota[leaf] > ceiling[leaf]) {
                visit.accept(leaf);
            }
        }
    }

    Move of(int leaf) {
        long quota = column.quota[leaf];
        long target = allotment.target()[leaf];
        if (quota == Column.NO_QUOTA) {
            return Move.RAISE_NOW;
        } else if (quota >= target) {
            return quota > target && mustFall(leaf, quota, target) ? Move.LOWER : Move.STAY;
        } else if (quota < allotment.granted()[leaf] && isPressing(leaf, quota)) {
            return Move.RAISE_NOW;
        }
        return isWorthRaising(leaf, quota, target) ? Move.RAISE : Move.STAY;
    }

    private boolean mustFall(int leaf, long quota, long target) {
        if (!pool.rules.fairShare()) {
            return quota - target > band(target);
        } else if (quota > claim.ceiling()[leaf]) {
            return true;
        } else if (!allotment.isShort()) {
            return false;
        }
        long used = column.used[leaf];
        long share = allotment.share()[leaf];
        boolean wouldPassItsShare = quota > share && (used > share || division.isWaiting(leaf));
        // A quota well below use admits nothing, so only evictions need it to follow each drift of the share.
        return wouldPassItsShare && (quota >= used || quota - target > band(target) || pool.rules.evicts());
    }

    private boolean isPressing(int leaf, long quota) {
        long granted = allotment.granted()[leaf];
        return quota < claim.floor()[leaf]
                || isBetween(column.used[leaf], quota, granted)
                || isBetween(claim.beforePods()[leaf], quota, granted)
                || isBetween(allotment.kept()[leaf], quota, granted)
                || (division.isWaiting(leaf)
                        && podsAdmitted(leaf, each -> division.of(each).granted()[leaf])
                                > podsAdmitted(leaf, each -> pool.columns[each].quota[leaf]));
    }

    private boolean isWorthRaising(int leaf, long quota, long target) {
        long firm = allotment.firm()[leaf];
        long roomToRoll = claim.roomToRoll()[leaf];
        // Room that is being saved up for a pod is written only once the pod fits.
        boolean lacksWhatItAsked = pool.rules.fairShare()
                ? isWellBelow(quota, firm)
                        && isWellBelow(
                                quota, Math.min(firm, Math.max(claim.declared()[leaf], claim.beforePods()[leaf])))
                : isWellBelow(quota, target);
        return lacksWhatItAsked
                || (roomToRoll > claim.live()[leaf] && quota < roomToRoll && roomToRoll <= firm)
                || (cushion(leaf) > 1 && quota < quietLevel(leaf));
    }

    private boolean isWellBelow(long quota, long amount) {
        return amount > quota && amount - quota > band(amount);
    }

    private static boolean isBetween(long need, long quota, long granted) {
        return quota < need && need <= granted;
    }

    private long podsAdmitted(int leaf, IntToLongFunction quota) {
        return WholePods.admit(
                pool, pool.waitingPods(leaf), pool.across(r -> pool.columns[r].used[leaf]), pool.across(quota));
    }

    /** Returns what a quota that is being raised would have, if spare room can be had for it. */
    long wish(int leaf) {
        boolean isFirst = column.quota[leaf] == Column.NO_QUOTA;
        return isFirst ? allotment.target()[leaf] : allotment.firm()[leaf] + cushion(leaf);
    }

    /** Returns the lowest quota that calls for no raise. */
    long quietLevel(int leaf) {
        return allotment.firm()[leaf] + wholeSteps(cushion(leaf) / 2);
    }

    /**
     * Returns the headroom that is kept topped up. With a webhook none is, since a pod gets its room as it arrives.
     * Without one, a bare pod that is refused is never heard of, so each namespace needs some room in advance.
     */
    private long cushion(int leaf) {
        if (pool.raisesOnAdmission || allotment.isShort()) {
            return 0;
        }
        long headroom = allotment.target()[leaf] - allotment.firm()[leaf];
        return column.used[leaf] > 0 || division.isWaiting(leaf)
                ? headroom
                : wholeSteps(headroom / IDLE_CUSHION_DIVISOR);
    }

    private long wholeSteps(long amount) {
        return amount - amount % column.step;
    }

    private long band(long amount) {
        return (long) (pool.rules.hysteresis() * amount);
    }
}
