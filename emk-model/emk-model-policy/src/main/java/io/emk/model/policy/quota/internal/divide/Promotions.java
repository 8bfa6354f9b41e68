package io.emk.model.policy.quota.internal.divide;

import io.emk.model.policy.internal.Amounts;
import io.emk.model.policy.quota.internal.Holdings;
import io.emk.model.policy.quota.internal.Pool;
import io.emk.model.policy.quota.internal.WholePods;
import io.emk.model.policy.quota.internal.claim.Claims;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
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

    /** A rolling update gets its one further pod, and soon gives it back. */
    void addRollouts(long[][] steady, RolloutReserve reserve) {
        UpdateRoom room = new UpdateRoom(claims);
        for (int leaf : claims.waiting().leaves()) {
            if (pool.stalled.get(leaf)
                    && (inEveryResource(r -> pool.columns[r].used[leaf] <= steady[r][leaf])
                            || needsSavingUp(leaf, reserve, room))) {
                promote(leaf);
            }
        }
    }

    /**
     * An update above its share borrows the reserve. If that is too small, room is saved out of the pods that run to an end.
     * Not for a tenant whose other blocked pods would take it and keep it, nor in a pool that would evict for it.
     */
    private boolean needsSavingUp(int leaf, RolloutReserve reserve, UpdateRoom room) {
        return !pool.blocked.get(leaf)
                && !pool.rules.evicts()
                && !inEveryResource(r -> pool.columns[r].rolloutPod[leaf] <= reserve.idle()[r])
                && inEveryResource(r -> pool.columns[r].expected[leaf] == 0 && room.canBeFreed(r, leaf));
    }

    private boolean inEveryResource(IntPredicate holds) {
        return IntStream.range(0, kept.length).allMatch(holds);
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
                || !inEveryResource(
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
