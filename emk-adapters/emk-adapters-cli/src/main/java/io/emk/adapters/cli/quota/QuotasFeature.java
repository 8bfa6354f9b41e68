package io.emk.adapters.cli.quota;

import io.emk.adapters.cli.operator.Feature;
import io.emk.adapters.cli.operator.OperatorContext;
import io.emk.adapters.kubernetes.internal.EmkApi;
import io.emk.adapters.kubernetes.quota.LiveMetrics;
import io.emk.adapters.operator.quota.QuotaReconciler;
import io.emk.adapters.operator.quota.QuotaWebhook;
import io.emk.adapters.queues.Prometheus;
import java.io.IOException;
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
    public void start(OperatorContext context) throws IOException {
        QuotaReconciler.Builder reconciler = context.wire(QuotaReconciler.builder(context.client()))
                .namespace(context.namespace())
                .period(period)
                .metrics(metrics(context));
        if (ownerRole != null) {
            reconciler.isolation(ownerRole);
        }
        context.identity().ifPresent(identity -> reconciler.leader(EmkApi.MANAGER, identity));
        QuotaReconciler quotas = context.closeOnStop(reconciler.build());
        context.operator().register(quotas);
        context.webhooks()
                .ifPresent(server -> QuotaWebhook.start(context.client(), quotas.keeper(), server, context.meters()));
    }

    private LiveMetrics metrics(OperatorContext context) {
        LiveMetrics metrics = metricsApi ? LiveMetrics.NONE.withMetricsApi(context.client()) : LiveMetrics.NONE;
        metrics = latency == null ? metrics : metrics.withLatency(byNamespace(context, latency));
        metrics = throughput == null ? metrics : metrics.withThroughput(byNamespace(context, throughput));
        return availability == null ? metrics : metrics.withAvailability(byNamespace(context, availability));
    }

    private static Supplier<Map<String, Double>> byNamespace(OperatorContext context, String query) {
        Prometheus server = context.prometheus()
                .orElseThrow(() -> new IllegalArgumentException(
                        "A --quotas-*-query option needs a server. Add --prometheus-url."));
        return () -> {
            Map<String, Double> values = new HashMap<>();
            for (Prometheus.Sample sample : server.query(query)) {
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
