package io.emk.examples.hosts;

import io.emk.adapters.kubernetes.Informers;
import io.emk.adapters.kubernetes.hosts.HostApplier;
import io.emk.adapters.kubernetes.hosts.HostSnapshotReader;
import io.emk.adapters.operator.hosts.HostReconciler;
import io.emk.examples.operator.ClusterOption;
import io.emk.examples.operator.Feature;
import io.emk.examples.operator.OperatorContext;
import io.fabric8.kubernetes.client.KubernetesClient;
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
            names = "--hosts-scan-interval",
            paramLabel = "DURATION",
            description = "How often each HostPool is planned. Default: 10s.")
    private Duration scanInterval = Duration.ofSeconds(10);

    private record Cluster(KubernetesClient client, Informers informers) {}

    @Override
    public void start(OperatorContext context) {
        Cluster management = cluster(managementKubeconfig, context);
        Cluster workload = cluster(workloadKubeconfig, context);
        context.operator()
                .register(new HostReconciler(
                        new HostSnapshotReader(
                                management.client(), management.informers(), workload.informers(), context.clock()),
                        new HostApplier(management.client(), workload.client()),
                        context.events(),
                        context.clock(),
                        scanInterval));
    }

    private static Cluster cluster(@Nullable Path kubeconfig, OperatorContext context) {
        if (kubeconfig == null) {
            return new Cluster(context.client(), context.informers());
        }
        KubernetesClient client = context.closeOnStop(ClusterOption.connect(kubeconfig));
        return new Cluster(client, context.closeOnStop(new Informers(client)));
    }
}
