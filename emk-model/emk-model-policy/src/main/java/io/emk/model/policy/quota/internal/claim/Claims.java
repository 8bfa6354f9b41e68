package io.emk.model.policy.quota.internal.claim;

import io.emk.model.policy.internal.Amounts;
import io.emk.model.policy.quota.internal.Column;
import io.emk.model.policy.quota.internal.History;
import io.emk.model.policy.quota.internal.History.Hold;
import io.emk.model.policy.quota.internal.Pool;
import io.emk.model.policy.quota.internal.Tree;
import io.emk.model.policy.quota.internal.WholePods;
import io.emk.model.policy.quota.internal.score.Scores;
import io.emk.model.policy.quota.internal.score.Usage;
import io.emk.model.types.tenant.TenantObservation.BlockedPods;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * The result of the second stage.
 *
 * @param byResource in the order of the pool's columns
 * @param holds those in force, which the next cycle carries on
 */
public record Claims(Scores scores, List<Claim> byResource, List<Hold> holds, Waiting waiting) {
    public static Claims of(Scores scores, History past) {
        Pool pool = scores.pool();
        List<Details> details = Arrays.stream(pool.columns)
                .map(column -> Details.read(pool, column))
                .toList();
        Waiting waiting = Waiting.of(pool, scores.usage());
        long[][] withPods = withWaitingPods(pool, details, waiting);
        List<Hold> holds = Holds.carryOn(pool, scores.usage(), past, details);
        List<Claim> byResource = IntStream.range(0, details.size())
                .mapToObj(r -> claim(scores, pool.columns[r], details.get(r), withPods[r], holds))
                .toList();
        return new Claims(scores, byResource, holds, waiting);
    }

    public Pool pool() {
        return scores.pool();
    }

    public Claim of(int resource) {
        return byResource.get(resource);
    }

    /** A pod that is too large for its ceiling, or for the whole pool, is no demand: no room would let it run. */
    private static long[][] withWaitingPods(Pool pool, List<Details> details, Waiting waiting) {
        long[][] demand = new long[details.size()][];
        Arrays.setAll(
                demand,
                r -> waiting.leaves().isEmpty()
                        ? details.get(r).beforePods()
                        : details.get(r).beforePods().clone());
        for (int leaf : waiting.leaves()) {
            long[] taken = pool.across(r -> demand[r][leaf]);
            long[] limit = pool.across(r -> {
                long most = Math.min(pool.columns[r].capacity, details.get(r).ceiling()[leaf]);
                for (int group = pool.tree.parentOf(leaf); group != Tree.POOL; group = pool.tree.parentOf(group)) {
                    most = Math.min(most, pool.columns[r].max[group]);
                }
                return most;
            });
            long[] most = mostWithin(pool, pool.waitingPods(leaf), taken, limit);
            for (int r = 0; r < demand.length; r++) {
                demand[r][leaf] = most[r];
            }
        }
        return demand;
    }

    /** Where a ceiling has room for only some of the pods, any kind may be the one to run, so the first must not hide the others. */
    private static long[] mostWithin(Pool pool, List<BlockedPods> pods, long[] before, long[] limit) {
        long[] most = before.clone();
        WholePods.admit(pool, pods, most, limit);
        for (BlockedPods alike : pods.subList(1, pods.size())) {
            long[] alone = before.clone();
            WholePods.admit(pool, List.of(alike), alone, limit);
            Arrays.setAll(most, r -> Math.max(most[r], alone[r]));
        }
        return most;
    }

    private static Claim claim(Scores scores, Column column, Details details, long[] withPods, List<Hold> holds) {
        Pool pool = scores.pool();
        Tree tree = pool.tree;
        long[] ceiling = details.ceiling();
        // Many pools have no ceiling at all, and are spared a pass over each column.
        UnaryOperator<long[]> capped = Amounts.anyAbove(pool.unlimited, ceiling)
                ? amounts -> Amounts.atMost(amounts, ceiling)
                : UnaryOperator.identity();
        long[] held = capped.apply(Holds.levels(pool, holds, column.resource, false));
        long[] takenBack = Holds.levels(pool, holds, column.resource, true);
        long[] live = capped.apply(Amounts.atLeast(withPods, held));
        long[] beforePods = details.beforePods();
        if (!tree.isFlat()) {
            live = live.clone();
            tree.sumUp(live);
            beforePods = beforePodsOfGroups(tree, scores.usage(), beforePods, live);
        }
        long[] roomToRoll = live;
        if (Amounts.anyAbove(column.roomToRoll, pool.zeros)) {
            roomToRoll = Amounts.atLeast(live, capped.apply(Amounts.plus(live, column.roomToRoll)));
        }
        return new Claim(
                floors(pool, column, capped.apply(column.min), ceiling, live),
                ceiling,
                details.service(),
                details.wantedService(),
                beforePods,
                held,
                takenBack,
                live,
                roomToRoll,
                capped.apply(Amounts.atLeast(column.request, column.min)));
    }

    private static long[] beforePodsOfGroups(Tree tree, Usage usage, long[] ofLeaves, long[] live) {
        long[] beforePods = ofLeaves.clone();
        tree.upwards(group -> {
            beforePods[group] = 0;
            for (int child : tree.childrenOf(group)) {
                long needed = usage.isWaiting(child) ? Math.min(beforePods[child], live[child]) : live[child];
                beforePods[group] = Amounts.add(beforePods[group], needed);
            }
        });
        return beforePods;
    }

    /** A parent's floor is at least that of its children together, and at most what their ceilings let them use. */
    private static long[] floors(Pool pool, Column column, long[] whole, long[] ceiling, long[] live) {
        if (!pool.rules.evicts() && pool.tree.isFlat()) {
            return whole;
        }
        long[] floor = whole.clone();
        for (int row = 0; pool.rules.evicts() && row < pool.rows.tenantCount(); row++) {
            if (floor[row] > live[row] && !pool.frozen[row]) {
                long lendable = pool.rows.tenant(row).lend().getOrDefault(column.resource, Long.MAX_VALUE);
                floor[row] -= Math.min(lendable, floor[row] - live[row]);
            }
        }
        long[] usable = ceiling.clone();
        pool.tree.upwards(group -> {
            usable[group] = Math.min(usable[group], pool.tree.sumOfChildren(usable, group));
            floor[group] = Math.min(usable[group], Math.max(floor[group], pool.tree.sumOfChildren(floor, group)));
        });
        return floor;
    }
}
