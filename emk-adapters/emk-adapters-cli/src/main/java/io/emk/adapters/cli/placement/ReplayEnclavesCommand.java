package io.emk.adapters.cli.placement;

import io.emk.adapters.cli.console.Console;
import io.emk.adapters.cli.console.ReportOption;
import io.emk.adapters.cli.console.TableOrJson;
import io.emk.adapters.files.Input;
import io.emk.adapters.files.internal.placement.ModelFile;
import io.emk.adapters.files.internal.placement.TaskTrace;
import io.emk.adapters.files.internal.report.Chart;
import io.emk.adapters.files.internal.report.Report;
import io.emk.adapters.files.internal.report.Table;
import io.emk.adapters.spec.internal.text.Value;
import io.emk.model.learning.internal.dqn.DqnModel;
import io.emk.model.replay.internal.placement.Arrival;
import io.emk.model.replay.internal.placement.EnclaveExperiment;
import io.emk.model.replay.internal.placement.EnclaveOutcome;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code emk replay enclaves}. */
@Command(
        name = "enclaves",
        header = "Compare round robin, TOPSIS and a deep Q-network on servers with and without SGX.",
        description = "Trains the network on the first half of the trace, and reports on the second. Delays are in "
                + "seconds. Fragmentation is the share of servers that run anything.",
        footer = "  emk replay enclaves samples/placement/tasks.csv --epc-share 0.25 --save-model model.json")
public final class ReplayEnclavesCommand implements Runnable {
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

    @Option(
            names = "--save-model",
            paramLabel = "FILE",
            converter = Destination.class,
            description = "Write the model here.")
    private @Nullable Path saveModel;

    @Mixin
    private ReportOption report;

    @Mixin
    private TableOrJson console;

    private record Run(double epcShare, String policy, EnclaveOutcome outcome) {}

    static final class Destination implements ITypeConverter<Path> {
        @Override
        public Path convert(String text) {
            return ReportOption.destination(text, "model", "json");
        }
    }

    @Override
    public void run() {
        Input input = console.read(trace);
        EnclaveExperiment experiment = input.check(() -> new EnclaveExperiment(TaskTrace.read(input)));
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
        List<Run> runs = new ArrayList<>();
        scenarios.forEach((share, arrivals) -> EnclaveExperiment.compare(arrivals, model)
                .forEach((name, outcome) -> runs.add(new Run(share, name, outcome))));
        Table<Run> table = Table.of(runs)
                .share("EPC SHARE", "epcShare", Run::epcShare)
                .both("POLICY", "name", Run::policy)
                .field("containers", it -> it.outcome.containers())
                .number("MEAN DELAY", "meanDelay", 1, it -> it.outcome.meanDelay())
                .number("P95 DELAY", "p95Delay", 1, it -> it.outcome.p95Delay())
                .number("UTILITY", "utility", 3, it -> it.outcome.utility())
                .number("FRAGMENTATION", "fragmentation", 3, it -> it.outcome.fragmentation())
                .number("REWARD", "reward", 3, it -> it.outcome.reward());
        report.write(
                console,
                () -> new Report("Enclave scheduling replay")
                        .text("Nine servers without SGX and six with it, at load %s, with seed %d."
                                .formatted(cpuLoad, seed))
                        .warnings(console.warnings())
                        .table(table)
                        .chart(chart(runs, "Mean delay", "Seconds", EnclaveOutcome::meanDelay))
                        .chart(chart(runs, "Utility", "Share of the maximum granted", EnclaveOutcome::utility))
                        .chart(chart(runs, "Fragmentation", "Share of servers in use", EnclaveOutcome::fragmentation)));
        console.show(Console.json().put("seed", seed).put("load", cpuLoad), "policies", table);
    }

    private DqnModel model(EnclaveExperiment experiment) {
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

    private static Chart chart(List<Run> runs, String title, String unit, ToDoubleFunction<EnclaveOutcome> measure) {
        Stream<Double> shares = runs.stream().map(Run::epcShare).distinct();
        Chart chart = Chart.bars(
                title, unit, shares.map(it -> Table.percent(it) + " with EPC").toList());
        runs.stream()
                .collect(Collectors.groupingBy(Run::policy, LinkedHashMap::new, Collectors.toList()))
                .forEach((name, own) -> chart.series(name, own, it -> measure.applyAsDouble(it.outcome)));
        return chart;
    }
}
