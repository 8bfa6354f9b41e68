package io.emk.model.policy.quota.internal.score;

import io.emk.model.policy.quota.internal.History;
import io.emk.model.policy.quota.internal.Pool;
import io.emk.model.policy.quota.internal.Rows;
import io.emk.topsis.Ranking;
import java.util.Arrays;

/**
 * The result of the first stage.
 *
 * @param matrix a column for each criterion, over the rows that are scored
 * @param scores from 0 to 1, for every row
 * @param weights what each row's share is in proportion to, among its siblings
 */
@SuppressWarnings("ArrayRecordComponent") // Columns are shared, and never compared.
public record Scores(Pool pool, Criteria criteria, Usage usage, double[][] matrix, double[] scores, double[] weights) {
    // Within these bounds every level and product in the water-filling stays finite.
    private static final double LIGHTEST = 1e-90;
    private static final double HEAVIEST = 1e90;
    /** Stands for a weight of 0: so light that it gets a step only once everybody else has all that they want. */
    private static final double WEIGHTLESS = 1e-140;

    public static Scores of(Pool pool, Criteria criteria, History past) {
        return of(pool, criteria, Usage.of(pool, past));
    }

    private static Scores of(Pool pool, Criteria criteria, Usage usage) {
        double[] weights = statedWeights(pool.rows);
        double[][] matrix = ScoreMatrix.of(pool, criteria, usage, weights);
        double[] scores = withGroups(pool.rows, criteria.topsis().score(matrix), weights);
        for (int row = 0; row < weights.length; row++) {
            weights[row] *= 1 + pool.rules.scoreBoost() * scores[row];
        }
        return new Scores(pool, criteria, usage, matrix, scores, weights);
    }

    /**
     * Works out the weights of what the tenants declared alone. The usual ones fall with use and rise with waiting, so
     * room that was taken from a tenant by them would soon be due to it again.
     */
    public double[] steadyWeights() {
        return of(pool, criteria.withoutFactors(), Usage.none(pool.size())).weights();
    }

    /** Works out the same scores with ranks and explanations, which a plan needs only when asked. */
    public Ranking ranking() {
        return criteria.topsis()
                .rank(
                        Arrays.stream(pool.rows.scored)
                                .mapToObj(row -> pool.rows.keys[row])
                                .toList(),
                        matrix);
    }

    private static double[] statedWeights(Rows rows) {
        double[] weights = new double[rows.size()];
        for (int row = 0; row < weights.length; row++) {
            double stated = row < rows.tenantCount() ? rows.tenant(row).weight() : 1;
            weights[row] =
                    stated == 0 ? WEIGHTLESS : stated < LIGHTEST ? LIGHTEST : stated > HEAVIEST ? HEAVIEST : stated;
        }
        return weights;
    }

    /** A parent scores the weighted mean of its children, and a namespace scores as its tenant does. */
    private static double[] withGroups(Rows rows, double[] scored, double[] weights) {
        if (rows.tree.isFlat()) {
            return scored;
        }
        double[] scores = new double[rows.size()];
        for (int i = 0; i < scored.length; i++) {
            scores[rows.scored[i]] = scored[i];
        }
        for (int row = rows.tenantCount(); row < scores.length; row++) {
            scores[row] = scores[rows.tenantRow(row)];
        }
        rows.tree.upwards(group -> {
            if (rows.isParent(group)) {
                int[] children = rows.tree.childrenOf(group);
                double total = Arrays.stream(children)
                        .mapToDouble(child -> weights[child])
                        .sum();
                scores[group] = Math.min(
                        1,
                        Arrays.stream(children)
                                .mapToDouble(child -> weights[child] / total * scores[child])
                                .sum());
            }
        });
        return scores;
    }
}
