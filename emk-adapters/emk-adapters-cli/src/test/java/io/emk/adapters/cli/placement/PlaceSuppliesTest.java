package io.emk.adapters.cli.placement;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.emk.adapters.cli.EmkRun;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code emk place} with volumes and devices. */
class PlaceSuppliesTest {
    private static JsonNode place(String manifests) {
        return EmkRun.withInput(manifests, "place", "-", "-o", "json").json();
    }

    private static List<String> nodes(JsonNode plan) {
        return plan.get("placements")
                .valueStream()
                .map(it -> it.get("node").asText())
                .toList();
    }

    @ParameterizedTest
    @MethodSource("io.emk.adapters.cli.placement.SupplyScene#all")
    void findsTheOneNodeThatCanSupplyAPod(SupplyScene scene) {
        JsonNode plan = place(scene.surroundings() + scene.waitingPod("web"));

        assertThat(plan.at("/placements/0/ranking").findValuesAsText("node"))
                .as(plan.toString())
                .isEqualTo(scene.expectedNode().stream().toList());
        assertThat(plan.get("warnings")).hasSize(scene.name().equals("no-volume") ? 1 : 0);
    }

    @ParameterizedTest
    @ValueSource(strings = {"local", "capacity"})
    void aVolumeThatOnePodGetsIsGoneForTheNext(String name) {
        SupplyScene scene = SupplyScene.named(name);
        String own =
                "ephemeral: {volumeClaimTemplate: {spec: {storageClassName: %s, resources: {requests: {storage: 5Gi}}}}}"
                        .formatted(name);
        String pods = (scene.waitingPod("p") + scene.waitingPod("q"))
                .replace("persistentVolumeClaim: {claimName: data}", own);

        assertThat(nodes(place(scene.surroundings() + pods))).containsExactly(name + "-b", "null");
    }

    @ParameterizedTest
    @CsvSource({"data, local-b", "other, null"})
    void aVolumeThatIsReservedGoesToItsClaimAlone(String claim, String node) {
        SupplyScene scene = SupplyScene.named("local");
        String reserved = scene.surroundings()
                .replace(
                        "volumeHandle: b}",
                        "volumeHandle: b}, claimRef: {namespace: local, name: %s}".formatted(claim));

        assertThat(nodes(place(reserved + scene.waitingPod("web")))).containsExactly(node);
    }

    @Test
    void podsShareTheDeviceOfOneClaimAndUseUpThoseOfATemplate() {
        SupplyScene scene = SupplyScene.named("one-gpu");
        String pods = scene.waitingPod("p") + scene.waitingPod("q");
        String template = """
                ---
                {kind: ResourceClaimTemplate, metadata: {namespace: one-gpu, name: gpu},
                 spec: {spec: {devices: {requests: [{name: r, exactly: {deviceClassName: one-gpu}}]}}}}
                """;

        assertThat(nodes(place(scene.surroundings() + pods))).containsExactly("one-gpu-b", "one-gpu-b");
        assertThat(nodes(place(scene.surroundings() + template + pods.replace("ClaimName", "ClaimTemplateName"))))
                .containsExactly("one-gpu-b", "null");
    }

    @Test
    void anAllocatedClaimHoldsItsDeviceAndItsPods() {
        SupplyScene scene = SupplyScene.named("one-gpu");
        String allocated = """
                ---
                {kind: ResourceClaim, metadata: {namespace: one-gpu, name: old}, status: {allocation: {
                 devices: {results: [{driver: one-gpu.example.com, pool: b, device: x, request: r}]},
                 nodeSelector: {nodeSelectorTerms: [{matchFields: [{key: metadata.name, operator: In, values: [one-gpu-b]}]}]}}}}
                """;
        String pods = scene.waitingPod("p") + scene.waitingPod("q").replace("Name: gpu", "Name: old");

        assertThat(nodes(place(scene.surroundings() + allocated + pods))).containsExactly("null", "one-gpu-b");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '~',
            value = {
                "device.driver == | device.driver === | 2 device selector failed",
                "device.driver == | device.colour == | 2 device selector failed",
                "{name: x} | {name: x, allowMultipleAllocations: true} | 1 not judged: partitioned or shared devices",
                "{name: x} | {name: x, taints: [{key: hot, effect: NoSchedule}]} | 3 insufficient devices",
                "exactly: {deviceClassName: one-gpu, } | deviceClassName: one-gpu | lacks 'exactly'",
                "deviceClassName: one-gpu, | count: 1 | no deviceClassName in a request of one-gpu/gpu",
                "deviceClassName: one-gpu, | deviceClassName: one-gpu, capacity: {requests: {memory: 1Gi}} | 3 insufficient devices",
                "name: gpu} | name: other} | 3 no ResourceClaim one-gpu/gpu",
                "deviceClassName: one-gpu | deviceClassName: tpu | 3 no DeviceClass tpu"
            })
    void aPodGetsNoNodeOnAGuess(String from, String to, String reason) {
        SupplyScene scene = SupplyScene.named("one-gpu");

        JsonNode plan = place(scene.surroundings().replace(from, to) + scene.waitingPod("web"));

        assertThat(nodes(plan)).containsExactly("null");
        assertThat(plan.at("/placements/0/reasons/0").asText()).contains(reason);
    }

    @Test
    void oneRequestTooManyIsFoundWithoutTryingEveryOrder() {
        SupplyScene scene = SupplyScene.named("one-gpu");
        String request = "{name: r, exactly: {deviceClassName: one-gpu, }}";
        String devices =
                IntStream.range(0, 8).mapToObj("{name: d%d}"::formatted).collect(Collectors.joining(", "));
        String manifests = scene.surroundings().replace("{name: x}", devices) + scene.waitingPod("web");

        assertThat(nodes(place(manifests.replace(request, (request + ", ").repeat(8)))))
                .containsExactly("one-gpu-b");
        assertThat(place(manifests.replace(request, (request + ", ").repeat(9)))
                        .at("/placements/0/reasons/0")
                        .asText())
                .contains("3 insufficient devices");
    }

    @Test
    void podsThatShareAnOpenClaimStayWithinItsClassesTopologies() {
        SupplyScene scene = SupplyScene.named("allowed");

        JsonNode plan = place(scene.surroundings().replace("ReadWriteOnce", "ReadWriteMany")
                + scene.waitingPod("p")
                + scene.waitingPod("q"));

        assertThat(nodes(plan)).containsExactly("allowed-c", "allowed-c");
    }

    @Test
    void aBuiltInProvisionerCountsAgainstTheDriverThatTookItOver() {
        SupplyScene scene = SupplyScene.named("allowed");
        String full =
                "---\n{kind: CSINode, metadata: {name: allowed-c}, spec: {drivers: [{name: ebs.csi.aws.com, allocatable: {count: 0}}]}}\n";

        JsonNode plan = place(scene.surroundings().replace("provisioner: allowed", "provisioner: kubernetes.io/aws-ebs")
                + full
                + scene.waitingPod("web"));

        assertThat(plan.at("/placements/0/reasons/0").asText()).contains("1 too many volumes");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "operator: In | operator: within | operator is 'within'",
                "volumes: | affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{labelSelector: {}}]}}, volumes: | has no topologyKey",
                "volumes: | topologySpreadConstraints: [{topologyKey: zone, labelSelector: {matchExpressions: [{key: app, operator: Gt}]}}], volumes: | is 'Gt'"
            })
    void aSlipIsRefusedWithItsLine(String from, String to, String message) {
        SupplyScene scene = SupplyScene.named("bound");

        EmkRun.withInput((scene.surroundings() + scene.waitingPod("web")).replace(from, to), "place", "-")
                .assertRefused(", line ", message);
    }

    @Test
    void aVolumesZoneLabelCountsWhereNodesHaveZones() {
        SupplyScene scene = SupplyScene.named("bound");
        String labelled = scene.surroundings()
                        .replaceAll(", nodeAffinity: .*}}\n", "}}\n")
                        .replace(
                                "PersistentVolume, metadata: {",
                                "PersistentVolume, metadata: {labels: {failure-domain.beta.kubernetes.io/zone: two__three}, ")
                + scene.waitingPod("web");

        assertThat(place(labelled).at("/placements/0/ranking")).hasSize(3);
        assertThat(nodes(place(labelled.replace(", zone:", ", topology.kubernetes.io/zone:"))))
                .containsExactly("bound-c");
    }

    @Test
    void filesThatSayNothingOfStoragePlaceAPodAndAskForIt() {
        JsonNode plan = place(
                NeighbourScene.nodesOf("local") + SupplyScene.named("local").waitingPod("web"));

        assertThat(nodes(plan)).containsExactly("local-a");
        assertThat(plan.at("/warnings/0").asText()).contains("kubectl get pvc,pv,sc");
    }
}
