package io.emk.model.policy.quota.internal.divide;

import io.emk.model.policy.internal.Amounts;
import io.emk.model.policy.quota.internal.Column;
import io.emk.model.policy.quota.internal.Holdings;
import io.emk.model.policy.quota.internal.Pool;
import io.emk.model.policy.quota.internal.Tree;
import io.emk.model.policy.quota.internal.WholePods;
import io.emk.model.policy.quota.internal.claim.Claims;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Finds the waiting pods that go before everybody's further demand, though never before a floor or a running service. */
final class Promotions {
    private final Claims claims;
    private final Pool pool;
    private final long[] capacity;
    private final long[][] kept;
    private final List<Integer> leaves = new ArrayList<>();
    private Holdings[] promised = {};
    private boolean waitsForJobs;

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
        if (pool.rules.evicts()) {
            pool.rollingOut.stream()
                    .filter(leaf -> !pool.stalled.get(leaf))
                    .forEach(leaf -> keepExtraPod(leaf, steady));
        }
        UpdateRoom room = new UpdateRoom(claims);
        List<Integer> stalled =
                claims.waiting().leaves().stream().filter(pool.stalled::get).toList();
        Optional<Integer> saver = stalled.stream()
                .filter(leaf -> maySave(leaf) && room.isYetToBeFreed(leaf))
                .findFirst();
        waitsForJobs = saver.isPresent();
        for (int leaf : stalled) {
            // A promotion keeps all of a tenant's pods, so two that waited at once could each keep the Jobs that the
            // other waits for.
            if (waitsForJobs && leaf != saver.get() && !(maySave(leaf) && room.isFree(leaf))) {
                continue;
            }
            boolean isPromoted = isDueItsPod(leaf, steady) && promote(leaf);
            if (!isPromoted
                    && maySave(leaf)
                    && pool.inEveryResource(r -> pool.columns[r].expected[leaf] == 0 && room.canBeFreed(r, leaf))) {
                saveWhatTheReserveLacks(leaf, reserve, room);
            }
        }
        if (waitsForJobs) {
            // What a child's services hold above its share is left out of the divisible room, so its parent must not
            // claim it.
            Arrays.stream(kept).forEach(pool.tree::sumUp);
        }
    }

    /** Nothing is saved for a tenant whose other pods would take the room and keep it, nor in a pool that would evict for it. */
    private boolean maySave(int leaf) {
        return !pool.blocked.get(leaf) && !pool.rules.evicts();
    }

    /**
     * Returns what to share out. While an update waits for room, what services hold above their shares is left out:
     * they may never free it, so the room must come from pods that run to an end.
     */
    Divisible divisible() {
        if (!waitsForJobs || promised.length == 0) {
            return Divisible.of(pool, capacity);
        }
        long[][] above = pool.byResource(this::servicesAboveShares);
        return new Divisible(
                pool.across(r -> capacity[r] - leftOut(r, Tree.POOL, above[r])),
                pool.byResource(r -> ceilingsWithout(r, above[r])));
    }

    private long[] ceilingsWithout(int r, long[] above) {
        long[] max = pool.columns[r].max.clone();
        for (int group : pool.tree.groups) {
            max[group] -= max[group] == Column.NO_CEILING ? 0 : leftOut(r, group, above);
        }
        return max;
    }

    /** Nothing that is promised is left out. The limit is a group or the pool. */
    private long leftOut(int r, int limit, long[] above) {
        return Amounts.clamp(pool.tree.sumOfChildren(above, limit), 0, promised[r].left(limit));
    }

    private long[] servicesAboveShares(int r) {
        long[] above = new long[pool.size()];
        for (int leaf : pool.tree.leaves) {
            above[leaf] = Math.max(0, claims.of(r).service()[leaf] - promised[r].level(leaf));
        }
        pool.tree.sumUp(above);
        return above;
    }

    /** Pods are not evicted for room beyond a share that the tenant's other blocked pods would take, and lose again. */
    private boolean isDueItsPod(int leaf, long[][] steady) {
        boolean mustFit = pool.rules.evicts() && pool.blocked.get(leaf);
        long[] needed = mustFit
                ? withNextPod(claims, leaf)
                : pool.across(r -> claims.of(r).beforePods()[leaf]);
        return pool.inEveryResource(r -> needed[r] <= steady[r][leaf]);
    }

    /** The pod that an update was promoted for stays in its share, or whoever was evicted for it would evict in return. */
    private void keepExtraPod(int leaf, long[][] steady) {
        long[] without = pool.across(r -> pool.columns[r].used[leaf] - pool.columns[r].surgeInUse[leaf]);
        if (pool.inEveryResource(r -> without[r] <= steady[r][leaf])) {
            keep(leaf, pool.across(r -> without[r] + pool.columns[r].rolloutPod[leaf]));
        }
    }

    /** An update above its share borrows the reserve. What that cannot give, as under a parent that is full, is saved out of pods that run to an end. */
    private void saveWhatTheReserveLacks(int leaf, RolloutReserve reserve, UpdateRoom room) {
        long[] lacking = pool.across(r -> {
            long lent = room.ceilingsAllow(r, leaf) ? reserve.idle()[r] : 0;
            return Math.max(0, pool.columns[r].rolloutPod[leaf] - lent);
        });
        if (Amounts.sum(lacking) > 0) {
            keep(leaf, pool.across(r -> pool.columns[r].used[leaf] + lacking[r]));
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
        return keep(leaf, withNextPod(claims, leaf)) && leaves.add(leaf);
    }

    /** Raises what a leaf keeps, if that fits beside all that others keep. */
    private boolean keep(int leaf, long[] withPod) {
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
        if (pool.frozen[leaf]
                || !pool.inEveryResource(
                        r -> withPod[r] <= claims.of(r).live()[leaf] && fits(promised[r], leaf, withPod[r]))) {
            return false;
        }
        for (int r = 0; r < kept.length; r++) {
            kept[r][leaf] = Math.max(kept[r][leaf], withPod[r]);
            promised[r].set(leaf, Math.max(promised[r].level(leaf), withPod[r]));
        }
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
