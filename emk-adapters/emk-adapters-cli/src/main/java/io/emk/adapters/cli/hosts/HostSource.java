package io.emk.adapters.cli.hosts;

import io.emk.adapters.cli.operator.ClusterOption;
import io.emk.adapters.kubernetes.hosts.HostPoolResource;
import io.emk.adapters.kubernetes.internal.Requests;
import io.emk.adapters.kubernetes.internal.hosts.BareMetalHost;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that say where hosts and pools are, and the reading of both. */
final class HostSource {
    private static final Duration TIMEOUT = Duration.ofSeconds(30);

    @Mixin
    private ClusterOption cluster;

    @Option(
            names = "--management-kubeconfig",
            paramLabel = "FILE",
            description = "The cluster with the BareMetalHosts, if the HostPools are in another.")
    private @Nullable Path managementKubeconfig;

    @Option(
            names = {"-n", "--namespace"},
            paramLabel = "NAME",
            description = "The namespace of the hosts. Default: all.")
    private @Nullable String namespace;

    List<BareMetalHost> hosts(KubernetesClient management) {
        return BareMetalHost.list(management, namespace);
    }

    List<HostPoolResource> pools() {
        return call(
                cluster.connect(),
                "Install EMK's CRDs: kubectl apply --server-side -f deploy/crds",
                client -> client.resources(HostPoolResource.class).list().getItems());
    }

    <T> T onManagement(Function<KubernetesClient, T> request) {
        return call(
                managementKubeconfig == null ? cluster.connect() : ClusterOption.connect(managementKubeconfig),
                "Name the cluster that runs Metal3 with --management-kubeconfig.",
                request);
    }

    private static <T> T call(KubernetesClient opened, String ifNotFound, Function<KubernetesClient, T> request) {
        try (KubernetesClient client = opened) {
            return request.apply(Requests.once(client, TIMEOUT));
        } catch (KubernetesClientException e) {
            String wayOut = switch (e.getCode()) {
                case 404 -> ifNotFound;
                case 403 -> "Ask for that right, or name a namespace in which you have it with --namespace.";
                default -> "Check the kubeconfig, and that the API server is up.";
            };
            throw new IllegalStateException(
                    "The request to %s failed: %s. %s".formatted(opened.getMasterUrl(), Requests.describe(e), wayOut),
                    e);
        }
    }
}
