package io.emk.examples.quota;

import io.emk.adapters.kubernetes.quota.LiveMetrics;
import io.emk.adapters.operator.quota.QuotaReconciler;
import io.emk.adapters.queues.Prometheus;
import io.emk.examples.operator.Feature;
import io.emk.examples.operator.OperatorContext;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code emk operator --enable quotas}. */
@Command
public final class QuotasFeature implements Feature {
    @Option(
            names = "--quotas-period",
            paramLabel = "TIME",
            defaultValue = "30s",
            description = "The pause between cycles when nothing changes, up to 1m. Default: ${DEFAULT-VALUE}.")
    private Duration period;

    @Option(
            names = "--quotas-owner-role",
            paramLabel = "NAME",
            description = "Let tenants opt in to isolation, and bind their owners to this ClusterRole.")
    private @Nullable String ownerRole;

    @Option(names = "--quotas-metrics-api", description = "Read what pods consume from metrics.k8s.io.")
    private boolean metricsApi;

    @Option(
            names = "--quotas-prometheus",
            paramLabel = "URL",
            description = "The server that answers the --quotas-*-query options.")
    private @Nullable URI prometheus;

    @Option(
            names = "--quotas-prometheus-token-file",
            paramLabel = "FILE",
            description = "A bearer token for that server.")
    private @Nullable Path tokenFile;

    @Option(names = "--quotas-latency-query", paramLabel = "PROMQL", description = "Milliseconds, by namespace.")
    private @Nullable String latency;

    @Option(
            names = "--quotas-throughput-query",
            paramLabel = "PROMQL",
            description = "Requests a second, by namespace.")
    private @Nullable String throughput;

    @Option(names = "--quotas-availability-query", paramLabel = "PROMQL", description = "Per cent, by namespace.")
    private @Nullable String availability;

    @Override
    public void start(OperatorContext context) {
        QuotaReconciler.Builder reconciler = QuotaReconciler.builder(context.client())
                .informers(context.informers())
                .clock(context.clock())
                .meters(context.meters())
                .namespace(context.namespace())
                .period(period)
                .metrics(metrics(context));
        if (ownerRole != null) {
            reconciler.isolation(ownerRole);
        }
        context.operator().register(context.closeOnStop(reconciler.build()));
    }

    private LiveMetrics metrics(OperatorContext context) {
        if ((prometheus == null) != (latency == null && throughput == null && availability == null)) {
            throw new IllegalArgumentException(
                    "--quotas-prometheus and a --quotas-*-query option each need the other. Give both or neither.");
        }
        LiveMetrics metrics = metricsApi ? LiveMetrics.NONE.withMetricsApi(context.client()) : LiveMetrics.NONE;
        if (prometheus != null) {
            Supplier<Prometheus> server = server(prometheus);
            metrics = latency == null ? metrics : metrics.withLatency(byNamespace(server, latency));
            metrics = throughput == null ? metrics : metrics.withThroughput(byNamespace(server, throughput));
            metrics = availability == null ? metrics : metrics.withAvailability(byNamespace(server, availability));
        }
        return metrics;
    }

    private Supplier<Prometheus> server(URI address) {
        Prometheus open = new Prometheus(address);
        Path file = tokenFile;
        if (file == null) {
            return () -> open;
        }
        if (!Files.isReadable(file)) {
            throw new IllegalArgumentException("The token file %s cannot be read. Check its path.".formatted(file));
        }
        // Read each time, since Kubernetes rotates the tokens that it mounts.
        return () -> {
            try {
                return new Prometheus(address, Files.readString(file).strip());
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        };
    }

    private static Supplier<Map<String, Double>> byNamespace(Supplier<Prometheus> server, String query) {
        return () -> {
            Map<String, Double> values = new HashMap<>();
            for (Prometheus.Sample sample : server.get().query(query)) {
                String namespace = sample.labels().get("namespace");
                if (namespace == null || values.put(namespace, sample.value()) != null) {
                    throw new IllegalArgumentException(
                            "the query does not give one series for each namespace. Aggregate it by (namespace).");
                }
            }
            return values;
        };
    }
}
