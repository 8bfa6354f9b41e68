package io.emk.adapters.kubernetes.quota;

import static org.assertj.core.api.Assertions.assertThat;

import io.emk.model.types.tenant.Qos;
import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.api.Test;

class LiveMetricsTest {
    @Test
    void oneBadValueOrSourceCostsNobodyElseTheirMetrics() {
        LiveMetrics.Reading reading = LiveMetrics.NONE
                .withLatency(() -> Map.of("a", 20.0, "quiet", Double.NaN))
                .withThroughput(() -> {
                    throw new IllegalStateException("down");
                })
                .withAvailability(() -> Map.of("a", 99.0, "odd", 250.0))
                .read(Instant.EPOCH);

        assertThat(reading.byNamespace()).containsOnlyKeys("a");
        assertThat(reading.byNamespace().get("a").qos())
                .isEqualTo(Qos.NONE.withLatency(20).withAvailability(99));
        assertThat(reading.warnings())
                .satisfiesExactly(
                        it -> assertThat(it).contains("throughput", "down"),
                        it -> assertThat(it).contains("odd", "250"));
    }
}
