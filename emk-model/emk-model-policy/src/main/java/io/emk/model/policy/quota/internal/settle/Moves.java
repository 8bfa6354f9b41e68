package io.emk.model.policy.quota.internal.settle;

import io.emk.model.policy.quota.internal.Column;
import io.emk.model.policy.quota.internal.Pool;
import io.emk.model.policy.quota.internal.WholePods;
import io.emk.model.policy.quota.internal.claim.Claim;
import io.emk.model.policy.quota.internal.divide.Allotment;
import io.emk.model.policy.quota.internal.divide.Division;
import java.util.function.IntToLongFunction;

/** Says which quotas must move. A quota that differs from its target only in headroom stays where it is. */
final class Moves {
    /** What to do about one leaf's quota of one resource. */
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

    Moves(Division division) {
        this.division = division;
        pool = division.pool();
    }

    Move of(int r, int leaf) {
        Column column = pool.columns[r];
        Allotment allotment = division.of(r);
        long quota = column.quota[leaf];
        long target = allotment.target()[leaf];
        if (quota == Column.NO_QUOTA) {
            return Move.RAISE_NOW;
        } else if (quota >= target) {
            return quota > target && mustFall(r, leaf, quota, target) ? Move.LOWER : Move.STAY;
        } else if (quota < allotment.granted()[leaf] && isPressing(r, leaf, quota)) {
            return Move.RAISE_NOW;
        }
        Claim claim = division.claims().of(r);
        long firm = allotment.firm()[leaf];
        // Room that is being saved up for a pod is written only once the pod fits.
        long asked = Math.min(firm, Math.max(claim.declared()[leaf], claim.beforePods()[leaf]));
        long roomToRoll = claim.roomToRoll()[leaf];
        boolean worthAWrite = (pool.rules.fairShare() ? asked - quota > band(asked) : target - quota > band(target))
                || (quota < roomToRoll && roomToRoll <= firm && roomToRoll > claim.live()[leaf])
                || (cushion(r, leaf) > 1 && quota < quietLevel(r, leaf));
        return worthAWrite ? Move.RAISE : Move.STAY;
    }

    private boolean mustFall(int r, int leaf, long quota, long target) {
        if (!pool.rules.fairShare()) {
            return quota - target > band(target);
        }
        long used = pool.columns[r].used[leaf];
        long share = division.of(r).share()[leaf];
        boolean wouldPassItsShare =
                division.of(r).isShort() && quota > share && (used > share || division.isWaiting(leaf));
        // A quota well below use admits nothing, so it need not follow each drift of the share, unless pods are to be
        // evicted.
        boolean matters = quota >= used || quota - target > band(target) || pool.rules.evicts();
        return quota > division.claims().of(r).ceiling()[leaf] || (wouldPassItsShare && matters);
    }

    private boolean isPressing(int r, int leaf, long quota) {
        Claim claim = division.claims().of(r);
        long granted = division.of(r).granted()[leaf];
        return quota < claim.floor()[leaf]
                || isBetween(pool.columns[r].used[leaf], quota, granted)
                || isBetween(claim.beforePods()[leaf], quota, granted)
                || isBetween(division.of(r).kept()[leaf], quota, granted)
                || (division.isWaiting(leaf)
                        && podsAdmitted(leaf, each -> division.of(each).granted()[leaf])
                                > podsAdmitted(leaf, each -> pool.columns[each].quota[leaf]));
    }

    private static boolean isBetween(long need, long quota, long granted) {
        return quota < need && need <= granted;
    }

    private long podsAdmitted(int leaf, IntToLongFunction quota) {
        return WholePods.admit(
                pool, pool.waitingPods(leaf), pool.across(r -> pool.columns[r].used[leaf]), pool.across(quota));
    }

    /** Returns what a quota that is being raised would have, if spare room can be had for it. */
    long wish(int r, int leaf) {
        boolean isFirst = pool.columns[r].quota[leaf] == Column.NO_QUOTA;
        return isFirst ? division.of(r).target()[leaf] : division.of(r).firm()[leaf] + cushion(r, leaf);
    }

    /** Returns the lowest quota that calls for no raise. */
    long quietLevel(int r, int leaf) {
        return division.of(r).firm()[leaf] + wholeSteps(r, cushion(r, leaf) / 2);
    }

    /**
     * Returns the headroom that is kept topped up. With a webhook none is, since a pod gets its room as it arrives.
     * Without one, a bare pod that is refused is never heard of, so each namespace needs some room in advance.
     */
    private long cushion(int r, int leaf) {
        if (pool.raisesOnAdmission || division.of(r).isShort()) {
            return 0;
        }
        long headroom = division.of(r).target()[leaf] - division.of(r).firm()[leaf];
        return pool.columns[r].used[leaf] > 0 || division.isWaiting(leaf)
                ? headroom
                : wholeSteps(r, headroom / IDLE_CUSHION_DIVISOR);
    }

    private long wholeSteps(int r, long amount) {
        return amount - amount % pool.columns[r].step;
    }

    private long band(long amount) {
        return (long) (pool.rules.hysteresis() * amount);
    }
}
