package io.emk.bench.topsis;

import io.emk.topsis.Criterion;
import io.emk.topsis.Ranked;
import io.emk.topsis.Ranker;
import io.emk.topsis.Topsis;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** The whole calls that rank named alternatives, with ids in no sorted order. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
@Fork(value = 1, jvmArgsPrepend = ScoringBenchmark.VECTOR_API)
public class RankingBenchmark {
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
