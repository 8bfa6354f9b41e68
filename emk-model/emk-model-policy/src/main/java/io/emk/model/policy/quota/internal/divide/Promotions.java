package io.emk.model.policy.quota.internal.divide;

import io.emk.model.policy.internal.Amounts;
import io.emk.model.policy.quota.internal.Holdings;
import io.emk.model.policy.quota.internal.Pool;
import io.emk.model.policy.quota.internal.WholePods;
import io.emk.model.policy.quota.internal.claim.Claims;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Finds the waiting pods that go before everybody's further demand, though never before a floor or a running service. */
final class Promotions {
    private final Claims claims;
    private final Pool pool;
    private final long[] capacity;
    private final long[][] kept;
    private final List<Integer> leaves = new ArrayList<>();
    private Holdings[] promised = {};

    /** Writes each promoted pod into {@code kept}. */
    Promotions(Claims claims, long[] capacity, long[][] kept) {
        this.claims = claims;
        this.capacity = capacity;
        this.kept = kept;
        pool = claims.pool();
    }

    List<Integer> leaves() {
        return leaves;
    }

    /** A rolling update of a tenant that is within its share gets its one further pod, and soon gives it back. */
    void addRollouts(long[][] steady) {
        for (int leaf : claims.waiting().leaves()) {
            if (pool.stalled.get(leaf)
                    && IntStream.range(0, kept.length).allMatch(r -> pool.columns[r].used[leaf] <= steady[r][leaf])) {
                promote(leaf);
            }
        }
    }

    /**
     * A pod that is larger than its tenant's share would never run in a pool that stays busy, so after a long wait room
     * is saved up for it, one such pod at a time. Not in a pool that evicts, where it would be the first to go again.
     *
     * @return whether there is one
     */
    boolean addOverduePod(long[][] unrounded, long[][] shares) {
        for (int leaf : claims.waiting().leaves()) {
            if (pool.rules.evicts() || claims.scores().usage().blockedMillis(leaf, pool.now) < pool.rules.patience()) {
                return false;
            }
            long[] size = pool.sizeOf(pool.waitingPods(leaf).get(0).each());
            long[] needed = pool.across(r -> claims.of(r).beforePods()[leaf]);
            boolean tooLarge = WholePods.fitting(size, needed, pool.across(r -> shares[r][leaf])) == 0;
            // A tenant that runs a pod's worth of its share already is not starving: it only cannot use the rest.
            boolean starving = IntStream.range(0, size.length)
                    .allMatch(r -> size[r] == 0 || (needed[r] < size[r] && needed[r] < unrounded[r][leaf]));
            if (tooLarge && starving && promote(leaf)) {
                return true;
            }
        }
        return false;
    }

    private boolean promote(int leaf) {
        if (promised.length == 0) {
            promised = new Holdings[kept.length];
            Arrays.setAll(
                    promised,
                    r -> new Holdings(
                            pool.tree,
                            capacity[r],
                            pool.columns[r].max,
                            claims.of(r).floor(),
                            Amounts.atLeast(kept[r], claims.of(r).floor()).clone()));
        }
        long[] withPod = withNextPod(claims, leaf);
        if (pool.frozen[leaf]
                || !IntStream.range(0, kept.length)
                        .allMatch(
                                r -> withPod[r] <= claims.of(r).live()[leaf] && fits(promised[r], leaf, withPod[r]))) {
            return false;
        }
        for (int r = 0; r < kept.length; r++) {
            kept[r][leaf] = Math.max(kept[r][leaf], withPod[r]);
            promised[r].set(leaf, Math.max(promised[r].level(leaf), withPod[r]));
        }
        leaves.add(leaf);
        return true;
    }

    /** Returns what a leaf needs with the first of its waiting pods, by resource. */
    static long[] withNextPod(Claims claims, int leaf) {
        long[] size =
                claims.pool().sizeOf(claims.pool().waitingPods(leaf).get(0).each());
        return claims.pool().across(r -> Amounts.add(claims.of(r).beforePods()[leaf], size[r]));
    }

    static boolean fits(Holdings holdings, int leaf, long amount) {
        return amount <= holdings.level(leaf) || amount - holdings.level(leaf) <= holdings.roomFor(leaf);
    }
}
