package io.emk.adapters.kubernetes.placement;

import io.emk.adapters.kubernetes.Informers;
import io.emk.adapters.kubernetes.internal.NodeViews;
import io.emk.adapters.kubernetes.internal.Pods;
import io.emk.model.policy.placement.Placer;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Namespace;
import io.fabric8.kubernetes.api.model.Node;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaim;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.informers.ResourceEventHandler;
import io.fabric8.kubernetes.client.informers.SharedIndexInformer;
import io.fabric8.kubernetes.client.informers.cache.Cache;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps a placer in step with the informers, holding the placer's monitor for each change. An event only says which
 * object to look at; its state comes from the cache. So a late or repeated event does no harm.
 */
final class ClusterFeed extends Surroundings implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(ClusterFeed.class);

    private final Informers informers;
    private final Placer placer;
    private final Assumptions assumptions;
    private final List<Runnable> unsubscribers = new ArrayList<>();

    ClusterFeed(Informers informers, Placer placer, Assumptions assumptions) {
        this.informers = informers;
        this.placer = placer;
        this.assumptions = assumptions;
    }

    /** Returns once the placer holds all that the caches do. */
    void start() {
        PlacementSnapshotReader.KINDS.forEach(informers::of);
        for (Class<? extends HasMetadata> kind : FENCE_KINDS) {
            follow(kind, (before, after) -> false, this::syncFences);
        }
        follow(Node.class, (before, after) -> true, this::syncNode);
        follow(Pod.class, (before, after) -> true, this::syncPod);
        follow(Namespace.class, (before, after) -> !tenantOf(before).equals(tenantOf(after)), this::syncPodsIn);
        follow(PersistentVolumeClaim.class, (before, after) -> isShared(before) != isShared(after), this::syncUsersOf);
    }

    /** Returns whether the cache shows this very pod on a node. */
    boolean isBound(Pod pod) {
        return cached(pod)
                .filter(cached -> Assumptions.keyOf(cached).equals(Assumptions.keyOf(pod)))
                .flatMap(Surroundings::nodeOf)
                .isPresent();
    }

    @Override
    boolean hasAny(Class<? extends HasMetadata> kind, String namespace) {
        return !informers.list(kind, namespace).isEmpty();
    }

    @Override
    <T extends HasMetadata> Optional<T> find(Class<T> kind, @Nullable String namespace, String name) {
        return Optional.ofNullable(informers.of(kind).getStore().getByKey(Cache.namespaceKeyFunc(namespace, name)));
    }

    @Override
    public void close() {
        unsubscribers.forEach(Runnable::run);
    }

    private Optional<Pod> cached(Pod pod) {
        return find(Pod.class, namespaceOf(pod), pod.getMetadata().getName());
    }

    private void syncFences(HasMetadata fence) {
        placer.putFences(namespaceOf(fence), fences(namespaceOf(fence)));
    }

    private void syncNode(Node changed) {
        String name = changed.getMetadata().getName();
        find(Node.class, null, name)
                .ifPresentOrElse(
                        node -> placer.putNode(NodeViews.node(node, LOG::warn)), () -> placer.removeNode(name));
    }

    private void syncPod(Pod changed) {
        Optional<Pod> live = cached(changed).filter(pod -> !Pods.isFinished(pod));
        Optional<String> node = live.flatMap(Surroundings::nodeOf);
        if (live.isPresent() && node.isPresent()) {
            placer.bind(running(live.get()), node.get());
            assumptions.forget(live.get());
        } else {
            placer.unbind(namespaceOf(changed), changed.getMetadata().getName());
        }
        if (live.filter(pod -> Assumptions.keyOf(pod).equals(Assumptions.keyOf(changed)))
                .isEmpty()) {
            assumptions.forget(changed);
        }
    }

    private void syncPodsIn(Namespace namespace) {
        informers.list(Pod.class, namespace.getMetadata().getName()).forEach(this::syncPod);
    }

    private void syncUsersOf(PersistentVolumeClaim claim) {
        if (isShared(claim)) {
            informers.list(Pod.class, namespaceOf(claim)).stream()
                    .filter(pod -> claimsOf(pod).anyMatch(claim.getMetadata().getName()::equals))
                    .forEach(this::syncPod);
        }
    }

    private <T extends HasMetadata> void follow(Class<T> kind, BiPredicate<T, T> updateMatters, Consumer<T> sync) {
        Consumer<T> guarded = object -> {
            synchronized (placer) {
                sync.accept(object);
            }
        };
        ResourceEventHandler<T> handler = new ResourceEventHandler<>() {
            @Override
            public void onAdd(T object) {
                guarded.accept(object);
            }

            @Override
            public void onUpdate(T before, T after) {
                if (updateMatters.test(before, after)) {
                    // After a lost watch, one update can stand for a deletion and a creation under the same name.
                    if (!Assumptions.keyOf(before).equals(Assumptions.keyOf(after))) {
                        guarded.accept(before);
                    }
                    guarded.accept(after);
                }
            }

            @Override
            public void onDelete(T object, boolean finalStateUnknown) {
                guarded.accept(object);
            }
        };
        SharedIndexInformer<T> informer = informers.of(kind);
        informer.addEventHandler(handler);
        unsubscribers.add(() -> informer.removeEventHandler(handler));
        // A new handler is told of the cached objects too, but on another thread and at no known time.
        informer.getStore().list().forEach(guarded);
    }
}
