package io.emk.adapters.operator.spot;

import io.emk.adapters.kubernetes.Informers;
import io.emk.adapters.kubernetes.internal.Changes;
import io.emk.adapters.kubernetes.internal.Conditions;
import io.emk.adapters.kubernetes.internal.Json;
import io.emk.adapters.kubernetes.internal.spot.SpotScalerStatus;
import io.emk.adapters.kubernetes.spot.SpotScalerResource;
import io.fabric8.kubernetes.client.informers.SharedIndexInformer;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.MultiGauge;
import io.micrometer.core.instrument.Tags;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Shows the scalers' statuses as JSON and as metrics. It reads an informer, so a replica that does not lead can too. */
final class SpotAnswers {
    private final SharedIndexInformer<SpotScalerResource> scalers;
    private final Runnable unsubscribe;

    /** Starts to watch the scalers, and registers the gauges {@code emk.spot.*} with one series for each scaler that has a plan. */
    SpotAnswers(Informers informers, MeterRegistry meters) {
        scalers = informers.of(SpotScalerResource.class);
        Map<String, Function<SpotScalerStatus, @Nullable Number>> values = Map.of(
                "backlog", it -> it.jobMonitor == null ? null : it.jobMonitor.backlog(),
                "oldest.age.seconds", it -> it.jobMonitor == null ? null : it.jobMonitor.oldestAgeSeconds(),
                "replicas", it -> it.replicas,
                "hourly.cost", it -> it.hourlyCost,
                "deadline.kept", it -> Conditions.isTrue(it.conditions, SpotStatusWriter.DEADLINE_KEPT) ? 1 : 0);
        Map<MultiGauge, Function<SpotScalerStatus, @Nullable Number>> gauges = new HashMap<>();
        values.forEach((name, value) ->
                gauges.put(MultiGauge.builder("emk.spot." + name).register(meters), value));
        unsubscribe = Changes.listen(
                scalers, it -> it.getMetadata().getResourceVersion(), it -> gauges.forEach(this::refresh));
    }

    String json(Function<SpotScalerStatus, @Nullable Object> answer) {
        return Json.write(byScaler(answer));
    }

    /** Stops following the informer, which may be the host's and go on running. */
    void close() {
        unsubscribe.run();
    }

    private void refresh(MultiGauge gauge, Function<SpotScalerStatus, @Nullable Number> value) {
        List<MultiGauge.Row<?>> rows = new ArrayList<>();
        byScaler(value).forEach((name, number) -> rows.add(MultiGauge.Row.of(Tags.of("scaler", name), number)));
        gauge.register(rows, true);
    }

    private <T> Map<String, T> byScaler(Function<SpotScalerStatus, @Nullable T> part) {
        Map<String, T> parts = new TreeMap<>();
        for (SpotScalerResource scaler : scalers.getStore().list()) {
            Optional.ofNullable(scaler.getStatus())
                    .map(part)
                    .ifPresent(it -> parts.put(scaler.getMetadata().getName(), it));
        }
        return parts;
    }
}
