package io.emk.topsis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.emk.topsis.Matrices.Shape;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

/** Holds the kernel of this JVM to the high-precision reference. The build runs it once for each kernel. */
class AccuracyTest {
    private static final double TOLERANCE = 1e-12;

    @Test
    void runsOnTheKernelThatTheBuildAskedFor() {
        boolean vectorApi =
                ModuleLayer.boot().findModule("jdk.incubator.vector").isPresent();

        assertThat(Topsis.kernel().name())
                .isEqualTo(System.getProperty("expectedKernel", vectorApi ? "vector" : "plain"));
        assertThat(Topsis.kernel().reason()).contains(vectorApi ? "Vector API is on" : "--add-modules");
    }

    /** Around every multiple of the lane count, unrolled or not, on any processor. */
    @Provide
    Arbitrary<Integer> sizes() {
        return Arbitraries.integers().between(1, 70);
    }

    @Property(seed = "1", tries = 400)
    void matchesTheReference(
            @ForAll @Size(min = 1, max = 5) List<Shape> shapes,
            @ForAll("sizes") int rows,
            @ForAll Normalization normalization,
            @ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        assertMatchesReference(Matrices.topsis(shapes, normalization, random), Matrices.columns(shapes, rows, random));
    }

    @Test
    void matchesTheReferenceAroundABlock() {
        SplittableRandom random = new SplittableRandom(2);
        List<Shape> shapes = List.of(Shape.UNIFORM, Shape.SIGNED, Shape.LARGE_OFFSET);
        int rows = Loops.BLOCK - 2;
        for (Normalization normalization : Normalization.values()) {
            Topsis topsis = Matrices.topsis(shapes, normalization, random).withWeights(1, 2, 3);
            assertMatchesReference(topsis, Matrices.columns(shapes, rows++, random));
        }
    }

    private static void assertMatchesReference(Topsis topsis, double[][] columns) {
        double[] scores = topsis.score(columns);

        assertThat(scores).containsExactly(Reference.scores(topsis, columns), within(TOLERANCE));
        assertThat(Arrays.stream(scores).allMatch(score -> score >= 0 && score <= 1))
                .isTrue();
    }

    @Test
    void aMillionRepeatsDoNotBiasTheNorm() {
        // Repeating every row scales all norms alike, so the scores stay. A running sum of 0.1² drifts by 1e-11.
        double[][] small = {{0.1, 0.1, 0.1, 0.3}, {1, 2, 4, 1}};
        double[][] large = new double[2][1_000_000];
        Arrays.setAll(large[0], row -> small[0][row % 4]);
        Arrays.setAll(large[1], row -> small[1][row % 4]);
        Topsis topsis = Topsis.builder().maximise("a", 1).maximise("b", 1).build();

        assertThat(Arrays.copyOf(topsis.score(large), 4))
                .containsExactly(Reference.scores(topsis, small), within(1e-13));
    }

    @Property(seed = "3", tries = 150)
    void equalRowsGetEqualScoresWhereverTheyStand(
            @ForAll @Size(min = 1, max = 10) List<Shape> shapes,
            @ForAll("sizes") int rows,
            @ForAll Normalization normalization,
            @ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        double[][] columns = Matrices.columns(shapes, rows, random);
        for (double[] column : columns) {
            for (int row = 5; row < rows; row++) {
                column[row] = column[row % 5];
            }
        }
        double[] scores = new double[rows];

        Frame frame = Matrices.topsis(shapes, normalization, random)
                .scorer()
                .evaluate(columns, rows, scores, row -> "")
                .frame;

        for (int row = 0; row < rows; row++) {
            assertThat(scores[row]).isEqualTo(scores[row % 5]).isEqualTo(frame.closeness(columns, row));
        }
    }

    @Property(seed = "4", tries = 100)
    void fixedScoresIgnoreTheOtherRows(
            @ForAll @Size(min = 1, max = 5) List<Shape> shapes, @ForAll("sizes") int rows, @ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        Topsis topsis = Matrices.topsis(shapes, Normalization.FIXED, random);
        double[][] columns = Matrices.columns(shapes, rows, random);
        double[][] alone =
                Arrays.stream(columns).map(column -> new double[] {column[0]}).toArray(double[][]::new);

        assertThat(topsis.score(alone)[0]).isEqualTo(topsis.score(columns)[0]);
    }

    @Test
    void alternativesThatAreEqualOnPaperTie() {
        // Each row is a rotation of the others, so only the order of the additions differs.
        double[] values = {0.1, 0.7, 1.3, 2.9, 4.1};
        double[][] columns = new double[5][5];
        Topsis.Builder builder = Topsis.builder();
        for (int column = 0; column < 5; column++) {
            int shift = column;
            Arrays.setAll(columns[column], row -> values[(row + shift) % 5]);
            builder.maximise("c" + column, 1);
        }

        Ranking ranking = builder.build().rank(Matrices.ids(5), columns);

        assertThat(ranking.all()).extracting(Ranked::rank).isEqualTo(Collections.nCopies(5, 1));
    }

    @Property(seed = "5", tries = 150)
    void explanationsRebuildTheScoresAndTheirGap(
            @ForAll @Size(min = 1, max = 5) List<Shape> shapes,
            @ForAll Normalization normalization,
            @ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        Ranking ranking = Matrices.topsis(shapes, normalization, random)
                .rank(Matrices.ids(4), Matrices.columns(shapes, 4, random));

        Explanation why = ranking.explain(0);
        double span = why.toIdeal() + why.toAntiIdeal();
        Comparison gap = ranking.compare(ranking.id(0), ranking.id(1));

        assertThat(span == 0 ? 0.5 : why.toAntiIdeal() / span).isCloseTo(ranking.score(0), within(TOLERANCE));
        assertThat(gap.differences().stream()
                        .mapToDouble(Comparison.Difference::lead)
                        .sum())
                .isCloseTo(ranking.score(0) - ranking.score(1), within(TOLERANCE));
    }
}
