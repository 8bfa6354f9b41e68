package io.emk.adapters.cli.hosts;

import io.emk.adapters.cli.operator.Feature;
import io.emk.adapters.cli.operator.OperatorContext;
import io.emk.adapters.operator.hosts.HostReconciler;
import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code emk operator --enable hosts}. */
@Command
public final class HostsFeature implements Feature {
    @Option(
            names = "--hosts-management-kubeconfig",
            paramLabel = "FILE",
            description = "The cluster that runs Cluster API and Metal3. Default: the operator's own.")
    private @Nullable Path managementKubeconfig;

    @Option(
            names = "--hosts-workload-kubeconfig",
            paramLabel = "FILE",
            description = "The cluster that the hosts join. Default: the operator's own.")
    private @Nullable Path workloadKubeconfig;

    @Option(
            names = "--hosts-period",
            paramLabel = "TIME",
            description = "How often each HostPool is planned. Default: 10s.")
    private Duration period = Duration.ofSeconds(10);

    @Override
    public void start(OperatorContext context) {
        HostReconciler.Builder reconciler =
                context.wire(HostReconciler.builder(context.client())).period(period);
        if (managementKubeconfig != null) {
            reconciler.management(context.connect(managementKubeconfig));
        }
        if (workloadKubeconfig != null) {
            reconciler.workload(context.connect(workloadKubeconfig));
        }
        context.operator().register(context.closeOnStop(reconciler.build()));
    }
}
