package io.emk.bench.topsis;

import io.emk.bench.Microbenchmark;
import io.emk.topsis.DynamicMatrix;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** Changing one cell and asking for the best, against a full pass. Times include any rescans that the changes cause. */
public class DynamicBenchmark extends Microbenchmark {
    private static final int CRITERIA = 10;

    @Param({"100", "1000", "10000", "100000", "1000000"})
    public int rows;

    @Param
    public Data data;

    private final SplittableRandom random = new SplittableRandom(2);
    private Supplier<double[]> fullPass;
    DynamicMatrix matrix;
    private String[] ids;
    private String best;
    private int spiked;

    // The placements still running, oldest next. Without an end to them, every node would soon be full.
    private String[] placedOn;
    private int[] placedIn;
    private int oldest;

    @Setup
    public void setUp() {
        ScoringBenchmark.requireKernel("vector");
        Problem problem = new Problem(rows, CRITERIA, data);
        fullPass = ScoringBenchmark.rescoring(problem.topsis().build(), problem.columns);
        ids = IntStream.range(0, rows).mapToObj(row -> "tenant-" + row).toArray(String[]::new);
        matrix = problem.topsis().build().newMatrix();
        matrix.putAll(Arrays.asList(ids), problem.columns);
        matrix.setSelfCheck(true);
        best = matrix.bestId();
        matrix.setSelfCheck(false);
        placedOn = new String[rows / 2];
        placedIn = new int[rows / 2];
    }

    /** Scores every row, and does not even look for the best. */
    @Benchmark
    public double[] rescan() {
        return fullPass.get();
    }

    /** Gives a random cell a new random value. */
    @Benchmark
    public String update() {
        matrix.set(ids[random.nextInt(rows)], random.nextInt(CRITERIA), data.next(random));
        return matrix.bestId();
    }

    /** Halves a benefit of the best row, as placing a pod does, and gives back what the oldest placement took. */
    @Benchmark
    public String place() {
        if (placedOn[oldest] != null) {
            scale(placedOn[oldest], placedIn[oldest], 2);
        }
        int column = random.nextInt(CRITERIA);
        placedOn[oldest] = best;
        placedIn[oldest] = Problem.isCost(column) ? column - 1 : column;
        scale(best, placedIn[oldest], 0.5);
        oldest = (oldest + 1) % placedOn.length;
        best = matrix.bestId();
        return best;
    }

    private void scale(String id, int column, double factor) {
        matrix.set(id, column, matrix.get(id, column) * factor);
    }

    /** Moves an outlier through more columns than the matrix keeps passes, so that every update forces a rescan. */
    @Benchmark
    public String worst() {
        matrix.set(ids[0], spiked, 1);
        spiked = (spiked + 1) % CRITERIA;
        matrix.set(ids[0], spiked, 1e18);
        return matrix.bestId();
    }
}
