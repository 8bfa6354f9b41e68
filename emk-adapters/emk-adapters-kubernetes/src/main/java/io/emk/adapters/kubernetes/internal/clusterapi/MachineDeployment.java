package io.emk.adapters.kubernetes.internal.clusterapi;

import io.emk.adapters.kubernetes.internal.Untyped;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.client.dsl.base.ResourceDefinitionContext;

/** One version of a MachineDeployment, as it was read. */
public final class MachineDeployment {
    /** The kind, for a client or an informer. */
    public static final ResourceDefinitionContext KIND =
            Untyped.kind("cluster.x-k8s.io", "v1beta2", "MachineDeployment");

    private final GenericKubernetesResource resource;
    private final Untyped fields;

    private MachineDeployment(GenericKubernetesResource resource) {
        this.resource = resource;
        this.fields = Untyped.of(resource);
    }

    /** Views an object of this {@link #KIND}, which the caller must not change afterwards. */
    public static MachineDeployment of(GenericKubernetesResource resource) {
        return new MachineDeployment(resource);
    }

    /** Returns the whole object, which must not be changed. */
    public GenericKubernetesResource resource() {
        return resource;
    }

    /** Returns the namespace. */
    public String namespace() {
        return resource.getMetadata().getNamespace();
    }

    /** Returns the name. */
    public String name() {
        return resource.getMetadata().getName();
    }

    /** Returns {@code spec.replicas}, or zero if it is not set. */
    public int replicas() {
        return (int) fields.at("spec", "replicas").number(0);
    }

    /** Returns how many Machines exist, by the status. Cluster API counts those that are being deleted. */
    public int currentReplicas() {
        return (int) fields.at("status", "replicas").number(0);
    }

    /** Returns how many Machines are ready, by the status. */
    public int readyReplicas() {
        return (int) fields.at("status", "readyReplicas").number(0);
    }

    /** Returns whether the MachineDeployment or its Cluster is paused, or the MachineDeployment is being deleted. */
    public boolean paused() {
        return fields.at("spec", "paused").isTrue()
                || fields.hasCondition("Paused")
                || resource.getMetadata().getAnnotations().containsKey("cluster.x-k8s.io/paused")
                || resource.isMarkedForDeletion();
    }

    /** Returns whether Machines are being replaced, when lowering the replicas may delete any of them. */
    public boolean rollingOut() {
        return fields.hasCondition("RollingOut")
                || fields.at("status", "upToDateReplicas").number(Long.MAX_VALUE) < currentReplicas();
    }

    /** Returns false while the status says that Cluster API has not yet seen the latest spec. */
    public boolean observed() {
        Long generation = resource.getMetadata().getGeneration();
        return generation == null || fields.at("status", "observedGeneration").number(generation) >= generation;
    }

    @Override
    public String toString() {
        return "MachineDeployment %s/%s".formatted(namespace(), name());
    }
}
