package io.emk.adapters.kubernetes.internal.clusterapi;

import io.emk.adapters.kubernetes.internal.Json;
import io.emk.adapters.kubernetes.internal.Requests;
import io.emk.adapters.kubernetes.internal.Untyped;
import io.emk.adapters.spec.internal.Reference;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.api.model.autoscaling.v1.Scale;
import io.fabric8.kubernetes.api.model.autoscaling.v1.ScaleBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.dsl.base.ResourceDefinitionContext;
import java.util.List;
import java.util.Optional;

/**
 * One version of a MachineDeployment, as it was read. A method that takes a client of the management cluster asks the API
 * server, and throws {@link KubernetesClientException} if it is refused.
 *
 * <p>To remove a particular node, {@linkplain Machine#setMarked mark} its Machine, unmark the others and then {@link #scale}
 * down, but never while the MachineDeployment is {@linkplain #rollingOut rolling out}.
 */
public final class MachineDeployment extends Untyped {
    /** The kind, for a client or an informer. */
    public static final ResourceDefinitionContext KIND = kind("cluster.x-k8s.io", "v1beta2", "MachineDeployment");

    private static final ResourceDefinitionContext CLUSTER = kind("cluster.x-k8s.io", "v1beta2", "Cluster");

    public MachineDeployment(GenericKubernetesResource resource) {
        super(resource);
    }

    /** Returns a MachineDeployment: empty if there is none, or if Cluster API is not installed. */
    public static Optional<MachineDeployment> fetch(KubernetesClient management, Reference name) {
        return fetch(management, KIND, name.namespace(), name.name()).map(MachineDeployment::new);
    }

    /** Returns the Machines of a MachineDeployment by name, those that are being deleted too. */
    public static List<Machine> machinesOf(KubernetesClient management, Reference name) {
        var machines = management
                .genericKubernetesResources(Machine.KIND)
                .inNamespace(name.namespace())
                .withLabel(Machine.DEPLOYMENT_LABEL, name.name());
        return machines.list().getItems().stream().map(Machine::new).toList();
    }

    public Reference reference() {
        return new Reference(namespace(), name());
    }

    /** Returns {@code spec.replicas}, or zero if it is not set. */
    public int replicas() {
        return (int) get("spec", "replicas").number(0);
    }

    /** Returns how many Machines are ready, by the status. */
    public int readyReplicas() {
        return (int) get("status", "readyReplicas").number(0);
    }

    /** Returns whether the MachineDeployment or its Cluster is paused, or the MachineDeployment is being deleted. */
    public boolean paused() {
        return get("spec", "paused").isTrue()
                || hasCondition("Paused")
                || annotations().containsKey("cluster.x-k8s.io/paused")
                || deletingSince().isPresent();
    }

    /** Returns whether Machines are being replaced, when lowering the replicas may delete any of them. */
    public boolean rollingOut() {
        Json status = get("status");
        return hasCondition("RollingOut")
                || status.get("upToDateReplicas").number(Long.MAX_VALUE)
                        < status.get("replicas").number(0);
    }

    /** Returns false while the status says that Cluster API has not yet seen the latest spec. */
    public boolean observed() {
        Long generation = metadata().getGeneration();
        return generation == null || get("status", "observedGeneration").number(generation) >= generation;
    }

    /** Returns whether it has the bounds that make the Cluster Autoscaler scale it. */
    public boolean isAutoscaled() {
        return annotations().containsKey("cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size");
    }

    /** Sets the replicas through the {@code scale} subresource. It fails with 409 if the object has changed since it was read. */
    public void scale(KubernetesClient management, int replicas) {
        Scale scale = Requests.named(new ScaleBuilder().withNewSpec(replicas).build(), namespace(), name());
        scale.getMetadata().setResourceVersion(metadata().getResourceVersion());
        in(management, KIND).scale(scale);
    }

    /**
     * Returns why scaling would be undone, if it would: Cluster API puts back the replicas that a Cluster's topology
     * states. Where it states none, they are left to others.
     */
    public Optional<String> whyNotScalable(KubernetesClient management) {
        if (!labels().containsKey("topology.cluster.x-k8s.io/owned")) {
            return Optional.empty();
        }
        String cluster = get("spec", "clusterName").text();
        String entry = labels().get("topology.cluster.x-k8s.io/deployment-name");
        return fetch(management, CLUSTER, namespace(), cluster).map(Untyped::new).stream()
                .flatMap(it -> it.get("spec", "topology", "workers", "machineDeployments").elements().stream())
                .filter(it -> it.get("name").text().equals(entry)
                        && it.get("replicas").number(-1) >= 0)
                .findFirst()
                .map(unused -> ("Cluster '%s' states the replicas of %s, and Cluster API would put them back. "
                                + "Remove replicas from '%s' in its spec.topology.workers.machineDeployments.")
                        .formatted(cluster, this, entry));
    }

    private static Optional<GenericKubernetesResource> fetch(
            KubernetesClient client, ResourceDefinitionContext kind, String namespace, String name) {
        return Optional.ofNullable(client.genericKubernetesResources(kind)
                .inNamespace(namespace)
                .withName(name)
                .get());
    }

    @Override
    public String toString() {
        return "MachineDeployment " + reference();
    }
}
