package io.emk.adapters.cli.hosts;

import static io.emk.adapters.cli.harness.ControlPlane.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.emk.adapters.cli.EmkRun;
import io.emk.adapters.cli.clusterapi.ClusterApiFixture;
import io.emk.adapters.cli.harness.ControlPlane;
import io.emk.adapters.kubernetes.hosts.HostPoolResource;
import io.emk.adapters.kubernetes.internal.Patches;
import io.emk.adapters.kubernetes.internal.Requests;
import io.emk.adapters.kubernetes.internal.Untyped;
import io.emk.adapters.kubernetes.internal.clusterapi.MachineDeployment;
import io.emk.adapters.kubernetes.internal.hosts.HostEntry;
import io.emk.adapters.kubernetes.internal.hosts.HostPoolStatus;
import io.fabric8.kubernetes.api.model.Condition;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.dsl.Resource;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import io.fabric8.kubernetes.client.dsl.base.ResourceDefinitionContext;
import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** One test's namespace and pool, both of one name, with the doubles of Cluster API, Metal3 and the kubelets running. */
final class Scene {
    static final String WORKERS = "workers";
    static final ResourceDefinitionContext TEMPLATE =
            Untyped.kind("infrastructure.cluster.x-k8s.io", "v1beta2", "Metal3MachineTemplate");

    final String name;
    final ControlPlane management;
    final ControlPlane workload;
    final KubernetesClient workloadOnce;
    final Metal3Double metal3 = new Metal3Double(this);

    private final ClusterApiDouble clusterApi = new ClusterApiDouble(this, metal3);
    private final ScheduledExecutorService controllers = Executors.newSingleThreadScheduledExecutor();
    private int hosts;

    Scene(String name, ControlPlane management, ControlPlane workload) {
        this.name = name;
        this.management = management;
        this.workload = workload;
        this.workloadOnce = Requests.once(workload.admin(), Duration.ofSeconds(30));
        management.createNamespace(name, Map.of());
        if (!workload.equals(management)) {
            workload.createNamespace(name, Map.of());
        }
        createInManagement("""
                apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
                kind: Metal3MachineTemplate
                metadata: {name: workers}
                spec:
                  template:
                    spec:
                      customDeploy: {method: install}
                      hostSelector: {matchLabels: {emk.io/chosen-for: %s}}
                """.formatted(name));
        ClusterApiFixture.createMachineDeployment(management.admin(), name, WORKERS, 0);
        var unused = controllers.scheduleWithFixedDelay(this::step, 0, 150, TimeUnit.MILLISECONDS);
    }

    private void step() {
        try {
            clusterApi.step();
            pods().forEach(this::playKubelet);
        } catch (KubernetesClientException e) {
            System.err.println("A double tries again after: " + Requests.describe(e));
        }
    }

    private void playKubelet(Pod pod) {
        if (pod.isMarkedForDeletion()) {
            workloadOnce.resource(pod).withGracePeriod(0).delete();
        } else if (pod.getSpec().getNodeName() != null
                && pod.getStatus().getPhase().equals("Pending")) {
            workloadOnce.resource(pod).subresource("status").patch(PatchContext.of(PatchType.JSON_MERGE), """
                    {"status": {"phase": "Running", "conditions": [{"type": "Ready", "status": "True"}]}}""");
        }
    }

    /** Registers a host with what {@code emk hosts register} prints, and has Metal3 inspect it. */
    Scene host(String host, int cpus, String... options) {
        List<String> command = new ArrayList<>(List.of("hosts", "register", host, "-n", name, "--owner", "of-" + host));
        command.addAll(List.of("--bmc", "ipmi://192.0.2.7", "--mac", "52:54:00:00:00:%02d".formatted(hosts++)));
        command.addAll(List.of(options));
        EmkRun run = EmkRun.of(command.toArray());
        assertThat(run.status()).as(run.err()).isZero();
        createInManagement(run.out());
        metal3.inspect(host, cpus);
        return this;
    }

    /** Creates the pool, with waits of a second and further fields of its spec in YAML's flow style. */
    void pool(String fields) {
        create(workload, """
                apiVersion: emk.io/v1alpha1
                kind: HostPool
                metadata: {name: %1$s}
                spec: {machineDeployment: {namespace: %1$s, name: workers}, idleAfter: 1s, settleTime: 1s, %2$s}
                """.formatted(name, fields));
    }

    void editPool(Map<String, ?> spec) {
        Patches.merge(workload.admin().resources(HostPoolResource.class).withName(name), Map.of("spec", spec));
    }

    /** Creates or changes a ReplicaSet, whose pods the real controller makes and the real scheduler places. */
    void app(String app, int replicas, String cpu) {
        app(app, replicas, cpu, "");
    }

    /** Does the same with one more field in the pods' spec. */
    void app(String app, int replicas, String cpu, String field) {
        create(workload, """
                apiVersion: apps/v1
                kind: ReplicaSet
                metadata: {name: %1$s}
                spec:
                  replicas: %2$d
                  selector: {matchLabels: {app: %1$s}}
                  template:
                    metadata: {labels: {app: %1$s}}
                    spec:
                      containers: [{name: main, image: none, resources: {requests: {cpu: "%3$s"}}}]
                      %4$s
                """.formatted(app, replicas, cpu, field));
    }

    void protect(String app) {
        create(workload, """
                apiVersion: policy/v1
                kind: PodDisruptionBudget
                metadata: {name: %1$s}
                spec: {minAvailable: 1, selector: {matchLabels: {app: %1$s}}}
                """.formatted(app));
    }

    EmkRun emk(String... arguments) {
        List<Object> command = new ArrayList<>(List.of(arguments));
        command.addAll(List.of("-n", name, "--kubeconfig", workload.operatorKubeconfig()));
        command.addAll(List.of("--management-kubeconfig", management.operatorKubeconfig()));
        return EmkRun.of(command.toArray());
    }

    /** Waits until exactly these nodes are there, with as many replicas, and this many pods run on them. */
    void awaitNodes(int runningPods, String... nodes) {
        await().untilAsserted(() -> {
            assertThat(workload.admin().nodes().list().getItems())
                    .extracting(node -> node.getMetadata().getName())
                    .containsExactlyInAnyOrder(nodes);
            assertThat(replicas()).isEqualTo(nodes.length);
            assertThat(pods())
                    .filteredOn(pod -> pod.getStatus().getPhase().equals("Running"))
                    .hasSize(runningPods);
        });
    }

    HostPoolStatus status() {
        return workload.admin()
                .resources(HostPoolResource.class)
                .withName(name)
                .get()
                .getStatus();
    }

    HostEntry entry(String host) {
        return status().hosts.stream()
                .filter(entry -> entry.name.equals(host))
                .findFirst()
                .orElseThrow();
    }

    Condition awaitCondition(String type, String reason) {
        return await().until(
                        () -> status().conditions.stream()
                                .filter(condition -> condition.getType().equals(type))
                                .findFirst()
                                .orElseThrow(),
                        condition -> condition.getReason().equals(reason));
    }

    int replicas() {
        return object(MachineDeployment.KIND, WORKERS).get().<Integer>get("spec", "replicas");
    }

    List<Pod> pods() {
        return workload.admin().pods().inNamespace(name).list().getItems();
    }

    List<GenericKubernetesResource> list(ResourceDefinitionContext kind) {
        return management
                .admin()
                .genericKubernetesResources(kind)
                .inNamespace(name)
                .list()
                .getItems();
    }

    Resource<GenericKubernetesResource> object(ResourceDefinitionContext kind, String object) {
        return management
                .admin()
                .genericKubernetesResources(kind)
                .inNamespace(name)
                .withName(object);
    }

    void patchStatus(ResourceDefinitionContext kind, String object, Map<String, ?> status) {
        String patch = management.admin().getKubernetesSerialization().asJson(Map.of("status", status));
        object(kind, object).subresource("status").patch(PatchContext.of(PatchType.JSON_MERGE), patch);
    }

    void createInManagement(String manifest) {
        create(management, manifest);
    }

    private void create(ControlPlane cluster, String manifest) {
        cluster.admin()
                .load(new ByteArrayInputStream(manifest.getBytes(StandardCharsets.UTF_8)))
                .inNamespace(name)
                .serverSideApply();
    }

    /** Removes what the next test could see: the pool, the pods and the nodes. */
    void clear() throws InterruptedException {
        KubernetesClient admin = workload.admin();
        // The operator may have been killed while it held a pool.
        admin.resources(HostPoolResource.class).delete();
        admin.resources(HostPoolResource.class).resources().forEach(Scene::dropFinalizers);
        admin.apps()
                .replicaSets()
                .inNamespace(name)
                .resources()
                .forEach(app -> Patches.merge(app, Map.of("spec", Map.of("replicas", 0))));
        await().until(() -> pods().isEmpty());
        controllers.shutdown();
        assertThat(controllers.awaitTermination(2, TimeUnit.MINUTES)).isTrue();
        admin.nodes().delete();
    }

    private static void dropFinalizers(Resource<HostPoolResource> pool) {
        try {
            Patches.merge(pool, Map.of("metadata", Map.of("finalizers", List.of())));
        } catch (KubernetesClientException e) {
            assertThat(e.getCode()).isEqualTo(404);
        }
    }
}
