package io.emk.bench.topsis;

import io.emk.bench.Microbenchmark;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Supplier;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/** All scores of a million rows, with and without the caller's executor. */
public class ThreadsBenchmark extends Microbenchmark {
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
