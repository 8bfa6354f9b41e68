package io.emk.adapters.cli.hosts;

import io.emk.adapters.kubernetes.internal.Patches;
import io.emk.adapters.kubernetes.internal.clusterapi.Machine;
import io.emk.adapters.kubernetes.internal.clusterapi.MachineDeployment;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/**
 * Plays Cluster API's controllers for one MachineDeployment, by their documented rules. It reads the objects itself, so
 * that it shares no mistake with the operator.
 */
final class ClusterApiDouble {
    private final Scene scene;
    private final Metal3Double metal3;
    private int made;

    ClusterApiDouble(Scene scene, Metal3Double metal3) {
        this.scene = scene;
        this.metal3 = metal3;
    }

    void step() {
        GenericKubernetesResource deployment =
                scene.object(MachineDeployment.KIND, Scene.WORKERS).get();
        int replicas = deployment.<Integer>get("spec", "replicas");
        // Machines that are being deleted count, and are first in the order of deletion.
        List<GenericKubernetesResource> machines = scene.list(Machine.KIND);
        for (int count = machines.size(); count < replicas; count++) {
            create(Scene.WORKERS + "-" + made++);
        }
        machines.stream()
                .sorted(Comparator.comparing((GenericKubernetesResource machine) -> !machine.isMarkedForDeletion())
                        .thenComparing(machine -> !has(machine, "cluster.x-k8s.io/delete-machine"))
                        .thenComparing(machine -> nodeOf(machine) != null)
                        .thenComparing(machine -> machine.getMetadata().getName()))
                .limit(Math.max(0, machines.size() - replicas))
                .forEach(machine -> scene.object(Machine.KIND, name(machine)).delete());
        Map<String, Object> status = Map.of(
                "observedGeneration", deployment.getMetadata().getGeneration().intValue(),
                "replicas", machines.size(),
                "upToDateReplicas", machines.size());
        if (!status.equals(deployment.get("status"))) {
            scene.patchStatus(MachineDeployment.KIND, Scene.WORKERS, status);
        }
        machines.forEach(this::reconcile);
    }

    private void create(String name) {
        scene.createInManagement("""
                apiVersion: cluster.x-k8s.io/v1beta2
                kind: Machine
                metadata:
                  name: %1$s
                  labels: {cluster.x-k8s.io/deployment-name: workers}
                  finalizers: [machine.cluster.x-k8s.io]
                spec:
                  clusterName: test
                  bootstrap: {dataSecretName: join}
                  infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: Metal3Machine, name: m3-%1$s}
                """.formatted(name));
    }

    private void reconcile(GenericKubernetesResource machine) {
        String consumer = machine.get("spec", "infrastructureRef", "name");
        String node = nodeOf(machine);
        if (!machine.isMarkedForDeletion()) {
            if (node == null) {
                metal3.provision(consumer)
                        .ifPresent(joined -> scene.patchStatus(
                                Machine.KIND,
                                name(machine),
                                Map.of("phase", "Running", "nodeRef", Map.of("name", joined))));
            }
            return;
        }
        boolean drained = node == null || has(machine, "machine.cluster.x-k8s.io/exclude-node-draining") || drain(node);
        if (drained && metal3.release(consumer)) {
            if (node != null) {
                scene.workload.admin().nodes().withName(node).delete();
                podsOn(node)
                        .forEach(pod -> scene.workload
                                .admin()
                                .resource(pod)
                                .withGracePeriod(0)
                                .delete());
            }
            Patches.merge(
                    scene.object(Machine.KIND, name(machine)), Map.of("metadata", Map.of("finalizers", List.of())));
        }
    }

    private boolean drain(String node) {
        KubernetesClient client = scene.workloadOnce;
        Patches.merge(client.nodes().withName(node), Map.of("spec", Map.of("unschedulable", true)));
        List<Pod> pods = podsOn(node);
        pods.forEach(pod -> client.pods().resource(pod).evict());
        return pods.isEmpty();
    }

    private List<Pod> podsOn(String node) {
        return scene.pods().stream()
                .filter(pod -> node.equals(pod.getSpec().getNodeName()))
                .toList();
    }

    private static String nodeOf(GenericKubernetesResource machine) {
        return machine.get("status", "nodeRef", "name");
    }

    private static boolean has(GenericKubernetesResource machine, String annotation) {
        return machine.getMetadata().getAnnotations().containsKey(annotation);
    }

    private static String name(GenericKubernetesResource machine) {
        return machine.getMetadata().getName();
    }
}
