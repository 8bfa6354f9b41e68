package io.emk.model.policy.quota.internal.explain;

import io.emk.model.policy.internal.Amounts;
import io.emk.model.policy.quota.internal.Column;
import io.emk.model.policy.quota.internal.Pool;
import io.emk.model.policy.quota.internal.Tree;
import io.emk.model.policy.quota.internal.claim.Claim;
import io.emk.model.policy.quota.internal.divide.Allotment;
import io.emk.model.policy.quota.internal.divide.Division;
import io.emk.model.policy.quota.internal.divide.UpdateRoom;
import java.util.Optional;

/** The cause for which a tenant is short of its floor, or of room for its blocked pods. */
enum Shortfall {
    CEILING("the tenant's max is reached", "Raise that max, or run less."),
    OTHER_QUOTA("another ResourceQuota in the namespace allows less", "Raise or remove that quota."),
    PARENT_CEILING("a parent's max is reached", "Raise the parent's max."),
    HELD_USE(
            "others hold more than their shares in use",
            "Room comes back as their pods end; reclaim: Evict takes it back sooner."),
    FLOORS_ABOVE_CAPACITY("the floors add up to more than the capacity", "Add capacity or lower the floors."),
    LARGE_POD("the next pod is larger than the tenant's share", "Raise its min or weight, or add capacity."),
    NO_ROOM_TO_ROLL(
            "its own pods, other services and floors leave no room for one more",
            "Let it remove a pod first (maxUnavailable: 1), or add capacity.");

    final String because;
    final String wayOut;

    Shortfall(String because, String wayOut) {
        this.because = because;
        this.wayOut = wayOut;
    }

    /** Returns why a tenant's target is below its floor, unless it is not, or only because the floor is lent. */
    static Optional<Shortfall> ofFloor(Division division, int r, int row) {
        Claim claim = division.claims().of(r);
        Allotment allotment = division.of(r);
        Column column = division.pool().columns[r];
        long floor = claim.floor()[row];
        if (allotment.target()[row] >= floor) {
            return claim.ceiling()[row] < column.min[row] ? Optional.of(OTHER_QUOTA) : Optional.empty();
        } else if (allotment.share()[row] >= floor) {
            return Optional.of(HELD_USE);
        }
        Tree tree = division.pool().tree;
        for (int group = tree.parentOf(row); group != Tree.POOL; group = tree.parentOf(group)) {
            if (tree.sumOfChildren(claim.floor(), group) > column.max[group]) {
                return Optional.of(PARENT_CEILING);
            }
        }
        return Optional.of(FLOORS_ABOVE_CAPACITY);
    }

    /** Returns why a stalled rolling update has no room, unless it has, or will have once other pods have run to their end. */
    static Optional<Shortfall> ofUpdate(Division division, UpdateRoom room, int r, int leaf) {
        Column column = division.pool().columns[r];
        boolean isGranted = Amounts.add(column.used[leaf], column.rolloutPod[leaf])
                <= division.of(r).granted()[leaf];
        return isGranted || division.pool().frozen[leaf] || room.canBeFreed(r, leaf)
                ? Optional.empty()
                : ofNextPod(division, r, leaf).or(() -> Optional.of(NO_ROOM_TO_ROLL));
    }

    /** Returns why a leaf's next pod has no room, unless it has, or the leaf simply has its share of a full pool. */
    static Optional<Shortfall> ofNextPod(Division division, int r, int leaf) {
        Pool pool = division.pool();
        Column column = pool.columns[r];
        Claim claim = division.claims().of(r);
        long size = pool.waitingPods(leaf).get(0).each().get(column.resource);
        long needed = Amounts.add(column.used[leaf], size);
        if (size == 0 || needed <= division.of(r).granted()[leaf] || pool.frozen[leaf]) {
            return Optional.empty();
        } else if (needed > claim.ceiling()[leaf]) {
            return Optional.of(claim.ceiling()[leaf] < column.max[leaf] ? OTHER_QUOTA : CEILING);
        } else if (needed <= division.of(r).share()[leaf]) {
            return Optional.of(HELD_USE);
        }
        for (int group = pool.tree.parentOf(leaf); group != Tree.POOL; group = pool.tree.parentOf(group)) {
            if (size
                    > column.max[group]
                            - Math.max(column.used[group], division.of(r).granted()[group])) {
                return Optional.of(group == pool.rows.tenantRow(leaf) ? CEILING : PARENT_CEILING);
            }
        }
        boolean isScarce =
                size > column.capacity - pool.tree.sumOfChildren(division.of(r).share(), Tree.POOL);
        return column.used[leaf] == 0 && isScarce ? Optional.of(LARGE_POD) : Optional.empty();
    }
}
