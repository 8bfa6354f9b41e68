package io.emk.adapters.cli.placement;

import io.emk.adapters.cli.cluster.ClusterFiles;
import io.emk.adapters.cli.console.Console;
import io.emk.adapters.cli.console.TableOrJson;
import io.emk.adapters.kubernetes.placement.PlacementSnapshotReader;
import io.emk.model.policy.placement.Placement;
import io.emk.model.policy.placement.PlacementPlan;
import io.emk.model.policy.placement.PlacementPlanner;
import io.emk.model.policy.placement.PlacementSettings;
import io.emk.model.policy.placement.PlacementSnapshot;
import io.emk.topsis.Topsis;
import io.fabric8.kubernetes.api.model.HasMetadata;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code emk place}. */
@Command(
        name = "place",
        header = "Choose a node for each pending pod, and say why.",
        description = {
            "Reads saved manifests, and touches no cluster. Pods with no spec.nodeName are placed one after another. Save a cluster with:",
            "  kubectl get no,ns,po,quota,roles,rolebindings,netpol,pvc,pv,sc -A -o yaml",
            "Add csidrivers, csinodes and csistoragecapacities for the limits of storage drivers, and deviceclasses, resourceslices, resourceclaims and resourceclaimtemplates for their devices."
        },
        footer = "  emk place samples/placement/cluster.yaml --profile isolate --explain shop/web-2")
public final class PlaceCommand implements Runnable {
    @Parameters(arity = "1..*", paramLabel = "FILE", description = "Manifests in YAML or JSON; - is standard input.")
    private List<Path> files;

    @Mixin
    private RankingOptions ranking;

    @Option(
            names = "--explain",
            paramLabel = "POD",
            description =
                    "Show each node's values for this pod: NAMESPACE/NAME, or NAME. A lone pod is always explained.")
    private @Nullable String explain;

    @Option(
            names = "--top",
            paramLabel = "N",
            defaultValue = "50",
            description = "How many ranked nodes, and how many rejected ones, to list. Default: ${DEFAULT-VALUE}.")
    private int top;

    @Mixin
    private TableOrJson console;

    @Override
    public void run() {
        PlacementSettings settings = ranking.settings(console::read, () -> RankingOptions.NO_FEED)
                .listedNodes(top)
                .build();
        PlacementPlan plan = new PlacementPlanner(settings).plan(snapshot());
        List<Placement> explained = explained(plan);
        plan.warnings().forEach(console::warn);
        console.show(Console.json().put("kernel", Topsis.kernel().name()), "placements", PlanView.summary(plan));
        if (!console.isJson()) {
            explained.forEach(placement -> PlanView.explain(placement, console));
        }
    }

    private PlacementSnapshot snapshot() {
        List<HasMetadata> objects = new ArrayList<>();
        files.forEach(file -> objects.addAll(ClusterFiles.read(console.read(file), PlacementSnapshotReader.KINDS)));
        PlacementSnapshot snapshot = PlacementSnapshotReader.read(objects, console::warn, new CelSelectors());
        if (snapshot.nodes().isEmpty()) {
            throw new IllegalArgumentException("The input has no Node. Add the output of 'kubectl get nodes -o yaml'.");
        }
        if (snapshot.pending().isEmpty()) {
            throw new IllegalArgumentException(
                    "No pod in the input waits for a node. Add a Pod with no spec.nodeName.");
        }
        warnOfUnknownDevices(snapshot);
        return snapshot;
    }

    /** Such a pod fits nowhere, which would be untrue if only its DeviceClass was left out of the files. */
    private void warnOfUnknownDevices(PlacementSnapshot snapshot) {
        snapshot.pending().stream()
                .flatMap(pod -> pod.footprint().names().stream()
                        .filter(it ->
                                it.contains("/") && pod.footprint().get(it) > 0 && !pod.mayComeFromDeviceClass(it)))
                .distinct()
                .filter(device -> snapshot.nodes().stream()
                        .noneMatch(node -> node.allocatable().has(device)))
                .map(
                        "No node or DeviceClass in the input has %s. If the cluster has DeviceClasses, add the output of 'kubectl get deviceclasses,resourceslices,resourceclaims -A -o yaml'."
                                ::formatted)
                .forEach(console::warn);
    }

    private List<Placement> explained(PlacementPlan plan) {
        if (explain == null) {
            return plan.placements().size() == 1 ? plan.placements() : List.of();
        }
        List<Placement> named = plan.placements().stream()
                .filter(it -> it.pod().id().equals(explain) || it.pod().name().equals(explain))
                .toList();
        if (named.isEmpty()) {
            throw new IllegalArgumentException("--explain is '%s', which is no pending pod. Name one, such as %s."
                    .formatted(explain, plan.placements().get(0).pod().id()));
        }
        return named;
    }
}
