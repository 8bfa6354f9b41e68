package io.emk.adapters.kubernetes.internal.clusterapi;

import io.emk.adapters.kubernetes.internal.Patches;
import io.emk.adapters.kubernetes.internal.Untyped;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.dsl.base.ResourceDefinitionContext;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One version of a Machine, as it was read. */
public final class Machine extends Untyped {
    /** The kind, for a client or an informer. */
    public static final ResourceDefinitionContext KIND = kind("cluster.x-k8s.io", "v1beta2", "Machine");

    static final String DEPLOYMENT_LABEL = "cluster.x-k8s.io/deployment-name";
    private static final String DELETE_MARK = "cluster.x-k8s.io/delete-machine";

    public Machine(GenericKubernetesResource resource) {
        super(resource);
    }

    /** Returns whether the Machine belongs to a MachineDeployment. */
    public boolean belongsTo(MachineDeployment deployment) {
        return namespace().equals(deployment.namespace()) && deployment.name().equals(labels().get(DEPLOYMENT_LABEL));
    }

    /** Returns the name of the infrastructure provider's machine, such as a Metal3Machine. */
    public String infrastructureName() {
        return get("spec", "infrastructureRef", "name").text();
    }

    /** Returns the name of its node, once that has registered. */
    public Optional<String> nodeName() {
        return get("status", "nodeRef", "name").optionalText();
    }

    /** Returns whether Cluster API last saw the node ready. */
    public boolean nodeReady() {
        return hasCondition("NodeReady");
    }

    /** Returns whether the Machine is marked as the first to go when the replicas are lowered. */
    public boolean marked() {
        return annotations().containsKey(DELETE_MARK);
    }

    /**
     * Sets that mark, or clears it whoever made it. The mark alone deletes nothing. Like each write here, it fails with 409 if
     * the Machine has changed since it was read.
     *
     * @return the new version
     */
    public Machine setMarked(KubernetesClient management, boolean marked) {
        return annotate(management, DELETE_MARK, marked ? "emk" : null);
    }

    /** Has Cluster API delete the Machine without draining its node, when the time comes. Returns the new version. */
    public Machine skipDrain(KubernetesClient management) {
        return annotate(management, "machine.cluster.x-k8s.io/exclude-node-draining", "emk");
    }

    /** Deletes the Machine. Cluster API makes another once it has gone, unless the replicas are lowered. */
    public void delete(KubernetesClient management) {
        in(management, KIND)
                .lockResourceVersion(metadata().getResourceVersion())
                .delete();
    }

    private Machine annotate(KubernetesClient management, String key, @Nullable String value) {
        return new Machine(Patches.mergeMetadata(
                in(management, KIND), metadata(), Map.of("annotations", Patches.entry(key, value))));
    }
}
