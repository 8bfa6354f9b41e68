package io.emk.adapters.kubernetes.quota;

import io.emk.adapters.kubernetes.internal.Amounts;
import io.emk.adapters.kubernetes.internal.Requests;
import io.emk.model.types.Resources;
import io.emk.model.types.tenant.Qos;
import io.emk.model.types.tenant.TenantMetrics;
import io.fabric8.kubernetes.api.model.metrics.v1beta1.ContainerMetrics;
import io.fabric8.kubernetes.api.model.metrics.v1beta1.PodMetrics;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Supplier;

/**
 * Measures tenants: consumption from {@code metrics.k8s.io}, and quality of service from queries that the host hands in.
 * Every source is optional. Immutable.
 *
 * <p>A query returns one value for each namespace, for all tenants at once, so no tenant's name is ever put into one.
 */
public final class LiveMetrics {
    /** Measures nothing. */
    public static final LiveMetrics NONE = new LiveMetrics(List.of());

    /**
     * One round of measurements.
     *
     * @param byNamespace what was measured
     * @param warnings a line for each source that failed
     */
    public record Reading(Map<String, TenantMetrics> byNamespace, List<String> warnings) {
        /** No measurement and no failure. */
        public static final Reading EMPTY = new Reading(Map.of(), List.of());
    }

    private interface Measure {
        void into(Map<String, TenantMetrics> byNamespace, TenantMetrics blank);
    }

    private record Source(String name, Measure measure) {}

    private final List<Source> sources;

    private LiveMetrics(List<Source> sources) {
        this.sources = sources;
    }

    /** Returns a copy that also reads the CPU and memory that pods consume, from {@code metrics.k8s.io}. */
    public LiveMetrics withMetricsApi(KubernetesClient client) {
        KubernetesClient once = Requests.once(client, Duration.ofSeconds(10));
        return with("metrics.k8s.io", (byNamespace, blank) -> {
            for (PodMetrics pod : once.top().pods().metrics().getItems()) {
                TenantMetrics known = byNamespace.getOrDefault(pod.getMetadata().getNamespace(), blank);
                Resources sum = known.consumption();
                for (ContainerMetrics container : pod.getContainers()) {
                    sum = sum.plus(Amounts.read(container.getUsage()));
                }
                byNamespace.put(
                        pod.getMetadata().getNamespace(), new TenantMetrics(known.measuredAt(), sum, known.qos()));
            }
        });
    }

    /** Returns a copy that also reads latency, in milliseconds by namespace. */
    public LiveMetrics withLatency(Supplier<Map<String, Double>> query) {
        return withQos("latency", query, Qos::withLatency);
    }

    /** Returns a copy that also reads throughput, in requests a second by namespace. */
    public LiveMetrics withThroughput(Supplier<Map<String, Double>> query) {
        return withQos("throughput", query, Qos::withThroughput);
    }

    /** Returns a copy that also reads availability, in per cent by namespace. */
    public LiveMetrics withAvailability(Supplier<Map<String, Double>> query) {
        return withQos("availability", query, Qos::withAvailability);
    }

    /** Asks every source, on the calling thread. One that throws gives a warning; NaN counts as not measured. */
    public Reading read(Instant now) {
        Map<String, TenantMetrics> byNamespace = new HashMap<>();
        List<String> warnings = new ArrayList<>();
        for (Source source : sources) {
            try {
                source.measure().into(byNamespace, new TenantMetrics(now, Resources.NONE, Qos.NONE));
            } catch (RuntimeException e) {
                warnings.add("Not all %s metrics could be read, so declared values stand in: %s"
                        .formatted(source.name(), e.getMessage()));
            }
        }
        return new Reading(Map.copyOf(byNamespace), List.copyOf(warnings));
    }

    private LiveMetrics withQos(String part, Supplier<Map<String, Double>> query, BiFunction<Qos, Double, Qos> set) {
        return with(part, (byNamespace, blank) -> {
            IllegalArgumentException outOfRange = null;
            for (Map.Entry<String, Double> sample : query.get().entrySet()) {
                TenantMetrics known = byNamespace.getOrDefault(sample.getKey(), blank);
                try {
                    if (!sample.getValue().isNaN()) {
                        Qos qos = set.apply(known.qos(), sample.getValue());
                        byNamespace.put(
                                sample.getKey(), new TenantMetrics(known.measuredAt(), known.consumption(), qos));
                    }
                } catch (IllegalArgumentException e) {
                    outOfRange = new IllegalArgumentException("in " + sample.getKey() + ", " + e.getMessage(), e);
                }
            }
            // Last, so that one tenant's bad value does not cost the others theirs.
            if (outOfRange != null) {
                throw outOfRange;
            }
        });
    }

    private LiveMetrics with(String name, Measure measure) {
        List<Source> more = new ArrayList<>(sources);
        more.add(new Source(name, measure));
        return new LiveMetrics(List.copyOf(more));
    }
}
