package io.emk.adapters.kubernetes.placement;

import static java.util.Objects.requireNonNullElse;

import io.emk.adapters.kubernetes.internal.NodeViews;
import io.emk.adapters.kubernetes.internal.Pods;
import io.emk.adapters.kubernetes.internal.SlimClaim;
import io.emk.adapters.kubernetes.internal.SlimPod;
import io.emk.model.policy.placement.PlacementSnapshot;
import io.emk.model.types.node.PodRequest;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Namespace;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.ResourceQuota;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicy;
import io.fabric8.kubernetes.api.model.rbac.Role;
import io.fabric8.kubernetes.api.model.rbac.RoleBinding;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** What the objects around a pod say about it. Files and informers share this, so both give the same placement. */
abstract class Surroundings {
    static final List<Class<? extends HasMetadata>> FENCE_KINDS =
            List.of(ResourceQuota.class, Role.class, RoleBinding.class, NetworkPolicy.class);

    abstract boolean hasAny(Class<? extends HasMetadata> kind, String namespace);

    abstract Optional<Namespace> namespace(String name);

    abstract Optional<SlimClaim> claim(String namespace, String name);

    /** Returns the resources that a pod may request in order to get devices of some DeviceClass. */
    Set<String> deviceClassResources() {
        return Set.of();
    }

    Set<PlacementSnapshot.Fence> fences(String namespace) {
        Set<PlacementSnapshot.Fence> fences = EnumSet.noneOf(PlacementSnapshot.Fence.class);
        if (hasAny(ResourceQuota.class, namespace)) {
            fences.add(PlacementSnapshot.Fence.QUOTA);
        }
        if (hasAny(Role.class, namespace) && hasAny(RoleBinding.class, namespace)) {
            fences.add(PlacementSnapshot.Fence.ROLES);
        }
        if (hasAny(NetworkPolicy.class, namespace)) {
            fences.add(PlacementSnapshot.Fence.NETWORK_POLICY);
        }
        return fences;
    }

    PodRequest pending(Pod pod) {
        return complete(
                namespaceOf(pod),
                Pods.claims(pod),
                NodeViews.pendingPod(pod).fromDeviceClasses(deviceClassResources()));
    }

    PodRequest running(String namespace, SlimPod pod) {
        return complete(
                namespace,
                pod.claims(),
                PodRequest.builder(namespace, pod.name())
                        .requests(pod.request())
                        .nodeAgent(pod.nodeAgent())
                        .sharesStorage(pod.sharesStorage()));
    }

    static String namespaceOf(HasMetadata object) {
        return requireNonNullElse(object.getMetadata().getNamespace(), "default");
    }

    /** Returns the pod's node, or nothing if it has none yet. */
    static Optional<String> nodeOf(Pod pod) {
        return Optional.ofNullable(pod.getSpec())
                .map(spec -> spec.getNodeName())
                .filter(name -> !name.isEmpty());
    }

    // From the namespace, since a tenant can label its pods as it likes.
    static String tenantOf(Namespace namespace) {
        String label = namespace.getMetadata().getLabels().getOrDefault(PlacementSnapshotReader.TENANT_LABEL, "");
        return label.isEmpty() ? namespace.getMetadata().getName() : label;
    }

    private PodRequest complete(String namespace, List<String> claims, PodRequest.Builder builder) {
        namespace(namespace).map(Surroundings::tenantOf).ifPresent(builder::tenant);
        if (claims.stream().flatMap(name -> claim(namespace, name).stream()).anyMatch(SlimClaim::shared)) {
            builder.sharesStorage(true);
        }
        return builder.build();
    }
}
