package io.emk.topsis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.emk.topsis.Matrices.Shape;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class DynamicMatrixTest {
    private static final Topsis TOPSIS = Topsis.builder()
            .minimise("price", 1)
            .maximise("memory", 1)
            .maximise("cpu", 1)
            .build();

    private final SplittableRandom random = new SplittableRandom(7);

    private DynamicMatrix filled(Shape shape, int rows) {
        DynamicMatrix matrix = TOPSIS.newMatrix();
        matrix.putAll(Matrices.ids(rows), Matrices.columns(Collections.nCopies(3, shape), rows, random));
        return matrix;
    }

    @Test
    void followsChanges() {
        DynamicMatrix matrix = TOPSIS.newMatrix();
        matrix.put("a", 1, 8, 2);
        matrix.put("b", 2, 8, 2);
        Ranking before = matrix.ranking();

        matrix.set("a", "price", 3);

        assertThat(matrix.best()).isEqualTo(new Ranked("b", 1, 1));
        assertThat(matrix.get("a", 0)).isEqualTo(3);
        assertThat(before.best().id()).isEqualTo("a");
        assertThat(matrix.remove("b")).isTrue();
        assertThat(matrix.remove("b")).isFalse();
        assertThat(matrix.contains("b")).isFalse();
        assertThat(matrix.ranking().all()).containsExactly(new Ranked("a", 0.5, 1));
    }

    @Test
    void aHugeValueLeavesNoTrace() {
        DynamicMatrix matrix = filled(Shape.UNIFORM, 1000);
        List<Ranked> before = matrix.top(1000);

        matrix.put("spike", 1e18, 1e18, 1e300);
        assertThat(matrix.bestId()).isEqualTo("spike");
        matrix.remove("spike");

        assertThat(matrix.top(1000)).isEqualTo(before);
    }

    @Test
    void aSubsetIsRankedAsIfItWereEverything() {
        DynamicMatrix matrix = TOPSIS.newMatrix();
        matrix.put("cheap", 1, 4, 1);
        matrix.put("large", 2, 16, 1);
        matrix.put("giant", 2, 1000, 1);

        assertThat(matrix.score("cheap")).isGreaterThan(matrix.score("large"));
        assertThat(matrix.rank(List.of("cheap", "large")).best().id()).isEqualTo("large");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> matrix.rank(List.of("cheap", "cheap")))
                .withMessageContaining("'cheap' appears twice");
    }

    @Test
    void updatesSeldomCauseAFullPass() {
        List<String> ids = Matrices.ids(20_000);
        DynamicMatrix matrix = filled(Shape.UNIFORM, ids.size());
        for (int update = 0; update < 2000; update++) {
            matrix.set(ids.get(random.nextInt(ids.size())), random.nextInt(3), random.nextDouble(100));
            matrix.set(matrix.bestId(), "memory", random.nextDouble(50));
        }

        assertThat(matrix.passes().count()).isLessThan(20);
        assertThat(matrix.bestId()).isEqualTo(matrix.ranking().best().id());
    }

    @Test
    void hundredsOfTwinsInTheLeadCauseNoFullPass() {
        DynamicMatrix matrix = filled(Shape.FEW_VALUES, 20_000);
        for (int update = 0; update < 300; update++) {
            matrix.set(matrix.bestId(), "memory", 1);
        }

        assertThat(matrix.passes().count()).isEqualTo(1);
        assertThat(matrix.bestId()).isEqualTo(matrix.ranking().best().id());
    }

    @Test
    void anIdealThatJumpsAndComesBackFindsItsEarlierPass() {
        List<String> ids = Matrices.ids(5000);
        DynamicMatrix matrix = filled(Shape.UNIFORM, ids.size());
        matrix.setSelfCheck(true);
        for (int round = 0; round < 60; round++) {
            String id = ids.get(random.nextInt(ids.size()));
            double before = matrix.get(id, round % 3);
            matrix.set(id, round % 3, 1e6);
            matrix.top(3);
            matrix.set(id, round % 3, before);
            matrix.remove(matrix.bestId());
            ids = ids.stream().filter(matrix::contains).toList();
        }

        assertThat(matrix.passes().count()).isLessThan(60);
    }

    @Test
    void theSearchStaysRightWhileTheFrameDrifts() {
        // The rows lie on a trade-off curve, so each small move of an ideal changes which of many is best.
        Topsis topsis = Topsis.builder()
                .maximise("x", 1)
                .maximise("y", 1)
                .normalization(Normalization.MINMAX)
                .build();
        DynamicMatrix matrix = topsis.newMatrix();
        for (int row = 0; row < 1000; row++) {
            matrix.put("r" + row, Math.cos(row / 640.0), Math.sin(row / 640.0));
        }
        matrix.put("mover", 0.5, 0.5);
        matrix.setSelfCheck(true);

        long leaders = random.doubles(200, -0.1, 0.1)
                .mapToObj(shift -> {
                    matrix.put("mover", shift < 0 ? shift : 1 + shift, 0.01);
                    assertThat(matrix.top(3).get(0).id()).isEqualTo(matrix.bestId());
                    return matrix.bestId();
                })
                .distinct()
                .count();

        assertThat(leaders).isGreaterThan(10);
    }

    @Test
    void smallBatchesBetweenQuestionsKeepTiesRight() {
        // Large enough that a batch is mended in place, where a small matrix would simply be scored again.
        DynamicMatrix matrix = filled(Shape.FEW_VALUES, 700);
        List<String> ids = Matrices.ids(700);
        for (int round = 0; round < 400; round++) {
            String best = matrix.bestId();
            for (int change = 0; change < 3; change++) {
                String id = change == 0 ? best : ids.get(random.nextInt(ids.size()));
                if (random.nextInt(3) == 0) {
                    matrix.remove(id);
                } else {
                    matrix.put(id, random.nextInt(3), random.nextInt(3), random.nextInt(3));
                }
            }
            String expected = ids.stream()
                    .filter(matrix::contains)
                    .min(Comparator.comparingDouble((String id) -> -matrix.score(id))
                            .thenComparing(id -> id))
                    .orElseThrow();

            assertThat(matrix.bestId()).isEqualTo(expected);
        }
        assertThat(matrix.passes().count()).isLessThan(200);
    }

    @Test
    void theSelfCheckCatchesAPlantedFault() {
        DynamicMatrix matrix = filled(Shape.UNIFORM, 200);
        String best = matrix.bestId();
        matrix.rows.columns[1][matrix.rows.rowOf(best) ^ 1] = 1e6;
        assertThat(matrix.bestId()).isEqualTo(best);

        matrix.setSelfCheck(true);

        assertThatIllegalStateException().isThrownBy(matrix::bestId).withMessageContaining("self-check");
        assertThatIllegalStateException().isThrownBy(() -> matrix.score(best));
        assertThatIllegalStateException().isThrownBy(() -> matrix.top(3));
    }

    @Test
    void aRefusedChangeChangesNothing() {
        DynamicMatrix matrix = TOPSIS.newMatrix();
        matrix.put("a", 1, 2, 3);
        double[] fine = {9, 9};

        assertThatIllegalArgumentException()
                .isThrownBy(() -> matrix.putAll(List.of("a", "b"), fine, fine, new double[] {9, Double.NaN}))
                .withMessageContaining("'cpu' is NaN for alternative 'b'");
        assertThatIllegalArgumentException().isThrownBy(() -> matrix.put("a", 9, 9, Double.POSITIVE_INFINITY));
        assertThatIllegalArgumentException().isThrownBy(() -> matrix.put("b", 9, 9));
        assertThatIllegalArgumentException().isThrownBy(() -> matrix.set("a", 3, 9));
        assertThatIllegalArgumentException().isThrownBy(() -> matrix.set("b", 0, 9));
        assertThatIllegalArgumentException().isThrownBy(() -> matrix.setWeights(0, 0, 0));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> matrix.set("a", "disk", 9))
                .withMessageContaining("[price, memory, cpu]");

        assertThat(matrix.size()).isEqualTo(1);
        assertThat(matrix.get("a", 0)).isEqualTo(1);
        assertThat(matrix.topsis()).isSameAs(TOPSIS);
    }

    @Test
    void anEmptyMatrixHasNoBest() {
        DynamicMatrix matrix = TOPSIS.newMatrix();

        assertThatThrownBy(matrix::bestId).isInstanceOf(NoSuchElementException.class);
        assertThat(matrix.ranking().all()).isEmpty();
        assertThat(matrix.rank(List.of()).size()).isZero();
    }
}
