package io.emk.adapters.operator.spot;

import io.emk.adapters.kubernetes.Informers;
import io.emk.adapters.kubernetes.internal.Conditions;
import io.emk.adapters.kubernetes.internal.spot.SpotScalerStatus;
import io.emk.adapters.kubernetes.spot.SpotScalerResource;
import io.fabric8.kubernetes.client.informers.ResourceEventHandler;
import io.fabric8.kubernetes.client.informers.SharedIndexInformer;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.MultiGauge;
import io.micrometer.core.instrument.Tags;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Shows the scalers' statuses as JSON and as metrics. It reads an informer, so a replica that does not lead can too. */
final class SpotAnswers {
    private static final KubernetesSerialization JSON = new KubernetesSerialization();

    private final SharedIndexInformer<SpotScalerResource> scalers;

    /** Starts to watch the scalers. */
    SpotAnswers(Informers informers) {
        this.scalers = informers.of(SpotScalerResource.class);
    }

    String json(Function<SpotScalerStatus, @Nullable Object> answer) {
        return JSON.asJson(byScaler(answer));
    }

    /** Registers the gauges {@code emk.spot.*}, with one series for each scaler that has a plan. */
    void bindTo(MeterRegistry meters) {
        Map<MultiGauge, Function<SpotScalerStatus, @Nullable Number>> gauges = new HashMap<>();
        BiConsumer<String, Function<SpotScalerStatus, @Nullable Number>> add = (name, value) ->
                gauges.put(MultiGauge.builder("emk.spot." + name).register(meters), value);
        add.accept("backlog", status -> status.jobMonitor == null ? null : status.jobMonitor.backlog());
        add.accept(
                "oldest.age.seconds",
                status -> status.jobMonitor == null ? null : status.jobMonitor.oldestAgeSeconds());
        add.accept("replicas", status -> status.replicas);
        add.accept("hourly.cost", status -> status.hourlyCost);
        add.accept(
                "deadline.kept",
                status -> Conditions.isTrue(status.conditions, SpotStatusWriter.DEADLINE_KEPT) ? 1 : 0);
        scalers.addEventHandler(new ResourceEventHandler<>() {
            @Override
            public void onAdd(SpotScalerResource added) {
                gauges.forEach(SpotAnswers.this::refresh);
            }

            @Override
            public void onUpdate(SpotScalerResource before, SpotScalerResource after) {
                onAdd(after);
            }

            @Override
            public void onDelete(SpotScalerResource deleted, boolean finalStateUnknown) {
                onAdd(deleted);
            }
        });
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
