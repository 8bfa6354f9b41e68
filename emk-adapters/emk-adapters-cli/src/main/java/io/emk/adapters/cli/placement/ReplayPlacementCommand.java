package io.emk.adapters.cli.placement;

import io.emk.adapters.cli.console.Console;
import io.emk.adapters.cli.console.OutputOption;
import io.emk.adapters.cli.console.ReportOption;
import io.emk.adapters.cli.console.Table;
import io.emk.adapters.files.internal.placement.PlacementTraces;
import io.emk.adapters.files.internal.report.Chart;
import io.emk.adapters.files.internal.report.Report;
import io.emk.model.replay.internal.placement.PlacementOutcome;
import io.emk.model.replay.internal.placement.PlacementReplay;
import io.emk.model.types.Resources;
import io.emk.model.types.node.ClusterNode;
import io.emk.model.types.node.PodRequest;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code emk replay placement}. */
@Command(
        name = "placement",
        header = "Fill a cluster with pods under EMK's profiles and kube-scheduler's.",
        description = "Pods come in the order of the file, take whole GPUs and never leave. "
                + "FIRST REFUSAL is the number placed before the first that fits nowhere.",
        footerHeading = "%nExample:%n",
        footer = "  emk replay placement samples/placement/pods.csv --nodes samples/placement/nodes.csv")
public final class ReplayPlacementCommand implements Runnable {
    private static final List<String> HEADINGS =
            List.of("POLICY", "FIRST REFUSAL", "REFUSED", "NODES USED", "CPU", "MEMORY", "GPU");

    @Parameters(paramLabel = "PODS", description = "A CSV with name, cpu_milli, memory_mib and num_gpu.")
    private Path podsFile;

    @Option(
            names = "--nodes",
            required = true,
            paramLabel = "NODES",
            description = "A CSV with sn, cpu_milli, memory_mib and gpu.")
    private Path nodesFile;

    @Mixin
    private OutputOption output;

    @Mixin
    private ReportOption report;

    @Mixin
    private Console console;

    record Result(int pods, int nodes, List<Policy> policies, List<String> warnings) {}

    /** The last three are the shares of the cluster that are allocated at the end. */
    record Policy(
            String name,
            @Nullable Integer firstRefusal,
            int refused,
            int nodesUsed,
            double cpu,
            double memory,
            double gpu) {
        List<Object> cells() {
            return List.of(
                    name,
                    firstRefusal == null ? "-" : firstRefusal,
                    refused,
                    nodesUsed,
                    Table.percent(cpu),
                    Table.percent(memory),
                    Table.percent(gpu));
        }
    }

    @Override
    public void run() {

        List<ClusterNode> nodes = PlacementTraces.nodes(console.read(nodesFile));
        List<PodRequest> pods = PlacementTraces.pods(console.read(podsFile), nodes);
        Resources capacity = nodes.stream().map(ClusterNode::allocatable).reduce(Resources.NONE, Resources::plus);
        List<PlacementOutcome> outcomes = PlacementReplay.compare(nodes, pods);
        List<Policy> policies =
                outcomes.stream().map(outcome -> policy(outcome, capacity)).toList();
        Result result = new Result(pods.size(), nodes.size(), policies, console.warnings());
        report.write(console, () -> report(result, outcomes));
        if (output.isJson()) {
            console.printJson(result);
        } else {
            console.print(Table.of(HEADINGS)
                    .rows(policies.size(), row -> policies.get(row).cells()));
        }
    }

    private static Policy policy(PlacementOutcome outcome, Resources capacity) {
        return new Policy(
                outcome.name(),
                outcome.firstRefusal().isPresent() ? outcome.firstRefusal().getAsInt() : null,
                outcome.refusedPods().size(),
                outcome.nodesUsed(),
                share(outcome, capacity, Resources.CPU),
                share(outcome, capacity, Resources.MEMORY),
                share(outcome, capacity, PlacementTraces.GPU));
    }

    private static double share(PlacementOutcome outcome, Resources capacity, String resource) {
        return (double) outcome.allocated().get(resource) / Math.max(1, capacity.get(resource));
    }

    private static Report report(Result result, List<PlacementOutcome> outcomes) {
        Chart refusals = Chart.steps("Refusals as the cluster fills", "Pods offered", "Pods refused");
        for (PlacementOutcome outcome : outcomes) {
            List<Integer> refused = outcome.refusedPods();
            int last = refused.size() + 1;
            refusals = refusals.series(
                    outcome.name(),
                    IntStream.rangeClosed(0, last)
                            .mapToDouble(i -> i == 0 ? 0 : i == last ? result.pods() : refused.get(i - 1) + 1)
                            .toArray(),
                    IntStream.rangeClosed(0, last)
                            .mapToDouble(i -> Math.min(i, refused.size()))
                            .toArray());
        }
        return Report.titled("Placement replay")
                .text("%d pods on %d nodes, in order and with no departures.".formatted(result.pods(), result.nodes()))
                .warnings(result.warnings())
                .table(HEADINGS, result.policies().stream().map(Policy::cells).toList())
                .chart(refusals);
    }
}
