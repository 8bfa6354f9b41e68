package io.emk.adapters.kubernetes.placement;

import static java.util.Objects.requireNonNullElse;

import io.emk.adapters.kubernetes.internal.NodeViews;
import io.emk.adapters.kubernetes.internal.Pods;
import io.emk.adapters.kubernetes.internal.SlimClaim;
import io.emk.adapters.kubernetes.internal.SlimPod;
import io.emk.model.policy.placement.PlacementSnapshot;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Namespace;
import io.fabric8.kubernetes.api.model.Node;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaim;
import io.fabric8.kubernetes.api.model.Pod;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Builds a snapshot from Kubernetes objects, whether they come from a file or from informers. */
public final class PlacementSnapshotReader {
    /** The label that puts a namespace under a tenant. A namespace without it is a tenant of its own name. */
    public static final String TENANT_LABEL = "emk.io/tenant";

    /** The kinds that placement looks at. */
    public static final List<Class<? extends HasMetadata>> KINDS = Stream.concat(
                    Stream.<Class<? extends HasMetadata>>of(
                            Node.class, Pod.class, Namespace.class, PersistentVolumeClaim.class),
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
        Listed surroundings = new Listed(objects);
        PlacementSnapshot.Builder snapshot = PlacementSnapshot.builder();
        List<Pod> pending = new ArrayList<>();
        for (HasMetadata object : objects) {
            if (object instanceof Node node) {
                snapshot.node(NodeViews.node(node, warnings));
            } else if (object instanceof Pod pod && !Pods.isFinished(pod)) {
                String namespace = Surroundings.namespaceOf(pod);
                snapshot.fences(namespace, surroundings.fences(namespace));
                Optional<String> node = Surroundings.nodeOf(pod);
                if (node.isPresent()) {
                    snapshot.running(surroundings.running(namespace, SlimPod.of(pod)), node.get());
                } else if (!pod.isMarkedForDeletion()) {
                    pending.add(pod);
                }
            }
        }
        pending.sort(Comparator.comparingInt(PlacementSnapshotReader::priority).reversed());
        pending.forEach(pod -> snapshot.pending(surroundings.pending(pod)));
        return snapshot.build();
    }

    private static int priority(Pod pod) {
        return pod.getSpec() == null ? 0 : requireNonNullElse(pod.getSpec().getPriority(), 0);
    }

    private static final class Listed extends Surroundings {
        private final Map<Scope, Map<String, HasMetadata>> objects = new HashMap<>();

        private record Scope(Class<?> kind, @Nullable String namespace) {}

        Listed(Collection<? extends HasMetadata> all) {
            for (HasMetadata object : all) {
                Scope scope = new Scope(object.getClass(), object instanceof Namespace ? null : namespaceOf(object));
                objects.computeIfAbsent(scope, it -> new HashMap<>())
                        .put(object.getMetadata().getName(), object);
            }
        }

        @Override
        boolean hasAny(Class<? extends HasMetadata> kind, String namespace) {
            return objects.containsKey(new Scope(kind, namespace));
        }

        @Override
        Optional<Namespace> namespace(String name) {
            return find(Namespace.class, null, name);
        }

        @Override
        Optional<SlimClaim> claim(String namespace, String name) {
            return find(PersistentVolumeClaim.class, namespace, name).map(SlimClaim::of);
        }

        private <T extends HasMetadata> Optional<T> find(Class<T> kind, @Nullable String namespace, String name) {
            return Optional.ofNullable(objects.get(new Scope(kind, namespace)))
                    .map(byName -> kind.cast(byName.get(name)));
        }
    }
}
