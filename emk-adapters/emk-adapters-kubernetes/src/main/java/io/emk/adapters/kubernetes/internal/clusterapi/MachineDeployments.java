package io.emk.adapters.kubernetes.internal.clusterapi;

import io.emk.adapters.kubernetes.internal.Untyped;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.api.model.autoscaling.v1.ScaleBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.dsl.Resource;
import io.fabric8.kubernetes.client.dsl.base.ResourceDefinitionContext;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Reads and scales MachineDeployments in a management cluster. Every call goes to the API server, and throws {@link
 * io.fabric8.kubernetes.client.KubernetesClientException} if it is refused, as with 409 when the object has
 * changed since it was read. A write to a Machine returns its new version. Thread-safe.
 *
 * <p>To remove a particular node, {@link #mark} its Machine and then {@link #scale} down, but never while the
 * MachineDeployment is {@linkplain MachineDeployment#rollingOut rolling out}. {@link #unmark} the other Machines first.
 */
public final class MachineDeployments {
    private static final ResourceDefinitionContext CLUSTER = Untyped.kind("cluster.x-k8s.io", "v1beta2", "Cluster");

    private final KubernetesClient client;

    /** Uses a client of the management cluster, which stays the caller's to close. */
    public MachineDeployments(KubernetesClient client) {
        this.client = client;
    }

    /** Returns a MachineDeployment: empty if there is none, or if Cluster API is not installed. */
    public Optional<MachineDeployment> get(String namespace, String name) {
        return Optional.ofNullable(deployment(namespace, name).get()).map(MachineDeployment::of);
    }

    /** Returns the Machines of a MachineDeployment by name, those that are being deleted too. */
    public List<Machine> machines(MachineDeployment deployment) {
        return client
                .genericKubernetesResources(Machine.KIND)
                .inNamespace(deployment.namespace())
                .withLabel(Machine.DEPLOYMENT_LABEL, deployment.name())
                .list()
                .getItems()
                .stream()
                .map(Machine::of)
                .toList();
    }

    /**
     * Sets the replicas through the {@code scale} subresource. The server refuses with status 409 if the
     * MachineDeployment has changed since it was read.
     *
     * @throws IllegalArgumentException if the count is negative
     */
    public void scale(MachineDeployment deployment, int replicas) {
        if (replicas < 0) {
            throw new IllegalArgumentException(
                    "%s cannot have %d replicas. Use zero or more.".formatted(deployment, replicas));
        }
        deployment(deployment.namespace(), deployment.name())
                .scale(new ScaleBuilder()
                        .withNewMetadata()
                        .withNamespace(deployment.namespace())
                        .withName(deployment.name())
                        .withResourceVersion(deployment.resource().getMetadata().getResourceVersion())
                        .endMetadata()
                        .withNewSpec(replicas)
                        .build());
    }

    /**
     * Returns why scaling would be undone, if it would: Cluster API puts back the replicas that a Cluster's topology
     * states. Where it states none, they are left to others.
     */
    public Optional<String> whyNotScalable(MachineDeployment deployment) {
        Map<String, String> labels = deployment.resource().getMetadata().getLabels();
        if (!labels.containsKey("topology.cluster.x-k8s.io/owned")) {
            return Optional.empty();
        }
        String clusterName = Untyped.of(deployment.resource())
                .at("spec", "clusterName")
                .text()
                .orElse("");
        String entry = labels.getOrDefault("topology.cluster.x-k8s.io/deployment-name", "");
        return Optional.ofNullable(client.genericKubernetesResources(CLUSTER)
                        .inNamespace(deployment.namespace())
                        .withName(clusterName)
                        .get())
                .stream()
                .flatMap(cluster ->
                        Untyped.of(cluster).at("spec", "topology", "workers", "machineDeployments").items().stream())
                .filter(each -> each.at("name").text().equals(Optional.of(entry))
                        && each.at("replicas").number(-1) >= 0)
                .findFirst()
                .map(unused -> ("Cluster '%s' states the replicas of %s, and Cluster API would put them back. "
                                + "Remove replicas from '%s' in its spec.topology.workers.machineDeployments.")
                        .formatted(clusterName, deployment, entry));
    }

    /** Marks a Machine as the first to go when the replicas are lowered. The mark alone deletes nothing. */
    public Machine mark(Machine machine) {
        return annotate(machine, Machine.DELETE_MARK, "emk");
    }

    /** Clears a Machine's mark, whoever made it. */
    public Machine unmark(Machine machine) {
        return annotate(machine, Machine.DELETE_MARK, null);
    }

    /** Has Cluster API delete a Machine without draining its node, when the time comes. */
    public Machine skipDrain(Machine machine) {
        return annotate(machine, "machine.cluster.x-k8s.io/exclude-node-draining", "emk");
    }

    /** Deletes a Machine. Cluster API makes another once it has gone, unless the replicas are lowered. */
    public void delete(Machine machine) {
        machine(machine).lockResourceVersion(machine.version()).delete();
    }

    private Machine annotate(Machine machine, String key, @Nullable String value) {
        return Machine.of(Untyped.merge(
                machine(machine),
                Map.of(
                        "metadata",
                        Map.of("annotations", Untyped.entry(key, value), "resourceVersion", machine.version()))));
    }

    private Resource<GenericKubernetesResource> deployment(String namespace, String name) {
        return client.genericKubernetesResources(MachineDeployment.KIND)
                .inNamespace(namespace)
                .withName(name);
    }

    private Resource<GenericKubernetesResource> machine(Machine machine) {
        return client.genericKubernetesResources(Machine.KIND)
                .inNamespace(machine.namespace())
                .withName(machine.name());
    }
}
