package io.emk.adapters.kubernetes.placement;

import io.emk.adapters.kubernetes.Informers;
import io.emk.adapters.kubernetes.internal.Changes;
import io.emk.adapters.kubernetes.internal.Index;
import io.emk.adapters.kubernetes.internal.NodeViews;
import io.emk.adapters.kubernetes.internal.SlimClaim;
import io.emk.adapters.kubernetes.internal.SlimPod;
import io.emk.adapters.kubernetes.internal.Untyped;
import io.emk.model.policy.placement.Placer;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Namespace;
import io.fabric8.kubernetes.api.model.Node;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.dsl.base.ResourceDefinitionContext;
import io.fabric8.kubernetes.client.informers.ResourceEventHandler;
import io.fabric8.kubernetes.client.informers.SharedIndexInformer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps a placer in step with the informers, holding the placer's monitor for each change. An event only says which
 * object to look at; its state comes from the cache. So a late or repeated event does no harm.
 */
final class ClusterFeed extends Surroundings implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(ClusterFeed.class);

    private static final ResourceDefinitionContext DEVICE_CLASS = new ResourceDefinitionContext.Builder()
            .withGroup("resource.k8s.io")
            .withVersion("v1")
            .withKind("DeviceClass")
            .withPlural("deviceclasses")
            .build();

    private final Informers informers;
    private final Placer placer;
    private final Assumptions assumptions;
    private final List<Runnable> unsubscribers = new ArrayList<>();
    private volatile boolean hasDeviceClasses;

    ClusterFeed(Informers informers, Placer placer, Assumptions assumptions) {
        this.informers = informers;
        this.placer = placer;
        this.assumptions = assumptions;
    }

    /** Returns once the placer holds all that the caches do. */
    void start() {
        informers.of(Namespace.class);
        SlimClaim.index(informers);
        watchDeviceClasses();
        for (Class<? extends HasMetadata> kind : FENCE_KINDS) {
            follow(kind, it -> true, this::syncFences);
        }
        follow(Node.class, it -> it.getMetadata().getResourceVersion(), this::syncNode);
        follow(pods(), this::syncPod);
        follow(Namespace.class, Surroundings::tenantOf, this::syncPodsIn);
        follow(SlimClaim.index(informers), this::syncUsersOf);
    }

    private void watchDeviceClasses() {
        try {
            informers.of(DEVICE_CLASS);
            hasDeviceClasses = true;
        } catch (KubernetesClientException e) {
            // Kubernetes before 1.34 has none, and a cluster that uses none need not grant the right.
            if (e.getCode() != 404 && e.getCode() != 403) {
                throw e;
            }
            LOG.info(
                    "DeviceClasses cannot be listed ({}), so only the devices in a node's allocatable count.",
                    e.getCode());
        }
    }

    @Override
    Set<String> deviceClassResources() {
        Set<String> resources = new HashSet<>();
        if (hasDeviceClasses) {
            informers.of(DEVICE_CLASS).getStore().list().forEach(deviceClass -> {
                resources.add("deviceclass.resource.kubernetes.io/"
                        + deviceClass.getMetadata().getName());
                Untyped.of(deviceClass)
                        .at("spec", "extendedResourceName")
                        .text()
                        .ifPresent(resources::add);
            });
        }
        return resources;
    }

    /** Returns whether the cache shows this very pod on a node. */
    boolean isBound(Pod pod) {
        SlimPod cached = pods().get(namespaceOf(pod), pod.getMetadata().getName());
        return cached != null
                && cached.uid().equals(pod.getMetadata().getUid())
                && !cached.node().isEmpty();
    }

    @Override
    boolean hasAny(Class<? extends HasMetadata> kind, String namespace) {
        return !informers.list(kind, namespace).isEmpty();
    }

    @Override
    Optional<Namespace> namespace(String name) {
        return Optional.ofNullable(informers.of(Namespace.class).getStore().getByKey(name));
    }

    @Override
    Optional<SlimClaim> claim(String namespace, String name) {
        return Optional.ofNullable(SlimClaim.index(informers).get(namespace, name));
    }

    @Override
    public void close() {
        unsubscribers.forEach(Runnable::run);
    }

    private Index<SlimPod> pods() {
        return SlimPod.index(informers);
    }

    private void syncFences(HasMetadata fence) {
        placer.putFences(namespaceOf(fence), fences(namespaceOf(fence)));
    }

    private void syncNode(Node changed) {
        String name = changed.getMetadata().getName();
        Optional.ofNullable(informers.of(Node.class).getStore().getByKey(name))
                .ifPresentOrElse(
                        node -> placer.putNode(NodeViews.node(node, LOG::warn)), () -> placer.removeNode(name));
    }

    private void syncPod(String namespace, SlimPod changed) {
        SlimPod live = pods().get(namespace, changed.name());
        if (live != null && !live.node().isEmpty()) {
            placer.bind(running(namespace, live), live.node());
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
        pods().in(name).forEach(pod -> syncPod(name, pod));
    }

    private void syncUsersOf(String namespace, SlimClaim claim) {
        if (claim.shared()) {
            pods().in(namespace).stream()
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
        ResourceEventHandler<T> handler = Changes.of(relevant, guarded);
        SharedIndexInformer<T> informer = informers.of(kind);
        informer.addEventHandler(handler);
        unsubscribers.add(() -> informer.removeEventHandler(handler));
        // A new handler is told of the cached objects too, but on another thread and at no known time.
        informer.getStore().list().forEach(guarded);
    }
}
