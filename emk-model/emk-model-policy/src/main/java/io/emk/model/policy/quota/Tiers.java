package io.emk.model.policy.quota;

import io.emk.model.policy.internal.Amounts;
import io.emk.model.policy.internal.WaterFill;
import io.emk.model.policy.quota.BlockedTenants.Waiting;
import io.emk.model.policy.quota.QuotaSettings.Sharing;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Divides what one level has among its claimants, tier by tier. Arrays are by resource, then by claimant. */
final class Tiers {
    // One part in this many of the spare capacity goes by weight whatever the forecast, which can be wrong.
    private static final int KEPT_FOR_ALL = 8;

    private final List<String> resources;
    private final long[] capacity;
    private final Claims[] claims;
    private final double[] weights;
    private final Sharing sharing;
    private final long[][] given;

    // Set once a tier has run out. Less than a step can be left then, and handing that to a later tier's smaller
    // step would let more capacity lower a share.
    private final boolean[] exhausted;

    Tiers(List<String> resources, long[] capacity, Claims[] claims, double[] weights, Sharing sharing) {
        this.resources = resources;
        this.capacity = capacity;
        this.claims = claims;
        this.weights = weights;
        this.sharing = sharing;
        given = new long[claims.length][];
        exhausted = new boolean[claims.length];
    }

    Shares[] divide(List<Waiting> waiting) {
        for (int r = 0; r < claims.length; r++) {
            giveUseAndFloors(r);
        }
        fillTo(each -> each.live);
        if (!waiting.isEmpty()) {
            new PodPool(resources, capacity, claims, given, exhausted).regroup(waiting);
        }
        long[][] live = Arrays.stream(given).map(long[]::clone).toArray(long[][]::new);
        fillTo(each -> each.declared);
        Shares[] shares = new Shares[claims.length];
        for (int r = 0; r < claims.length; r++) {
            long[] firm = given[r];
            if (!exhausted[r]) {
                given[r] = firm.clone();
                giveHeadroom(r, firm);
            }
            shares[r] = new Shares(live[r], firm, given[r]);
        }
        return shares;
    }

    private void giveUseAndFloors(int r) {
        Claims claim = claims[r];
        long guaranteed = Amounts.sum(claim.guaranteed);
        if (guaranteed <= capacity[r] && guaranteed < Long.MAX_VALUE) {
            given[r] = claim.guaranteed.clone();
            return;
        }
        // Filling from zero with the floors as weights shrinks them all by one factor.
        given[r] = claim.held.clone();
        double[] floors = Arrays.stream(claim.floor).asDoubleStream().toArray();
        fill(r, floors, new long[floors.length], claim.guaranteed);
    }

    private void fillTo(Function<Claims, long[]> tier) {
        long[][] demands = Arrays.stream(claims).map(tier).toArray(long[][]::new);
        if (sharing == Sharing.DOMINANT) {
            new DominantFill(capacity, claims, weights, given, demands).fill();
        }
        for (int r = 0; r < claims.length; r++) {
            fill(r, weights, claims[r].floor, demands[r]);
        }
    }

    /**
     * Room for recent bursts goes out first, by the square root of each claimant's growth, as spare capacity does in
     * queueing theory. The rest goes by weight, and starts with those who got least.
     */
    private void giveHeadroom(int r, long[] firm) {
        Claims claim = claims[r];
        if (IntStream.range(0, firm.length).anyMatch(i -> claim.burst(i) > 0)) {
            long[] withBurst = new long[firm.length];
            double[] likelihood = new double[firm.length];
            for (int i = 0; i < firm.length; i++) {
                withBurst[i] = Math.min(claim.ceiling[i], Amounts.add(claim.live[i], claim.burst(i)));
                likelihood[i] = Math.sqrt(claim.growth(i));
            }
            long spare = capacity[r] - Amounts.sum(given[r]);
            WaterFill.fill(capacity[r] - spare / KEPT_FOR_ALL, claim.step, likelihood, claim.live, withBurst, given[r]);
        }
        fill(r, weights, firm, claim.ceiling);
    }

    private void fill(int r, double[] by, long[] floors, long[] demands) {
        if (!exhausted[r]) {
            exhausted[r] =
                    WaterFill.fill(capacity[r], claims[r].step, by, floors, demands, given[r]) < WaterFill.ALL_MET;
        }
    }
}
