package io.emk.adapters.cli.placement;

import io.emk.adapters.cli.console.Console;
import io.emk.adapters.cli.console.OutputOption;
import io.emk.adapters.cli.console.ReportOption;
import io.emk.adapters.cli.console.Table;
import io.emk.adapters.files.Input;
import io.emk.adapters.files.internal.AtomicFile;
import io.emk.adapters.files.internal.placement.ModelFile;
import io.emk.adapters.files.internal.placement.TaskTrace;
import io.emk.adapters.files.internal.report.Chart;
import io.emk.adapters.files.internal.report.Report;
import io.emk.adapters.spec.internal.text.Value;
import io.emk.model.learning.internal.dqn.DqnModel;
import io.emk.model.replay.internal.placement.Arrival;
import io.emk.model.replay.internal.placement.EnclaveExperiment;
import io.emk.model.replay.internal.placement.EnclaveOutcome;
import io.emk.model.replay.internal.placement.TaskRun;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code emk replay enclaves}. */
@Command(
        name = "enclaves",
        header = "Compare round robin, TOPSIS and a deep Q-network on servers with and without SGX.",
        description = "Trains the network on the first half of the trace, and reports on the second. Delays are in "
                + "seconds. Fragmentation is the share of servers that run anything.",
        footerHeading = "%nExample:%n",
        footer = "  emk replay enclaves samples/placement/tasks.csv --epc-share 0.25 --save-model model.json")
public final class ReplayEnclavesCommand implements Runnable {
    private static final List<String> HEADINGS =
            List.of("EPC SHARE", "POLICY", "MEAN DELAY", "P95 DELAY", "UTILITY", "FRAGMENTATION", "REWARD");

    @Parameters(
            paramLabel = "TRACE",
            description = "A CSV with submit_us, schedule_us, end_us, cpu_request and memory_request.")
    private Path trace;

    @Option(
            names = "--epc-share",
            paramLabel = "SHARE",
            split = ",",
            defaultValue = "0,0.25,0.5,0.75",
            description = "The share of requests that need an enclave. Default: each of ${DEFAULT-VALUE}.")
    private List<String> epcShares;

    @Option(
            names = "--load",
            paramLabel = "SHARE",
            description = "The CPU that the maxima ask for over time, as a share of the cluster's. Default: 0.8.")
    private String load = Double.toString(EnclaveExperiment.DEFAULT_LOAD);

    @Option(names = "--seed", paramLabel = "N", description = "Seeds the training and the draw of tasks. Default: 1.")
    private long seed = 1;

    @Option(names = "--model", paramLabel = "FILE", description = "Use this model, and train none.")
    private @Nullable Path modelFile;

    @Option(names = "--save-model", paramLabel = "FILE", description = "Write the model here.")
    private @Nullable Path saveModel;

    @Mixin
    private OutputOption output;

    @Mixin
    private ReportOption report;

    @Mixin
    private Console console;

    record Result(long seed, double load, List<Policy> policies, List<String> warnings) {}

    record Policy(
            String name,
            double epcShare,
            int containers,
            double meanDelay,
            double p95Delay,
            double utility,
            double fragmentation,
            double reward) {
        static Policy of(String name, double epcShare, EnclaveOutcome it) {
            return new Policy(
                    name,
                    epcShare,
                    it.containers(),
                    it.meanDelay(),
                    it.p95Delay(),
                    it.utility(),
                    it.fragmentation(),
                    it.reward());
        }

        List<String> cells() {
            return List.of(
                    Table.percent(epcShare),
                    name,
                    Table.decimal(meanDelay, 1),
                    Table.decimal(p95Delay, 1),
                    Table.decimal(utility, 3),
                    Table.decimal(fragmentation, 3),
                    Table.decimal(reward, 3));
        }
    }

    @Override
    public void run() {
        EnclaveExperiment experiment = experiment(console.read(trace));
        double cpuLoad = Value.ofOption("--load", load).fraction();
        if (epcShares.isEmpty()) {
            throw new IllegalArgumentException("--epc-share names no share. Give one from 0 to 1, such as 0.25.");
        }
        // Drawn before the training, so that a bad option is refused at once.
        Map<Double, List<Arrival>> scenarios = new LinkedHashMap<>();
        for (String text : epcShares) {
            double share = Value.ofOption("--epc-share", text).fraction();
            scenarios.put(share, experiment.heldOut(share, cpuLoad, seed));
        }
        DqnModel model = model(experiment);
        List<Policy> policies = new ArrayList<>();
        scenarios.forEach((share, arrivals) -> EnclaveExperiment.compare(arrivals, model)
                .forEach((name, outcome) -> policies.add(Policy.of(name, share, outcome))));
        Result result = new Result(seed, cpuLoad, policies, console.warnings());
        report.write(console, () -> report(result));
        if (output.isJson()) {
            console.printJson(result);
        } else {
            console.print(Table.of(HEADINGS)
                    .rows(policies.size(), row -> policies.get(row).cells()));
        }
    }

    private static EnclaveExperiment experiment(Input input) {
        List<TaskRun> tasks = TaskTrace.read(input);
        try {
            return new EnclaveExperiment(tasks);
        } catch (IllegalArgumentException e) {
            throw input.error(0, String.valueOf(e.getMessage()));
        }
    }

    private DqnModel model(EnclaveExperiment experiment) {
        if (saveModel != null) {
            // "--save-model tasks.csv" would otherwise replace the trace.
            if (saveModel.toString().toLowerCase(Locale.ROOT).matches("-|.*\\.([ct]sv|ya?ml|gz)")) {
                throw new IllegalArgumentException(
                        "--save-model is '%s', which is no name for a model. End it with .json.".formatted(saveModel));
            }
            AtomicFile.requireWritable(saveModel);
        }
        if (modelFile == null) {
            console.note("Training the network on the first half of the trace.");
        }
        DqnModel model = modelFile == null ? experiment.train(seed) : ModelFile.read(console.read(modelFile));
        if (saveModel != null) {
            ModelFile.write(saveModel, model);
            console.note("Wrote the model to " + saveModel);
        }
        return model;
    }

    private static Report report(Result result) {
        return Report.titled("Enclave scheduling replay")
                .text("Nine servers without SGX and six with it, at load %s, with seed %d."
                        .formatted(result.load(), result.seed()))
                .warnings(result.warnings())
                .table(HEADINGS, result.policies().stream().map(Policy::cells).toList())
                .chart(chart(result, "Mean delay", "Seconds", Policy::meanDelay))
                .chart(chart(result, "Utility", "Share of the maximum granted", Policy::utility))
                .chart(chart(result, "Fragmentation", "Share of servers in use", Policy::fragmentation));
    }

    private static Chart chart(Result result, String title, String unit, ToDoubleFunction<Policy> measure) {
        List<Policy> policies = result.policies();
        Chart chart = Chart.bars(
                title,
                unit,
                policies.stream()
                        .map(Policy::epcShare)
                        .distinct()
                        .map(it -> Table.percent(it) + " with EPC")
                        .toList());
        for (String name : policies.stream().map(Policy::name).distinct().toList()) {
            chart = chart.series(
                    name,
                    policies.stream()
                            .filter(it -> it.name().equals(name))
                            .mapToDouble(measure)
                            .toArray());
        }
        return chart;
    }
}
