package io.emk.adapters.kubernetes.placement;

import io.emk.adapters.kubernetes.Informers;
import io.emk.adapters.kubernetes.internal.Changes;
import io.emk.adapters.kubernetes.internal.DeviceClasses;
import io.emk.adapters.kubernetes.internal.Index;
import io.emk.adapters.kubernetes.internal.NodeViews;
import io.emk.adapters.kubernetes.internal.SlimClaim;
import io.emk.adapters.kubernetes.internal.SlimPod;
import io.emk.model.policy.placement.Placer;
import io.emk.model.types.node.PodRequest;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Namespace;
import io.fabric8.kubernetes.api.model.Node;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.resource.v1.DeviceClass;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps a placer in step with the informers, holding the placer's monitor for each change. An event only says which
 * object to look at; its state comes from the cache. So a late or repeated event does no harm.
 */
final class ClusterFeed implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(ClusterFeed.class);

    private final Informers informers;
    private final Placer placer;
    private final Assumptions assumptions;
    private final Index<SlimPod> pods;
    private final Surroundings surroundings;
    private final Supplier<List<DeviceClass>> deviceClasses;
    private final List<Runnable> unsubscribers = new ArrayList<>();

    /** Returns once the placer holds all that the caches do. */
    ClusterFeed(Informers informers, Placer placer, Assumptions assumptions) {
        this.informers = informers;
        this.placer = placer;
        this.assumptions = assumptions;
        pods = SlimPod.index(informers);
        deviceClasses = DeviceClasses.watch(informers);
        Index<SlimClaim> claims = SlimClaim.index(informers);
        surroundings = new Surroundings(
                (kind, namespace) -> !informers.list(kind, namespace).isEmpty(),
                informers.of(Namespace.class).getStore()::getByKey,
                claims::get);
        // A fence depends on all of these kinds, so each must be cached before the first is followed.
        Surroundings.FENCE_KINDS.forEach(informers::of);
        Surroundings.FENCE_KINDS.forEach(kind -> follow(kind, it -> true, this::syncFences));
        follow(Node.class, it -> it.getMetadata().getResourceVersion(), this::syncNode);
        follow(pods, this::syncPod);
        follow(Namespace.class, Surroundings::tenantOf, this::syncPodsIn);
        follow(claims, this::syncUsersOf);
    }

    /** Converts a pod that waits for a node, which may get devices of any DeviceClass. */
    PodRequest pending(Pod pod) {
        return surroundings
                .pending(pod)
                .fromDeviceClasses(DeviceClasses.byResource(deviceClasses.get()).keySet())
                .build();
    }

    /** Returns whether the cache shows this very pod on a node. */
    boolean isBound(Pod pod) {
        SlimPod cached =
                pods.get(Surroundings.namespaceOf(pod), pod.getMetadata().getName());
        return cached != null
                && cached.uid().equals(pod.getMetadata().getUid())
                && !cached.node().isEmpty();
    }

    @Override
    public void close() {
        unsubscribers.forEach(Runnable::run);
    }

    private void syncFences(HasMetadata fence) {
        String namespace = Surroundings.namespaceOf(fence);
        placer.putFences(namespace, surroundings.fences(namespace));
    }

    private void syncNode(Node changed) {
        String name = changed.getMetadata().getName();
        Optional.ofNullable(informers.of(Node.class).getStore().getByKey(name))
                .ifPresentOrElse(
                        node -> placer.putNode(NodeViews.node(node, LOG::warn)), () -> placer.removeNode(name));
    }

    private void syncPod(String namespace, SlimPod changed) {
        SlimPod live = pods.get(namespace, changed.name());
        if (live != null && !live.node().isEmpty()) {
            placer.bind(surroundings.running(namespace, live).build(), live.node());
            assumptions.forget(namespace, live);
        } else {
            placer.unbind(namespace, changed.name());
        }
        if (live == null || !live.uid().equals(changed.uid())) {
            assumptions.forget(namespace, changed);
        }
    }

    private void syncPodsIn(Namespace namespace) {
        String name = namespace.getMetadata().getName();
        pods.in(name).forEach(pod -> syncPod(name, pod));
    }

    private void syncUsersOf(String namespace, SlimClaim claim) {
        if (claim.shared()) {
            pods.in(namespace).stream()
                    .filter(pod -> pod.claims().contains(claim.name()))
                    .forEach(pod -> syncPod(namespace, pod));
        }
    }

    private <R> void follow(Index<R> index, BiConsumer<String, R> sync) {
        unsubscribers.add(index.listen((namespace, before, after) -> {
            synchronized (placer) {
                // After a lost watch, one change can stand for a deletion and a creation under the same name.
                sync.accept(namespace, Objects.requireNonNullElse(before, after));
            }
        }));
        synchronized (placer) {
            index.namespaces().forEach(namespace -> index.in(namespace).forEach(it -> sync.accept(namespace, it)));
        }
    }

    private <T extends HasMetadata> void follow(Class<T> kind, Function<T, ?> relevant, Consumer<T> sync) {
        Consumer<T> guarded = object -> {
            synchronized (placer) {
                sync.accept(object);
            }
        };
        unsubscribers.add(Changes.listen(informers.of(kind), relevant, guarded));
        // A new handler is told of the cached objects too, but on another thread and at no known time.
        informers.list(kind).forEach(guarded);
    }
}
