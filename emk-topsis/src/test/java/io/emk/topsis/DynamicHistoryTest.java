package io.emk.topsis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.emk.topsis.Matrices.Shape;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.state.Action;
import net.jqwik.api.state.ActionChain;
import net.jqwik.api.state.Transformer;

/** Drives a dynamic matrix and a plain map through the same random history, and compares them along the way. */
class DynamicHistoryTest {
    private static final double TOLERANCE = 1e-12;

    @Property(seed = "6", tries = 80)
    void agreesWithRankingFromScratchAfterAnyHistory(@ForAll("histories") ActionChain<Pair> history) {
        history.run().compare();
    }

    @Provide
    Arbitrary<ActionChain<Pair>> histories() {
        Arbitrary<Shape> shape =
                Arbitraries.oneOf(Arbitraries.of(Shape.UNIFORM, Shape.FEW_VALUES), Arbitraries.of(Shape.class));
        return Combinators.combine(
                        shape.list().ofMinSize(1).ofMaxSize(4),
                        Arbitraries.of(Normalization.class),
                        Arbitraries.of(0, 3, 63, 127, 400),
                        Arbitraries.longs())
                .flatAs((shapes, normalization, rows, seed) -> ActionChain.startWith(
                                () -> new Pair(shapes, normalization, rows, seed))
                        .withAction(12, step("compare", Pair::compare))
                        .withAction(6, step("change a cell", Pair::changeCell))
                        .withAction(3, step("add", pair -> pair.add(1)))
                        .withAction(1, step("add a batch", pair -> pair.add(70)))
                        .withAction(3, step("copy the best", Pair::copyBest))
                        .withAction(3, step("nudge the best", Pair::nudgeBest))
                        .withAction(3, step("remove the best", Pair::removeBest))
                        .withAction(2, step("remove", pair -> pair.remove(1)))
                        .withAction(1, step("remove a batch", pair -> pair.remove(100)))
                        .withAction(2, step("move an ideal", Pair::moveIdeal))
                        .withAction(1, step("put in 1e18 and take it out", Pair::spike))
                        .withAction(1, step("change the weights", Pair::changeWeights))
                        .withMaxTransformations(60));
    }

    private static Action.Independent<Pair> step(String name, Consumer<Pair> change) {
        return Action.just(Transformer.mutate(name, change));
    }

    /** The matrix under test, and what it should hold. */
    static final class Pair {
        private final List<Shape> shapes;
        private final SplittableRandom random;
        private final TreeMap<String, double[]> model = new TreeMap<>();
        private final DynamicMatrix matrix;
        private Topsis topsis;

        Pair(List<Shape> shapes, Normalization normalization, int rows, long seed) {
            this.shapes = shapes;
            random = new SplittableRandom(seed);
            topsis = Matrices.topsis(shapes, normalization, random);
            matrix = topsis.newMatrix();
            add(rows);
        }

        void add(int count) {
            List<String> ids = new ArrayList<>();
            for (int row = 0; row < count; row++) {
                ids.add(newId());
                model.put(
                        ids.get(row),
                        shapes.stream().mapToDouble(shape -> shape.next(random)).toArray());
            }
            matrix.putAll(ids, columnsOf(ids));
        }

        void remove(int count) {
            List<String> ids = someIds(count);
            assertThat(matrix.removeAll(ids)).isEqualTo(ids.size());
            ids.forEach(model::remove);
        }

        void changeCell() {
            int column = random.nextInt(shapes.size());
            someIds(1).forEach(id -> set(id, column, shapes.get(column).next(random)));
        }

        void copyBest() {
            withBest(best -> {
                String twin = newId();
                model.put(twin, model.get(best).clone());
                matrix.put(twin, model.get(best));
            });
        }

        void nudgeBest() {
            int column = random.nextInt(shapes.size());
            withBest(best -> set(best, column, model.get(best)[column] * random.nextDouble(0.97, 1)));
        }

        void removeBest() {
            withBest(best -> {
                model.remove(best);
                assertThat(matrix.remove(best)).isTrue();
            });
        }

        void moveIdeal() {
            int column = random.nextInt(shapes.size());
            double sign = random.nextBoolean() ? 1 : -1;
            for (String id : someIds(1)) {
                double edge = model.values().stream()
                        .mapToDouble(row -> sign * row[column])
                        .max()
                        .orElseThrow();
                set(id, column, sign * Math.min(Double.MAX_VALUE, edge + Math.abs(edge) * random.nextDouble(0.1)));
            }
        }

        void spike() {
            int column = random.nextInt(shapes.size());
            for (String id : someIds(1)) {
                double before = model.get(id)[column];
                set(id, column, 1e18);
                compare();
                set(id, column, before);
            }
        }

        void changeWeights() {
            double[] weights = Matrices.weights(shapes.size(), random);
            topsis = topsis.withWeights(weights);
            matrix.setWeights(weights);
        }

        void compare() {
            assertThat(matrix.size()).isEqualTo(model.size());
            if (model.isEmpty()) {
                assertThat(matrix.top(3)).isEmpty();
                return;
            }
            List<String> ids = List.copyOf(model.keySet());
            double[] scores = ids.stream().mapToDouble(matrix::score).toArray();
            assertThat(scores).containsExactly(topsis.score(columnsOf(ids)), within(TOLERANCE));

            // The searches must agree exactly with the matrix's own scores, ties and all.
            List<String> order = IntStream.range(0, ids.size())
                    .boxed()
                    .sorted(Comparator.comparingDouble(row -> -scores[row]))
                    .limit(5)
                    .map(ids::get)
                    .toList();
            assertThat(matrix.bestId()).isEqualTo(order.get(0));
            assertThat(matrix.top(5).stream().map(Ranked::id).toList()).isEqualTo(order);

            List<String> subset = someIds(9);
            assertThat(matrix.rank(subset).scores()).containsExactly(topsis.score(columnsOf(subset)));
            assertThat(matrix.ranking().score(ids.get(0))).isCloseTo(scores[0], within(TOLERANCE));
        }

        private void withBest(Consumer<String> action) {
            if (!model.isEmpty()) {
                action.accept(matrix.bestId());
            }
        }

        private void set(String id, int column, double value) {
            model.get(id)[column] = value;
            matrix.set(id, column, value);
        }

        private String newId() {
            return Long.toHexString(random.nextLong());
        }

        private List<String> someIds(int count) {
            List<String> ids = List.copyOf(model.keySet());
            return ids.isEmpty()
                    ? ids
                    : random.ints(count, 0, ids.size())
                            .distinct()
                            .mapToObj(ids::get)
                            .toList();
        }

        private double[][] columnsOf(List<String> ids) {
            List<double[]> rows = ids.stream().map(model::get).toList();
            double[][] columns = new double[shapes.size()][];
            Arrays.setAll(
                    columns,
                    column -> rows.stream().mapToDouble(row -> row[column]).toArray());
            return columns;
        }
    }
}
