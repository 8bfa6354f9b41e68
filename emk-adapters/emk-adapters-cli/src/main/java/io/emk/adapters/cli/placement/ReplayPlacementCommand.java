package io.emk.adapters.cli.placement;

import io.emk.adapters.cli.console.Console;
import io.emk.adapters.cli.console.ReportOption;
import io.emk.adapters.cli.console.TableOrJson;
import io.emk.adapters.files.internal.placement.PlacementTraces;
import io.emk.adapters.files.internal.report.Chart;
import io.emk.adapters.files.internal.report.Report;
import io.emk.adapters.files.internal.report.Table;
import io.emk.model.replay.internal.placement.PlacementOutcome;
import io.emk.model.replay.internal.placement.PlacementReplay;
import io.emk.model.types.Resources;
import io.emk.model.types.node.ClusterNode;
import io.emk.model.types.node.PodRequest;
import java.nio.file.Path;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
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
        footer = "  emk replay placement samples/placement/pods.csv --nodes samples/placement/nodes.csv")
public final class ReplayPlacementCommand implements Runnable {
    @Parameters(paramLabel = "PODS", description = "A CSV with name, cpu_milli, memory_mib and num_gpu.")
    private Path podsFile;

    @Option(
            names = "--nodes",
            required = true,
            paramLabel = "NODES",
            description = "A CSV with sn, cpu_milli, memory_mib and gpu.")
    private Path nodesFile;

    @Mixin
    private ReportOption report;

    @Mixin
    private TableOrJson console;

    @Override
    public void run() {
        List<ClusterNode> nodes = PlacementTraces.nodes(console.read(nodesFile));
        List<PodRequest> pods = PlacementTraces.pods(console.read(podsFile), nodes);
        Resources capacity = nodes.stream().map(ClusterNode::allocatable).reduce(Resources.NONE, Resources::plus);
        List<PlacementOutcome> outcomes = PlacementReplay.compare(nodes, pods);
        Table<PlacementOutcome> table = Table.of(outcomes)
                .both("POLICY", "name", PlacementOutcome::name)
                .both(
                        "FIRST REFUSAL",
                        "firstRefusal",
                        it -> it.firstRefusal().isPresent() ? it.firstRefusal().getAsInt() : null)
                .both("REFUSED", "refused", it -> it.refusedPods().size())
                .both("NODES USED", "nodesUsed", PlacementOutcome::nodesUsed)
                .share("CPU", "cpu", allocated(Resources.CPU, capacity))
                .share("MEMORY", "memory", allocated(Resources.MEMORY, capacity))
                .share("GPU", "gpu", allocated(PlacementTraces.GPU, capacity));
        report.write(
                console,
                () -> new Report("Placement replay")
                        .text("%d pods on %d nodes, in order and with no departures."
                                .formatted(pods.size(), nodes.size()))
                        .warnings(console.warnings())
                        .table(table)
                        .chart(refusals(outcomes, pods.size())));
        console.show(Console.json().put("pods", pods.size()).put("nodes", nodes.size()), "policies", table);
    }

    /** Gives the share of the cluster that is allocated at the end. */
    private static ToDoubleFunction<PlacementOutcome> allocated(String resource, Resources capacity) {
        return outcome -> (double) outcome.allocated().get(resource) / Math.max(1, capacity.get(resource));
    }

    private static Chart refusals(List<PlacementOutcome> outcomes, int pods) {
        Chart chart = Chart.steps("Refusals as the cluster fills", "Pods offered", "Pods refused");
        for (PlacementOutcome outcome : outcomes) {
            // The line has a point at the start, one at each refusal, and one at the end.
            List<Integer> refused = outcome.refusedPods();
            int last = refused.size() + 1;
            chart.series(
                    outcome.name(),
                    IntStream.rangeClosed(0, last).boxed().toList(),
                    i -> i == 0 ? 0 : i == last ? pods : refused.get(i - 1) + 1,
                    i -> Math.min(i, refused.size()));
        }
        return chart;
    }
}
