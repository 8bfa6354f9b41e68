package io.emk.bench.dissertation;

import io.emk.model.replay.internal.quota.QuotaReplay;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.apache.commons.math3.stat.descriptive.SummaryStatistics;

/** Simulates the dissertation's chapter 5 against static quotas, and prints the table of docs/quota-replay.md. */
public final class DissertationStudy {
    private static final int RUNS = 30;
    private static final List<String> POLICIES = List.of("emk", "static-equal", "static-hindsight-mean");
    private static final List<ToDoubleFunction<Measures>> COLUMNS = List.of(
            Measures::efficiency, Measures::success, Measures::fairness, Measures::flexibility, Measures::adaptability);

    private DissertationStudy() {}

    /** Takes no arguments. */
    public static void main(String[] args) {
        System.out.printf("A simulation: mean and standard deviation of %d seeded runs.%n%n", RUNS);
        System.out.println("| Load | Policy | Efficiency | Allocation success | Jain | Flexibility | Adaptability |");
        System.out.println("|---|---|---|---|---|---|---|");
        for (Load load : Load.values()) {
            List<QuotaReplay> runs = LongStream.rangeClosed(1, RUNS)
                    .mapToObj(seed -> new QuotaReplay(load.trace(seed), Load.CAPACITY))
                    .toList();
            for (String policy : POLICIES) {
                List<Measures> measures =
                        runs.stream().map(run -> Measures.of(run.run(policy))).toList();
                System.out.printf(
                        "| %s | `%s` | %s |%n",
                        load.name().toLowerCase(Locale.ROOT),
                        policy,
                        COLUMNS.stream()
                                .map(column -> summary(measures, column))
                                .collect(Collectors.joining(" | ")));
            }
        }
    }

    private static String summary(List<Measures> runs, ToDoubleFunction<Measures> column) {
        SummaryStatistics statistics = new SummaryStatistics();
        runs.stream().mapToDouble(column).forEach(statistics::addValue);
        return String.format(Locale.ROOT, "%.3f (%.3f)", statistics.getMean(), statistics.getStandardDeviation());
    }
}
