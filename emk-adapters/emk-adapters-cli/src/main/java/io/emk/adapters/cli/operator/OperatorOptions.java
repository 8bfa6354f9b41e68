package io.emk.adapters.cli.operator;

import io.emk.adapters.files.Input;
import io.emk.adapters.queues.Prometheus;
import java.net.InetAddress;
import java.net.URI;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options of {@code emk operator} that belong to no feature. */
public final class OperatorOptions {
    @Mixin
    ClusterOption cluster;

    @Mixin
    WebhookOptions webhooks;

    @Option(
            names = "--namespace",
            paramLabel = "NAME",
            defaultValue = "emk-system",
            description = "The operator's own namespace, which holds its Lease. Default: ${DEFAULT-VALUE}.")
    String namespace;

    @Option(names = "--leader-elect", description = "Reconcile only while holding the Lease 'emk'.")
    boolean leaderElect;

    @Option(
            names = "--bind-address",
            paramLabel = "ADDRESS",
            defaultValue = "127.0.0.1",
            description = "Where the operator's servers listen. Default: ${DEFAULT-VALUE}.")
    InetAddress bindAddress;

    @Option(
            names = "--http-port",
            paramLabel = "PORT",
            description = "The port of /healthz, /readyz and /metrics. Default: any free one, which is logged.")
    int httpPort;

    @Option(
            names = "--prometheus-url",
            paramLabel = "URL",
            description = "The server that answers the queries of quotas and spot.")
    private @Nullable URI prometheusUrl;

    @Option(
            names = "--prometheus-token-file",
            paramLabel = "FILE",
            description = "Holds the bearer token for Prometheus, if it needs one.")
    private @Nullable Path prometheusToken;

    Optional<Prometheus> prometheus() {
        Path file = prometheusToken;
        if (file == null) {
            return Optional.ofNullable(prometheusUrl).map(Prometheus::new);
        }
        if (prometheusUrl == null) {
            throw new IllegalArgumentException("--prometheus-token-file needs --prometheus-url. Give that too.");
        }
        // Read for each query, since Kubernetes rotates the tokens that it mounts.
        return Optional.of(new Prometheus(
                prometheusUrl, () -> Input.read(file, warning -> {}).text().strip()));
    }
}
