package io.emk.model.policy.quota.internal.divide;

import io.emk.model.policy.internal.Amounts;
import io.emk.model.policy.quota.internal.Column;
import io.emk.model.policy.quota.internal.Holdings;
import io.emk.model.policy.quota.internal.Pool;
import io.emk.model.policy.quota.internal.claim.Claim;
import io.emk.model.policy.quota.internal.claim.Claims;
import java.util.HashMap;
import java.util.Map;

/** Says whether waiting can bring a rolling update the room for its extra pod. Only pods that run to an end are sure to free any. */
public final class UpdateRoom {
    private final Claims claims;
    private final Map<Integer, Holdings> servicesByResource = new HashMap<>();

    public UpdateRoom(Claims claims) {
        this.claims = claims;
    }

    /** Returns whether the pod would fit under every ceiling, were only services and floors left. */
    public boolean canBeFreed(int r, int leaf) {
        Pool pool = claims.pool();
        Column column = pool.columns[r];
        Claim claim = claims.of(r);
        Holdings services = servicesByResource.computeIfAbsent(
                r,
                first -> new Holdings(
                        pool.tree,
                        column.capacity,
                        column.max,
                        claim.floor(),
                        Amounts.atLeast(claim.wantedService(), claim.floor())));
        long needed = Amounts.add(claim.wantedService()[leaf], column.rolloutPod[leaf]);
        return column.rolloutPod[leaf] == 0
                || (needed <= claim.ceiling()[leaf] && Promotions.fits(services, leaf, needed));
    }
}
