package io.emk.bench.placement;

import io.emk.adapters.files.Input;
import io.emk.adapters.files.internal.placement.TaskTrace;
import io.emk.model.learning.internal.dqn.DqnModel;
import io.emk.model.replay.internal.placement.EnclaveExperiment;
import io.emk.model.replay.internal.placement.EnclaveOutcome;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/** {@code emk-bench/run enclaves TRACE}: the enclave experiment over five seeds, as a Markdown table. */
public final class EnclavesStudy {
    static final double[] EPC_SHARES = {0, 0.25, 0.5, 0.75};
    private static final int SEEDS = 5;

    private EnclavesStudy() {}

    public static void main(String[] args) {
        EnclaveExperiment experiment = experiment(args);
        Map<String, List<EnclaveOutcome>> rows = new LinkedHashMap<>();
        for (int seed = 1; seed <= SEEDS; seed++) {
            DqnModel model = experiment.train(seed);
            for (double share : EPC_SHARES) {
                EnclaveExperiment.compare(experiment.heldOut(share, EnclaveExperiment.DEFAULT_LOAD, seed), model)
                        .forEach((name, outcome) -> rows.computeIfAbsent(
                                        "%d%% | `%s`".formatted(Math.round(100 * share), name), it -> new ArrayList<>())
                                .add(outcome));
            }
        }
        System.out.println("| With EPC | Scheduler | Mean delay, s (range) | Utility | Fragmentation | Reward |");
        System.out.println("|---|---|---|---|---|---|");
        rows.forEach(EnclavesStudy::print);
    }

    static EnclaveExperiment experiment(String[] args) {
        if (args.length != 1) {
            System.err.println("Give one trace of task runs, such as samples/placement/tasks.csv.");
            System.exit(2);
        }
        return new EnclaveExperiment(TaskTrace.read(Input.read(Path.of(args[0]), System.err::println)));
    }

    private static void print(String heading, List<EnclaveOutcome> seeds) {
        DoubleSummaryStatistics delay = over(seeds, EnclaveOutcome::meanDelay);
        System.out.printf(
                Locale.ROOT,
                "| %s | %.1f (%.0f to %.0f) | %.3f | %.3f | %.3f |%n",
                heading,
                delay.getAverage(),
                delay.getMin(),
                delay.getMax(),
                over(seeds, EnclaveOutcome::utility).getAverage(),
                over(seeds, EnclaveOutcome::fragmentation).getAverage(),
                over(seeds, EnclaveOutcome::reward).getAverage());
    }

    private static DoubleSummaryStatistics over(List<EnclaveOutcome> seeds, ToDoubleFunction<EnclaveOutcome> measure) {
        return seeds.stream().mapToDouble(measure).summaryStatistics();
    }
}
