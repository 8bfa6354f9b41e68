package io.emk.adapters.cli.placement;

import static io.emk.adapters.cli.harness.ControlPlane.await;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.emk.adapters.cli.EmkRun;
import io.emk.adapters.cli.harness.ControlPlane;
import io.emk.adapters.cli.harness.OperatorProcess;
import io.fabric8.kubernetes.api.model.Pod;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Two real kube-schedulers, one alone and one with the shipped configuration. Each test has its own pool of nodes. */
@Tag("servers")
@TestMethodOrder(MethodOrderer.MethodName.class) // so that the operator is restarted only once
class ExtenderClusterTest {
    @RegisterExtension
    static final ControlPlane CLUSTER = new ControlPlane()
            .deploying("placement")
            .withoutControllers()
            .withApiServerFlags("--feature-gates=DRAExtendedResource=true");

    private static final String SIZE = "cpu=8,memory=32Gi";
    private static final String SGX = SIZE + ",sgx.intel.com/epc=90Mi";
    private static final String SMALL = "cpu: 1, memory: 4Gi";
    private static final String ENCLAVE = SMALL + ", sgx.intel.com/epc: 40Mi";
    private static final int PORT = ControlPlane.freePort();

    private static OperatorProcess operator;
    private static List<String> options;

    @BeforeAll
    static void startSchedulers() throws IOException {
        String token = CLUSTER.kubectl("create", "token", "emk-scheduler", "-n", "emk-system")
                .strip();
        Path kubeconfig = CLUSTER.write(
                "scheduler.kubeconfig",
                Files.readString(CLUSTER.adminKubeconfig()).replaceAll("token: .*", "token: " + token));
        String config = Files.readString(ControlPlane.PROJECT.resolve("deploy/placement/scheduler-config.yaml"))
                        .replace("emk-extender.emk-system.svc:8888", "127.0.0.1:" + PORT)
                        .replace("httpTimeout: 5s", "httpTimeout: 60s")
                        .replace("leaderElect: true", "leaderElect: true, leaseDuration: 5m, renewDeadline: 4m")
                + "clientConnection: {kubeconfig: %s}\n".formatted(kubeconfig);
        String scheduler = ControlPlane.binary("kube-scheduler");
        CLUSTER.spawn(List.of(scheduler, "--secure-port=0", "--config=" + CLUSTER.write("scheduler.yaml", config)))
                .awaitLog("acquired lease");
        CLUSTER.spawn(List.of(scheduler, "--secure-port=0", "--leader-elect=false", "--kubeconfig=" + kubeconfig));
        List.of("shop", "bank", "lab", "sch").forEach(name -> CLUSTER.createNamespace(name, Map.of()));
    }

    @Test
    void prefersFencedNeighboursToALittleMoreRoom() throws Exception {
        serve();
        nodes("fences", SIZE, "a", "b");
        CLUSTER.apply(running("lab", "fences-a", SMALL) + running("bank", "fences-b", "cpu: 2, memory: 8Gi") + """
                {apiVersion: v1, kind: ResourceQuota, metadata: {name: q, namespace: bank}, spec: {}}
                ---
                {apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, metadata: {name: deny, namespace: bank}, spec: {podSelector: {}}}
                """);
        assertThat(alone("fences", SMALL)).isEqualTo("fences-a");
        assertThat(withEmk("fences", SMALL, 1)).containsExactly("fences-b");
    }

    @Test
    void kubeSchedulerKeepsTheRulesBetweenPodsAsEmkPlaceDoes() {
        for (NeighbourScene scene : NeighbourScene.all()) {
            CLUSTER.createNamespace(scene.name(), Map.of());
            CLUSTER.apply(scene.nodes() + scene.pods());
            var web = CLUSTER.admin().pods().inNamespace(scene.name()).withName("web");

            await().alias(scene.name()).untilAsserted(() -> {
                assertThat(web.get().getStatus().getConditions()).isNotEmpty();
                assertThat(Optional.ofNullable(web.get().getSpec().getNodeName()))
                        .isEqualTo(scene.expectedNode());
            });
            CLUSTER.kubectl("delete", "pods", "--all", "--force", "--grace-period=0", "-n", scene.name());
            CLUSTER.kubectl("delete", "nodes", "-l", "pool=" + scene.name());
        }
    }

    @Test
    void kubeSchedulerFindsVolumesAndDevicesAsEmkPlaceDoes() {
        List<SupplyScene> scenes = SupplyScene.all();
        scenes.forEach(scene -> CLUSTER.createNamespace(scene.name(), Map.of()));
        CLUSTER.apply(scenes.stream().map(SupplyScene::surroundings).collect(Collectors.joining()));
        CLUSTER.admin()
                .persistentVolumes()
                .resources()
                .forEach(volume -> volume.editStatus(it -> it.edit()
                        .editStatus()
                        .withPhase("Available")
                        .endStatus()
                        .build()));
        CLUSTER.apply(scenes.stream().map(scene -> scene.waitingPod("web")).collect(Collectors.joining()));

        for (SupplyScene scene : scenes) {
            await().alias(scene.name())
                    .untilAsserted(() -> assertThat(verdictOn(scene))
                            .contains(scene.expectedNode().orElse("none")));
        }
        scenes.forEach(scene -> CLUSTER.admin()
                .pods()
                .inNamespace(scene.name())
                .withGracePeriod(0)
                .delete());
        CLUSTER.kubectl("delete", "nodes", "-l", "zone");
    }

    /** No controller binds claims here, so a pod with an open claim stays unbound, and its node shows on the claim or the volume. */
    private static Optional<String> verdictOn(SupplyScene scene) {
        Pod web =
                CLUSTER.admin().pods().inNamespace(scene.name()).withName("web").get();
        Stream<String> byClaim =
                CLUSTER.admin().persistentVolumeClaims().inNamespace(scene.name()).list().getItems().stream()
                        .map(claim -> claim.getMetadata().getAnnotations().get("volume.kubernetes.io/selected-node"));
        Stream<String> ofPod = Stream.ofNullable(web.getSpec().getNodeName());
        Stream<String> byVolume = CLUSTER.admin().persistentVolumes().list().getItems().stream()
                .filter(volume -> volume.getSpec().getClaimRef() != null
                        && volume.getSpec().getClaimRef().getNamespace().equals(scene.name()))
                .map(volume -> volume.getMetadata().getName());
        return Stream.of(ofPod, byClaim, byVolume)
                .flatMap(it -> it)
                .filter(Objects::nonNull)
                .sorted()
                .findFirst()
                .or(() -> web.getStatus().getConditions().stream().findAny().map(refused -> "none"));
    }

    @Test
    void aBurstLandsWhereThePlanSaysPodByPod() throws Exception {
        serve();
        nodes("burst", SIZE, "a", "b", "c");
        assertThat(withEmk("burst", SMALL, 24)).startsWith("burst-a", "burst-b", "burst-c", "burst-a");
    }

    @Test
    void enclavesShareAServerUntilItsEpcRunsOut() throws Exception {
        serve();
        enclavesConsolidate("topsis");
    }

    @Test
    void theNetworkServesEnclavesWhileTheProfilePacksTheRest() throws Exception {
        serve(
                "--profile=pack",
                "--enclave-model=" + EmkRun.sample("placement/model-v1.json").toAbsolutePath());
        enclavesConsolidate("dqn");
        nodes("pack", SIZE, "a", "b");
        CLUSTER.apply(running("lab", "pack-b", "cpu: 6, memory: 24Gi"));
        assertThat(alone("pack", SMALL)).isEqualTo("pack-a");
        assertThat(withEmk("pack", SMALL, 3)).containsExactly("pack-b", "pack-b", "pack-a");
    }

    @Test
    void answersRecordedCallsAndCountsWhatItHasJustScored() throws Exception {
        serve();
        List.of("n1", "n2", "n3")
                .forEach(name -> CLUSTER.createNode(name, "cpu=150m,memory=1Gi", Map.of("n", name, "sch", "1")));
        String names = Files.readString(PlacementReplaysTest.shared("extender/names-filter-request.json"));
        String tooLarge = names.replace("\"100m\"", "\"9\"");
        await().until(() -> call("filter", tooLarge).get("FailedNodes").size() == 3);
        assertThat(call("filter", tooLarge).has("Error")).isFalse();

        String first = "[{\"Host\":\"n1\",\"Score\":10},{\"Host\":\"n2\",\"Score\":5},{\"Host\":\"n3\",\"Score\":5}]";
        assertThat(call("prioritize", names)).hasToString(first);
        assertThat(call("prioritize", names))
                .as("a retry is not counted against itself")
                .hasToString(first);
        String second = names.replace("p24", "p25");
        assertThat(call("filter", second))
                .hasToString("{\"NodeNames\":[\"n2\",\"n3\"],\"FailedNodes\":{\"n1\":\"insufficient cpu\"}}");
        assertThat(call("filter", second.replace(",\"n2\",\"n3\"]", "]")).has("Error"))
                .isTrue();

        String nodes = Files.readString(PlacementReplaysTest.shared("extender/nodes-filter-request.json"));
        assertThat(call("filter", nodes).at("/Nodes/items").findValuesAsText("name"))
                .containsExactly("n1", "n2", "n3");
        CLUSTER.kubectl("cordon", "n2");
        await().until(
                        () -> call("filter", nodes).at("/Nodes/items").findValuesAsText("name"),
                        List.of("n1", "n3")::equals);
        assertThat(post("filter", "{\"Pod\":").statusCode()).isEqualTo(400);
        assertThat(post("filter", " ".repeat((8 << 20) + 1)).statusCode()).isEqualTo(413);
    }

    @Test
    void withAPriceFeedTheCheaperOfEqualNodesWins() throws Exception {
        Path prices =
                CLUSTER.write("prices.csv", "InstanceType,Price,Market\ndear,0.9,on-demand\ncheap,0.1,on-demand\n");
        serve("--prices=" + prices, "--criteria=hourly-price=5");
        for (String type : List.of("dear", "cheap")) {
            String name = type.equals("dear") ? "priced-a" : "priced-b";
            CLUSTER.createNode(name, SIZE, Map.of("node.kubernetes.io/instance-type", type));
        }
        String call = """
                {"Pod": {"metadata": {"name": "priced", "namespace": "shop"}, "spec": {"containers": []}},
                 "NodeNames": ["priced-a", "priced-b"]}""";

        await().untilAsserted(() -> assertThat(call("prioritize", call))
                .hasToString("[{\"Host\":\"priced-a\",\"Score\":0},{\"Host\":\"priced-b\",\"Score\":10}]"));
    }

    @Test
    void aNodeThatListsNoneOfAResourceMayHaveItFromADeviceClass() throws Exception {
        serve();
        CLUSTER.createNode("by-class", SIZE, Map.of());
        CLUSTER.createNode("by-plugin", SIZE + ",example.com/fpga=1", Map.of());
        String call = """
                {"Pod": {"metadata": {"name": "fpga", "namespace": "shop"},
                         "spec": {"containers": [{"resources": {"requests": {"example.com/fpga": "2"}}}]}},
                 "NodeNames": ["by-class", "by-plugin"]}""";
        await().until(() -> call("filter", call).get("FailedNodes").size() == 2);

        CLUSTER.apply("""
                {apiVersion: resource.k8s.io/v1, kind: DeviceClass, metadata: {name: fpga}, spec: {extendedResourceName: example.com/fpga}}
                """);

        await().untilAsserted(
                        () -> assertThat(call("filter", call).get("NodeNames")).hasToString("[\"by-class\"]"));
        assertThat(call("prioritize", call))
                .hasToString("[{\"Host\":\"by-class\",\"Score\":10},{\"Host\":\"by-plugin\",\"Score\":0}]");
    }

    @Test
    void afterAnErrorTheSchedulerGoesOnWithoutTheFilter() throws Exception {
        serve();
        nodes("behind", SIZE, "a");
        // The extender counts a pod on the only node that it fits, and the scheduler never hears of this one.
        String phantom = """
                {"Pod": {"metadata": {"name": "%s", "namespace": "shop"},
                         "spec": {"containers": [{"resources": {"requests": {"cpu": "8"}}}]}},
                 "NodeNames": ["behind-a"]}""";
        await().until(() ->
                call("filter", phantom.formatted("first")).get("NodeNames").size() == 1
                        && call("filter", phantom.formatted("second")).has("Error"));

        CLUSTER.apply(pod("shop", "behind", "schedulerName: emk, nodeSelector: {pool: behind}", SMALL));

        await().until(() -> "behind-a".equals(nodeOf("behind")));
        assertThat(CLUSTER.kubectl("get", "events", "-n", "shop", "--field-selector=involvedObject.name=behind"))
                .doesNotContain("FailedScheduling");
    }

    private static void enclavesConsolidate(String pool) throws Exception {
        nodes(pool, SIZE, "a");
        nodes(pool, SGX, "b", "c");
        CLUSTER.apply(running("lab", pool + "-c", "cpu: 2, memory: 8Gi"));
        assertThat(alone(pool, ENCLAVE)).isEqualTo(pool + "-b");
        assertThat(withEmk(pool, ENCLAVE, 3)).containsExactly(pool + "-c", pool + "-c", pool + "-b");
    }

    private static void serve(String... wanted) {
        if (!List.of(wanted).equals(options)) {
            if (operator != null) {
                operator.kill();
            }
            options = List.of(wanted);
            List<String> arguments = new ArrayList<>(List.of("--enable=placement", "--extender-port=" + PORT));
            arguments.addAll(options);
            operator = CLUSTER.startOperator(arguments.toArray(String[]::new));
        }
    }

    private static void nodes(String pool, String size, String... names) {
        List.of(names).forEach(name -> CLUSTER.createNode(pool + "-" + name, size, Map.of("pool", pool)));
    }

    private static String running(String namespace, String node, String amounts) {
        return pod(namespace, "on-" + node, "nodeName: " + node, amounts);
    }

    private static String pod(String namespace, String name, String spec, String amounts) {
        return """
                apiVersion: v1
                kind: Pod
                metadata: {name: %s, namespace: %s}
                spec: {%s, terminationGracePeriodSeconds: 0, containers: [{name: c, image: c, resources: {limits: {%s}}}]}
                ---
                """.formatted(name, namespace, spec, amounts);
    }

    /** Returns where kube-scheduler puts the pod by itself, and removes it again. */
    private static String alone(String pool, String amounts) {
        CLUSTER.apply(pod("shop", "alone", "nodeSelector: {pool: %s}".formatted(pool), amounts));
        String node = await().until(() -> nodeOf("alone"), name -> name != null);
        CLUSTER.kubectl("delete", "pod", "alone", "-n", "shop");
        return node;
    }

    /** Creates pods at once, checks that each is bound where emk place says, and returns their nodes. */
    private static List<String> withEmk(String pool, String amounts, int count) {
        StringBuilder pods = new StringBuilder();
        for (int i = 10; i < 10 + count; i++) {
            pods.append(pod(
                    "shop", pool + "-" + i, "schedulerName: emk, nodeSelector: {pool: %s}".formatted(pool), amounts));
        }
        String kinds = "nodes,namespaces,pods,persistentvolumeclaims,resourcequotas,roles,rolebindings,networkpolicies";
        Path saved = CLUSTER.write("saved.yaml", CLUSTER.kubectl("get", kinds, "-A", "-o", "yaml"));
        List<Object> command = new ArrayList<>(List.of("place", saved, "-", "-o", "json"));
        command.addAll(options);
        Map<String, String> planned = new TreeMap<>();
        for (JsonNode placement :
                EmkRun.withInput(pods.toString(), command.toArray()).json().get("placements")) {
            planned.put(
                    placement.get("pod").asText().replace("shop/", ""),
                    placement.get("node").asText());
        }

        CLUSTER.apply(pods.toString());

        planned.forEach((pod, node) -> assertThat(await().until(() -> nodeOf(pod), name -> name != null))
                .as(pod)
                .isEqualTo(node));
        return List.copyOf(planned.values());
    }

    private static String nodeOf(String pod) {
        return CLUSTER.admin()
                .pods()
                .inNamespace("shop")
                .withName(pod)
                .get()
                .getSpec()
                .getNodeName();
    }

    private static JsonNode call(String verb, String body) throws Exception {
        return new ObjectMapper().readTree(post(verb, body).body());
    }

    private static HttpResponse<String> post(String verb, String body) throws Exception {
        HttpRequest request = HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + PORT + "/" + verb))
                .POST(HttpRequest.BodyPublishers.ofString(body))
                .build();
        return HttpClient.newHttpClient().send(request, HttpResponse.BodyHandlers.ofString());
    }
}
