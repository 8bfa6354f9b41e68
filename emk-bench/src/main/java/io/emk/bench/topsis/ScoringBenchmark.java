package io.emk.bench.topsis;

import io.emk.bench.Microbenchmark;
import io.emk.topsis.Scorer;
import io.emk.topsis.Topsis;
import java.util.function.Supplier;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.infra.BenchmarkParams;

/** All scores from raw values. Each implementation gets the matrix in its own layout, and is checked first. */
@Fork(jvmArgsPrepend = {}) // JMH merges what is inherited, so it takes an empty list to go without the Vector API.
public class ScoringBenchmark extends Microbenchmark {
    @Param({"100", "1000", "10000", "100000", "1000000"})
    public int rows;

    @Param({"7", "10"})
    public int criteria;

    @Param
    public Data data;

    private Supplier<double[]> implementation;

    @Setup
    public void setUp(BenchmarkParams benchmark) {
        Problem problem = new Problem(rows, criteria, data);
        String name =
                benchmark.getBenchmark().substring(benchmark.getBenchmark().lastIndexOf('.') + 1);
        implementation = switch (name) {
            case "textbook" -> {
                double[][] matrix = problem.rows();
                yield () -> TextbookTopsis.score(matrix, problem.weights, Problem::isCost);
            }
            case "c" -> {
                NativeTopsis baseline = new NativeTopsis(problem);
                baseline.score();
                double[] scores = baseline.scores();
                yield () -> {
                    baseline.score();
                    return scores;
                };
            }
            case "ejml" -> new EjmlTopsis(problem.rows(), problem.weights)::score;
            case "commonsMath" -> new CommonsMathTopsis(problem.rows(), problem.weights)::score;
            default -> {
                requireKernel(name);
                yield rescoring(problem.topsis().build(), problem.columns);
            }
        };
        problem.requireSameScores(implementation.get());
    }

    static void requireKernel(String name) {
        if (!Topsis.kernel().name().equals(name)) {
            throw new IllegalStateException("This needs the " + name + " kernel, and got " + Topsis.kernel() + ".");
        }
    }

    static Supplier<double[]> rescoring(Topsis topsis, double[][] columns) {
        Scorer scorer = topsis.scorer();
        double[] scores = new double[columns[0].length];
        return () -> {
            scorer.score(columns, scores);
            return scores;
        };
    }

    @Benchmark
    @Fork(jvmArgsPrepend = VECTOR_API)
    public double[] vector() {
        return implementation.get();
    }

    @Benchmark
    public double[] plain() {
        return implementation.get();
    }

    @Benchmark
    public double[] textbook() {
        return implementation.get();
    }

    @Benchmark
    public double[] c() {
        return implementation.get();
    }

    @Benchmark
    public double[] ejml() {
        return implementation.get();
    }

    @Benchmark
    public double[] commonsMath() {
        return implementation.get();
    }
}
