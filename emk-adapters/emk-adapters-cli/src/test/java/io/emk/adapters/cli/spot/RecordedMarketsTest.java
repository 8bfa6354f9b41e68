package io.emk.adapters.cli.spot;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.emk.adapters.cli.EmkRun;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds the spot scaler to its documented results on real prices and real interruptions. */
@Tag("shared")
class RecordedMarketsTest {
    private static final String YEAR_2015 = "spot/us-east-1-%s-2015.csv.gz";

    private record Outcome(double cost, long late, double lostWork) {}

    private static Map<String, Outcome> replay(String onDemand, String startUp, String... files) {
        List<Object> arguments = new ArrayList<>(
                List.of("replay", "spot", "--on-demand", onDemand, "--start-up", startUp, "-o", "json"));
        Arrays.stream(files).map(file -> StubServer.shared("data/" + file)).forEach(arguments::add);
        return EmkRun.of(arguments.toArray())
                .json()
                .get("policies")
                .valueStream()
                .collect(Collectors.toMap(
                        policy -> policy.get("name").asText(),
                        policy -> new Outcome(
                                policy.get("relativeCost").asDouble(),
                                policy.get("lateJobs").asLong(),
                                policy.get("lostWork").asDouble())));
    }

    private static void assertPunctualAndThrifty(Map<String, Outcome> outcomes) {
        assertThat(outcomes.get("emk").late()).isZero();
        if (outcomes.get("paper").late() == 0) {
            assertThat(outcomes.get("emk").cost())
                    .isLessThanOrEqualTo(1.05 * outcomes.get("paper").cost());
        }
    }

    @Test
    void theCalmSeriesSavesAtLeastHalf() {
        Map<String, Outcome> outcomes = replay("0.096", "5m", "spot/cli-m5.large-us-east-1-2021.json");

        assertPunctualAndThrifty(outcomes);
        assertThat(outcomes.get("emk").cost()).isLessThanOrEqualTo(0.5);
    }

    @ParameterizedTest
    @CsvSource({
        "c3.xlarge,0.210,1.05",
        "g2.2xlarge,0.650,1.13",
        "r3.large,0.166,1.105",
        "d2.8xlarge,5.520,1.06",
        "m3.medium,0.067,1.05"
    })
    void theBiddingMarketOf2015(String type, String onDemand, double overHindsight) {
        assertPunctualAndThrifty(replay(onDemand, "5m", YEAR_2015.formatted(type)));

        Map<String, Outcome> instant = replay(onDemand, "0s", YEAR_2015.formatted(type));
        assertThat(instant.get("emk").cost() / instant.get("hindsight").cost()).isBetween(1.0, overHindsight);
    }

    @ParameterizedTest
    @ValueSource(strings = {"b", "c", "d", "b c d"})
    void recordedInterruptions(String zones) {
        String[] traces = Arrays.stream(zones.split(" "))
                .map(zone -> "spot-traces/preemption/1-node/aws-04-19-2023/us-east-1" + zone + "_intel_64.json")
                .toArray(String[]::new);

        Map<String, Outcome> outcomes = replay("4.032", "5m", traces);

        assertPunctualAndThrifty(outcomes);
        assertThat(outcomes.get("emk-no-notices").late()).isZero();
        assertThat(outcomes.get("emk").lostWork())
                .isLessThan(outcomes.get("emk-no-notices").lostWork() / 4);
    }

    @Test
    void aFileOfManyTypesAndSystemsIsListed() {
        JsonNode listed = EmkRun.of("prices", StubServer.shared("data/spot/eu-west-3a-2020.csv"), "-o", "json")
                .json();

        assertThat(listed.get("offerings")).hasSize(16);
    }
}
