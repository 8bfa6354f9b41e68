package io.emk.adapters.cli.spot;

import io.emk.adapters.cli.harness.ControlPlane;
import io.emk.adapters.kubernetes.internal.clusterapi.Machine;
import io.emk.adapters.kubernetes.internal.clusterapi.MachineDeployment;
import io.fabric8.kubernetes.api.model.BindingBuilder;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.dsl.Resource;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Plays the scheduler, the kubelets and Cluster API for one namespace's workers. A machine has its node's name. */
final class Workers {
    private final ControlPlane cluster;
    private final KubernetesClient admin;
    private final String namespace;

    Workers(ControlPlane cluster, String namespace) {
        this.cluster = cluster;
        this.admin = cluster.admin();
        this.namespace = namespace;
    }

    void addMachines(String deployment, String... names) {
        for (String name : names) {
            String manifest = """
                    apiVersion: cluster.x-k8s.io/v1beta2
                    kind: Machine
                    metadata: {name: %1$s, labels: {cluster.x-k8s.io/deployment-name: %2$s}}
                    spec:
                      clusterName: test
                      bootstrap: {dataSecretName: join}
                      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AWSMachine, name: %1$s}
                    """.formatted(name, deployment);
            var machine = admin.genericKubernetesResources(Machine.KIND)
                    .inNamespace(namespace)
                    .resource(admin.getKubernetesSerialization().unmarshal(manifest, GenericKubernetesResource.class));
            machine.create();
            setStatus(machine, """
                    {"nodeRef": {"name": "%s"}, "conditions": [{"type": "NodeReady", "status": "True", "reason": "Ready",
                    "message": "", "lastTransitionTime": "2025-01-01T00:00:00Z"}]}""".formatted(name));
        }
        cluster.kubectl("scale", "machinedeployment", deployment, "-n", namespace, "--replicas=" + names.length);
        setStatus(
                admin.genericKubernetesResources(MachineDeployment.KIND)
                        .inNamespace(namespace)
                        .withName(deployment),
                "{\"readyReplicas\": %d}".formatted(names.length));
    }

    /** Creates the nodes, and runs a ready worker for each time that one is named. */
    void start(String... nodes) {
        admin.apps().deployments().inNamespace(namespace).withName("worker").scale(nodes.length);
        List<Pod> pods = ControlPlane.await().until(this::pending, found -> found.size() == nodes.length);
        Stream.of(nodes).distinct().forEach(node -> cluster.createNode(node, "cpu=4", Map.of()));
        for (int i = 0; i < nodes.length; i++) {
            admin.bindings()
                    .inNamespace(namespace)
                    .resource(new BindingBuilder()
                            .withNewMetadata()
                            .withName(pods.get(i).getMetadata().getName())
                            .endMetadata()
                            .withNewTarget()
                            .withName(nodes[i])
                            .endTarget()
                            .build())
                    .create();
            setStatus(admin.resource(pods.get(i)), """
                    {"phase": "Running", "conditions": [{"type": "Ready", "status": "True"}]}""");
        }
    }

    /** Runs a pod that has the workers' labels and is not theirs. */
    void startStranger(String node) {
        cluster.kubectl(
                "run",
                "stranger",
                "-n",
                namespace,
                "--image=none",
                "--labels=app=worker",
                "--overrides={\"spec\": {\"nodeName\": \"%s\"}}".formatted(node));
        setStatus(admin.pods().inNamespace(namespace).withName("stranger"), "{\"phase\": \"Running\"}");
    }

    void giveAddress(String node, String address) {
        Pod pod = pods().stream()
                .filter(it -> node.equals(it.getSpec().getNodeName()))
                .findFirst()
                .orElseThrow();
        setStatus(admin.resource(pod), "{\"podIP\": \"%1$s\", \"podIPs\": [{\"ip\": \"%1$s\"}]}".formatted(address));
    }

    List<Pod> pending() {
        return pods().stream()
                .filter(pod -> pod.getSpec().getNodeName() == null)
                .toList();
    }

    /** Returns the seconds given to each worker that has been told to stop. */
    Map<String, Long> graceByNode() {
        return pods().stream()
                .filter(pod -> pod.isMarkedForDeletion() && pod.getSpec().getNodeName() != null)
                .collect(Collectors.toMap(
                        pod -> pod.getSpec().getNodeName(),
                        pod -> pod.getMetadata().getDeletionGracePeriodSeconds()));
    }

    List<String> markedMachines() {
        return admin.genericKubernetesResources(Machine.KIND).inNamespace(namespace).list().getItems().stream()
                .filter(machine ->
                        machine.getMetadata().getAnnotations().containsKey("cluster.x-k8s.io/delete-machine"))
                .map(machine -> machine.getMetadata().getName())
                .toList();
    }

    List<Pod> pods() {
        return admin.pods().inNamespace(namespace).list().getItems();
    }

    private static void setStatus(Resource<?> object, String status) {
        object.subresource("status").patch(PatchContext.of(PatchType.JSON_MERGE), "{\"status\": " + status + "}");
    }
}
