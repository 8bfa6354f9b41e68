package io.emk.adapters.cli.quota;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.emk.adapters.cli.EmkRun;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReplayQuotasCommandTest {
    private static final String PLAIN = "tenant,start,end,cpu,memory\na,,600,8,6Gi\nb,0,,1,1Gi\nb,1200,3600,8,6Gi\n";

    @Test
    void quotasThatFollowDemandServeWhatAnEqualSplitCannot() {
        JsonNode result = replay(PLAIN).json();

        assertThat(result.get("bound").asDouble()).isEqualTo(1);
        assertThat(result.findValuesAsText("name"))
                .containsExactly(
                        "emk",
                        "static-equal",
                        "static-hindsight-mean",
                        "score-proportional",
                        "emk-no-webhook",
                        "reactive",
                        "no-quotas");
        assertThat(result.at("/policies/0/served").asDouble()).isEqualTo(1);
        assertThat(result.at("/policies/0/overcommits").asInt()).isZero();
        assertThat(result.at("/policies/1/served").asDouble()).isLessThan(0.2);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "tenant,start,end,cpu,memory\na,,10m,8,6Gi\nb,0s,,1,1Gi\nb,00:20:00,1h,8,6Gi\n",
                "tenant,start,end,cpu,memory\na,,1743422400000,8,6Gi\nb,1743421800,,1,1Gi\nb,31.03.2025 12:10,31 Mar 2025 12:50,8,6Gi\n",
                "Tenant,Start (min),End (min),CPU,Memory,pod\na,,10,8,6Gi,p\nb,0,,1,1Gi,q\nb,20,60,8,6Gi,r\n",
                """
                app_name,cpu_request,cpu_limit,memory_request,creation_time,scheduled_time,deletion_time
                a,8,9,6.0,,,600.0
                b,1,9,1.0,0.0,5.0,
                b,8,9,6.0,1200.0,1201.0,3600.0
                """
            })
    void otherFormsOfTheTraceGiveTheSameResult(String trace) {
        assertThat(replay(trace).json()).isEqualTo(replay(PLAIN).json());
    }

    @Test
    void aStandardWorkloadLogIsReadAsItIs() {
        String log = """
                ; Version: 2.2
                  1    0 -1  600  8 -1 -1 -1 -1 786432 -1 7 1 -1 -1 -1 -1 -1
                  2 1200 -1 2400 -1 -1 -1  1 -1 1048576 -1 9 1 -1 -1 -1 -1 -1
                """;
        assertThat(replay(log).json())
                .isEqualTo(replay("tenant,start,end,cpu,memory\n7,0,600,8,6Gi\n9,1200,3600,1,1Gi\n")
                        .json());
        replay(log + "3 1300 -1\n").assertRefused("line 4", "18 numbers");
    }

    @Test
    void manifestsBesideTheTraceGiveTenantsTheirFloors(@TempDir Path folder) throws IOException {
        Path pool = Files.writeString(folder.resolve("pool.yaml"), """
                apiVersion: emk.io/v1alpha1
                kind: EMK
                metadata: {name: main}
                spec:
                  capacity: {cpu: 10}
                  tenants: [{id: b, min: {cpu: 9}}]
                """);
        Function<String, JsonNode> under = reclaim -> EmkRun.withInput(
                        PLAIN, "replay", "quotas", "-", pool, "--jobs", "--reclaim", reclaim, "-o=json")
                .json()
                .at("/policies/0");
        assertThat(under.apply("Attrition").get("admitted").asDouble()).isEqualTo(2.0 / 3);
        assertThat(under.apply("Evict").get("admitted").asDouble()).isEqualTo(1);
    }

    @Test
    void aTenantSpeltInTwoWaysDrawsAWarning() {
        assertThat(replay(PLAIN + "A,0,60,1,1Gi\n").err()).contains("line 5", "'a' and 'A'");
    }

    @Test
    void badTracesNameThePlaceAndTheValue() {
        replay(PLAIN + "c,60,30,1,1Gi\n").assertRefused("line 5", "end is '30'", "before the start");
        replay(PLAIN + "c,2025-03-31,,1,1Gi\n").assertRefused("line 5", "both dates and");
        replay("tenant,start,end,cpu\na,0,60,1\n").assertRefused("line 1", "memory");
        replay("tenant,start,end,cpu,memory\n").assertRefused("no instance");
        EmkRun.of("replay", "quotas", EmkRun.sample("trace.csv")).assertRefused("--capacity");
    }

    @Test
    void theSampleGivesATableAndAReport(@TempDir Path folder) {
        Path page = folder.resolve("replay.html");

        EmkRun run = EmkRun.of(
                "replay",
                "quotas",
                EmkRun.sample("trace.csv"),
                "--settings",
                EmkRun.sample("tenants.yaml"),
                "--report",
                page);

        assertThat(run.out()).contains("cpu=64,memory=256Gi", "FIRST TRY", "static-hindsight-mean");
        assertThat(page).content().contains("side by side", "Demand against", "builds");
    }

    private static EmkRun replay(String trace) {
        return EmkRun.withInput(trace, "replay", "quotas", "-", "--capacity=cpu=10,memory=8Gi", "-o=json");
    }
}
