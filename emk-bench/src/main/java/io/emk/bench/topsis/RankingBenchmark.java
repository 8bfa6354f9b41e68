package io.emk.bench.topsis;

import io.emk.bench.Microbenchmark;
import io.emk.topsis.Criterion;
import io.emk.topsis.Ranked;
import io.emk.topsis.Ranker;
import io.emk.topsis.Topsis;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** The whole calls that rank named alternatives, with ids in no sorted order. */
public class RankingBenchmark extends Microbenchmark {
    private static final int CRITERIA = 10;

    @Param({"10000", "100000"})
    public int rows;

    @Param
    public Data data;

    private Topsis topsis;
    private List<String> ids;
    private double[][] columns;
    private Ranker<Item> ranker;
    private List<Item> items;

    /** One of a caller's objects. */
    public static final class Item {
        private final String id;
        private final double[] values;

        Item(String id, double[] values) {
            this.id = id;
            this.values = values;
        }
    }

    @Setup
    public void setUp() {
        ScoringBenchmark.requireKernel("vector");
        Problem problem = new Problem(rows, CRITERIA, data);
        topsis = problem.topsis().build();
        columns = problem.columns;
        ids = IntStream.range(0, rows).mapToObj(row -> "tenant-" + row).toList();
        double[][] values = problem.rows();
        items = IntStream.range(0, rows)
                .mapToObj(row -> new Item(ids.get(row), values[row]))
                .toList();
        Ranker.Builder<Item> builder = Ranker.builder(item -> item.id);
        for (Criterion criterion : topsis.criteria()) {
            int column = topsis.criteria().indexOf(criterion);
            builder.add(criterion, item -> item.values[column]);
        }
        ranker = builder.build();
        problem.requireSameScores(ranker.rank(items).ranking().scores());
    }

    @Benchmark
    public Ranked best() {
        return topsis.rank(ids, columns).best();
    }

    @Benchmark
    public List<Ranked> all() {
        return topsis.rank(ids, columns).all();
    }

    @Benchmark
    public Optional<Item> bestObject() {
        return ranker.rank(items).best();
    }
}
