package io.emk.bench.topsis;

import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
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
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** All scores of a million rows, with and without the caller's executor. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
@Fork(value = 1, jvmArgsPrepend = ScoringBenchmark.VECTOR_API)
public class ThreadsBenchmark {
    @Param({"1", "2"})
    public int threads;

    private ExecutorService pool;
    private Supplier<double[]> rescoring;

    @Setup
    public void setUp() {
        ScoringBenchmark.requireKernel("vector");
        Problem problem = new Problem(1_000_000, 10, Data.UNIFORM);
        pool = Executors.newFixedThreadPool(threads);
        rescoring = ScoringBenchmark.rescoring(
                problem.topsis().executor(pool, threads).build(), problem.columns);
        problem.requireSameScores(rescoring.get());
    }

    @TearDown
    public void tearDown() {
        pool.shutdown();
    }

    @Benchmark
    public double[] score() {
        return rescoring.get();
    }
}
