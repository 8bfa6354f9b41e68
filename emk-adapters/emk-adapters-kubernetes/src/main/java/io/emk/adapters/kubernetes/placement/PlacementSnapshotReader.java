package io.emk.adapters.kubernetes.placement;

import static java.util.Objects.requireNonNullElse;

import io.emk.adapters.kubernetes.internal.NodeViews;
import io.emk.adapters.kubernetes.internal.Pods;
import io.emk.adapters.kubernetes.internal.SlimClaim;
import io.emk.adapters.kubernetes.internal.SlimPod;
import io.emk.model.policy.placement.PlacementSnapshot;
import io.emk.model.types.node.ClusterNode;
import io.emk.model.types.node.PodRequest;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Namespace;
import io.fabric8.kubernetes.api.model.Node;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaim;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.resource.v1.DeviceClass;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Builds a snapshot from Kubernetes objects, whether they come from a file or from informers. */
public final class PlacementSnapshotReader {
    /** The label that puts a namespace under a tenant. A namespace without it is a tenant of its own name. */
    public static final String TENANT_LABEL = "emk.io/tenant";

    /** The kinds that placement looks at. */
    public static final List<Class<? extends HasMetadata>> KINDS = Stream.concat(
                    Stream.<Class<? extends HasMetadata>>of(
                            Node.class, Pod.class, Namespace.class, PersistentVolumeClaim.class, DeviceClass.class),
                    Surroundings.FENCE_KINDS.stream())
            .toList();

    private PlacementSnapshotReader() {}

    /**
     * Reads the objects, and ignores those of other {@link #KINDS}. Pods with no node are pending: those of higher
     * priority first, else in the given order. Pods that have finished count for nothing.
     *
     * @param warnings is told of each measure of a node that cannot be read
     * @throws IllegalArgumentException if a node or a pod appears twice or is malformed
     */
    public static PlacementSnapshot read(Collection<? extends HasMetadata> objects, Consumer<String> warnings) {
        Surroundings surroundings = surroundings(objects);
        PlacementSnapshot.Builder snapshot = PlacementSnapshot.builder();
        List<Pod> pending = new ArrayList<>();
        List<ClusterNode> nodes = new ArrayList<>();
        List<Neighbour> pods = new ArrayList<>();
        for (HasMetadata object : objects) {
            if (object instanceof Node node) {
                nodes.add(NodeViews.node(node, warnings));
            } else if (object instanceof Pod pod && !Pods.isFinished(pod)) {
                String namespace = Surroundings.namespaceOf(pod);
                snapshot.fences(namespace, surroundings.fences(namespace));
                pods.add(Neighbour.of(pod));
                SlimPod slim = SlimPod.of(pod);
                if (!slim.node().isEmpty()) {
                    snapshot.running(surroundings.running(namespace, slim).build(), slim.node());
                } else if (!pod.isMarkedForDeletion()) {
                    pending.add(pod);
                }
            }
        }
        nodes.forEach(snapshot::node);
        snapshot.neighbours(new NeighbourRules(nodes, pods, surroundings::labelsOf));
        pending.sort(Comparator.comparingInt(PlacementSnapshotReader::priority).reversed());
        Set<String> classed = Surroundings.resourcesOf(
                objects.stream().filter(DeviceClass.class::isInstance).map(DeviceClass.class::cast));
        for (Pod pod : pending) {
            PodRequest.Builder request = surroundings.pending(pod).fromDeviceClasses(classed);
            if (!Collections.disjoint(classed, SlimPod.of(pod).request().names())) {
                request.uncheckedConstraint("which nodes have the devices of a DeviceClass");
            }
            snapshot.pending(request.build());
        }
        return snapshot.build();
    }

    private static int priority(Pod pod) {
        return pod.getSpec() == null ? 0 : requireNonNullElse(pod.getSpec().getPriority(), 0);
    }

    private static Surroundings surroundings(Collection<? extends HasMetadata> objects) {
        Set<List<?>> kindsInNamespaces = new HashSet<>();
        Map<String, Namespace> namespaces = new HashMap<>();
        Map<List<String>, SlimClaim> claims = new HashMap<>();
        for (HasMetadata object : objects) {
            kindsInNamespaces.add(List.of(object.getClass(), Surroundings.namespaceOf(object)));
            if (object instanceof Namespace namespace) {
                namespaces.put(namespace.getMetadata().getName(), namespace);
            } else if (object instanceof PersistentVolumeClaim whole) {
                SlimClaim claim = SlimClaim.of(whole);
                claims.put(List.of(Surroundings.namespaceOf(whole), claim.name()), claim);
            }
        }
        return new Surroundings(
                (kind, namespace) -> kindsInNamespaces.contains(List.of(kind, namespace)),
                namespaces::get,
                (namespace, name) -> claims.get(List.of(namespace, name)));
    }
}
