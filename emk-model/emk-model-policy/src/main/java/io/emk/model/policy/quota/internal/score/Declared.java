package io.emk.model.policy.quota.internal.score;

import io.emk.model.policy.quota.internal.Rows;
import io.emk.model.policy.quota.internal.Tree;
import org.jspecify.annotations.Nullable;

/** What follows from the tenants' declarations alone, and so lasts from cycle to cycle. Arrays are by row. */
public final class Declared {
    // Within these bounds every level and product in the water-filling stays finite.
    private static final double LIGHTEST = 1e-90;
    private static final double HEAVIEST = 1e90;
    /** Stands for a weight of 0: so light that it gets a step only once everybody else has all that they want. */
    private static final double WEIGHTLESS = 1e-140;

    final double[] weights;
    /** The fraction of the pool that the weights alone would give. */
    final double[] entitled;
    /** Filled in by the first cycle that needs it. */
    volatile double @Nullable [] steadyWeights;

    Declared(Rows rows) {
        weights = new double[rows.size()];
        for (int row = 0; row < weights.length; row++) {
            double stated = row < rows.tenantCount() ? rows.tenant(row).weight() : 1;
            weights[row] =
                    stated == 0 ? WEIGHTLESS : stated < LIGHTEST ? LIGHTEST : stated > HEAVIEST ? HEAVIEST : stated;
        }
        entitled = new double[weights.length];
        entitle(rows.tree.childrenOf(Tree.POOL), 1);
        for (int group : rows.tree.groups) {
            entitle(rows.tree.childrenOf(group), entitled[group]);
        }
    }

    private void entitle(int[] children, double ofParent) {
        double total = 0;
        for (int child : children) {
            total += weights[child];
        }
        for (int child : children) {
            entitled[child] = weights[child] / total * ofParent;
        }
    }
}
