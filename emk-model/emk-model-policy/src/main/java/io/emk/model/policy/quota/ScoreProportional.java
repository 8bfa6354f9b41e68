package io.emk.model.policy.quota;

/** The dissertation's listing 4.4: each tenant gets its score times a scale, rounded down to a step. */
final class ScoreProportional {
    private ScoreProportional() {}

    /** Takes each resource's scale from its {@link Demands#capacity}. */
    static Shares[] divide(TenantTree tree, Demands[] scales, double[] scores) {
        Shares[] shares = new Shares[scales.length];
        for (int r = 0; r < scales.length; r++) {
            long[] target = new long[scores.length];
            double steps = (double) scales[r].capacity / scales[r].step;
            for (int i : tree.leaves) {
                target[i] = (long) (scores[i] * steps) * scales[r].step;
            }
            shares[r] = new Shares(target, target, target);
        }
        return shares;
    }
}
