package io.emk.model.policy.quota.internal.divide;

import io.emk.model.policy.internal.Amounts;
import io.emk.model.policy.quota.internal.Column;
import io.emk.model.policy.quota.internal.Holdings;
import io.emk.model.policy.quota.internal.Pool;
import io.emk.model.policy.quota.internal.claim.Claim;
import io.emk.model.policy.quota.internal.claim.Claims;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;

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
        return fitsBeside(
                () -> Amounts.atLeast(claims.of(r).wantedService(), claims.of(r).held()), servicesByResource, r, leaf);
    }

    /** Returns whether the pod has no room now, and will have once enough pods have run to their end. */
    boolean isYetToBeFreed(int leaf) {
        Pool pool = claims.pool();
        return pool.inEveryResource(r -> canBeFreed(r, leaf))
                && !pool.inEveryResource(r -> fitsBeside(() -> pool.columns[r].used, useByResource, r, leaf));
    }

    private boolean fitsBeside(Supplier<long[]> amounts, Map<Integer, Holdings> sums, int r, int leaf) {
        Column column = claims.pool().columns[r];
        Claim claim = claims.of(r);
        Holdings sum = sums.computeIfAbsent(
                r,
                first -> new Holdings(
                        claims.pool().tree,
                        column.capacity,
                        column.max,
                        claim.floor(),
                        Amounts.atLeast(amounts.get(), claim.floor())));
        // A quota cannot keep the tenant's own Jobs from replacing their pods, so those stay.
        long needed = Amounts.add(claim.beforePods()[leaf], column.rolloutPod[leaf]);
        return column.rolloutPod[leaf] == 0 || (needed <= claim.ceiling()[leaf] && Promotions.fits(sum, leaf, needed));
    }
}
