package io.emk.adapters.cli.quota;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import io.emk.adapters.cli.EmkRun;
import io.emk.adapters.files.Input;
import io.emk.adapters.files.internal.Document;
import io.emk.adapters.files.internal.Documents;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AllocateCommandTest {
    private static final String POOL = """
            apiVersion: emk.io/v1alpha1
            kind: EMK
            metadata: {name: main}
            spec:
              capacity: {cpu: "10"}
            """;

    @Test
    void theSamplesAgreeAndTheTableSaysWhatBoundEachQuota() {
        EmkRun manifests = EmkRun.of("allocate", EmkRun.sample("tenants.yaml"));

        assertThat(manifests.err()).isEmpty();
        assertThat(manifests.out()).containsPattern("4 +sandbox +0\\.\\d{4} +16 +4 +max +64Gi +16Gi +max");
        assertThat(EmkRun.of("allocate", EmkRun.sample("tenants.csv"), "--capacity=cpu=64,memory=256Gi"))
                .isEqualTo(manifests);
    }

    @Test
    void jsonHasExactQuantitiesReasonsAndScores() {
        JsonNode result = json("id,cpu,priority\nc,10,7\nb,10,7\na,10,7\n", "--capacity=cpu=10");

        assertThat(quotas(result)).containsExactly("3334m", "3333m", "3333m");
        assertThat(result.at("/tenants/0/score").asDouble()).isCloseTo(0.5611, within(5e-5));
        assertThat(result.at("/tenants/0/reasons/0").asText()).startsWith("cpu");
        assertThat(result.get("kernel").asText()).isEqualTo("vector");
        assertThat(result.get("warnings")).isEmpty();
    }

    @Test
    void headingsAndUnitsMayBeSpeltManyWays() {
        String clean = "id,cpu,min.cpu,max.memory,latency,availability\na,1.5,1,2Gi,50,99.9\nb,9,,,,\n";
        String typed = """
                Tenant;CPU request;cpu_min;maxMemory (GiB);qos.latency;Availability;# owner
                a;1,5;1;2;0,05s;99,9%;x
                b;9;;;;;y
                """;

        assertThat(json(typed, "--capacity=cpu=4,memory=8Gi")).isEqualTo(json(clean, "--capacity=cpu=4,memory=8Gi"));
    }

    @Test
    void aPoolAsKubectlPrintsItTakesCapacityAndUseFromItsStatus() {
        JsonNode result = json("""
                apiVersion: v1
                kind: List
                metadata: {resourceVersion: ""}
                items:
                - apiVersion: emk.io/v1alpha1
                  kind: EMK
                  metadata: {name: main, uid: u, generation: 2, managedFields: [{manager: kubectl}]}
                  spec:
                    tenants: [{id: a, cpuRequest: 10}]
                    tenantSelector: {matchExpressions: [{key: pool, operator: In, values: [main]}]}
                  status: {capacity: {cpu: "10"}, tenants: [{id: a, used: {cpu: "8"}}]}
                - {apiVersion: emk.io/v1alpha1, kind: Tenant, metadata: {name: b, labels: {pool: main}}, spec: {cpuRequest: 10}}
                - {apiVersion: emk.io/v1alpha1, kind: Tenant, metadata: {name: c}, spec: {cpuRequest: 10}}
                - {apiVersion: v1, kind: Namespace, metadata: {name: x}}
                """);

        assertThat(quotas(result)).containsExactly("8", "2");
        assertThat(result.get("warnings").toString()).contains("Namespace", "does not select 'c'");
    }

    @Test
    void everySettingOfAPoolIsRead() {
        JsonNode result = json(POOL + """
                  mode: Enforce
                  policy: ScoreProportional
                  sharing: Dominant
                  reclaim: Attrition
                  criteria: [{name: memory, weight: 1, min: 0, max: 8Gi}]
                  normalization: fixed
                  scoreBoost: 1
                  scoreScale: {cpu: 8, memory: 2Gi}
                  usageHalfLife: 12h
                  agingPeriod: 5m
                  metricsMaxAge: 90s
                  hysteresis: 10%
                  writeBudget: 5
                  qos: {latency: {loosest: 2s, tightest: 5, weight: 2}, availability: {weight: 0}}
                  fairness: {equity: 2}
                  tenants: [{id: a, memoryRequest: 2Gi}]
                """);

        assertThat(result.at("/tenants/0/quota")).hasToString("{\"cpu\":\"2\",\"memory\":\"512Mi\"}");
    }

    @Test
    void namesInAnotherEncodingStayApart(@TempDir Path folder) throws IOException {
        Path table = Files.writeString(
                folder.resolve("t.csv"), "No,id,cpu\n1,西田,1\n2,松田,3\n,合計,4\n", Charset.forName("Shift_JIS"));

        EmkRun.of("allocate", table, "--capacity=cpu=4").assertRefused("Save it as UTF-8", "--encoding");
        EmkRun.of("allocate", table, "--capacity=cpu=4", "--encoding=kanji").assertRefused("no encoding has that name");
        assertThat(EmkRun.of("allocate", table, "--capacity=cpu=4", "--encoding=Shift_JIS", "-o=json")
                        .json()
                        .findValuesAsText("id"))
                .containsExactlyInAnyOrder("西田", "松田");
    }

    @Test
    void aMisspeltKindIsNotSkipped() {
        allocate(POOL.replace("EMK", "EMK.")).assertRefused("line 2", "no kind is spelt so");
        allocate(POOL.replace("EMK", "Tennant")).assertRefused("line 2", "Did you mean 'Tenant'");
    }

    @Test
    void theReserveIsKeptBack() {
        assertThat(quotas(json(POOL + "  reserve: {cpu: 3}\n  tenants: [{id: a}]\n")))
                .containsExactly("7");
    }

    @Test
    void optionsOverrideTheFile() {
        String tenants = "id,cpu,min.cpu,used.cpu\na,10,0,8\nb,10,4,0\n";

        assertThat(quotas(json(tenants, "--capacity=cpu=10", "--criteria=cpu=1", "--reclaim=hold")))
                .containsExactly("8", "2");
        assertThat(quotas(json(tenants, "--capacity=cpu=10", "--criteria=cpu=1")))
                .containsExactly("6", "2");
    }

    @Test
    void manifestsAreResourceQuotasForTheLeaves() {
        String tenants = "id,parent,namespace,cpu,disk\nretail,,,,\na,retail,no,1,1Gi\n";

        List<Document> quotas = Documents.read(Input.of(
                "out",
                allocate(tenants, "--capacity=cpu=1,disk=1Gi", "-o=manifests").out()));

        assertThat(quotas).hasSize(1);
        assertThat(quotas.get(0).get("metadata", "namespace").text()).isEqualTo("no");

        assertThat(quotas.get(0).get("spec", "hard").json())
                .hasToString("{\"requests.cpu\":\"1\",\"requests.storage\":\"1Gi\"}");
        allocate("id\nA b\n", "--capacity=cpu=1", "-o=manifests").assertRefused("'tenant-A b'");
        allocate("id,namespace\na,x\nb,x\n", "--capacity=cpu=1", "-o=manifests")
                .assertRefused("Tenant 'a'", "also claimed by tenant 'b'");
    }

    @Test
    void aForgottenUnitIsRefusedWithBothReadings() {
        allocate("id,memory\na,512\n", "--capacity=memory=1Gi").assertRefused("line 2", "512Mi", "512B");
        allocate("id,cpu\na,1\n", "--capacity=memory=64").assertRefused("--capacity", "64Gi");
        allocate("id,availability\na,0.999\n", "--capacity=cpu=1").assertRefused("line 2", "99.9% or 0.999%");
        json("id,memory,availability\na,512B,0.999%\n", "--capacity=memory=1Gi");
    }

    @Test
    void historyLowersTheScoreOfAPastHeavyUser(@TempDir Path folder) throws IOException {
        Path state = folder.resolve("state");
        String idle = "id,cpu\na,10\nb,10\n";
        String busy = "id,cpu,used.cpu\na,10,10\nb,10,0\n";
        json(busy, "--capacity=cpu=10", "--state=" + state, "--now=2025-01-01");
        json(busy, "--capacity=cpu=10", "--state=" + state, "--now=2025-01-03");

        JsonNode later = json(idle, "--capacity=cpu=10", "--state=" + state, "--now=2025-01-03T01:00Z");

        assertThat(later.at("/tenants/0/score").asDouble())
                .isLessThan(later.at("/tenants/1/score").asDouble());
        Files.writeString(state, "my notes");
        allocate(idle, "--capacity=cpu=10", "--state=" + state).assertRefused(state.toString());
        assertThat(state).hasContent("my notes");
    }

    @Test
    void explainsAndReports(@TempDir Path folder) {
        Path page = folder.resolve("plan.html");

        EmkRun run = allocate("id,cpu\n<i>a,3\n", "--capacity=cpu=2", "--explain=<i>a", "--report=" + page);

        assertThat(run.out()).contains("<i>a", "priority");
        assertThat(page)
                .content()
                .contains("&lt;i&gt;a", "Requests against quotas")
                .doesNotContain("<i>a");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "tenants: [{id: a, priority: .nan}]|priority is '.nan'",
                "tenants: [{id: a, weight: -1}]|weight -1",
                "tenants: [{id: a, cpuRequest: -2}]|cpuRequest is '-2'",
                "tenants: [{id: a}, {id: a}]|'a' is a duplicate",
                "tenants: [{id: a, priorty: 1}]|Did you mean 'priority'",
                "tenants: [{id: a, requests: {CPU: 1}}]|requests.CPU is no resource",
                "tenants: [{id: a, min: {cpu: 3}, max: {cpu: 2}}]|min cpu 3, above its max 2",
                "tenants: [{id: a, memoryRequest: 1K}]|memoryRequest is '1K'",
                "tenants: [{id: a, memoryRequest: 512m}]|Write 512Mi",
                "tenants: [{id: a, cpuRequest: 1, requests: {cpu: 2}}]|requests gives cpu too",
                "tenants: [{id: a, qos: {availability: 101}}]|availability is 101",
                "tenants: [{id: a, parent: x}]|'x'",
                "tenants: [{id: a, parent: b}, {id: b, parent: a}]|cycle",
                "tenants: [{priority: 1}]|id is missing",
                "weights: [1, 1, 1, 1, 1, 1]|6 weights for 7 columns",
                "weights: [1, 1, -1, 1, 1, 1, 1]|-1",
                "criteria: [{name: speed}]|'speed'",
                "policy: Fair|Use one of: FairShare, ScoreProportional",
                "capacty: {}|Did you mean 'capacity'"
            })
    void badManifestsNameTheLineAndTheValue(String line, String message) {
        allocate(POOL + "  " + line + "\n").assertRefused("standard input, line 6", message);
    }

    @Test
    void badTablesAndOptionsNameThePlaceAndTheValue() {
        allocate("id,cpu\na,1\nb,NaN\n", "--capacity=cpu=1").assertRefused("line 3", "cpu of 'b' is 'NaN'");
        allocate("id,cpu\na,1\na,2\n", "--capacity=cpu=1").assertRefused("line 3", "line 2", "'a'");
        allocate("id,cpu,priorty\na,1,1\n", "--capacity=cpu=1").assertRefused("line 1", "Did you mean 'priority'");
        allocate("id,cpu\n", "--capacity=cpu=1").assertRefused("no tenants");
        allocate("id,cpu\na,1\n").assertRefused("--capacity");
        allocate("id,cpu\na,1\n", "--capacity=cpu=1K").assertRefused("--capacity", "'1K'");
        allocate("id,cpu\na,1\n", "--capacity=cpu=1", "--criteria=cpu=-1").assertRefused("--criteria", "-1");
        allocate("id,cpu\na,1\n", "--capacity=cpu=1", "--explain=z").assertRefused("'z'");
        allocate("id,cpu\na,1\n", "--capacity=cpu=1", "--report=tenants.csv").assertRefused(".html");
        allocate(POOL + "---\n" + POOL.replace("main", "other")).assertRefused("main, other", "--pool");
    }

    private static List<String> quotas(JsonNode result) {
        return result.get("tenants")
                .valueStream()
                .map(tenant -> tenant.at("/quota/cpu").asText())
                .toList();
    }

    private static JsonNode json(String file, String... options) {
        return allocate(
                        file,
                        Stream.concat(Stream.of("-o=json"), Stream.of(options)).toArray(String[]::new))
                .json();
    }

    private static EmkRun allocate(String file, String... options) {
        return EmkRun.withInput(
                file,
                Stream.concat(Stream.of("allocate", "-"), Stream.of(options)).toArray());
    }

    @Test
    void aTargetsHeadingMayNotNameAnotherUnit() {
        String[] allocate = {"allocate", "-", "--capacity", "cpu=4", "-o", "json"};

        EmkRun.withInput("id,throughput (req/min)\na,600\n", (Object[]) allocate)
                .assertRefused("line 2", "'req/min'", "requests a second");
        EmkRun.withInput("id,availability (fraction)\na,0.999\n", (Object[]) allocate)
                .assertRefused("line 2", "'fraction'", "per cent");
        assertThat(EmkRun.withInput("id,throughput (req/sec),availability (%)\na,600,99.9\n", (Object[]) allocate)
                        .json())
                .isEqualTo(EmkRun.withInput("id,throughput,availability\na,600,99.9\n", (Object[]) allocate)
                        .json());
    }

    @Test
    void aReportNeverTakesTheNameOfAWorkbook() {
        EmkRun.of("allocate", EmkRun.sample("tenants.yaml"), "--report", "tenants.xlsx")
                .assertRefused("is no name for a page");
    }
}
