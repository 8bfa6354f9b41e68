package io.emk.model.policy.quota.internal.score;

import io.emk.model.policy.quota.internal.History;
import io.emk.model.policy.quota.internal.Pool;
import io.emk.model.policy.quota.internal.Rows;
import io.emk.topsis.Ranking;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The result of the first stage.
 *
 * @param matrix a column for each criterion, over the rows that are scored
 * @param scores from 0 to 1, for every row
 * @param weights what each row's share is in proportion to, among its siblings
 */
@SuppressWarnings("ArrayRecordComponent") // Columns are shared, and never compared.
public record Scores(
        Pool pool,
        Criteria criteria,
        Usage usage,
        Declared declared,
        double[][] matrix,
        double[] scores,
        double[] weights) {
    /** Scores a pool. {@code earlier} is that of the pool which it was made from, if any, under the same criteria. */
    public static Scores of(Pool pool, Criteria criteria, History past, @Nullable Scores earlier) {
        Scores start = pool.changed == null ? null : earlier;
        Declared declared = start != null && declaresAs(pool, start.pool) ? start.declared : new Declared(pool.rows);
        return of(pool, criteria, Usage.of(pool, past, start), declared, start);
    }

    @SuppressWarnings("ReferenceEquality") // A tenant that is another object may well declare something else.
    private static boolean declaresAs(Pool pool, Pool earlier) {
        return pool.changed != null
                && Arrays.stream(pool.changed).allMatch(row -> pool.rows.tenant(row) == earlier.rows.tenant(row));
    }

    private static Scores of(Pool pool, Criteria criteria, Usage usage, Declared declared, @Nullable Scores start) {
        double[][] matrix = ScoreMatrix.of(pool, criteria, usage, declared, start);
        double[] scores = withGroups(pool.rows, criteria.topsis().score(matrix), declared.weights);
        double[] weights = new double[scores.length];
        double boost = pool.rules.scoreBoost();
        for (int row = 0; row < weights.length; row++) {
            weights[row] = declared.weights[row] * (1 + boost * scores[row]);
        }
        return new Scores(pool, criteria, usage, declared, matrix, scores, weights);
    }

    /**
     * Works out the weights of what the tenants declared alone. The usual ones fall with use and rise with waiting, so
     * room that was taken from a tenant by them would soon be due to it again.
     */
    public double[] steadyWeights() {
        double[] known = declared.steadyWeights;
        // A host's own criterion may look at more than the tenant, so it is asked again in each cycle.
        if (known == null || !criteria.own().isEmpty()) {
            known = of(pool, criteria.withoutFactors(), Usage.none(pool.size()), declared, null)
                    .weights();
            declared.steadyWeights = known;
        }
        return known;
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
