package io.emk.adapters.cli.quota;

import static io.emk.adapters.cli.harness.ControlPlane.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.emk.adapters.cli.harness.ControlPlane;
import io.emk.adapters.cli.harness.OperatorProcess;
import io.emk.adapters.kubernetes.internal.Amounts;
import io.emk.adapters.kubernetes.internal.EmkStatus;
import io.emk.adapters.kubernetes.internal.TenantStatus;
import io.emk.model.types.Resources;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** One operator, under the rights of deploy/quotas alone. Each test has a pool of its own. */
@Tag("servers")
class QuotasOnClusterTest {
    @RegisterExtension
    static final ControlPlane CLUSTER = new ControlPlane().deploying("quotas", "grafana");

    private static final Scene SCENE = new Scene(CLUSTER);
    private static OperatorProcess operator;

    @BeforeAll
    static void startOperator() {
        operator = CLUSTER.startOperator("--enable", "quotas", "--quotas-period", "500ms");
    }

    @Test
    void theDissertationsFieldsGiveScoresAndEnforcedQuotas() {
        SCENE.namespaces("tenant-gold", "tenant-tin");
        CLUSTER.apply("""
                apiVersion: emk.io/v1alpha1
                kind: EMK
                metadata: {name: paper}
                spec:
                  mode: Enforce
                  capacity: {cpu: 10, memory: 20Gi, disk: 100Gi}
                  weights: [0.2, 0.2, 0.1, 0.2, 0.1, 0.1, 0.1]
                  tenants:
                  - {id: gold, cpuRequest: 20, memoryRequest: 40Gi, diskRequest: 200Gi, priority: 9,
                     qos: {latency: 10, throughput: 900, availability: 99.99}}
                  - {id: tin, cpuRequest: "10", memoryRequest: 20Gi, diskRequest: 100Gi, priority: 1,
                     qos: {latency: 500, throughput: 10, availability: 95}}
                """);

        EmkStatus status = SCENE.awaitPool("paper", "Enforced");

        // Gold is the ideal and tin the anti-ideal, so the share weights are 4 and 1.
        assertThat(status.scores).isEqualTo(Map.of("gold", 1.0, "tin", 0.0));
        assertThat(SCENE.enforced("tenant-gold")).isEqualTo(Resources.parse("cpu=8,memory=16Gi,disk=80Gi"));
        assertThat(SCENE.quota("tenant-tin").getStatus().getHard())
                .containsOnlyKeys("requests.cpu", "requests.memory", "requests.storage");
        assertThat(status.tenants).extracting(it -> it.id).containsExactly("gold", "tin");
        await().untilAsserted(() -> assertThatThrownBy(
                        () -> SCENE.pod("tenant-tin", "big" + System.nanoTime(), "2001m", ""))
                .hasMessageContaining("exceeded quota: emk"));
        assertThat(CLUSTER.kubectl("get", "emk", "paper")).containsPattern("paper +Enforce +2 +10 .* 20Gi +Enforced");
        assertThat(CLUSTER.kubectl("get", "events")).contains("QuotasChanged", "tenant-gold: cpu=8");
    }

    @Test
    void aJobGetsRoomForWhatAdmissionAddsToItsPods() {
        SCENE.namespaces("overhead", "pod-level");
        SCENE.apply(
                "---\n{apiVersion: node.k8s.io/v1, kind: RuntimeClass, metadata: {name: kata}, handler: kata, overhead: {podFixed: {cpu: 250m}}}");
        Stream.of("overhead", "pod-level").forEach(it -> SCENE.tenant(it, "sizes", ""));
        SCENE.tenant("sizes-hoarder", "sizes", "namespace: sizes-hoarder, cpuRequest: 40");
        SCENE.namespaces("sizes-hoarder");
        SCENE.pool("sizes", "mode: Enforce, capacity: {cpu: 40}");
        SCENE.awaitPool("sizes", "Enforced");
        String job =
                "---\n{apiVersion: batch/v1, kind: Job, metadata: {name: app, namespace: %s}, spec: {parallelism: 2, template: {spec: {restartPolicy: Never, %s}}}}";

        SCENE.apply(
                job,
                "overhead",
                "runtimeClassName: kata, containers: [{name: c, image: none, resources: {requests: {cpu: 1}}}]");
        SCENE.apply(job, "pod-level", "resources: {limits: {cpu: 3}}, containers: [{name: c, image: none}]");

        await().until(() -> SCENE.pods("overhead") == 2 && SCENE.pods("pod-level") == 2);
        awaitWriteOf("overhead", "cpu=2500m");
        awaitWriteOf("pod-level", "cpu=6");
    }

    @Test
    void blockedWorkloadsOfEachKindGetTheirPods() {
        SCENE.namespaces("deployment", "statefulset", "job", "hoarder");
        SCENE.tenant("hoarder", "blocked", "cpuRequest: 40");
        List<String> kinds = List.of("Deployment", "StatefulSet", "Job");
        kinds.forEach(kind -> SCENE.tenant(lower(kind), "blocked", "max: {cpu: 0}"));
        SCENE.pool("blocked", "mode: Enforce, capacity: {cpu: 40}");
        SCENE.awaitPool("blocked", "Enforced");
        kinds.forEach(kind -> SCENE.workload(kind, lower(kind), 4, "1"));
        await().until(() -> CLUSTER.kubectl("get", "replicasets", "-n", "deployment", "-o", "yaml")
                .contains("exceeded quota: emk"));

        long raised = System.nanoTime();
        kinds.forEach(kind -> SCENE.tenant(lower(kind), "blocked", ""));

        kinds.forEach(kind -> await().until(() -> SCENE.pods(lower(kind)) == 4));
        System.out.println("Blocked pods were created after " + Duration.ofNanos(System.nanoTime() - raised));
        // The fifth CPU is room for a rolling update.
        awaitWriteOf("deployment", "cpu=5");
        awaitWriteOf("job", "cpu=4");
        await().untilAsserted(() ->
                assertThat(Amounts.read(SCENE.tenant("job").getStatus().used)).isEqualTo(Resources.parse("cpu=4")));
    }

    @Test
    void recommendWritesOnlyStatusAndTakesCapacityFromNodes() {
        SCENE.namespaces("advised", "outsider");
        CLUSTER.createNode("up", "cpu=16,memory=64Gi,nvidia.com/gpu=2,ephemeral-storage=1Ti", Map.of("rack", "a"));
        CLUSTER.createNode("elsewhere", "cpu=100,memory=64Gi", Map.of("rack", "b"));
        SCENE.pod("outsider", "agent", "1", "up");
        SCENE.pod("advised", "app", "3", "up");
        SCENE.tenant("advised", "advice", "priority: 7");
        SCENE.pool("advice", "nodeSelector: {matchLabels: {rack: a}}, reserve: {cpu: 2}");

        SCENE.awaitPool("advice", "Recommended");
        await().untilAsserted(() -> assertThat(Amounts.read(SCENE.pool("advice").getStatus().capacity))
                .isEqualTo(Resources.parse("cpu=13,memory=65535Mi,nvidia.com/gpu=2")));
        await().untilAsserted(() -> assertThat(
                        Amounts.read(SCENE.tenant("advised").getStatus().used).get("cpu"))
                .isEqualTo(3000));
        TenantStatus status = SCENE.awaitTenant("advised", "Recommended");

        assertThat(Amounts.read(status.quota).get("cpu")).isEqualTo(13_000);
        assertThat(status.reason).contains("cpu: ");
        assertThat(status.pool).isEqualTo("advice");
        assertThat(SCENE.quota("advised")).isNull();
        SCENE.pool("second", "nodeSelector: {matchLabels: {rack: a}}");
        assertThat(SCENE.awaitPool("second", "NodesShared").conditions.get(0).getMessage())
                .contains("'advice'");
    }

    @Test
    void oneTenantsTroubleShowsInItsStatusAndStopsNobodyElse() {
        SCENE.namespaces("sound", "typo", "wanted", "denied", "leaving");
        SCENE.apply(
                "---\n{apiVersion: v1, kind: ConfigMap, metadata: {name: c, namespace: leaving, finalizers: [test.emk.io/hold]}}");
        SCENE.admin().namespaces().withName("leaving").delete();
        CLUSTER.apply("""
                apiVersion: admissionregistration.k8s.io/v1
                kind: ValidatingAdmissionPolicy
                metadata: {name: deny}
                spec:
                  matchConstraints:
                    resourceRules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [resourcequotas]}]
                  validations: [{expression: "request.namespace != 'denied'", reason: Forbidden, message: not here}]
                ---
                apiVersion: admissionregistration.k8s.io/v1
                kind: ValidatingAdmissionPolicyBinding
                metadata: {name: deny}
                spec: {policyName: deny, validationActions: [Deny]}
                """);
        await().until(() -> CLUSTER.tryKubectl("", "create", "quota", "q", "-n", "denied", "--dry-run=server")
                .err()
                .contains("not here"));
        Stream.of("sound", "absent", "leaving", "denied").forEach(it -> SCENE.tenant(it, "trouble", "cpuRequest: 10"));
        SCENE.tenant("typo", "trouble", "memoryRequest: 512m");
        SCENE.tenant("orphan", "trouble", "parent: nobody");
        SCENE.tenant("system", "trouble", "namespace: kube-system");
        SCENE.tenant("rival-a", "trouble", "namespace: wanted");
        SCENE.tenant("rival-b", "trouble", "namespace: wanted");
        SCENE.tenant("stray", "no-such-pool", "");
        SCENE.pool("trouble", "mode: Enforce, capacity: {cpu: 10}");

        Map.of(
                        "absent",
                        "NamespaceMissing",
                        "leaving",
                        "NamespaceTerminating",
                        "denied",
                        "WriteRefused",
                        "orphan",
                        "InvalidParent",
                        "system",
                        "SystemNamespace",
                        "rival-a",
                        "NamespaceConflict",
                        "rival-b",
                        "NamespaceConflict",
                        "stray",
                        "NoPool")
                .forEach(SCENE::awaitTenant);
        assertThat(SCENE.awaitTenant("typo", "InvalidSpec").conditions.get(0).getMessage())
                .contains("512Mi");
        SCENE.awaitEnforced("sound", "cpu=10");
        assertThat(SCENE.awaitPool("trouble", "Enforced").conditions.get(1).getStatus())
                .isEqualTo("False");
        assertThat(Stream.of("kube-system", "wanted", "typo", "denied").map(SCENE::quota))
                .containsOnlyNulls();
        await().until(() -> CLUSTER.kubectl("get", "events").contains("SystemNamespace"));

        CLUSTER.kubectl("delete", "validatingadmissionpolicybinding", "deny");
        SCENE.awaitEnforced("denied", "cpu=5");
        SCENE.awaitTenant("denied", "Enforced");
    }

    @Test
    void aTenantThatGoesWrongKeepsItsQuotaAndItStillCounts() throws Exception {
        SCENE.namespaces("kept", "other");
        SCENE.tenant("kept", "keeping", "cpuRequest: 10");
        SCENE.tenant("other", "keeping", "cpuRequest: 10");
        SCENE.pool("keeping", "mode: Enforce, capacity: {cpu: 10}");
        SCENE.awaitEnforced("kept", "cpu=5");

        SCENE.pool("rival", "mode: Enforce, capacity: {cpu: 99}, tenants: [{id: late, namespace: kept}]");

        SCENE.awaitTenant("kept", "NamespaceConflict");
        assertThat(SCENE.awaitPool("rival", "Enforced")
                        .tenants
                        .get(0)
                        .conditions
                        .get(0)
                        .getReason())
                .isEqualTo("NamespaceConflict");
        Scene.awaitCycles(operator, "keeping", 2);
        assertThat(Stream.of("kept", "other").map(SCENE::written)).containsOnly(Resources.parse("cpu=5"));
    }

    @Test
    void removingATenantOrAPoolRemovesOnlyEmksQuota() {
        SCENE.namespaces("first", "last", "mover");
        SCENE.pod("first", "app", "1", "");
        CLUSTER.kubectl("create", "quota", "theirs", "-n", "first", "--hard=pods=7");
        Stream.of("first", "last", "mover").forEach(it -> SCENE.tenant(it, "removal", "max: {cpu: 2}"));
        SCENE.pool("removal", "mode: Enforce, capacity: {cpu: 10}");
        SCENE.pool("refuge", "mode: Enforce, capacity: {cpu: 10}");
        SCENE.awaitPool("removal", "Enforced");
        SCENE.awaitPool("refuge", "Enforced");
        String moversQuota = SCENE.quota("mover").getMetadata().getUid();

        SCENE.admin().resource(SCENE.tenant("first")).delete();
        SCENE.tenant("mover", "refuge", "max: {cpu: 2}");
        await().until(() -> SCENE.quota("first") == null && SCENE.pool("refuge").owns(SCENE.quota("mover")));
        SCENE.admin().resource(SCENE.pool("removal")).delete();
        await().until(() -> SCENE.quota("last") == null);

        SCENE.awaitTenant("last", "NoPool");
        assertThat(SCENE.quota("mover").getMetadata().getUid()).isEqualTo(moversQuota);
        assertThat(SCENE.pods("first")).isEqualTo(1);
        assertThat(SCENE.admin()
                        .resourceQuotas()
                        .inNamespace("first")
                        .withName("theirs")
                        .get())
                .isNotNull();
        assertThat(SCENE.admin().namespaces().withName("last").get().isMarkedForDeletion())
                .isFalse();
    }

    @Test
    void anEditedQuotaIsRestoredAndThenNothingIsWritten() throws Exception {
        SCENE.namespaces("idle-a", "idle-b");
        SCENE.pod("idle-a", "app", "1", "");
        SCENE.tenant("idle-a", "idle", "max: {cpu: 1500m, memory: 1.5Gi}");
        SCENE.tenant("idle-b", "idle", "priority: 7");
        SCENE.pool("idle", "mode: Enforce, capacity: {cpu: 10, memory: 10Gi}");
        SCENE.awaitEnforced("idle-a", "cpu=1500m,memory=1536Mi");
        CLUSTER.kubectl(
                "patch",
                "quota",
                "emk",
                "-n",
                "idle-a",
                "-p",
                "{\"spec\":{\"hard\":{\"requests.cpu\":\"9\",\"secrets\":\"3\"}}}");
        SCENE.awaitEnforced("idle-a", "cpu=1500m,memory=1536Mi,secrets=3");
        await().until(() -> {
            List<String> before = versions();
            Scene.awaitCycles(operator, "idle", 3);
            return before.equals(versions());
        });

        double writes = Scene.meter(operator, "emk_quota_writes_total", "idle")
                + Scene.meter(operator, "emk_status_writes_total", "idle");
        Scene.awaitCycles(operator, "idle", 5);

        assertThat(Scene.meter(operator, "emk_quota_writes_total", "idle")
                        + Scene.meter(operator, "emk_status_writes_total", "idle"))
                .isEqualTo(writes);
        assertThat(SCENE.tenant("idle-b").getStatus().score).isCloseTo(0.5611, within(0.0001));
        assertThat(operator.get("/metrics").body())
                .contains(
                        "emk_tenant_quota{pool=\"idle\",resource=\"cpu\",tenant=\"idle-a\",tenant_namespace=\"idle-a\"} 1.5");
    }

    @Test
    void theDashboardsAskOnlyForMetersThatExist() throws Exception {
        CLUSTER.kubectl(
                "apply",
                "-f",
                ControlPlane.PROJECT.resolve("samples/operator/pool.yaml").toString());
        SCENE.awaitPool("main", "Enforced");
        String dashboard = SCENE.admin()
                .configMaps()
                .inNamespace("emk-system")
                .withName("emk-dashboard")
                .require()
                .getData()
                .get("emk-pool.json");

        assertThat(operator.get("/metrics").body()).contains(Scene.lastingMetersIn(dashboard));
        assertThat(operator.get("/healthz").statusCode()).isEqualTo(200);
        assertThat(operator.get("/readyz").statusCode()).isEqualTo(200);
    }

    @Test
    void theApiServerRefusesMalformedSpecs() {
        String pool =
                "{\"apiVersion\": \"emk.io/v1alpha1\", \"kind\": \"EMK\", \"metadata\": {\"name\": \"bad\"}, \"spec\": {%s}}";
        Map.of(
                        "\"capacity\": {\"memory\": \"1K\"}",
                        "spec.capacity.memory",
                        "\"capacity\": {\"cpu\": -1}",
                        "spec.capacity.cpu",
                        "\"mode\": \"enforce\"",
                        "spec.mode",
                        "\"weights\": [1, 2]",
                        "spec.weights",
                        "\"weights\": [1,1,1,1,1,1,1], \"criteria\": [{\"name\": \"qos\"}]",
                        "Keep one",
                        "\"tenants\": [{\"id\": \"a\", \"weight\": -1}]",
                        "spec.tenants[0].weight")
                .forEach((spec, named) -> assertThat(CLUSTER.tryKubectl(pool.formatted(spec), "apply", "-f", "-")
                                .err())
                        .contains(named));
    }

    @Test
    void theShippedRightsReachNoOtherQuotaAndNoWorkloadsSpec() {
        KubernetesClient emk = CLUSTER.connect(CLUSTER.operatorKubeconfig());
        Stream.of(
                        "{apiVersion: v1, kind: ResourceQuota, metadata: {name: other, namespace: default}}",
                        "{apiVersion: apps/v1, kind: ReplicaSet, metadata: {name: emk, namespace: default}}",
                        "{apiVersion: v1, kind: Namespace, metadata: {name: emk}}")
                .map(yaml -> emk.getKubernetesSerialization().<HasMetadata>unmarshal("---\n" + yaml))
                .forEach(it -> assertThatThrownBy(() -> emk.resource(it).serverSideApply())
                        .hasMessageContaining("forbidden"));
    }

    private static List<String> versions() {
        return Stream.of(
                        SCENE.pool("idle"),
                        SCENE.tenant("idle-a"),
                        SCENE.tenant("idle-b"),
                        SCENE.quota("idle-a"),
                        SCENE.quota("idle-b"))
                .map(it -> it.getMetadata().getResourceVersion())
                .toList();
    }

    /**
     * The quota may not stay there. It counts a new pod a moment before the watch on pods shows it, and a cycle in that moment
     * adds a pod's worth of headroom.
     */
    private static void awaitWriteOf(String namespace, String quota) {
        await().untilAsserted(() -> assertThat(operator.log()).containsPattern(" " + namespace + ": " + quota + "\\b"));
    }

    private static String lower(String kind) {
        return kind.toLowerCase(Locale.ROOT);
    }
}
