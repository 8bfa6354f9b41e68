package io.emk.model.policy.quota.internal.divide;

import io.emk.model.policy.internal.Amounts;
import io.emk.model.policy.quota.internal.Column;
import io.emk.model.policy.quota.internal.Holdings;
import io.emk.model.policy.quota.internal.Pool;
import io.emk.model.policy.quota.internal.Tree;
import io.emk.model.policy.quota.internal.claim.Claim;
import io.emk.model.policy.quota.internal.claim.Claims;
import java.util.HashMap;
import java.util.Map;

/** Says whether waiting can bring a rolling update the room for its extra pod. Only pods that run to an end are sure to free any. */
public final class UpdateRoom {
    private final Claims claims;
    private final Map<Integer, Holdings> servicesByResource = new HashMap<>();
    private final Map<Integer, Holdings> useByResource = new HashMap<>();

    public UpdateRoom(Claims claims) {
        this.claims = claims;
    }

    /** Returns whether the pod would fit under every ceiling, were only its tenant's pods, services and floors left. */
    public boolean canBeFreed(int r, int leaf) {
        if (claims.pool().columns[r].rolloutPod[leaf] == 0) {
            return true;
        }
        Claim claim = claims.of(r);
        Holdings services = servicesByResource.computeIfAbsent(
                r, unused -> withFloors(r, Amounts.atLeast(claim.wantedService(), claim.held())));
        long needed = needed(r, leaf);
        return needed <= claim.ceiling()[leaf] && hasRoom(services, leaf, needed);
    }

    /** Returns whether the pod has no room now, and will have once enough pods have run to their end. */
    boolean isYetToBeFreed(int leaf) {
        return claims.pool().inEveryResource(r -> canBeFreed(r, leaf)) && !isFree(leaf);
    }

    /** Returns whether the pod fits beside all that runs, and the floors. */
    boolean isFree(int leaf) {
        Pool pool = claims.pool();
        return pool.inEveryResource(
                r -> pool.columns[r].rolloutPod[leaf] == 0 || hasRoom(useAndFloors(r), leaf, needed(r, leaf)));
    }

    /** Returns the same as far as its own ceiling and its parents' are concerned. */
    boolean ceilingsAllow(int r, int leaf) {
        Pool pool = claims.pool();
        if (pool.columns[r].rolloutPod[leaf] == 0) {
            return true;
        }
        long needed = needed(r, leaf);
        for (int group = pool.tree.parentOf(leaf); group != Tree.POOL; group = pool.tree.parentOf(group)) {
            if (needed - useAndFloors(r).level(leaf) > useAndFloors(r).roomFor(leaf, group)) {
                return false;
            }
        }
        return needed <= claims.of(r).ceiling()[leaf];
    }

    private Holdings useAndFloors(int r) {
        return useByResource.computeIfAbsent(r, unused -> withFloors(r, claims.pool().columns[r].used));
    }

    /** A quota cannot keep the tenant's own Jobs from replacing their pods, so those stay. */
    private long needed(int r, int leaf) {
        return Amounts.add(claims.of(r).beforePods()[leaf], claims.pool().columns[r].rolloutPod[leaf]);
    }

    /** A floor is no room while others' pods stand in it, so being within one is not enough. */
    private static boolean hasRoom(Holdings holdings, int leaf, long needed) {
        return needed - holdings.level(leaf) <= holdings.roomFor(leaf);
    }

    private Holdings withFloors(int r, long[] amounts) {
        Column column = claims.pool().columns[r];
        long[] floor = claims.of(r).floor();
        return new Holdings(claims.pool().tree, column.capacity, column.max, floor, Amounts.atLeast(amounts, floor));
    }
}
