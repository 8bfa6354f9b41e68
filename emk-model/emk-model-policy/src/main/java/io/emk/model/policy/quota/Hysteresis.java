package io.emk.model.policy.quota;

import io.emk.model.types.tenant.BlockedPods;
import java.util.function.IntToLongFunction;

/** Says which gaps between a quota and its target are worth a write. */
final class Hysteresis {
    /** What to do about one tenant's quota of one resource. */
    enum Move {
        STAY,
        LOWER,
        /** Worth a write, though nothing waits for it. */
        RAISE,
        /** There is no quota yet, or it is short of a floor, of use, or of a pod that could run. */
        RAISE_NOW
    }

    private final Allocation allocation;
    private final double fraction;

    Hysteresis(Allocation allocation) {
        this.allocation = allocation;
        fraction = allocation.settings.hysteresis();
    }

    Move move(int r, int i) {
        Demands demands = allocation.demands[r];
        long quota = demands.quota[i];
        long target = allocation.shares[r].target[i];
        if (quota == Demands.NO_QUOTA) {
            return Move.RAISE_NOW;
        }
        if (quota >= target) {
            boolean aboveCeiling = quota > Math.max(target, demands.max[i]) && allocation.isFairShare();
            return aboveCeiling || quota - target > band(target) ? Move.LOWER : Move.STAY;
        }
        if (quota < demands.min[i]
                || (quota < demands.live[i] && demands.live[i] <= target)
                || (quota < demands.used[i] && demands.used[i] <= target)
                || (quota < demands.live[i] && allocation.isBlocked(i) && admitsMorePods(i))) {
            return Move.RAISE_NOW;
        }
        // A large tenant's whole headroom can lie inside the band, so it is also topped up when half has gone.
        long headroom = target - allocation.shares[r].firm[i];
        boolean headroomHalfGone = headroom > 0 && quota - demands.live[i] < (target - demands.live[i]) / 2;
        return target - quota > band(target) || headroomHalfGone ? Move.RAISE : Move.STAY;
    }

    /** Returns the lowest quota that still meets the tenant's live demand and will not call for a raise. */
    long lowestQuiet(int r, int i) {
        Shares shares = allocation.shares[r];
        long target = shares.target[i];
        long slack = Math.min(band(target) / 2, (target - shares.live[i]) / 4);
        return target - slack + slack % allocation.demands[r].step;
    }

    private long band(long target) {
        return (long) (fraction * target);
    }

    private boolean admitsMorePods(int i) {
        return podsAdmitted(i, r -> allocation.shares[r].target[i])
                > podsAdmitted(i, r -> allocation.demands[r].quota[i]);
    }

    private long podsAdmitted(int i, IntToLongFunction quota) {
        Demands[] demands = allocation.demands;
        long[] room = new long[demands.length];
        for (int r = 0; r < room.length; r++) {
            room[r] = Math.max(0, Math.max(0, quota.applyAsLong(r)) - demands[r].used[i]);
        }
        long admitted = 0;
        for (BlockedPods pods : allocation.snapshot.observations[i].blocked()) {
            long count = pods.count();
            for (int r = 0; r < room.length; r++) {
                long size = pods.each().get(demands[r].resource);
                count = size == 0 ? count : Math.min(count, room[r] / size);
            }
            for (int r = 0; r < room.length; r++) {
                room[r] -= count * pods.each().get(demands[r].resource);
            }
            admitted += count;
        }
        return admitted;
    }
}
