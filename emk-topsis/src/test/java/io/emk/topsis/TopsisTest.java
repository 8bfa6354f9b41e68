package io.emk.topsis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.emk.topsis.Matrices.Shape;
import java.util.Arrays;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.SplittableRandom;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

class TopsisTest {
    private static final Topsis ONE = Topsis.builder().maximise("size", 1).build();
    private static final Topsis TWO = Topsis.builder()
            .minimise("price", 3)
            .maximise("memory", 4)
            .normalization(Normalization.MINMAX)
            .build();

    @Test
    void explainsACaseThatCanBeCheckedOnPaper() {
        // The ideal is (0.6, 0.8). "cheap" stands at (0.6, 0) and "large" at (0, 0.8).
        Ranking ranking = TWO.rank(List.of("cheap", "large"), new double[] {1, 2}, new double[] {4, 16});

        Explanation why = ranking.explain("cheap");
        Comparison gap = ranking.compare("large", "cheap");

        assertThat(ranking.scores()).containsExactly(new double[] {3 / 7.0, 4 / 7.0}, within(1e-13));
        assertThat(why.toAntiIdeal()).isCloseTo(0.6, within(1e-15));
        assertThat(why.parts().get(1).toIdeal()).isCloseTo(0.8, within(1e-15));
        assertThat(why.parts().get(0))
                .extracting(Explanation.Part::ideal, Explanation.Part::antiIdeal, Explanation.Part::toIdeal)
                .containsExactly(1.0, 2.0, 0.0);
        assertThat(gap.differences().get(0).criterion().name()).isEqualTo("memory");
        assertThat(gap.differences().get(0).lead()).isCloseTo(16 / 49.0, within(1e-15));
        assertThat(gap.differences().get(1).lead()).isCloseTo(-9 / 49.0, within(1e-15));
    }

    @Test
    void tiesShareARankAndAreListedById() {
        Ranking ranking = ONE.rank(List.of("c", "z", "a"), new double[] {2, 1, 2});

        assertThat(ranking.all()).containsExactly(new Ranked("a", 1, 1), new Ranked("c", 1, 1), new Ranked("z", 0, 3));
        assertThat(ranking.best().id()).isEqualTo("a");
        assertThat(ranking.rank("z")).isEqualTo(3);
        assertThat(ranking.indexOf("nobody")).isEqualTo(-1);
    }

    @Test
    void theTopIsTheStartOfTheWholeOrder() {
        double[][] columns =
                Matrices.columns(List.of(Shape.FEW_VALUES, Shape.FEW_VALUES), 100, new SplittableRandom(1));
        Ranking ranking = TWO.rank(Matrices.ids(100), columns);

        for (int count = 0; count < 103; count++) {
            assertThat(ranking.top(count)).isEqualTo(ranking.all().subList(0, Math.min(count, 100)));
        }
    }

    @Test
    void fixedBoundsClampAndAConstantColumnCounts() {
        Topsis topsis = Topsis.builder()
                .add(Criterion.benefit("priority", 1).within(0, 10))
                .normalization(Normalization.FIXED)
                .build();

        assertThat(topsis.score(new double[][] {{-5, 2.5, 1e300}})).containsExactly(0, 0.25, 1);
        assertThat(topsis.score(new double[][] {{7.5, 7.5}})).containsExactly(0.75, 0.75);
    }

    @Test
    void aRankingKeepsItsOwnCopy() {
        double[] sizes = {1, 2};
        Ranking ranking = ONE.rank(List.of("a", "b"), sizes);

        sizes[0] = 99;
        ranking.scores()[0] = 99;

        assertThat(ranking.explain("a").parts().get(0).value()).isEqualTo(1);
        assertThat(ranking.score("a")).isZero();
    }

    @Test
    void noAlternativesGiveAnEmptyRanking() {
        Ranking ranking = ONE.rank(List.of(), new double[0]);

        assertThat(ranking.all()).isEmpty();
        assertThatThrownBy(ranking::best).isInstanceOf(NoSuchElementException.class);
    }

    @Test
    void aScorerForgetsTheLastMatrix() {
        Scorer scorer = TWO.scorer();
        SplittableRandom random = new SplittableRandom(2);
        for (Shape shape : Shape.values()) {
            double[][] columns = Matrices.columns(List.of(shape, shape), 1 + random.nextInt(50), random);
            double[] scores = new double[columns[0].length];

            scorer.score(columns, scores);

            assertThat(scores).containsExactly(TWO.score(columns));
        }
    }

    @Test
    void refusesAValueThatIsNotFiniteWhereverItStands() {
        double negativeNan = Double.longBitsToDouble(-1L);
        List<String> ids = Matrices.ids(43);
        for (double bad : new double[] {Double.NaN, negativeNan, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY}) {
            for (int row = 0; row < ids.size(); row++) {
                double[] memory = new double[ids.size()];
                Arrays.fill(memory, row % 2 == 0 ? 1e300 : -1);
                memory[row] = bad;

                assertRefused(
                        () -> TWO.rank(ids, new double[ids.size()], memory),
                        "Criterion 'memory' is " + bad + " for alternative '" + ids.get(row) + "'");
            }
        }
    }

    @Test
    void refusesBadSettings() {
        assertRefused(() -> Topsis.builder().maximise("cpu", -1), "'cpu' has weight -1.0");
        assertRefused(() -> Topsis.builder().maximise("cpu", Double.NaN), "'cpu' has weight NaN");
        assertRefused(() -> Topsis.builder().maximise(" ", 1), "name");
        assertRefused(() -> Topsis.builder().maximise("cpu", 1).minimise("cpu", 1), "'cpu' appears twice");
        assertRefused(() -> Topsis.builder().maximise("cpu", 0).build(), "all 0");
        assertRefused(() -> Topsis.builder().build(), "no criteria");
        assertRefused(() -> Topsis.builder().executor(Runnable::run, 0), "threads is 0");
        assertRefused(() -> Criterion.cost("cpu", 1).within(2, 2), "bounds 2.0 to 2.0");
        assertRefused(() -> TWO.withWeights(1), "for the 2 criteria [price, memory]");
        assertRefused(
                () -> Topsis.builder()
                        .maximise("cpu", 1)
                        .normalization(Normalization.FIXED)
                        .build(),
                "'cpu' has no bounds");
    }

    @Test
    void refusesBadShapes() {
        double[] two = {1, 2};

        assertRefused(() -> TWO.score(new double[][] {two}), "for the 2 criteria");
        assertRefused(() -> TWO.score(new double[][] {two, {1}}), "'memory' has 1 values, and 'price' has 2");
        assertRefused(() -> ONE.rank(List.of("a"), two), "1 ids for 2 rows");
        assertRefused(() -> ONE.rank(List.of("a", "a"), two), "'a' appears twice");
        assertRefused(() -> ONE.rank(List.of("a", "b"), two).explain("c"), "no alternative 'c'");
        assertRefused(() -> ONE.rank(List.of("a", "b"), two).top(-1), "top -1");
        assertRefused(() -> ONE.score(new double[][] {two}, new double[1]), "holds 1 scores");
        assertRefused(() -> ONE.score(new double[][] {two}, two), "is a column");
    }

    private static void assertRefused(ThrowingCallable call, String message) {
        assertThatIllegalArgumentException().isThrownBy(call).withMessageContaining(message);
    }
}
