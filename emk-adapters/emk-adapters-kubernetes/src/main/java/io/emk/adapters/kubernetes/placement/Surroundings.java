package io.emk.adapters.kubernetes.placement;

import static java.util.Objects.requireNonNullElse;

import io.emk.adapters.kubernetes.internal.Constraints;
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
import java.util.function.BiFunction;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the objects around a pod say about it. Files and informers share this, so both give the same placement.
 *
 * @param hasAny whether a namespace has an object of a kind
 * @param claims finds a claim by namespace and name
 */
record Surroundings(
        BiPredicate<Class<? extends HasMetadata>, String> hasAny,
        Function<String, @Nullable Namespace> namespaces,
        BiFunction<String, String, @Nullable SlimClaim> claims) {
    static final List<Class<? extends HasMetadata>> FENCE_KINDS =
            List.of(ResourceQuota.class, Role.class, RoleBinding.class, NetworkPolicy.class);

    Set<PlacementSnapshot.Fence> fences(String namespace) {
        Set<PlacementSnapshot.Fence> fences = EnumSet.noneOf(PlacementSnapshot.Fence.class);
        if (hasAny.test(ResourceQuota.class, namespace)) {
            fences.add(PlacementSnapshot.Fence.QUOTA);
        }
        if (hasAny.test(Role.class, namespace) && hasAny.test(RoleBinding.class, namespace)) {
            fences.add(PlacementSnapshot.Fence.ROLES);
        }
        if (hasAny.test(NetworkPolicy.class, namespace)) {
            fences.add(PlacementSnapshot.Fence.NETWORK_POLICY);
        }
        return fences;
    }

    /** Converts a pod that waits for a node. It throws {@link IllegalArgumentException} if the pod is malformed. */
    PodRequest.Builder pending(Pod pod) {
        PodRequest.Builder request = running(namespaceOf(pod), SlimPod.of(pod));
        return pod.getSpec() == null ? request : Constraints.of(pod.getSpec()).addTo(request);
    }

    /** Converts a pod that has a node. Its constraints no longer matter and are not read, so none can be refused. */
    PodRequest.Builder running(String namespace, SlimPod pod) {
        PodRequest.Builder request = pod.toRequest(namespace);
        Optional.ofNullable(namespaces.apply(namespace))
                .map(Surroundings::tenantOf)
                .ifPresent(request::tenant);
        boolean sharesAClaim = pod.claims().stream()
                .flatMap(name -> Stream.ofNullable(claims.apply(namespace, name)))
                .anyMatch(SlimClaim::shared);
        return request.sharesStorage(pod.sharesStorage() || sharesAClaim);
    }

    static String namespaceOf(HasMetadata object) {
        return requireNonNullElse(object.getMetadata().getNamespace(), "default");
    }

    // From the namespace, since a tenant can label its pods as it likes.
    static String tenantOf(Namespace namespace) {
        String label = namespace.getMetadata().getLabels().getOrDefault(PlacementSnapshotReader.TENANT_LABEL, "");
        return label.isEmpty() ? namespace.getMetadata().getName() : label;
    }
}
