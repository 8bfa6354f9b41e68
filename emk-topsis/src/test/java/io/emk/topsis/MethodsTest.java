package io.emk.topsis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import io.emk.topsis.Topsis.RankingMethod;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class MethodsTest {
    @Property(seed = "1")
    void prometheeAgreesWithComparingEveryPair(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        int rows = random.nextInt(2, 120);
        double q = random.nextInt(3);
        double p = q + random.nextInt(3) * 2.5;
        double[] values = IntStream.range(0, rows)
                .mapToDouble(row -> random.nextInt(30) == 0 ? -1e18 : random.nextInt(-40, 40) / 4.0)
                .toArray();
        double[] expected = new double[rows];
        for (int row = 0; row < rows; row++) {
            for (double other : values) {
                double lead = Math.abs(other - values[row]);
                double preference = lead <= q ? 0 : lead > p ? 1 : (lead - q) / (p - q);
                expected[row] += Math.signum(other - values[row]) * preference;
            }
            expected[row] = (1 + expected[row] / (rows - 1)) / 2;
        }
        Topsis promethee = Topsis.builder()
                .method(RankingMethod.PROMETHEE)
                .add(Criterion.cost("x", 3).withThresholds(q, p))
                .build();

        assertThat(promethee.score(new double[][] {values})).containsExactly(expected, within(1e-12));
    }

    @Property(seed = "2")
    void everyMethodStaysInRangeAndAccountsForAGap(
            @ForAll RankingMethod method,
            @ForAll @Size(min = 1, max = 5) List<Matrices.Shape> shapes,
            @ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        Topsis.Builder builder = Topsis.builder().method(method);
        Matrices.topsis(shapes, Normalization.MINMAX, random).criteria().forEach(builder::add);
        List<String> ids = Matrices.ids(random.nextInt(2, 60));
        double[][] columns = Matrices.columns(shapes, ids.size(), random);
        Ranking ranking = builder.build().rank(ids, columns);
        DynamicMatrix matrix = builder.build().newMatrix();
        matrix.putAll(ids, columns);
        Comparison gap = ranking.compare(ids.get(0), ids.get(1));

        assertThat(Arrays.stream(ranking.scores())).allMatch(score -> score >= 0 && score <= 1);
        assertThat(gap.differences().stream()
                        .mapToDouble(Comparison.Difference::lead)
                        .sum())
                .isCloseTo(ranking.score(0) - ranking.score(1), within(1e-9));
        assertThat(matrix.explain(ids.get(1)).score()).isCloseTo(ranking.score(1), within(1e-12));
        assertThat(matrix.best().score()).isCloseTo(ranking.best().score(), within(1e-12));
    }

    @ParameterizedTest
    @EnumSource
    void rowsThatNothingTellsApartScoreOneHalf(RankingMethod method) {
        Topsis topsis = Topsis.builder()
                .method(method)
                .normalization(Normalization.MINMAX)
                .maximise("x", 1)
                .minimise("y", 1)
                .build();

        assertThat(topsis.score(new double[][] {{}, {}})).isEmpty();
        assertThat(topsis.score(new double[][] {{3}, {4}})).containsExactly(0.5);
        assertThat(topsis.score(new double[][] {{3, 3}, {4, 4}})).containsExactly(0.5, 0.5);
        assertThat(topsis.score(new double[][] {{0.1, 0.7}, {0.3, 1.9}})).containsExactly(0.5, 0.5);
    }

    @Test
    void aSettingThatAMethodWouldIgnoreIsRefused() {
        assertThatIllegalArgumentException()
                .isThrownBy(Topsis.builder().add(Criterion.cost("x", 1).withThresholds(0, 1))::build)
                .withMessageContaining("'x' has thresholds");
        assertThatIllegalArgumentException()
                .isThrownBy(Topsis.builder()
                        .minimise("x", 1)
                        .method(RankingMethod.VIKOR)
                        .normalization(Normalization.SUM)::build)
                .withMessageContaining("SUM");
    }

    @Property(seed = "3", tries = 100)
    void theRadixSortIsAStableSort(@ForAll Matrices.Shape shape, @ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        double[] values = Matrices.columns(List.of(shape), random.nextInt(3000), random)[0];
        for (int row = 0; row < values.length; row += 97) {
            values[row] = random.nextBoolean() ? -0.0 : random.nextBoolean() ? 0 : -Double.MAX_VALUE;
        }
        int[] expected = IntStream.range(0, values.length)
                .boxed()
                .sorted((a, b) -> Double.compare(values[b] + 0.0, values[a] + 0.0))
                .mapToInt(row -> row)
                .toArray();

        assertThat(RadixSort.descending(values)).isEqualTo(expected);
    }

    @Test
    void aRepeatedIdIsFoundAmongManyAndAmongEqualHashes() {
        Object[] ids = Matrices.ids(20_000).toArray();
        ids[1] = "Aa";
        ids[2] = "BB";
        assertThat(Ids.checked(ids.clone()).indexOf("BB")).isEqualTo(2);

        ids[19_999] = "Aa";
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Ids.checked(ids))
                .withMessageContaining("'Aa' appears twice");
    }
}
