package io.emk.adapters.kubernetes.placement;

import static java.util.Objects.requireNonNullElse;

import io.emk.adapters.kubernetes.internal.NodeViews;
import io.emk.adapters.kubernetes.internal.Pods;
import io.emk.adapters.kubernetes.internal.SlimPod;
import io.emk.adapters.kubernetes.internal.scheduling.ClusterObjects;
import io.emk.adapters.kubernetes.internal.scheduling.PaperCluster;
import io.emk.adapters.kubernetes.internal.scheduling.Storage;
import io.emk.model.policy.placement.PlacementSnapshot;
import io.emk.model.types.node.ClusterNode;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Namespace;
import io.fabric8.kubernetes.api.model.Node;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.resource.v1.Device;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Builds a snapshot from Kubernetes objects, whether they come from a file or from informers. */
public final class PlacementSnapshotReader {
    /** The label that puts a namespace under a tenant. A namespace without it is a tenant of its own name. */
    public static final String TENANT_LABEL = "emk.io/tenant";

    /** The kinds that placement looks at. */
    public static final List<Class<? extends HasMetadata>> KINDS = Stream.of(
                    List.<Class<? extends HasMetadata>>of(Node.class, Pod.class, Namespace.class),
                    Surroundings.FENCE_KINDS,
                    Storage.KINDS,
                    Devices.KINDS)
            .flatMap(List::stream)
            .toList();

    /** Evaluates the CEL expressions by which DeviceClasses and resource claims select devices. */
    @FunctionalInterface
    public interface DeviceSelectors {
        /**
         * Returns whether an expression selects a device of a driver.
         *
         * @throws IllegalArgumentException if it cannot be evaluated. The device's node is then rejected, with the message
         */
        boolean matches(String expression, String driver, Device device);
    }

    private PlacementSnapshotReader() {}

    /** Reads the objects as {@link #read(Collection, Consumer, DeviceSelectors)} does, but gives no node to a pod whose devices have selectors. */
    public static PlacementSnapshot read(Collection<? extends HasMetadata> objects, Consumer<String> warnings) {
        return read(objects, warnings, (expression, driver, device) -> {
            throw new IllegalArgumentException("Pass DeviceSelectors to the reader, to evaluate " + expression);
        });
    }

    /**
     * Reads the objects, and ignores those of other {@link #KINDS}. Pods with no node are pending: those of higher
     * priority first, else in the given order. Pods that have finished count for nothing.
     *
     * @param warnings is told of each measure of a node that cannot be read, and of kinds that seem to have been left out
     * @throws IllegalArgumentException if a node or a pod appears twice or is malformed
     */
    public static PlacementSnapshot read(
            Collection<? extends HasMetadata> objects, Consumer<String> warnings, DeviceSelectors selectors) {
        Storage storage = Storage.of(objects);
        Map<String, Namespace> namespaces = new HashMap<>();
        objects.stream()
                .filter(Namespace.class::isInstance)
                .forEach(it -> namespaces.put(it.getMetadata().getName(), (Namespace) it));
        Surroundings surroundings = new Surroundings(kindsInNamespaces(objects), namespaces::get, storage::claim);
        PlacementSnapshot.Builder snapshot = PlacementSnapshot.builder();
        List<Pod> pending = new ArrayList<>();
        List<ClusterNode> nodes = new ArrayList<>();

        Map<String, List<SlimPod>> pods = new HashMap<>();
        for (HasMetadata object : objects) {
            if (object instanceof Node node) {
                nodes.add(NodeViews.node(node, warnings));
            } else if (object instanceof Pod pod && !Pods.isFinished(pod)) {
                String namespace = Surroundings.namespaceOf(pod);
                snapshot.fences(namespace, surroundings.fences(namespace));
                SlimPod slim = SlimPod.of(pod, true);
                pods.computeIfAbsent(namespace, first -> new ArrayList<>()).add(slim);
                if (!slim.node().isEmpty()) {
                    snapshot.running(surroundings.running(namespace, slim).build(), slim.node());
                } else if (!pod.isMarkedForDeletion()) {
                    pending.add(pod);
                }
            }
        }
        nodes.forEach(snapshot::node);
        Devices devices = new Devices(objects);
        pending.sort(Comparator.comparingInt(PlacementSnapshotReader::priority).reversed());
        pending.forEach(pod -> snapshot.pending(surroundings
                .pending(pod)
                .fromDeviceClasses(devices.classByResource.keySet())
                .build()));
        ClusterObjects cluster =
                new ClusterObjects(nodes, pods, ClusterObjects.labelsOf(namespaces.values()), storage, Set.of());
        warnOfMissingKinds(cluster, devices, warnings);
        return snapshot.layouts(() -> new PaperCluster(cluster, new DeviceRule(devices, selectors)))
                .build();
    }

    private static void warnOfMissingKinds(ClusterObjects cluster, Devices devices, Consumer<String> warnings) {
        List<SlimPod> pending = cluster.pods().values().stream()
                .flatMap(List::stream)
                .filter(pod -> pod.node().isEmpty())
                .toList();
        if (cluster.storage().isLeftOut() && pending.stream().anyMatch(Storage::isNeededBy)) {
            warnings.accept(
                    "A pending pod has a claim, and the input has no PersistentVolume or StorageClass. Add the output of 'kubectl get pvc,pv,sc,csidrivers,csinodes,csistoragecapacities -A -o yaml'.");
        }
        Predicate<SlimPod> needsDevices = pod -> pod.hasDeviceClaims()
                || !Collections.disjoint(
                        devices.classByResource.keySet(), pod.request().names());
        if (devices.isEmpty() && pending.stream().anyMatch(needsDevices)) {
            warnings.accept(
                    "A pending pod may need the devices of a DeviceClass, and the input has none. Add the output of 'kubectl get deviceclasses,resourceslices,resourceclaims,resourceclaimtemplates -A -o yaml'.");
        }
    }

    private static int priority(Pod pod) {
        return pod.getSpec() == null ? 0 : requireNonNullElse(pod.getSpec().getPriority(), 0);
    }

    private static BiPredicate<Class<? extends HasMetadata>, String> kindsInNamespaces(
            Collection<? extends HasMetadata> objects) {
        Set<List<?>> present = new HashSet<>();
        objects.forEach(it -> present.add(List.of(it.getClass(), Surroundings.namespaceOf(it))));
        return (kind, namespace) -> present.contains(List.of(kind, namespace));
    }
}
