package io.emk.adapters.kubernetes.internal.clusterapi;

import io.emk.adapters.kubernetes.internal.Untyped;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.client.dsl.base.ResourceDefinitionContext;
import java.time.Instant;
import java.util.Optional;

/** One version of a Machine, as it was read. */
public final class Machine {
    /** The kind, for a client or an informer. */
    public static final ResourceDefinitionContext KIND = Untyped.kind("cluster.x-k8s.io", "v1beta2", "Machine");

    static final String DEPLOYMENT_LABEL = "cluster.x-k8s.io/deployment-name";
    static final String DELETE_MARK = "cluster.x-k8s.io/delete-machine";

    private final GenericKubernetesResource resource;
    private final Untyped fields;

    private Machine(GenericKubernetesResource resource) {
        this.resource = resource;
        this.fields = Untyped.of(resource);
    }

    /** Views an object of this {@link #KIND}, which the caller must not change afterwards. */
    public static Machine of(GenericKubernetesResource resource) {
        return new Machine(resource);
    }

    /** Returns the namespace. */
    public String namespace() {
        return resource.getMetadata().getNamespace();
    }

    /** Returns the name. */
    public String name() {
        return resource.getMetadata().getName();
    }

    String version() {
        return resource.getMetadata().getResourceVersion();
    }

    /** Returns whether the Machine belongs to a MachineDeployment. */
    public boolean belongsTo(MachineDeployment deployment) {
        return namespace().equals(deployment.namespace())
                && deployment.name().equals(resource.getMetadata().getLabels().get(DEPLOYMENT_LABEL));
    }

    /** Returns the name of the infrastructure provider's machine, such as a Metal3Machine. */
    public String infrastructureName() {
        return fields.at("spec", "infrastructureRef", "name").text().orElse("");
    }

    /** Returns the name of its node, once that has registered. */
    public Optional<String> nodeName() {
        return fields.at("status", "nodeRef", "name").text();
    }

    /** Returns whether Cluster API last saw the node ready. */
    public boolean nodeReady() {
        return fields.hasCondition("NodeReady");
    }

    /** Returns whether the Machine is marked as the first to go when the replicas are lowered. */
    public boolean marked() {
        return resource.getMetadata().getAnnotations().containsKey(DELETE_MARK);
    }

    /** Returns when its deletion began. */
    public Optional<Instant> deletingSince() {
        return Optional.ofNullable(resource.getMetadata().getDeletionTimestamp())
                .map(Instant::parse);
    }

    @Override
    public String toString() {
        return "Machine %s/%s".formatted(namespace(), name());
    }
}
