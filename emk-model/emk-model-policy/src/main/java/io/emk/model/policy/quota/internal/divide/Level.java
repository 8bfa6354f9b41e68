package io.emk.model.policy.quota.internal.divide;

import io.emk.model.policy.internal.Amounts;
import io.emk.model.policy.internal.WaterFill;
import io.emk.model.policy.quota.internal.Pool;
import io.emk.model.policy.quota.internal.Tree;
import io.emk.model.policy.quota.internal.claim.Claims;
import io.emk.model.policy.quota.internal.claim.Waiting;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Divides what the pool or one parent has among its children, rung by rung. Arrays are by resource, then by child. */
final class Level {
    /** The steps of one kind of division. */
    @FunctionalInterface
    interface Recipe {
        /** Returns some {@link #snapshot}s on the way. The last is what each child passes on to its own children. */
        List<long[][]> divide(Level level);
    }

    private final Pool pool;
    private final long[] capacity;
    private final Ladder[] ladders;
    private final double[] weights;
    private final List<Waiting.Entry> waiting;
    private final long[][] given;
    // Whether a snapshot shares the array in given, which must then be copied before it is written.
    private final boolean[] shared;
    // Set once a resource has run out. Less than a step can be left then, and handing that to a later rung's smaller
    // step would let more capacity lower a share.
    private final boolean[] exhausted;

    private Level(Pool pool, long[] capacity, Ladder[] ladders, double[] weights, List<Waiting.Entry> waiting) {
        this.pool = pool;
        this.capacity = capacity;
        this.ladders = ladders;
        this.weights = weights;
        this.waiting = waiting;
        given = new long[ladders.length][];
        shared = new boolean[ladders.length];
        exhausted = new boolean[ladders.length];
    }

    /** Divides the capacity, and then what each parent got, down to the leaves. Returns the recipe's results for every row. */
    static List<long[][]> divideTree(
            Claims claims, long[] capacity, Ladder[] ladders, double[] weights, Recipe recipe) {
        Pool pool = claims.pool();
        Tree tree = pool.tree;
        if (tree.isFlat()) {
            return recipe.divide(
                    new Level(pool, capacity, ladders, weights, claims.waiting().under(Tree.POOL)));
        }
        List<long[][]> results = new ArrayList<>();
        for (int g = -1; g < tree.groups.length; g++) {
            int parent = g < 0 ? Tree.POOL : tree.groups[g];
            int[] members = tree.childrenOf(parent);
            List<long[][]> ofLevel = recipe.divide(new Level(
                    pool,
                    g < 0 ? capacity : pool.across(r -> results.get(results.size() - 1)[r][parent]),
                    Arrays.stream(ladders).map(ladder -> ladder.select(members)).toArray(Ladder[]::new),
                    Arrays.stream(members).mapToDouble(row -> weights[row]).toArray(),
                    claims.waiting().under(parent)));
            for (int k = 0; k < ofLevel.size(); k++) {
                if (g < 0) {
                    results.add(new long[ladders.length][pool.size()]);
                }
                for (int r = 0; r < ladders.length; r++) {
                    for (int m = 0; m < members.length; m++) {
                        results.get(k)[r][members[m]] = ofLevel.get(k)[r][m];
                    }
                }
            }
        }
        return results;
    }

    /** Gives what is held, and then the floors. Where they do not fit, all shrink by one factor. */
    void giveFloors() {
        for (int r = 0; r < ladders.length; r++) {
            Ladder ladder = ladders[r];
            long guaranteed = Amounts.sum(ladder.guaranteed());
            shared[r] = true;
            if (guaranteed <= capacity[r] && guaranteed < Long.MAX_VALUE) {
                given[r] = ladder.guaranteed();
            } else {
                given[r] = ladder.held();
                double[] floors = Arrays.stream(ladder.floor()).asDoubleStream().toArray();
                fill(r, floors, new long[floors.length], ladder.guaranteed());
            }
        }
    }

    /** Raises everybody towards a rung by weight, each resource on its own. */
    void climb(int rung) {
        for (int r = 0; r < ladders.length; r++) {
            fill(r, weights, ladders[r].floor(), ladders[r].rungs()[rung]);
        }
    }

    /** Raises everybody towards a rung, by dominant shares first if the pool's rules say so. */
    void share(int rung) {
        if (pool.rules.dominant()) {
            new DominantFill(capacity, ladders, weights, writable(), rungOf(rung)).fill();
        }
        climb(rung);
    }

    /**
     * Does as {@link #share}, and then rounds to whole pods. A slice that is too small for its claimant's next pod runs
     * nothing, so such slices go first to what is running already, and then to whoever has waited longest.
     *
     * @return the amounts before the rounding
     */
    long[][] shareInWholePods(int rung) {
        long[][] before = snapshot();
        share(rung);
        long[][] unrounded = snapshot();
        if (!waiting.isEmpty()) {
            PodPool slices = new PodPool(pool, capacity, ladders, rungOf(rung), writable());
            slices.collectUnusable(waiting, before, exhausted);
            for (int r = 0; r < ladders.length; r++) {
                long[] running = ladders[r].rungs()[rung].clone();
                for (Waiting.Entry entry : waiting) {
                    running[entry.member()] =
                            Math.min(running[entry.member()], ladders[r].beforePods()[entry.member()]);
                }
                fill(r, weights, ladders[r].floor(), running);
            }
            slices.handOut();
        }
        return unrounded;
    }

    /** Hands out all that is left by weight, up to the ceilings, on top of what each has. */
    void spreadTheRest(long[][] above) {
        for (int r = 0; r < ladders.length; r++) {
            fill(r, weights, above[r], ladders[r].ceiling());
        }
    }

    /** Returns what each has so far. */
    long[][] snapshot() {
        Arrays.fill(shared, true);
        return given.clone();
    }

    private long[][] rungOf(int rung) {
        return Arrays.stream(ladders).map(ladder -> ladder.rungs()[rung]).toArray(long[][]::new);
    }

    private long[][] writable() {
        for (int r = 0; r < given.length; r++) {
            writable(r);
        }
        return given;
    }

    private long[] writable(int r) {
        given[r] = shared[r] ? given[r].clone() : given[r];
        shared[r] = false;
        return given[r];
    }

    private void fill(int r, double[] by, long[] floors, long[] demands) {
        if (!exhausted[r] && Amounts.anyAbove(demands, given[r])) {
            exhausted[r] = WaterFill.fill(capacity[r], ladders[r].step(), by, floors, demands, writable(r))
                    < WaterFill.ALL_MET;
        }
    }
}
