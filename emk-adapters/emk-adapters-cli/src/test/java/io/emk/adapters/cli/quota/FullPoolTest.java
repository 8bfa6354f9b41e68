package io.emk.adapters.cli.quota;

import static io.emk.adapters.cli.harness.ControlPlane.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.emk.adapters.cli.harness.ControlPlane;
import io.emk.adapters.cli.harness.FakeKubelet;
import io.emk.adapters.cli.harness.OperatorProcess;
import io.emk.adapters.kubernetes.internal.Amounts;
import io.fabric8.kubernetes.api.model.Node;
import io.fabric8.kubernetes.api.model.Pod;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a pool promises when it is full, with pods that run. Each test has a pool of its own. */
@Tag("servers")
class FullPoolTest {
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
        operator = CLUSTER.startOperator("--quotas-period=1s");
    }

    @AfterAll
    static void stop() {
        kubelet.close();
    }

    @Test
    void aServiceComesBackWholeFromARecreate() throws Exception {
        fill("recreate", 6, "type: Recreate");

        deploy("recreate", 6, "type: Recreate", "v2");
        await().until(() -> pods("recreate").stream().allMatch(Pod::isMarkedForDeletion));
        List<Pod> old = pods("recreate");
        old.stream().skip(1).forEach(FullPoolTest::kill);
        Scene.awaitCycles(operator, "recreate", 4);
        kill(old.get(0));

        awaitRunning("recreate", 6, "v2");
    }

    @Test
    void aServiceComesBackWholeFromScalingToZero() throws Exception {
        fill("zero", 6, "type: Recreate");

        deploy("zero", 0, "type: Recreate", "v1");
        await().until(() -> pods("zero").stream().allMatch(Pod::isMarkedForDeletion));
        pods("zero").forEach(FullPoolTest::kill);
        Scene.awaitCycles(operator, "zero", 4);
        deploy("zero", 6, "type: Recreate", "v1");

        awaitRunning("zero", 6, "v1");
    }

    @Test
    void aStatefulSetComesBackWholeFromADrainThoughItsFirstPodMustWait() throws Exception {
        String set = """
                apiVersion: apps/v1
                kind: StatefulSet
                metadata: {name: app, namespace: drain}
                spec:
                  replicas: 6
                  updateStrategy: {type: OnDelete}
                  selector: {matchLabels: {app: app}}
                  template:
                    metadata: {labels: {app: app}}
                    spec: {schedulingGates: [%s], containers: [{name: c, image: v1, resources: {requests: {cpu: 1}}}]}
                """;
        fill("drain", 6, () -> SCENE.apply(set, ""));

        SCENE.apply(set, "{name: no-node}");
        Scene.awaitCycles(operator, "drain", 1);
        pods("drain").forEach(it -> SCENE.admin().pods().resource(it).evict());
        await().until(() -> pods("drain").stream().allMatch(it -> it.getSpec().getNodeName() == null));
        Scene.awaitCycles(operator, "drain", 4);
        SCENE.apply(set, "");
        Scene.awaitCycles(operator, "drain", 1);
        pods("drain").forEach(FullPoolTest::kill);

        awaitRunning("drain", 6, "v1");
    }

    @Test
    void aRollingUpdateOfTwoReplicasFinishes() throws Exception {
        SCENE.namespaces("rolling", "rolling-too");
        SCENE.tenant("rolling", "rolling", "");
        SCENE.tenant("rolling-too", "rolling", "priority: 10, weight: 10");
        deploy("rolling", 2, "type: RollingUpdate", "v1");
        awaitRunning("rolling", 2, "v1");
        SCENE.pool("rolling", "mode: Enforce, capacity: {cpu: 8}");
        SCENE.awaitPool("rolling", "Enforced");
        SCENE.workload("Job", "rolling-too", 50, "1");
        await().until(() -> SCENE.pods("rolling-too") >= 5);
        Scene.awaitCycles(operator, "rolling", 4);

        deploy("rolling", 2, "type: RollingUpdate", "v2");

        await().until(() -> {
            pods("rolling").stream().filter(Pod::isMarkedForDeletion).forEach(FullPoolTest::kill);
            return isRunning("rolling", 2, "v2");
        });
    }

    @Test
    void roomIsSavedUpForTheUpdateOfALargePodAboveItsShare() throws Exception {
        SCENE.namespaces("large", "large-too");
        SCENE.tenant("large", "large", "");
        SCENE.tenant("large-too", "large", "weight: 10");
        deploy("large", 1, 3, "type: RollingUpdate", "v1");
        awaitRunning("large", 1, "v1");
        SCENE.pool("large", "mode: Enforce, capacity: {cpu: 7}");
        SCENE.awaitPool("large", "Enforced");
        SCENE.workload("Job", "large-too", 50, "1");
        await().until(() -> SCENE.pods("large-too") == 4);

        deploy("large", 1, 3, "type: RollingUpdate", "v2");

        await().until(() -> SCENE.enforced("large-too").get("cpu") == 1000);
        pods("large-too").stream().limit(3).forEach(FullPoolTest::kill);
        await().until(() -> {
            pods("large").stream().filter(Pod::isMarkedForDeletion).forEach(FullPoolTest::kill);
            return isRunning("large", 1, "v2");
        });
        await().until(() -> SCENE.enforced("large-too").get("cpu") == 4000);
    }

    @ParameterizedTest
    @CsvSource({"Deployment, swap", "StatefulSet, swap-in-order"})
    void anUpdateThatRemovesPodsFirstFinishesAboveItsShare(String kind, String name) throws Exception {
        String workload = """
                apiVersion: apps/v1
                kind: %s
                metadata: {name: app, namespace: %s}
                spec:
                  replicas: 4
                  selector: {matchLabels: {app: app}}
                  template:
                    metadata: {labels: {app: app}}
                    spec: {containers: [{name: c, image: %s, resources: {requests: {cpu: 1}}}]}
                """;
        String rival = name + "-too";
        SCENE.namespaces(name, rival);
        SCENE.tenant(name, name, "");
        SCENE.tenant(rival, name, "weight: 10");
        SCENE.apply(workload, kind, name, "v1");
        awaitRunning(name, 4, "v1");
        SCENE.pool(name, "mode: Enforce, capacity: {cpu: 6}");
        SCENE.awaitPool(name, "Enforced");
        SCENE.workload("Job", rival, 50, "1");
        await().until(() -> SCENE.pods(rival) == 2 && SCENE.written(name).get("cpu") < 4000);

        SCENE.apply(workload, kind, name, "v2");

        await().until(() -> {
            pods(name).stream().filter(Pod::isMarkedForDeletion).forEach(FullPoolTest::kill);
            return isRunning(name, 4, "v2");
        });
        Scene.awaitCycles(operator, name, 3);
        kill(pods(name).get(0));
        await().until(() -> SCENE.pods(rival) == 3);
    }

    @Test
    void aDeploymentAboveItsShareIsNotRefilledWhileAnotherIsBlocked() throws Exception {
        SCENE.namespaces("hog", "starved");
        Stream.of("hog", "starved").forEach(it -> SCENE.tenant(it, "attrition", ""));
        deploy("hog", 8, "type: Recreate", "v1");
        awaitRunning("hog", 8, "v1");
        SCENE.pool("attrition", "mode: Enforce, capacity: {cpu: 8}");
        SCENE.awaitPool("attrition", "Enforced");
        SCENE.workload("Job", "starved", 3, "1");
        Scene.awaitCycles(operator, "attrition", 4);

        for (int i = 0; i < 3; i++) {
            kill(pods("hog").get(0));
            Scene.awaitCycles(operator, "attrition", 1);
        }

        await().until(() -> SCENE.pods("starved") == 3);
        assertThat(SCENE.pods("hog")).isEqualTo(5);
    }

    @Test
    void noFloorIsCutWhenANodeIsLost() throws Exception {
        SCENE.namespaces("floor", "no-floor");
        CLUSTER.createNode("stays", "cpu=15", Map.of("rack", "r"));
        Node lost = CLUSTER.createNode("will-go", "cpu=5", Map.of("rack", "r"));
        SCENE.tenant("floor", "nodes", "min: {cpu: 6}");
        SCENE.tenant("no-floor", "nodes", "");
        SCENE.pool("nodes", "mode: Enforce, nodeSelector: {matchLabels: {rack: r}}");
        SCENE.awaitPool("nodes", "Enforced");
        SCENE.workload("Job", "no-floor", 14, "1");
        await().until(() -> SCENE.pods("no-floor") == 14);

        SCENE.admin().resource(lost).delete();

        await().until(() ->
                SCENE.pool("nodes").getStatus().capacity.get("cpu").getAmount().equals("15"));
        Scene.awaitCycles(operator, "nodes", 2);
        assertThat(SCENE.written("floor").get("cpu")).isEqualTo(6000);
        SCENE.awaitEnforced("no-floor", "cpu=9");
    }

    @Test
    void anotherQuotaIsACeiling() {
        SCENE.namespaces("capped", "uncapped");
        CLUSTER.kubectl("create", "quota", "theirs", "-n", "capped", "--hard=cpu=8");
        Stream.of("capped", "uncapped").forEach(it -> SCENE.tenant(it, "ceiling", "cpuRequest: 64"));
        SCENE.pool("ceiling", "mode: Enforce, capacity: {cpu: 64}");

        SCENE.awaitEnforced("capped", "cpu=8");
        SCENE.awaitEnforced("uncapped", "cpu=56");
    }

    @Test
    void goingBackToRecommendLiftsTheQuotasAndLetsBlockedPodsIn() {
        SCENE.namespaces("squeezed", "bounded");
        SCENE.tenant("squeezed", "back", "");
        SCENE.tenant("bounded", "back", "min: {cpu: 8}, max: {cpu: 9}");
        SCENE.pool("back", "mode: Enforce, capacity: {cpu: 10}");
        SCENE.awaitPool("back", "Enforced");
        SCENE.workload("Job", "squeezed", 5, "1");
        await().until(() -> SCENE.pods("squeezed") == 2);

        SCENE.pool("back", "mode: Recommend, capacity: {cpu: 10}");

        SCENE.awaitEnforced("squeezed", "cpu=10");
        SCENE.awaitEnforced("bounded", "cpu=9");
        await().until(() -> SCENE.pods("squeezed") == 5);
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            selector     | TenantNotSelected |
            namespace    | NamespaceMissing  | namespace: tpyo
            cycle        | InvalidParent     | parent: cycle-child
            child        | TenantIsParent    |
            faulty-child | EmptyGroup        |
            """)
    void aSlipLiftsNoLimitAndIsNamed(String name, String reason, String fields) throws Exception {
        SCENE.namespaces(name, name + "-child");
        SCENE.tenant(name, name, "cpuRequest: 100");
        SCENE.pool(name, "mode: Enforce, capacity: {cpu: 100}");
        SCENE.awaitEnforced(name, "cpu=100");

        if (fields != null) {
            SCENE.tenant(name, name, fields);
        }
        if (name.equals("selector")) {
            CLUSTER.kubectl(
                    "patch",
                    "emk",
                    name,
                    "--type=merge",
                    "-p",
                    "{\"spec\":{\"tenantSelector\":{\"matchLabels\":{\"pool\":\"tpyo\"}}}}");
        } else if (!name.equals("namespace")) {
            SCENE.tenant(
                    name + "-child",
                    name,
                    "parent: " + name + (name.startsWith("faulty") ? ", memoryRequest: 5m" : ""));
        }
        Scene.awaitCycles(operator, name, 3);

        assertLimited(name);
        await().untilAsserted(() -> assertThat(SCENE.pool(name).getStatus().conditions)
                .anyMatch(it -> it.getStatus().equals("False") && it.getReason().equals(reason)));
        assertThat(Amounts.read(SCENE.pool(name).getStatus().allocated).get("cpu"))
                .isEqualTo(100_000);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            scopes         | scopes: [Terminating]
            scope-selector | scopeSelector: {matchExpressions: [{scopeName: Terminating, operator: Exists}]}
            """)
    void scopesAddedByHandAreUndone(String name, String scopes) {
        SCENE.namespaces(name);
        SCENE.tenant(name, name, "cpuRequest: 100");
        SCENE.pool(name, "mode: Enforce, capacity: {cpu: 100}");
        SCENE.awaitEnforced(name, "cpu=100");
        String edited = CLUSTER.kubectl("get", "quota", "emk", "-n", name, "-o", "yaml")
                .replace("\nspec:\n", "\nspec:\n  " + scopes + "\n");

        // The field scopes cannot be changed, so a person replaces the quota. The operator must not get in between.
        operator.signal("STOP");
        try {
            CLUSTER.tryKubectl(
                            edited.replaceAll("  resourceVersion: .*\n", ""),
                            "replace",
                            "--force=" + name.equals("scopes"),
                            "-f",
                            "-")
                    .orFail();
        } finally {
            operator.signal("CONT");
        }

        await().untilAsserted(() -> assertThat(
                        SCENE.admin().resourceQuotas().inNamespace(name).list().getItems())
                .singleElement()
                .matches(it -> it.getMetadata().getName().equals("emk")
                        && it.getSpec().getScopes().isEmpty()
                        && it.getSpec().getScopeSelector() == null));
        assertLimited(name);
    }

    private static void assertLimited(String namespace) {
        assertThatThrownBy(() -> SCENE.pod(namespace, "huge", "1000", "")).hasMessageContaining("exceeded quota: emk");
    }

    private static void fill(String name, int replicas, String strategy) throws Exception {
        fill(name, replicas, () -> deploy(name, replicas, strategy, "v1"));
    }

    /** Makes a pool of 16 CPUs in which a service runs, and a Job of 50 takes the rest. */
    private static void fill(String name, int replicas, Runnable service) throws Exception {
        SCENE.namespaces(name, name + "-batch");
        SCENE.tenant(name, name, "priority: 10, cpuRequest: 6");
        SCENE.tenant(name + "-batch", name, "");
        service.run();
        awaitRunning(name, replicas, "v1");
        SCENE.pool(name, "mode: Enforce, capacity: {cpu: 16}");
        SCENE.awaitPool(name, "Enforced");
        SCENE.workload("Job", name + "-batch", 50, "1");
        await().until(() -> SCENE.pods(name + "-batch") == 16 - replicas);
    }

    /** Its pods take ten minutes to stop, so the test says when each goes. */
    private static void deploy(String namespace, int replicas, String strategy, String image) {
        deploy(namespace, replicas, 1, strategy, image);
    }

    private static void deploy(String namespace, int replicas, int cpus, String strategy, String image) {
        SCENE.apply("""
                apiVersion: apps/v1
                kind: Deployment
                metadata: {name: app, namespace: %s}
                spec:
                  replicas: %d
                  strategy: {%s}
                  selector: {matchLabels: {app: app}}
                  template:
                    metadata: {labels: {app: app}, annotations: {honour-grace: "true"}}
                    spec: {terminationGracePeriodSeconds: 600, containers: [{name: c, image: %s, resources: {requests: {cpu: %d}}}]}
                """, namespace, replicas, strategy, image, cpus);
    }

    private static void kill(Pod pod) {
        SCENE.admin().resource(pod).withGracePeriod(0).delete();
    }

    private static List<Pod> pods(String namespace) {
        return SCENE.admin().pods().inNamespace(namespace).list().getItems();
    }

    private static void awaitRunning(String namespace, int count, String image) {
        await().until(() -> isRunning(namespace, count, image));
    }

    private static boolean isRunning(String namespace, int count, String image) {
        List<Pod> pods = pods(namespace);
        return pods.size() == count
                && pods.stream()
                        .allMatch(it -> it.getStatus().getPhase().equals("Running")
                                && it.getSpec()
                                        .getContainers()
                                        .get(0)
                                        .getImage()
                                        .equals(image));
    }
}
