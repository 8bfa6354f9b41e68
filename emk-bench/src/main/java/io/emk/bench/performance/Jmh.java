package io.emk.bench.performance;

import io.emk.bench.topsis.NativeTopsis;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.BenchmarkResult;
import org.openjdk.jmh.results.Result;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Measures each case once, when it is first asked for. A case that fails is reported, and the others still run. */
final class Jmh {
    private static final int WARM_UPS = 3;

    /** Milliseconds. Vector API code runs slowly until it is compiled, so it takes longer to get there. */
    private static final int VECTOR_WARM_UP = 2000;

    private final Map<Case, Measurement> measured = new HashMap<>();
    private boolean failed;

    /** How long to spend on a case. Times are in milliseconds. */
    record Effort(int forks, int warmUp, int iterations, int time) {
        static final Effort HEADLINE = new Effort(3, 2100, 4, 300);
        static final Effort SWEEP = new Effort(1, 800, 7, 100);
    }

    Function<Case, Measurement> with(Effort effort) {
        return wanted -> {
            measureInTurns(List.of(wanted), effort);
            return Objects.requireNonNull(measured.get(wanted));
        };
    }

    /** Runs one fork of each case, then the next, so that a machine whose speed drifts slows them all alike. */
    void measureInTurns(List<Case> cases, Effort effort) {
        Map<Case, List<BenchmarkResult>> forks = new LinkedHashMap<>();
        if (cases.contains(Ratio.scoring("c")) && !NativeTopsis.canBeBuilt()) {
            System.err.println("The baseline in C is left out: it needs gcc, on Linux.");
            measured.put(Ratio.scoring("c"), Measurement.FAILED);
        }
        for (int turn = 0; turn < effort.forks(); turn++) {
            for (Case wanted : cases) {
                try {
                    if (!measured.containsKey(wanted)) {
                        forks.computeIfAbsent(wanted, unused -> new ArrayList<>())
                                .addAll(fork(wanted, effort).getBenchmarkResults());
                    }
                } catch (RunnerException e) {
                    System.err.println(wanted + " failed:");
                    e.printStackTrace();
                    measured.put(wanted, Measurement.FAILED);
                    failed = true;
                }
            }
        }
        forks.forEach((wanted, results) -> measured.computeIfAbsent(wanted, unused -> merge(wanted, results)));
    }

    boolean anyFailed() {
        return failed;
    }

    private static RunResult fork(Case wanted, Effort effort) throws RunnerException {
        int warmUp = Math.max(effort.warmUp(), wanted.usesVectorApi() ? VECTOR_WARM_UP : 0);
        ChainedOptionsBuilder options = new OptionsBuilder()
                .include(Pattern.quote("io.emk.bench." + wanted.type() + "." + wanted.method()) + "$")
                .forks(1)
                .warmupIterations(WARM_UPS)
                .warmupTime(TimeValue.milliseconds(warmUp / WARM_UPS))
                .measurementIterations(effort.iterations())
                .measurementTime(TimeValue.milliseconds(effort.time()))
                .jvmArgs(heap(wanted))
                .jvmArgsAppend(wanted.flags().toArray(String[]::new))
                .addProfiler(GCProfiler.class)
                .shouldFailOnError(true)
                .verbosity(VerboseMode.SILENT);
        wanted.parameters().forEach(options::param);
        return new Runner(options.build()).runSingle();
    }

    private static Measurement merge(Case wanted, List<BenchmarkResult> forks) {
        RunResult result = new RunResult(forks.get(0).getParams(), forks);
        Result<?> time = result.getPrimaryResult();
        Result<?> bytes = result.getSecondaryResults().get("gc.alloc.rate.norm");
        Estimate micros = new Estimate(time.getScore(), time.getScoreError());
        System.err.println(wanted + ": " + micros + " us");
        return new Measurement(micros, bytes == null ? Double.NaN : bytes.getScore());
    }

    /** The baselines get room at a million rows, so that they do not thrash. */
    private static String[] heap(Case wanted) {
        return wanted.size() == Case.MILLION
                ? new String[] {"-XX:+UseG1GC", "-Xms2g", "-Xmx4g", "-XX:+AlwaysPreTouch"}
                : new String[] {"-XX:+UseG1GC", "-Xms1g", "-Xmx1g", "-XX:+AlwaysPreTouch"};
    }
}
