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
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The commands on public traces. */
@Tag("shared")
class PublicTracesTest {
    @Test
    void oneDaysTenantsFillThePoolExactly() {
        Resources capacity = Resources.parse("cpu=300000,memory=1500Ti,nvidia.com/gpu=3000");

        JsonNode result = EmkRun.of(
                        "allocate",
                        data("alibaba/dlrm-tenants-day15.csv"),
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

    @ParameterizedTest(name = "{0} on {1}")
    @CsvSource({
        "alibaba/disaggregated_DLRM_trace.csv, cpu=422332, 0.99995, 0.995",
        "alibaba/disaggregated_DLRM_trace.csv, cpu=380000, 0.97895, 0",
        "swf/NASA-iPSC-1993-3.1-cln.swf.gz, cpu=176, 0.99995, 0.995",
        "swf/NASA-iPSC-1993-3.1-cln.swf.gz, cpu=158400m, 0.999, 0"
    })
    void emkRefusesNothingThatFitsAndWritesLittle(String trace, String capacity, double served, double firstTry) {
        JsonNode result = EmkRun.of("replay", "quotas", data(trace), "--capacity", capacity, "-o=json")
                .json();

        JsonNode emk = result.at("/policies/0");
        assertThat(emk.get("name").asText()).isEqualTo("emk");
        assertThat(emk.get("served").asDouble())
                .isGreaterThanOrEqualTo(served)
                .isCloseTo(result.get("bound").asDouble(), within(0.001));
        assertThat(emk.get("firstTry").asDouble()).isGreaterThanOrEqualTo(firstTry);
        assertThat(emk.get("refusedWithRoom").longValue()).isZero();
        assertThat(emk.get("overcommits").longValue()).isZero();
        assertThat(emk.get("writesPerPod").asDouble()).isBetween(0.01, 0.5);
    }

    private static Path data(String name) {
        return Path.of(Objects.requireNonNull(System.getenv("EMK_SHARED"), "EMK_SHARED"), "data", name);
    }
}
