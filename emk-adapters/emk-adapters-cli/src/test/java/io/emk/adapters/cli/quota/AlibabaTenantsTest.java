package io.emk.adapters.cli.quota;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import io.emk.adapters.cli.EmkRun;
import io.emk.model.types.Quantities;
import io.emk.model.types.Resources;
import java.nio.file.Path;
import java.util.Objects;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The commands on Alibaba's DLRM trace. */
@Tag("shared")
class AlibabaTenantsTest {
    @Test
    void oneDaysTenantsFillThePoolExactly() {
        Resources capacity = Resources.parse("cpu=300000,memory=1500Ti,nvidia.com/gpu=3000");

        JsonNode result = EmkRun.of(
                        "allocate",
                        data("dlrm-tenants-day15.csv"),
                        "--capacity=" + capacity,
                        "--criteria=cpu=1,memory=1,disk=1",
                        "--output=json")
                .json();

        assertThat(result.get("kernel").asText()).isEqualTo("vector");
        for (String resource : capacity.names()) {
            long sum = result.findValues("quota").stream()
                    .mapToLong(quota ->
                            Quantities.parse(resource, quota.get(resource).asText()))
                    .sum();
            assertThat(sum).as(resource).isEqualTo(capacity.get(resource));
        }
    }

    @Test
    void atPeakCapacityEmkServesNearlyAllWithFewWrites() {
        JsonNode result = replay("cpu=422332");
        JsonNode emk = result.at("/policies/0");

        assertThat(emk.get("name").asText()).isEqualTo("emk");
        assertThat(emk.get("served").asDouble()).isGreaterThanOrEqualTo(0.999);
        assertThat(emk.get("firstTry").asDouble()).isGreaterThanOrEqualTo(0.82);
        assertThat(emk.get("overcommits").longValue()).isZero();
        assertThat(emk.get("writes").asLong())
                .isBetween(1L, result.get("rewriteWrites").asLong() / 100);
    }

    @Test
    void belowThePeakEmkServesWhatNoQuotasWould() {
        JsonNode result = replay("cpu=380000");

        assertThat(result.get("bound").asDouble()).isBetween(0.9, 0.9999);
        assertThat(result.at("/policies/0/served").asDouble())
                .isCloseTo(result.get("bound").asDouble(), within(0.001));
        assertThat(result.at("/policies/0").get("overcommits").longValue()).isZero();
    }

    private static JsonNode replay(String capacity) {
        return EmkRun.of("replay", "quotas", data("disaggregated_DLRM_trace.csv"), "--capacity", capacity, "-o=json")
                .json();
    }

    private static Path data(String name) {
        return Path.of(Objects.requireNonNull(System.getenv("EMK_SHARED"), "EMK_SHARED"), "data/alibaba", name);
    }
}
