package io.emk.topsis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.emk.topsis.Topsis.RankingMethod;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Figures from papers, as pymcdm's tests (github.com/kotbaton/pymcdm) quote and assert them, unless noted. */
class PublishedMethodsTest {
    /** Yang and Wu (2020), IEEE Access 8, 21261. */
    @Test
    void vikorOfYangAndWu() {
        double[][] rows = {{78, 56, 34, 6}, {4, 45, 3, 97}, {18, 2, 50, 63}, {9, 14, 11, 92}, {85, 9, 100, 29}};

        assertThat(q(scores(Topsis.builder().method(RankingMethod.VIKOR), rows, 1, 1, 1, 1)))
                .containsExactly(new double[] {0.5679, 0.7667, 1, 0.7493, 0}, within(5e-5));
    }

    /** Opricovic and Tzeng (2004), European Journal of Operational Research 156(2), 445. */
    @Test
    void vikorOfOpricovicAndTzeng() {
        double[][] rows = {{1, 3000}, {2, 3750}, {5, 4500}};

        assertThat(q(scores(Topsis.builder().method(RankingMethod.VIKOR), rows, -1, 1)))
                .containsExactly(1, 0, 1);
    }

    /** Zhao, Peng and Li (2013), Procedia Computer Science 17, 181. */
    @Test
    void prometheeOfZhaoPengAndLi() {
        double[][] rows = {{4, 3, 2}, {3, 2, 4}, {5, 1, 3}};
        double[] scores = scores(Topsis.builder().method(RankingMethod.PROMETHEE), rows, 0.5, 0.3, 0.2);

        assertThat(Arrays.stream(scores).map(score -> 2 * score - 1).toArray())
                .containsExactly(new double[] {0.1, -0.3, 0.2}, within(1e-12));
    }

    /** pymcdm's own case, whose weights add up to 2. */
    @Test
    void weightedSumOfPymcdm() {
        double[][] rows = {{96, 83, 75, 7}, {63, 5, 56, 9}, {72, 30, 32, 48}, {11, 4, 27, 9}, {77, 21, 17, 11}};

        assertThat(sumsOfShares(rows, 8 / 13.0, 5 / 13.0, -6 / 13.0, -7 / 13.0))
                .containsExactly(new double[] {0.609, 0.313, 0.334, 0.265, 0.479}, within(5e-4));
    }

    /** Podvezko (2011), Engineering Economics 22(2), 134, table 6; read in github.com/fatihaydost/MCDM-Workbench. */
    @Test
    void weightedSumOfPodvezko() {
        double[][] rows = {
            {5.1, 9.8, 430, 9.3, 0.70},
            {7.5, 6.5, 298, 10.3, 0.55},
            {9.7, 16.1, 306, 11.6, 0.73},
            {3.8, 8.4, 501, 19.3, 0.79}
        };

        assertThat(sumsOfShares(rows, 0.35, 0.10, 0.17, -0.25, 0.13))
                .containsExactly(new double[] {0.251, 0.246, 0.301, 0.202}, within(5e-4));
    }

    /**
     * Both sources take a cost's reciprocal and print the plain sum. EMK's score runs from the sum of the worst values
     * to that of the best, so it is mapped back to their scale.
     */
    private static double[] sumsOfShares(double[][] rows, double... weights) {
        double worst = 0;
        double best = 0;
        for (int i = 0; i < weights.length; i++) {
            int column = i;
            for (double[] row : rows) {
                row[column] = weights[column] < 0 ? 1 / row[column] : row[column];
            }
            weights[column] = Math.abs(weights[column]);
            var values = Arrays.stream(rows).mapToDouble(row -> row[column]).summaryStatistics();
            worst += weights[column] * values.getMin() / values.getSum();
            best += weights[column] * values.getMax() / values.getSum();
        }
        double[] sums = scores(
                Topsis.builder().method(RankingMethod.WEIGHTED_SUM).normalization(Normalization.SUM), rows, weights);
        for (int row = 0; row < sums.length; row++) {
            sums[row] = worst + sums[row] * (best - worst);
        }
        return sums;
    }

    private static double[] q(double[] scores) {
        return Arrays.stream(scores).map(score -> 1 - score).toArray();
    }

    /** A negative weight marks a cost. */
    private static double[] scores(Topsis.Builder builder, double[][] rows, double... weights) {
        IntStream.range(0, weights.length)
                .forEach(i -> builder.add(Criterion.of(
                        "c" + i, weights[i] < 0 ? Direction.COST : Direction.BENEFIT, Math.abs(weights[i]))));
        return builder.build().rankRows(Matrices.ids(rows.length), rows).scores();
    }
}
