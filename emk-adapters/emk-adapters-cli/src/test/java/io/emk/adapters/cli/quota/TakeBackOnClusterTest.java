package io.emk.adapters.cli.quota;

import static io.emk.adapters.cli.harness.ControlPlane.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.emk.adapters.cli.harness.ControlPlane;
import io.emk.adapters.cli.harness.FakeKubelet;
import io.emk.adapters.cli.harness.OperatorProcess;
import io.emk.adapters.kubernetes.internal.Amounts;
import io.emk.adapters.kubernetes.internal.TenantStatus;
import io.fabric8.kubernetes.api.model.Event;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.Quantity;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Lending and taking back with pods that run, under the shipped rights. Each test has a pool of its own. */
@Tag("servers")
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class TakeBackOnClusterTest {
    @RegisterExtension
    static final ControlPlane CLUSTER =
            new ControlPlane().deploying("quotas").withControllerManagerFlags("--kube-api-qps=200");

    private static final Scene SCENE = new Scene(CLUSTER);
    private static FakeKubelet kubelet;
    private static OperatorProcess operator;

    @BeforeAll
    static void start() {
        CLUSTER.createNode("a-large-node", "cpu=1000", Map.of());
        kubelet = new FakeKubelet(CLUSTER.admin());
        operator = CLUSTER.startOperator(
                "--quotas-period=1s", "--webhook-url=https://127.0.0.1:" + ControlPlane.freePort());
    }

    @AfterAll
    static void stop() {
        kubelet.close();
    }

    @Test
    @Order(1)
    void nothingIsLentUntilTheRightToEvictIsGranted() throws Exception {
        declare("right");
        deploy("right-b", 10, 0);
        await().until(() -> SCENE.pods("right-b") == 4);
        Scene.awaitCycles(operator, "right", 2);

        assertThat(SCENE.pods("right-b")).isEqualTo(4);
        assertThat(SCENE.pool("right").getStatus().conditions)
                .anyMatch(it -> it.getReason().equals("EvictionForbidden")
                        && it.getMessage().contains("deploy/evict"));

        grantEviction();

        await().until(() -> SCENE.pods("right-b") == 10);
    }

    @ParameterizedTest
    @ValueSource(strings = {"Deployment", "StatefulSet", "Job"})
    void theOwnerGetsItsFloorBackWithExactlyTheEvictionsNeeded(String kind) throws Exception {
        String pool = kind.toLowerCase(Locale.ROOT);
        Set<String> borrowed = lend(pool, 0);
        await().until(() -> cpus(SCENE.tenant(pool + "-a").getStatus().lent) == 6
                && cpus(SCENE.tenant(pool + "-b").getStatus().borrowed) == 6);
        assertThat(operator.get("/metrics").body())
                .containsPattern("emk_tenant_lent\\{pool=\"" + pool + "\".* 6.0")
                .containsPattern("emk_tenant_borrowed\\{pool=\"" + pool + "\".* 6.0")
                .containsPattern("emk_admission_reviews_total\\{outcome=\"passed\"} [1-9]")
                .contains("emk_admission_registered 1.0");

        SCENE.workload(kind, pool + "-a", 4, "1");

        await().until(() -> running(pool + "-a").size() == 4);
        Scene.awaitCycles(operator, pool, 3);
        assertThat(running(pool + "-b")).hasSize(6).isSubsetOf(borrowed);
        assertThat(evicted(pool + "-b")).hasSize(4);
        assertThat(CLUSTER.kubectl("get", "events", "-n", pool + "-b", "--field-selector=reason=TakenBack"))
                .contains("pod/app-", "replicaset/app-")
                .doesNotContain(pool + "-a");
        assertThat(cpus(SCENE.tenant(pool + "-a").getStatus().lent)).isEqualTo(2);

        // Statuses are drawn up only when they are due. One that is drawn up from nothing must say the same.
        List<Object> kept = figuresOf(pool + "-b");
        CLUSTER.kubectl(
                "patch",
                "tenant",
                pool + "-b",
                "--subresource=status",
                "--type=json",
                "-p",
                "[{\"op\":\"remove\",\"path\":\"/status\"}]");
        await().untilAsserted(() -> assertThat(figuresOf(pool + "-b")).isEqualTo(kept));
    }

    @Test
    void threeTenantsThatArriveOneAfterAnotherSettleAtThirdsAndStay() throws Exception {
        List<String> tenants = List.of("thirds-a", "thirds-b", "thirds-c");
        tenants.forEach(SCENE::namespaces);
        tenants.forEach(it -> SCENE.tenant(it, "thirds", ""));
        SCENE.pool(
                "thirds", "mode: Enforce, reclaim: Evict, takeBack: {after: 1s, minRuntime: 0s}, capacity: {cpu: 12}");
        SCENE.awaitPool("thirds", "Enforced");

        for (int arrived = 1; arrived <= 3; arrived++) {
            deploy(tenants.get(arrived - 1), 12, 0);
            List<String> present = tenants.subList(0, arrived);
            await().until(() -> present.stream().allMatch(it -> running(it).size() == 12 / present.size()));
        }

        List<Set<String>> settled =
                tenants.stream().map(TakeBackOnClusterTest::running).toList();
        Scene.awaitCycles(operator, "thirds", 6);
        assertThat(tenants.stream().map(TakeBackOnClusterTest::running)).isEqualTo(settled);
        assertThat(tenants.stream().map(it -> evicted(it).size())).containsExactly(8, 2, 0);
    }

    @Test
    void aBudgetIsNeverBrokenAndTheLenderIsToldOfIt() throws Exception {
        lend("budget", 0);
        CLUSTER.kubectl("create", "pdb", "keep", "-n", "budget-b", "--selector=app=app", "--min-available=8");

        SCENE.workload("Deployment", "budget-a", 4, "1");

        await().until(() -> running("budget-a").size() == 2);
        await().untilAsserted(() -> assertThat(SCENE.tenant("budget-a").getStatus())
                .matches(it -> it.obstacles.toString().contains("budget-b/keep") && it.floorUnmetSince != null));
        Scene.awaitCycles(operator, "budget", 3);
        assertThat(running("budget-b")).hasSize(8);
        assertThat(evicted("budget-b")).hasSize(2);
        assertThat(operator.get("/metrics").body())
                .contains(
                        "emk_tenant_floor_unmet_seconds{pool=\"budget\"", "emk_tenant_blocked_seconds{pool=\"budget\"")
                .contains("emk_evictions_total{outcome=\"refused\",pool=\"budget\"} 0.0");

        CLUSTER.kubectl("delete", "pdb", "keep", "-n", "budget-b");
        await().until(() -> running("budget-a").size() == 4);
    }

    @Test
    void nothingIsEvictedForPodsThatPodSecurityRefuses() throws Exception {
        Set<String> borrowed = lend("barred", 0);
        CLUSTER.kubectl("label", "namespace", "barred-a", "pod-security.kubernetes.io/enforce=restricted");

        SCENE.workload("Deployment", "barred-a", 2, "1");
        SCENE.workload("Job", "barred-a", 2, "1");

        Scene.awaitCycles(operator, "barred", 6);
        assertThat(running("barred-b")).isEqualTo(borrowed);
    }

    @Test
    @Order(Integer.MAX_VALUE)
    void aCrashWhileTheVictimsAreLeavingEvictsNothingTwiceAndLosesNoClaim() throws Exception {
        Set<String> borrowed = lend("crash", 600);
        SCENE.workload("Deployment", "crash-a", 3, "1");
        await().until(() -> running("crash-b").size() == 7);

        operator.restart();
        Scene.awaitCycles(operator, "crash", 3);
        pods("crash-b")
                .filter(Pod::isMarkedForDeletion)
                .forEach(it -> SCENE.admin().resource(it).withGracePeriod(0).delete());

        await().until(() -> running("crash-a").size() == 3);
        Scene.awaitCycles(operator, "crash", 2);
        assertThat(running("crash-b")).hasSize(7).isSubsetOf(borrowed);
    }

    /** Declares a pool of 10 CPUs, in which tenant a has a floor of 6. */
    private static void declare(String pool) {
        SCENE.namespaces(pool + "-a", pool + "-b");
        SCENE.tenant(pool + "-a", pool, "min: {cpu: 6}");
        SCENE.tenant(pool + "-b", pool, "");
        SCENE.pool(pool, "mode: Enforce, reclaim: Evict, capacity: {cpu: 10}");
        SCENE.awaitPool(pool, "Enforced");
    }

    /** Has tenant b fill such a pool, and returns its pods. */
    private static Set<String> lend(String pool, int graceSeconds) {
        grantEviction();
        declare(pool);
        deploy(pool + "-b", 10, graceSeconds);
        return await().until(() -> running(pool + "-b"), it -> it.size() == 10);
    }

    private static void grantEviction() {
        CLUSTER.kubectl(
                "apply",
                "--server-side",
                "-f",
                ControlPlane.PROJECT.resolve("deploy/evict/rbac.yaml").toString());
    }

    private static void deploy(String namespace, int replicas, int graceSeconds) {
        SCENE.apply("""
                apiVersion: apps/v1
                kind: Deployment
                metadata: {name: app, namespace: %s}
                spec:
                  replicas: %d
                  selector: {matchLabels: {app: app}}
                  template:
                    metadata: {labels: {app: app}, annotations: {honour-grace: "true"}}
                    spec: {terminationGracePeriodSeconds: %d, containers: [{name: c, image: none, resources: {requests: {cpu: 1}}}]}
                """, namespace, replicas, graceSeconds);
    }

    private static Stream<Pod> pods(String namespace) {
        return SCENE.admin().pods().inNamespace(namespace).list().getItems().stream();
    }

    private static Set<String> running(String namespace) {
        return pods(namespace)
                .filter(it ->
                        !it.isMarkedForDeletion() && it.getStatus().getPhase().equals("Running"))
                .map(it -> it.getMetadata().getName())
                .collect(Collectors.toSet());
    }

    private static List<Event> evicted(String namespace) {
        return SCENE.admin()
                .v1()
                .events()
                .inNamespace(namespace)
                .withFields(Map.of("reason", "TakenBack", "involvedObject.kind", "Pod"))
                .list()
                .getItems();
    }

    private static List<Object> figuresOf(String tenant) {
        TenantStatus status = SCENE.tenant(tenant).getStatus();
        return List.of(status.quota, status.used, status.borrowed, status.reason);
    }

    private static long cpus(Map<String, Quantity> amounts) {
        return Amounts.read(amounts).get("cpu") / 1000;
    }
}
