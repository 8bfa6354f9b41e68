package io.emk.adapters.cli.hosts;

import static io.emk.adapters.cli.harness.ControlPlane.await;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.emk.adapters.cli.EmkRun;
import io.emk.adapters.cli.clusterapi.ClusterApiFixture;
import io.emk.adapters.cli.harness.ControlPlane;
import io.emk.adapters.cli.harness.OperatorProcess;
import io.emk.adapters.cli.harness.Wire;
import io.emk.adapters.kubernetes.Informers;
import io.emk.adapters.kubernetes.hosts.HostApplier;
import io.emk.adapters.kubernetes.hosts.HostPoolResource;
import io.emk.adapters.kubernetes.hosts.HostReading;
import io.emk.adapters.kubernetes.hosts.HostSnapshotReader;
import io.emk.adapters.kubernetes.internal.Patches;
import io.emk.adapters.kubernetes.internal.clusterapi.Machine;
import io.emk.adapters.kubernetes.internal.clusterapi.MachineDeployment;
import io.emk.adapters.kubernetes.internal.hosts.BareMetalHost;
import io.emk.model.policy.hosts.HostPlan;
import io.emk.model.policy.hosts.HostPlanner;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.api.model.Taint;
import io.fabric8.kubernetes.api.model.rbac.ClusterRoleBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.time.Clock;
import java.time.Duration;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInfo;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The operator under its shipped rights, with the real API server, CRDs, scheduler and controller manager. */
@Tag("servers")
@Tag("shared")
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class HostsClusterTest {
    @RegisterExtension
    static final ControlPlane CLUSTER = new ControlPlane().deploying("hosts");

    @RegisterExtension
    static final ControlPlane MANAGEMENT = new ControlPlane().deploying("hosts").withoutControllers();

    private static OperatorProcess operator;
    private Scene scene;

    @BeforeAll
    static void start() {
        CLUSTER.spawn(List.of(
                ControlPlane.binary("kube-scheduler"),
                "--kubeconfig=" + CLUSTER.adminKubeconfig(),
                "--secure-port=0",
                "--leader-elect=false"));
        operator = CLUSTER.startOperator("--enable=hosts", "--hosts-period=200ms");
    }

    @BeforeEach
    void setTheScene(TestInfo test) {
        if (!test.getTags().contains("bare-cluster")) {
            ControlPlane management = test.getTags().contains("two-clusters") ? MANAGEMENT : CLUSTER;
            install(management);
            scene = new Scene(
                    test.getTestMethod().orElseThrow().getName().toLowerCase(Locale.ROOT), management, CLUSTER);
        }
    }

    private static void install(ControlPlane management) {
        ClusterApiFixture.installClusterApi(management.admin());
        ClusterApiFixture.installMetal3(management.admin());
    }

    @AfterEach
    void clearTheScene() throws InterruptedException {
        if (scene != null) {
            scene.clear();
        }
    }

    @Test
    @Tag("bare-cluster")
    @Order(1)
    void theSampleWaitsForClusterApi() {
        CLUSTER.kubectl(
                "apply", "-f", EmkRun.sample("host-pool.yaml").toAbsolutePath().toString());
        var pool = CLUSTER.admin().resources(HostPoolResource.class).withName("volunteers");
        await().until(() -> pool.get().getStatus().conditions.get(0).getReason().equals("NotInstalled"));

        install(CLUSTER);

        await().until(() -> pool.get().getStatus().conditions.get(0).getReason().equals("NoMachineDeployment"));
        pool.delete();
    }

    @Test
    void thePapersExperiment() {
        scene.host("node-0", 4).host("node-1", 4).pool("mode: Enforce, minReplicas: 1, maxReplicas: 2");
        scene.awaitNodes(0, "node-0");
        scene.app("base", 1, "3");
        scene.awaitNodes(1, "node-0");
        assertThat(scene.metal3.statesOf("node-1")).containsExactly("available");

        scene.app("peak", 1, "3");
        scene.awaitNodes(2, "node-0", "node-1");

        scene.app("peak", 0, "3");
        scene.awaitNodes(1, "node-0");
        await().until(() -> scene.entry("node-1").phase.equals("Available"));
        assertThat(scene.metal3.statesOf("node-1"))
                .containsExactly("available", "provisioning", "provisioned", "deprovisioning", "available");
        assertThat(scene.metal3.statesOf("node-0")).containsExactly("available", "provisioning", "provisioned");

        JsonNode listed = scene.emk("hosts", "-o", "json").json().get("hosts");
        assertThat(listed.findValuesAsText("state")).containsExactly("provisioned", "available");
        assertThat(listed.get(1).get("hoursLent").asDouble()).isPositive();
        assertThat(scene.emk("hosts").out())
                .containsPattern("node-0 +of-node-0 +provisioned +\\w+ +Provisioned +always");
        assertNoWrites();
    }

    @Test
    void aSpreadGetsItsHostAndAVolumeKeepsOnlyTheNodeThatItIsOn() {
        scene.host("a", 4).host("b", 4).host("c", 4).pool("mode: Enforce");
        scene.app(
                "web",
                2,
                "100m",
                "topologySpreadConstraints: [{maxSkew: 1, minDomains: 2, topologyKey: kubernetes.io/hostname, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {app: web}}}]");
        scene.awaitNodes(2, "a", "b");
        scene.createInManagement("""
                apiVersion: v1
                kind: PersistentVolumeClaim
                metadata: {name: data}
                spec: {volumeName: on-b, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
                """);
        CLUSTER.apply("""
                apiVersion: v1
                kind: PersistentVolume
                metadata: {name: on-b}
                spec:
                  accessModes: [ReadWriteOnce]
                  capacity: {storage: 1Gi}
                  local: {path: /data}
                  claimRef: {namespace: %s, name: data}
                  nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [b]}]}]}}
                """.formatted(scene.name));
        String mounts = "volumes: [{name: v, persistentVolumeClaim: {claimName: data}}]";
        scene.app("db", 1, "100m", mounts);
        scene.awaitNodes(3, "a", "b");

        scene.app("huge", 1, "3950m", mounts);
        scene.app("web", 0, "100m");

        scene.awaitNodes(1, "b");
        assertThat(scene.status().unplacedPods).singleElement().asString().contains("volume out of reach");
        assertThat(scene.metal3.statesOf("c")).containsExactly("available");
    }

    @Test
    void aReclaimedHostIsDrainedAndReplaced() {
        scene.host("a", 4).host("b", 4).pool("mode: Enforce, minReplicas: 1, maxReplicas: 1");
        scene.app("web", 1, "3");
        scene.awaitNodes(1, "a");

        EmkRun reclaim = scene.emk("hosts", "reclaim", "a");

        assertThat(reclaim.out()).contains("is reclaimed. It is in use");
        assertThat(reclaim.err()).isEmpty();
        scene.awaitNodes(1, "b");
        assertThat(operator.log()).containsSubsequence("start drain a", "evict pod " + scene.name, "delete machine");
        await().until(() -> scene.entry("a").phase.equals("Reclaimed"));
        assertThat(scene.emk("hosts", "lend", "a").status()).isZero();
        await().until(() -> scene.entry("a").phase.equals("Available"));
        scene.emk("hosts", "reclaim", "c").assertRefused("no host 'c'");
    }

    @Test
    void aReplacedLeadersPlanUndoesNothingOfItsSuccessors() {
        scene.host("a", 4).host("b", 4).pool("minReplicas: 2");
        KubernetesClient emk = CLUSTER.connect(CLUSTER.operatorKubeconfig());
        try (Informers informers = new Informers(emk)) {
            HostSnapshotReader reader = new HostSnapshotReader(emk, informers, informers, Clock.systemUTC());
            HostReading stale = reader.readAfresh(CLUSTER.admin()
                    .resources(HostPoolResource.class)
                    .withName(scene.name)
                    .require());
            HostPlan plan = new HostPlanner(stale.settings()).plan(stale.snapshot(), stale.state());
            assertThat(plan.replicasAfter()).isEqualTo(2);
            scene.editPool(Map.of("mode", "Enforce", "minReplicas", 1));
            scene.awaitNodes(0, "a");

            HostApplier.Report late = new HostApplier(emk, emk).apply(stale, plan);

            assertThat(late.failure()).get().returns(409, KubernetesClientException::getCode);
            assertThat(scene.replicas()).isEqualTo(1);
        }
    }

    @Test
    void lendingHoursEnd() {
        LocalTime now = LocalTime.now(ZoneOffset.UTC).truncatedTo(ChronoUnit.MINUTES);
        // Twenty hours from two hours ago, so at most times of the day they cross midnight.
        String open = now.minusHours(2) + "-" + now.plusHours(18);
        scene.host("a", 4, "--hours", open, "--time-zone", "UTC").pool("mode: Enforce, minReplicas: 1");
        scene.awaitNodes(0, "a");

        String closing = now.minusHours(2) + "-" + now.plusMinutes(10);
        Patches.setMetadata(scene.object(BareMetalHost.KIND, "a"), "annotations", BareMetalHost.LENDING_HOURS, closing);

        scene.awaitNodes(0);
        assertThat(scene.awaitCondition("EnoughHosts", "TooFewHosts").getStatus())
                .isEqualTo("False");
    }

    @Test
    void aHostThatFailsIsSetAside() {
        scene.metal3.failing.add("snug");
        scene.host("snug", 4).host("large", 16).pool("mode: Enforce");
        scene.app("web", 1, "3");

        scene.awaitNodes(1, "large");
        await().until(() -> scene.entry("snug").phase.equals("SetAside"));
        assertThat(scene.entry("snug").failures).isEqualTo(1);
    }

    @Test
    void aHostThatVanishesIsReplaced() {
        scene.host("a", 4).host("b", 4).pool("mode: Enforce");
        scene.app("web", 1, "3");
        scene.awaitNodes(1, "a");
        await().until(() -> scene.entry("a").joins == 1);

        scene.object(BareMetalHost.KIND, "a").delete();

        scene.awaitNodes(1, "b");
        assertThat(scene.entry("a").phase).isEqualTo("Gone");
        assertThat(scene.entry("a").failures).isEqualTo(1);
    }

    @Test
    void aBudgetKeepsAnIdleNodeAndDelaysAnOwner() {
        scene.protect("db");
        scene.app("db", 1, "500m");
        scene.host("a", 4).pool("mode: Enforce");
        scene.awaitNodes(1, "a");
        CLUSTER.createNode("fixed", "cpu=8,memory=8Gi", Map.of());
        await().untilAsserted(
                        () -> assertThat(scene.status().reasons).anyMatch(it -> it.contains("disruption budget")));

        scene.emk("hosts", "reclaim", "a");
        assertThat(scene.awaitCondition("DrainBlocked", "DisruptionBudget").getMessage())
                .contains(scene.name + "/db");
        assertThat(scene.pods())
                .singleElement()
                .matches(pod -> "a".equals(pod.getSpec().getNodeName()));
        assertThat(scene.replicas()).isEqualTo(1);

        scene.editPool(Map.of("drainTimeout", "1s"));
        await().until(() -> scene.entry("a").phase.equals("Reclaimed"));
        assertThat(scene.replicas()).isZero();
    }

    @Test
    void aRestartInMidScaleChangesNothing() {
        scene.host("a", 4).host("b", 4).host("c", 4).pool("mode: Enforce, minReplicas: 1");
        scene.app("base", 1, "3");
        scene.awaitNodes(1, "a");
        scene.metal3.slow.add("b");
        scene.app("peak", 1, "3");
        await().until(() -> scene.metal3.statesOf("b").contains("provisioning"));
        operator.restart();
        scene.editPool(Map.of("maxReplicas", 3));
        await().until(() -> scene.status().observedGeneration == 2);
        scene.metal3.slow.clear();
        scene.awaitNodes(2, "a", "b");
        assertThat(scene.metal3.statesOf("c")).containsExactly("available");

        // Without the right to scale, the operator stops between marking the Machine and lowering the replicas.
        var role = CLUSTER.admin().rbac().clusterRoles().withName("emk-hosts-management");
        var rules = role.get().getRules();
        role.edit(it -> new ClusterRoleBuilder(it)
                .removeMatchingFromRules(rule -> rule.getResources().contains("machinedeployments/scale"))
                .build());
        scene.app("peak", 0, "3");
        scene.awaitCondition("Ready", "WriteFailed");
        operator.kill();
        assertThat(markedMachines()).containsExactly("workers-1");
        Patches.setMetadata(
                scene.object(Machine.KIND, "workers-0"), "annotations", "cluster.x-k8s.io/delete-machine", "stale");
        role.edit(it -> new ClusterRoleBuilder(it).withRules(rules).build());
        operator.start();

        scene.awaitNodes(1, "a");
        await().until(() -> markedMachines().isEmpty());
    }

    @Test
    void recommendWritesOnlyStatusAndSteerOnlyChoosesHosts() {
        scene.host("large", 16).host("snug", 4).host("tiny", 1).pool("maxReplicas: 2");
        List<String> before = versions();
        scene.app("web", 1, "3");
        scene.app("huge", 1, "64");
        await().until(() -> scene.status().desiredReplicas == 1
                && !scene.status().unplacedPods.isEmpty());
        assertThat(scene.status().changes.get(0)).startsWith("choose host snug");
        assertThat(scene.status().unplacedPods.get(0)).contains("fits no free host: insufficient cpu");
        assertThat(versions()).isEqualTo(before);

        scene.editPool(Map.of("mode", "Steer"));
        await().until(() -> !scene.object(BareMetalHost.KIND, "snug")
                .get()
                .getMetadata()
                .getLabels()
                .isEmpty());
        assertThat(scene.replicas()).isZero();

        // As the Cluster Autoscaler would.
        Patches.merge(scene.object(MachineDeployment.KIND, Scene.WORKERS), Map.of("spec", Map.of("replicas", 1)));
        scene.awaitNodes(1, "snug");
    }

    @Test
    void aPoolThatIsNotSetUpSaysWhy() {
        scene.host("a", 4).pool("mode: Enforce, minReplicas: 2, maxReplicas: 1");
        assertThat(scene.awaitCondition("Ready", "InvalidSpec").getMessage()).contains("2 and 1");

        CLUSTER.apply("""
                apiVersion: emk.io/v1alpha1
                kind: HostPool
                metadata: {name: second}
                spec: {mode: Steer, machineDeployment: {namespace: %s, name: workers}}
                """.formatted(scene.name));
        var second = CLUSTER.admin().resources(HostPoolResource.class).withName("second");
        await().until(() ->
                second.get().getStatus().conditions.get(0).getReason().equals("Conflict"));

        Map<String, ?> selector =
                Map.of("hostSelector", Map.of("matchLabels", Map.of(BareMetalHost.CHOSEN_FOR, "other")));
        Patches.merge(
                scene.object(Scene.TEMPLATE, Scene.WORKERS),
                Map.of("spec", Map.of("template", Map.of("spec", selector))));
        scene.editPool(Map.of("minReplicas", 0));
        assertThat(scene.awaitCondition("Ready", "NotSteered").getMessage())
                .contains("emk.io/chosen-for: " + scene.name);
    }

    @Test
    void aPoolThatStopsActingLiftsItsCordon() {
        scene.host("a", 4).pool("mode: Enforce, minReplicas: 1, maxReplicas: 1");
        scene.app("db", 1, "1");
        scene.awaitNodes(1, "a");
        scene.protect("db");
        Callable<Boolean> cordoned = () -> Boolean.TRUE.equals(
                CLUSTER.admin().nodes().withName("a").get().getSpec().getUnschedulable());
        assertThat(scene.emk("hosts", "reclaim", "a").status()).isZero();
        await().until(cordoned);

        scene.editPool(Map.of("mode", "Recommend"));
        await().until(() -> !cordoned.call());

        scene.editPool(Map.of("mode", "Enforce"));
        await().until(cordoned);
        scene.editPool(Map.of("machineDeployment", Map.of("name", "another")));
        await().until(() -> !cordoned.call());

        scene.editPool(Map.of("machineDeployment", Map.of("name", Scene.WORKERS)));
        await().until(cordoned);
        CLUSTER.kubectl("delete", "hostpool", scene.name);
        await().until(() -> !cordoned.call());
    }

    @Test
    void aPoolThatIsDeletedWhileTheOperatorIsDownIsTidiedUp() {
        scene.host("a", 4).pool("mode: Enforce, minReplicas: 1, maxReplicas: 1");
        scene.app("db", 1, "1");
        scene.awaitNodes(1, "a");
        var pool = CLUSTER.admin().resources(HostPoolResource.class).withName(scene.name);
        await().alias("a pool at rest has no finalizer")
                .until(() -> pool.get().getFinalizers().isEmpty());
        scene.protect("db");
        scene.emk("hosts", "reclaim", "a");
        scene.awaitCondition("DrainBlocked", "DisruptionBudget");
        var node = CLUSTER.admin().nodes().withName("a");
        await().until(() -> Boolean.TRUE.equals(node.get().getSpec().getUnschedulable()));

        operator.kill();
        // Not even a spec that can no longer be planned may keep the cordon.
        scene.editPool(Map.of("minReplicas", 2));
        pool.delete();
        operator.start();

        await().until(() -> pool.get() == null);
        assertThat(node.get().getSpec().getUnschedulable()).isNotEqualTo(true);
        assertThat(node.get().getMetadata().getAnnotations()).doesNotContainKey("emk.io/draining-since");
    }

    @Test
    void aTaintThatTheSpecLeavesOutCostsOneHostOnce() {
        scene.metal3.taints = List.of(new Taint("NoSchedule", "lent", null, "yes"));
        scene.host("a", 4).host("b", 4).pool("mode: Enforce, minReplicas: 1");
        scene.awaitNodes(0, "a");
        await().until(() -> scene.entry("a").joins == 1);
        scene.app("web", 1, "3");
        await().untilAsserted(() -> assertThat(scene.status().unplacedPods)
                .singleElement()
                .asString()
                .contains("taint"));

        scene.editPool(Map.of("minReplicas", 0));
        scene.awaitNodes(0);
        await().until(() -> scene.entry("a").phase.equals("Available"));
        assertNoWrites();

        assertThat(scene.status().seenTaints.values()).containsExactly(List.of("lent=yes:NoSchedule"));
        assertThat(scene.replicas()).isZero();
        assertThat(scene.metal3.statesOf("b")).containsExactly("available");
    }

    @Test
    void twoPoolsAddOneHostForOnePod() throws InterruptedException {
        Scene younger = new Scene(scene.name + "-younger", CLUSTER, CLUSTER);
        try {
            scene.host("a", 4).pool("mode: Enforce");
            younger.host("b", 4).host("c", 4).pool("mode: Enforce");
            scene.awaitCondition("Ready", "Enforced");
            younger.awaitCondition("Ready", "Enforced");
            scene.metal3.slow.add("a");
            younger.metal3.slow.add("b");

            scene.app("web", 1, "3");
            await().until(() -> scene.metal3.statesOf("a").contains("provisioning"));
            await().during(Duration.ofSeconds(1)).until(() -> younger.replicas() == 0);

            // What the older pool cannot take goes to the younger, which keeps it when the older gets a free host.
            scene.app("web", 2, "3");
            await().until(() -> younger.metal3.statesOf("b").contains("provisioning"));
            scene.host("d", 4);
            await().until(() -> scene.entry("d").phase.equals("Available"));
            await().during(Duration.ofSeconds(1)).until(() -> scene.replicas() == 1 && younger.replicas() == 1);
        } finally {
            younger.clear();
        }
    }

    @Test
    void replicasThatAClusterClassWouldPutBackAreLeftAlone() {
        String cluster = """
                apiVersion: cluster.x-k8s.io/v1beta2
                kind: Cluster
                metadata: {name: test}
                spec:
                  topology:
                    classRef: {name: standard}
                    version: v1.34.0
                    workers: {machineDeployments: [{class: lent, name: md-0%s}, {class: own, name: md-1, replicas: 3}]}
                """;
        scene.createInManagement(cluster.formatted(", replicas: 0"));
        Map<String, String> labels =
                Map.of("topology.cluster.x-k8s.io/owned", "", "topology.cluster.x-k8s.io/deployment-name", "md-0");
        Patches.merge(
                scene.object(MachineDeployment.KIND, Scene.WORKERS), Map.of("metadata", Map.of("labels", labels)));
        scene.host("a", 4).pool("mode: Enforce, minReplicas: 1");

        assertThat(scene.awaitCondition("Ready", "ReplicasManaged").getMessage())
                .contains("Remove replicas from 'md-0'");
        assertThat(scene.replicas()).isZero();

        scene.createInManagement(cluster.formatted(""));
        scene.awaitNodes(0, "a");
    }

    @Test
    @Order(Integer.MAX_VALUE - 1)
    void aWatchThatIsRenewedChangesNoCondition() throws Exception {
        operator.kill();
        try (Wire wire = new Wire(CLUSTER)) {
            operator = CLUSTER.startOperator(
                    "--enable=hosts", "--hosts-period=200ms", "--hosts-workload-kubeconfig=" + wire.kubeconfig());
            scene.host("a", 4).pool("mode: Enforce, minReplicas: 1");
            scene.awaitNodes(0, "a");

            wire.hangUp();

            await().during(Duration.ofSeconds(3))
                    .atMost(Duration.ofSeconds(4))
                    .until(() -> scene.status().conditions.stream()
                            .noneMatch(it -> it.getReason().equals("NotWatching")));
            operator.kill();
        }
    }

    @Test
    @Tag("two-clusters")
    @Order(Integer.MAX_VALUE)
    void theManagementClusterMayBeAnother() {
        operator.kill();
        CLUSTER.startOperator(
                "--enable=hosts",
                "--hosts-period=200ms",
                "--hosts-management-kubeconfig=" + MANAGEMENT.operatorKubeconfig());
        scene.host("a", 4).pool("mode: Enforce");

        scene.app("web", 1, "3");
        scene.awaitNodes(1, "a");
        scene.app("web", 0, "3");
        scene.awaitNodes(0);
    }

    private void assertNoWrites() {
        await().during(Duration.ofSeconds(1)).until(new UnchangedVersions()::holds);
    }

    private final class UnchangedVersions {
        private List<String> last = List.of();

        boolean holds() {
            List<String> before = last;
            String pool = CLUSTER.admin()
                    .resources(HostPoolResource.class)
                    .withName(scene.name)
                    .get()
                    .getMetadata()
                    .getResourceVersion();
            last = List.of(pool, versions().toString());
            return last.equals(before);
        }
    }

    private List<String> versions() {
        return scene.list(BareMetalHost.KIND).stream()
                .map(host -> host.getMetadata().getResourceVersion())
                .toList();
    }

    private List<String> markedMachines() {
        return scene.list(Machine.KIND).stream()
                .map(GenericKubernetesResource::getMetadata)
                .filter(machine -> machine.getAnnotations().containsKey("cluster.x-k8s.io/delete-machine"))
                .map(machine -> machine.getName())
                .toList();
    }
}
