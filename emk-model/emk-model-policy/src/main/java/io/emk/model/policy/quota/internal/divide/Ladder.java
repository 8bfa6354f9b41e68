package io.emk.model.policy.quota.internal.divide;

import static io.emk.model.policy.internal.Amounts.pick;

import io.emk.model.policy.internal.Amounts;
import io.emk.model.policy.quota.internal.Tree;
import io.emk.model.policy.quota.internal.claim.Claim;
import java.util.Arrays;

/**
 * What each claimant would have of one resource at each step of a division, were there room for all. A column may be
 * the very array of another that it equals, so none is written.
 *
 * @param held what it keeps whatever the capacity
 * @param guaranteed that, or its floor if larger
 * @param rungs the further amounts that it climbs to, in order
 * @param beforePods what it needs before the first of its waiting pods
 */
@SuppressWarnings("ArrayRecordComponent") // Columns are shared, and never compared.
record Ladder(
        long step, long[] held, long[] floor, long[] guaranteed, long[][] rungs, long[] ceiling, long[] beforePods) {
    /** Takes the leaves' columns, whose rungs are within their ceilings. A group claims the sum of its children, or its own amount if that is larger. */
    static Ladder of(Tree tree, long step, long[] max, Claim claim, long[] held, long[]... rungs) {
        Ladder ladder = new Ladder(
                step,
                held,
                claim.floor(),
                Amounts.atLeast(held, claim.floor()),
                rungs,
                Amounts.atLeast(claim.ceiling(), held),
                claim.beforePods());
        if (tree.isFlat()) {
            return ladder;
        }
        Ladder summed = ladder.select(tree.all);
        tree.upwards(group -> {
            summed.held[group] = Math.max(held[group], tree.sumOfChildren(summed.held, group));
            summed.ceiling[group] =
                    Math.max(summed.held[group], Math.min(max[group], tree.sumOfChildren(summed.ceiling, group)));
            summed.guaranteed[group] = summed.withinLimits(
                    group, Math.max(summed.floor[group], tree.sumOfChildren(summed.guaranteed, group)));
        });
        long[] reached = summed.guaranteed.clone();
        for (long[] rung : summed.rungs) {
            Arrays.setAll(reached, row -> Math.max(reached[row], rung[row]));
            tree.upwards(group -> {
                reached[group] =
                        summed.withinLimits(group, Math.max(reached[group], tree.sumOfChildren(reached, group)));
                rung[group] = reached[group];
            });
        }
        return summed;
    }

    private long withinLimits(int row, long amount) {
        return Amounts.clamp(amount, held[row], ceiling[row]);
    }

    /** Returns a copy with some claimants alone, in the order given. */
    Ladder select(int[] members) {
        return new Ladder(
                step,
                pick(held, members),
                pick(floor, members),
                pick(guaranteed, members),
                Arrays.stream(rungs).map(rung -> pick(rung, members)).toArray(long[][]::new),
                pick(ceiling, members),
                pick(beforePods, members));
    }
}
