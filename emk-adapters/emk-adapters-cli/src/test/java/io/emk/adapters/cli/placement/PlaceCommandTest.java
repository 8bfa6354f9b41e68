package io.emk.adapters.cli.placement;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.emk.adapters.cli.EmkRun;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class PlaceCommandTest {
    private static final Path CLUSTER = EmkRun.sample("placement/cluster.yaml");
    private static final String NODE = """
            kind: Node
            metadata: {name: a, labels: {cores: 4}, annotations: {measure.emk.io/availability: 99.999%}}
            spec: {taints: [{key: team, value: shop, effect: NoSchedule}]}
            status: {allocatable: {cpu: 4, memory: 8 GiB}, conditions: [{type: Ready, status: True}]}
            ---
            """;
    private static final String POD = """
            kind: Pod
            metadata: {name: web, labels: null}
            spec:
              tolerations: [{key: team, operator: Exists}]
              containers: [{name: main, resources: {requests: {cpu: 0.5, memory: 512Mi}}}]
            """;

    private static JsonNode place(String manifests) {
        return EmkRun.withInput(manifests, "place", "-", "-o", "json").json();
    }

    @ParameterizedTest
    @CsvSource({
        "--top=9, general-1 sgx-2 null",
        "--profile=spread, general-1 sgx-1 null",
        "--profile=pack, general-2 sgx-2 null",
        "--profile=isolate, shop-1 sgx-2 null",
        "--criteria=hourly-price=20, general-2 sgx-1 null",
        "--maximise-measure=hourly-price=20, general-1 sgx-1 null",
        "--enclave-scheduler=round-robin, general-1 sgx-1 null",
        "--enclave-model=../../samples/placement/model-v1.json, general-1 sgx-2 null"
    })
    void placesTheSample(String option, String nodes) {
        List<String> chosen = new ArrayList<>();
        EmkRun.of("place", CLUSTER, option, "-o", "json")
                .json()
                .get("placements")
                .forEach(it -> chosen.add(it.get("node").asText()));
        assertThat(String.join(" ", chosen)).isEqualTo(nodes);
    }

    @Test
    void theHelpKeepsItsKubectlCommandOnOneLine() {
        assertThat(EmkRun.of("place", "--help").out()).containsPattern("kubectl get \\S+ -A -o yaml");
    }

    @Test
    void explainsOnePodAsATable() {
        assertThat(EmkRun.of("place", CLUSTER, "--explain", "web-2").out())
                .contains("general-1 leads shop-1 by 0.095, on cpu, memory, fairness.", "NODE-ISOLATION")
                .containsPattern("general-3 +not ready");
    }

    @Test
    void showsASmallPriceInFull() {
        String cheap = NODE.replace("availability: 99.999%", "hourly-price: '0.0052'");

        assertThat(EmkRun.withInput(cheap + POD, "place", "-", "--criteria", "hourly-price=1")
                        .out())
                .contains("0.0052");
    }

    @Test
    void readsWhatSurroundsAPod() {
        String neighbours = """
                kind: List
                items:
                - {kind: Namespace, metadata: {name: shop-eu, labels: {emk.io/tenant: default}}}
                - {kind: Role, metadata: {name: r, namespace: ads}}
                - {kind: RoleBinding, metadata: {name: r, namespace: ads}}
                - {kind: RoleBinding, metadata: {name: r, namespace: lab}}
                - {kind: NetworkPolicy, apiVersion: crd.projectcalico.org/v1, metadata: {name: n, namespace: lab}}
                - {kind: PersistentVolumeClaim, metadata: {name: data, namespace: ads}, spec: {accessModes: [ReadWriteMany]}}
                - kind: Pod
                  metadata: {name: p, namespace: ads}
                  spec: &spec
                    nodeName: a
                    volumes: [{name: v, persistentVolumeClaim: {claimName: data}}]
                    containers: [{name: c, resources: {limits: {cpu: 500m}}}]
                - {kind: Pod, metadata: {name: p, namespace: lab}, spec: *spec}
                - {kind: Pod, metadata: {name: p, namespace: shop-eu}, spec: *spec}
                - {kind: Pod, metadata: {name: done, namespace: old}, spec: *spec, status: {phase: Succeeded}}
                - {kind: Pod, metadata: {name: agent, namespace: system, ownerReferences: [{kind: DaemonSet}]}, spec: *spec}
                ---
                """;
        JsonNode criteria = place(NODE + neighbours + POD).at("/placements/0/ranking/0/criteria");
        assertThat(List.of("cpu", "memory", "roles", "network-policy", "storage-isolation", "node-isolation"))
                .map(name -> criteria.at("/" + name + "/value").asDouble())
                .containsExactly(2000.0, 8.0 * (1 << 30), 0.5, 0.0, 0.5, 0.25);
        assertThat(criteria.at("/qos/value").asDouble()).isBetween(0.333, 0.334);
    }

    @ParameterizedTest
    @MethodSource("io.emk.adapters.cli.placement.NeighbourScene#all")
    void keepsTheRulesBetweenPods(NeighbourScene scene) {
        JsonNode plan = place(scene.nodes() + scene.pods());

        assertThat(plan.get("warnings")).isEmpty();
        assertThat(plan.at("/placements/0/ranking").findValuesAsText("node"))
                .isEqualTo(scene.expectedNode().stream().toList());
    }

    @Test
    void replicasThatRepelEachOtherSeeThoseThatWerePlacedBeforeThem() {
        String replica = """
                ---
                {kind: Pod, metadata: {name: %s, labels: {app: x}}, spec: {containers: [{name: c}], affinity: {podAntiAffinity:
                  {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: zone, labelSelector: {matchLabels: {app: x}}}]}}}}
                """;

        JsonNode plan = place(NeighbourScene.all().get(0).nodes()
                + replica.formatted("p1")
                + replica.formatted("p2")
                + replica.formatted("p3"));

        assertThat(plan.at("/placements/1/node").asText()).endsWith("-c");
        assertThat(plan.at("/placements/2/reasons/0").asText()).isEqualTo("0 of 3 nodes fit: 3 pod anti-affinity.");
    }

    @Test
    void checksNodeAffinityAndWarnsOfWhatItDoesNotWeigh() {
        JsonNode plan = place(NODE + POD + """
                  affinity:
                    nodeAffinity:
                      requiredDuringSchedulingIgnoredDuringExecution:
                        nodeSelectorTerms: [{matchExpressions: [{key: cores, operator: Gt, values: [4]}]}]
                  topologySpreadConstraints: [{topologyKey: zone, whenUnsatisfiable: ScheduleAnyway}]
                """);
        assertThat(plan.at("/placements/0/rejected/a/0").asText())
                .isEqualTo("node affinity not matched (needs one of [[cores Gt [4]]])");
        assertThat(plan.at("/warnings/0").asText())
                .isEqualTo("Only kube-scheduler weighs topology spread: default/web.");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "spec: {taints | spec: {taint | line 1: Node 'a' | spec.taint",
                "{key: team, operator | {keys: team, operator | line 6: Pod 'web' | spec.tolerations[0].keys",
                "resources: {limits | resource: {limits | line 12: Pod 'old' | spec.containers[0].resource"
            })
    void warnsOfAMisspeltFieldAtAnyDepth(String from, String to, String object, String path) {
        String manifests = NODE + POD + """
                ---
                kind: Pod
                metadata: {name: old, managedFields: [{fieldsV1: {"f:spec": {}}}]}
                spec: {nodeName: a, containers: [{name: main, resources: {limits: {cpu: 1}}}]}
                """;

        assertThat(place(manifests).get("warnings")).isEmpty();
        assertThat(place(manifests.replace(from, to)).at("/warnings/0").asText())
                .contains(object)
                .endsWith("ignored: " + path + ".");
    }

    @ParameterizedTest
    @ValueSource(strings = {"example.com/fpga", "deviceclass.resource.kubernetes.io/fpga"})
    void aDeviceClassMaySupplyWhatNoNodeLists(String resource) {
        String manifests = NODE + POD.replace("cpu: 0.5", resource + ": 1");

        JsonNode without = place(manifests);
        String deviceClass = """
                ---
                apiVersion: resource.k8s.io/v1
                kind: DeviceClass
                metadata: {name: fpga}
                spec:
                  extendedResourceName: example.com/fpga
                  selectors: [{cel: {expression: device.driver == 'fpga.example.com'}}]
                  config: [{opaque: {driver: fpga.example.com, parameters: {apiVersion: example.com/v1, kind: Setup, slots: 2}}}]
                """;
        String slice = """
                ---
                {kind: ResourceSlice, metadata: {name: a}, spec: {driver: fpga.example.com, pool: {name: a}, nodeName: a, devices: [{name: x}]}}
                ---
                """;
        JsonNode withClass = place(manifests + deviceClass);
        JsonNode withDevice = place(manifests
                + deviceClass
                + slice
                + POD.replace("cpu: 0.5", resource + ": 1").replace("web", "late"));

        assertThat(without.at("/placements/0/node").isNull()).isTrue();
        assertThat(without.at("/warnings/0").asText()).contains(resource, "kubectl get deviceclasses");
        assertThat(withClass.at("/placements/0/node").isNull()).isTrue();
        assertThat(withClass.at("/warnings/0").asText()).contains("resourceslices");
        assertThat(withDevice.at("/placements/0/node").asText()).isEqualTo("a");
        assertThat(withDevice.at("/placements/1/reasons/0").asText()).contains("insufficient devices");
        assertThat(withDevice.get("warnings")).isEmpty();
    }

    @Test
    void aPodThatWaitsForALaterOneIsTriedAgain() {
        JsonNode plan = place(NODE + POD + """
                  affinity: {podAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: cores, labelSelector: {matchLabels: {app: db}}}]}}
                ---
                """ + POD.replace("web, labels: null", "db, labels: {app: db}"));

        assertThat(plan.get("placements").findValuesAsText("pod")).containsExactly("default/web", "default/db");
        assertThat(plan.at("/placements/0/node").asText()).isEqualTo("a");
    }

    @Test
    void aHigherPriorityGoesFirst() {
        JsonNode plan = place(NODE + POD + "---\n" + POD.replace("web", "urgent") + "  priority: 5\n");
        assertThat(plan.get("placements").findValuesAsText("pod")).containsExactly("default/urgent", "default/web");
    }

    @Test
    void aDoubtfulAmountThatAServerHasAcceptedIsOnlyAWarning() {
        JsonNode plan = place(NODE + POD.replace("512Mi", "512m").replace("labels: null", "resourceVersion: '7'"));
        assertThat(plan.at("/warnings/0").asText()).contains("is '512m', which Kubernetes counts as 1.");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "512Mi | 512m | line 10: spec.containers[0].resources.requests.memory is '512m'",
                "cpu: 0.5 | cpu: lots | that is no quantity",
                "requests | request | is not known",
                "containers | container | has no spec.containers",
                "Exists | Present | operator is 'Present'",
                "effect: NoSchedule | effect: Never | line 1: The taint effect is 'Never'",
                "labels: null | labels: [a] | 'metadata.labels' has the wrong type",
                "kind: Node | kind: node | line 1: kind is 'node'",
                "memory: 512Mi | Memory: 512Mi | line 10: spec.containers[0].resources.requests.Memory names no resource",
                "memory: 512Mi} | sgx.intel.com/epc: 8Mi}, limits: {sgx.intel.com/epc: 9Mi} | equal the limit, 9Mi",
                "kind: Node | kind: Machine | The input has no Node",
                "kind: Pod | kind: Job | No pod in the input waits"
            })
    void refusesBadManifests(String from, String to, String message) {
        EmkRun.withInput((NODE + POD).replace(from, to), "place", "-").assertRefused(message);
    }

    @Test
    void weightsAreWrittenAsForAllocate() {
        assertThat(EmkRun.of("place", CLUSTER, "--criteria", "cpu=50%, memory = 2")
                        .out())
                .isEqualTo(EmkRun.of("place", CLUSTER, "--criteria", "cpu=0.5", "--criteria", "memory=2")
                        .out())
                .contains("general-1");
    }

    @Test
    void refusesBadOptions() {
        EmkRun.of("place", CLUSTER, "--criteria", "cpu=1,cpu=9").assertRefused("--criteria", "cpu is given twice");
        EmkRun.of("place", CLUSTER, "--minimise-measure", "carbon").assertRefused("--minimise-measure", "'carbon'");
        EmkRun.of("place", CLUSTER, "--criteria", "ram=1").assertRefused("no criterion 'ram'");
        EmkRun.of("place", CLUSTER, "--explain", "nobody").assertRefused("no pending pod");
        EmkRun.of("place", CLUSTER, "--enclave-scheduler", "dqn").assertRefused("--enclave-model");
        EmkRun.of("place", CLUSTER, CLUSTER).assertRefused("appears twice");
    }
}
