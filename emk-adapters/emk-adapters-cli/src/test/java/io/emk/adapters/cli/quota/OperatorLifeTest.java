package io.emk.adapters.cli.quota;

import static io.emk.adapters.cli.harness.ControlPlane.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.emk.adapters.cli.harness.ChildProcess;
import io.emk.adapters.cli.harness.ControlPlane;
import io.emk.adapters.cli.harness.OperatorProcess;
import io.emk.adapters.cli.harness.Wire;
import io.emk.adapters.kubernetes.internal.Amounts;
import io.emk.adapters.kubernetes.quota.LiveMetrics;
import io.emk.adapters.kubernetes.quota.QuotaKeeper;
import io.emk.adapters.kubernetes.quota.QuotaPool;
import io.emk.adapters.operator.internal.WebServer;
import io.emk.adapters.spec.Mode;
import io.emk.examples.embedding.HostOperator;
import io.emk.model.types.Resources;
import io.emk.model.types.tenant.Tenant;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.ConfigMapBuilder;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Starting, handing over and embedding. Each test runs its own operator. */
@Tag("servers")
class OperatorLifeTest {
    @RegisterExtension
    static final ControlPlane CLUSTER = new ControlPlane().deploying("quotas");

    private static final Scene SCENE = new Scene(CLUSTER);

    @Test
    void aStandbyTakesOverWithTheUsageHistory() throws Exception {
        SCENE.namespaces("heavy", "light");
        SCENE.pod("heavy", "app", "8", "");
        SCENE.tenant("heavy", "history", "");
        SCENE.tenant("light", "history", "");
        SCENE.pool("history", "mode: Enforce, capacity: {cpu: 10}");
        try (OperatorProcess leader = CLUSTER.startOperator("--leader-elect")) {
            SCENE.awaitPool("history", "Enforced");
            try (OperatorProcess standby = CLUSTER.startOperator("--leader-elect")) {
                standby.awaitLog("New leader");
                assertThat(standby.get("/metrics").body())
                        .contains("emk_leader 0.0")
                        .doesNotContain("emk_quota_cycle");

                leader.kill();
                SCENE.admin().pods().inNamespace("heavy").withName("app").delete();

                await().until(() ->
                        Amounts.read(SCENE.tenant("heavy").getStatus().used).get("cpu") == 0);
                // The two are alike now, so only the history can tell them apart.
                assertThat(SCENE.tenant("heavy").getStatus().score)
                        .isLessThan(SCENE.tenant("light").getStatus().score - 0.02);
                standby.terminate();
                assertThat(standby.log()).doesNotContain("Exception", "error:");
            }
        }
    }

    @ParameterizedTest
    @CsvSource({"fence, false", "new-fence, true"})
    void aRaiseThatAReplacedLeaderLeftOnTheWireIsRefused(String name, boolean reinstalled) throws Exception {
        String a = name + "-a";
        String b = name + "-b";
        SCENE.namespaces(a, b);
        BiConsumer<Integer, Integer> give = (ofA, ofB) -> SCENE.pool(
                name,
                "mode: Enforce, capacity: {cpu: 10}, tenants: [{id: a, namespace: %s, min: {cpu: %d}, max: {cpu: %2$d}}, {id: b, namespace: %s, min: {cpu: %d}, max: {cpu: %4$d}}]"
                        .formatted(a, ofA, b, ofB));
        give.accept(1, 1);
        try (Wire wire = new Wire(CLUSTER);
                OperatorProcess leader = CLUSTER.startOperator(wire.kubeconfig(), "--leader-elect")) {
            SCENE.awaitPool(name, "Enforced");
            if (reinstalled) {
                reinstallTheFence();
                give.accept(2, 1);
                SCENE.awaitEnforced(a, "cpu=2");
                assertThat(conditionsAfterApplyingTheFence("--server-side=true"))
                        .contains("from-another-leader", "written-by-emk");
                assertThat(conditionsAfterApplyingTheFence("--server-side=false"))
                        .contains("from-another-leader", "written-by-emk");
                give.accept(1, 1);
            }
            SCENE.awaitEnforced(a, "cpu=1");
            try (OperatorProcess standby = CLUSTER.startOperator("--leader-elect")) {
                wire.keep("PATCH /api/v1/namespaces/%s/resourcequotas/emk?".formatted(a));
                give.accept(9, 1);
                await().until(wire::hasKept);
                leader.signal("STOP");
                give.accept(1, 9);
                SCENE.awaitEnforced(b, "cpu=9");

                String answer = wire.deliver();

                assertThat(SCENE.written(a).get("cpu")).isEqualTo(1000);
                assertThat(answer).contains("422");
                leader.signal("CONT");
                assertThat(leader.awaitExit()).isEqualTo(1);
                standby.terminate();
            }
        }
        // The fence stops only EMK's own writes.
        CLUSTER.kubectl("label", "quota", "emk", "-n", a, "edited=by-hand");
    }

    /** Leaves it away until the API server has noticed, and has stopped whatever it watched for the policy. */
    private static void reinstallTheFence() {
        String fence = ControlPlane.PROJECT.resolve("deploy/quotas/fence.yaml").toString();
        await().until(() -> !admitsAStranger());
        CLUSTER.kubectl("delete", "-f", fence);
        await().until(OperatorLifeTest::admitsAStranger);
        CLUSTER.kubectl("apply", "--server-side", "-f", fence);
        await().until(() -> !admitsAStranger());
    }

    private static String conditionsAfterApplyingTheFence(String how) {
        String fence = ControlPlane.PROJECT.resolve("deploy/quotas/fence.yaml").toString();
        return CLUSTER.kubectl("apply", how, "-f", fence, "-o", "jsonpath={..matchConditions[*].name}");
    }

    private static boolean admitsAStranger() {
        ConfigMap signed = new ConfigMapBuilder()
                .withNewMetadata()
                .withNamespace("emk-system")
                .withName("signed")
                .addToLabels("app.kubernetes.io/managed-by", "emk")
                .addToAnnotations("emk.io/leader", "stranger")
                .endMetadata()
                .build();
        try {
            SCENE.admin().resource(signed).dryRun().fieldManager("emk").serverSideApply();
            return true;
        } catch (KubernetesClientException e) {
            assertThat(e).hasMessageContaining("emk-leader-fence");
            return false;
        }
    }

    @Test
    void aHostThatHasLostItsLeaseCannotTakeTheFenceBack() {
        SCENE.namespaces("hosted");
        String lease =
                "---\n{apiVersion: coordination.k8s.io/v1, kind: Lease, metadata: {name: host, namespace: emk-system}, spec: {holderIdentity: %s}}";
        String oddName = "it's \"new\" \\";
        QuotaPool pool = QuotaPool.builder("hosted")
                .mode(Mode.ENFORCE)
                .capacity(Resources.parse("cpu=4"))
                .tenants(List.of(Tenant.builder("hosted").namespace("hosted").build()))
                .build();
        try (QuotaKeeper old =
                        QuotaKeeper.builder(SCENE.admin()).leader("host", "old").build();
                QuotaKeeper next = QuotaKeeper.builder(SCENE.admin())
                        .leader("host", oddName)
                        .build()) {
            SCENE.apply(lease.formatted("old"));
            old.cycle(QuotaPool.builder("hosted")
                    .capacity(Resources.parse("cpu=4"))
                    .build());
            SCENE.apply(lease.formatted("'" + oddName.replace("'", "''") + "'"));
            next.cycle(pool);

            assertThatThrownBy(() -> old.cycle(pool)).hasMessageContaining("'old' does not hold the Lease");
            assertThat(SCENE.written("hosted").get("cpu")).isEqualTo(4000);
            next.release(pool);
        }
    }

    @Test
    void aLeaderThatIsCutOffHasExitedBeforeTheStandbyLeads() throws Exception {
        try (Wire wire = new Wire(CLUSTER);
                OperatorProcess leader = CLUSTER.startOperator(wire.kubeconfig(), "--leader-elect")) {
            await().until(() -> leader.get("/metrics").body().contains("emk_leader 1.0"));
            try (OperatorProcess standby = CLUSTER.startOperator("--leader-elect")) {
                wire.cut();

                await().until(() -> standby.get("/metrics").body().contains("emk_leader 1.0"));

                assertThat(leader.isAlive()).isFalse();
                assertThat(leader.log()).contains("The Lease was lost");
                standby.terminate();
            }
        }
    }

    @Test
    void aHostsOwnOperatorRunsEmkAndLeavesADamagedHistoryAlone() {
        SCENE.namespaces("guest");
        SCENE.apply(
                "---\n{apiVersion: v1, kind: ConfigMap, metadata: {name: emk-history-embedded, namespace: emk-system}, binaryData: {history.txt.gz: AAAA}}");
        SCENE.tenant("guest", "embedded", "isolation: {}");
        SCENE.pool("embedded", "mode: Enforce, capacity: {cpu: 3}");

        try (ChildProcess host = CLUSTER.spawn(ChildProcess.java(
                HostOperator.class.getName(),
                List.of(CLUSTER.operatorKubeconfig().toString())))) {
            SCENE.awaitEnforced("guest", "cpu=3");
            SCENE.awaitTenant("guest", "NotEnabled");
            assertThat(SCENE.awaitPool("embedded", "Enforced").warnings).anyMatch(it -> it.contains("damaged"));
            assertThat(host.isAlive()).isTrue();
        }
        assertThat(SCENE.admin()
                        .configMaps()
                        .inNamespace("emk-system")
                        .withName("emk-history-embedded")
                        .require()
                        .getBinaryData())
                .containsValue("AAAA");
    }

    @Test
    void missedTargetsRaiseAScoreAndAFailedSourceGivesAWarning() throws Exception {
        SCENE.namespaces("slow", "fast");
        SCENE.tenant("slow", "measured", "qos: {latency: 100}");
        SCENE.tenant("fast", "measured", "qos: {latency: 100}");
        SCENE.pool("measured", "capacity: {cpu: 10}");
        try (WebServer prometheus = WebServer.http(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0))) {
            WebServer.Reply reply = WebServer.Reply.json("""
                    {"status": "success", "data": {"resultType": "vector", "result": [
                      {"metric": {"namespace": "slow"}, "value": [1, "400"]},
                      {"metric": {"namespace": "fast"}, "value": [1, "90"]}]}}""");
            prometheus.get("/api/v1/query", () -> reply).post("/api/v1/query", 4096, body -> reply);
            try (OperatorProcess operator = CLUSTER.startOperator(
                    "--quotas-period=500ms",
                    "--quotas-metrics-api",
                    "--quotas-latency-query=p95",
                    "--prometheus-url=http://127.0.0.1:" + prometheus.port())) {
                await().untilAsserted(() -> {
                    Map<String, Double> scores = SCENE.awaitPool("measured", "Recommended").scores;
                    assertThat(scores.get("slow")).isGreaterThan(scores.get("fast"));
                });
                assertThat(SCENE.pool("measured").getStatus().warnings).anyMatch(it -> it.contains("metrics.k8s.io"));
                assertThat(operator.isAlive()).isTrue();
            }
        }
    }

    @Test
    void consumptionComesFromTheMetricsApi() {
        // A CRD stands in for metrics-server, which needs kubelets. It serves the same path and shape.
        SCENE.apply("""
                apiVersion: apiextensions.k8s.io/v1
                kind: CustomResourceDefinition
                metadata: {name: pods.metrics.k8s.io, annotations: {api-approved.kubernetes.io: unapproved}}
                spec:
                  group: metrics.k8s.io
                  scope: Namespaced
                  names: {kind: PodMetrics, plural: pods}
                  versions:
                  - {name: v1beta1, served: true, storage: true,
                     schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}
                """);
        CLUSTER.awaitCrds();
        CLUSTER.apply("""
                apiVersion: metrics.k8s.io/v1beta1
                kind: PodMetrics
                metadata: {name: app, namespace: kube-public}
                containers:
                - {name: a, usage: {cpu: 249999999n, memory: 1024Ki}}
                - {name: b, usage: {cpu: 750m, memory: 3Mi}}
                """);

        LiveMetrics.Reading reading = LiveMetrics.NONE
                .withMetricsApi(CLUSTER.connect(CLUSTER.operatorKubeconfig()))
                .read(Instant.now());
        CLUSTER.kubectl("delete", "crd", "pods.metrics.k8s.io");

        assertThat(reading.warnings()).isEmpty();
        assertThat(reading.byNamespace().get("kube-public").consumption())
                .isEqualTo(Resources.parse("cpu=1,memory=4Mi"));
    }

    @Test
    void missingRightsEndTheOperatorWithAWayOut() {
        ChildProcess operator = CLUSTER.spawn(
                OperatorProcess.command(CLUSTER.operatorKubeconfig(), List.of("--quotas-owner-role=edit")));

        assertThat(operator.awaitExit()).isEqualTo(1);
        assertThat(operator.log())
                .contains("error: ", "is forbidden", "deploy/")
                .doesNotContain("\tat ");
    }
}
