package io.emk.adapters.kubernetes.quota;

import io.emk.adapters.kubernetes.Informers;
import io.emk.adapters.kubernetes.internal.Changes;
import io.emk.adapters.kubernetes.internal.Index;
import io.emk.adapters.kubernetes.internal.SlimClaim;
import io.emk.adapters.kubernetes.internal.SlimNode;
import io.emk.adapters.kubernetes.internal.SlimPod;
import io.emk.adapters.spec.Problem;
import io.emk.model.types.Resources;
import io.fabric8.kubernetes.api.model.LimitRange;
import io.fabric8.kubernetes.api.model.Namespace;
import io.fabric8.kubernetes.api.model.ResourceQuota;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.api.model.apps.ReplicaSet;
import io.fabric8.kubernetes.api.model.apps.StatefulSet;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import io.fabric8.kubernetes.client.informers.SharedIndexInformer;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** All that quotas read of a cluster, by namespace. One is shared by whoever shares the informers. Thread-safe. */
final class ClusterView {
    /** Stands for a change of the nodes, which are in no namespace. */
    static final String NODES = "";

    final Index<SlimPod> pods;
    final Index<SlimClaim> claims;
    final Index<SlimNode> nodes;
    final Index<SlimQuota> quotas;

    private final SharedIndexInformer<Namespace> namespaces;

    private final Index<Resources> defaultRequests;
    private final List<Index<Workload>> workloads;
    private final Map<String, Contents> contents = new ConcurrentHashMap<>();
    private final List<Consumer<String>> listeners = new CopyOnWriteArrayList<>();

    /** Versions that the API server has answered with, and the watch has yet to bring. */
    private final Map<List<String>, SlimQuota> aheadOfWatch = new ConcurrentHashMap<>();

    private ClusterView(Informers informers) {
        quotas = Index.of(informers, ResourceQuota.class, ResourceQuota::new, SlimQuota::of);
        namespaces = informers.of(Namespace.class);
        nodes = SlimNode.index(informers);
        pods = SlimPod.index(informers);
        claims = SlimClaim.index(informers);
        defaultRequests = Index.of(informers, LimitRange.class, LimitRange::new, Template::defaultsOf);
        workloads = List.of(
                Index.<Deployment, Workload>of(informers, Deployment.class, Deployment::new, Workload::of),
                Index.<ReplicaSet, Workload>of(informers, ReplicaSet.class, ReplicaSet::new, Workload::of),
                Index.<StatefulSet, Workload>of(informers, StatefulSet.class, StatefulSet::new, Workload::of),
                Index.<Job, Workload>of(informers, Job.class, Job::new, Workload::of));
        Stream.concat(Stream.of(pods, claims, defaultRequests), workloads.stream())
                .forEach(index -> index.listen((namespace, before, after) -> {
                    contents.remove(namespace);
                    tell(namespace);
                }));
        nodes.listen((namespace, before, after) -> tell(NODES));
        quotas.listen((namespace, before, after) -> {
            tell(namespace);
            synchronized (quotas) {
                quotas.notifyAll();
            }
        });
        namespaces.addEventHandler(Changes.of(
                it -> List.of(it.isMarkedForDeletion(), it.getMetadata().getLabels()),
                it -> tell(it.getMetadata().getName())));
    }

    /** The first call starts the watches, and waits until they are full. */
    static ClusterView of(Informers informers) {
        return informers.shared(ClusterView.class, () -> new ClusterView(informers));
    }

    /** Tells a listener the namespace of each change, and returns what removes it. */
    Runnable listen(Consumer<String> listener) {
        listeners.add(listener);
        return () -> listeners.remove(listener);
    }

    /** Returns why no quota can be created in a namespace. */
    Optional<Problem> problemOf(String namespace) {
        Namespace object = namespaces.getStore().getByKey(namespace);
        if (object == null) {
            return Optional.of(new Problem(
                    "NamespaceMissing",
                    "The namespace '%s' does not exist. Create it, or correct the name.".formatted(namespace)));
        }
        return object.isMarkedForDeletion()
                ? Optional.of(new Problem(
                        "NamespaceTerminating",
                        "The namespace '%s' is being deleted. Remove the tenant, or create it again."
                                .formatted(namespace)))
                : Optional.empty();
    }

    /** It is worked out again only after something in the namespace has changed. */
    Contents contents(String namespace) {
        return contents.computeIfAbsent(
                namespace,
                unused -> new Contents(
                        pods.in(namespace), claims.in(namespace), workloads(namespace), defaultRequests(namespace)));
    }

    List<Namespace> namespaces() {
        return namespaces.getStore().list();
    }

    List<Workload> workloads(String namespace) {
        return workloads.stream().flatMap(it -> it.in(namespace).stream()).toList();
    }

    /** Returns what the LimitRanges of a namespace give a container that requests nothing. */
    Resources defaultRequests(String namespace) {
        return defaultRequests.in(namespace).stream().reduce(Resources.NONE, Resources::max);
    }

    /** Returns a namespace's use. The quota's count can miss pods: those from before it, and those outside a scope. */
    Resources used(String namespace, @Nullable SlimQuota quota, List<String> resources) {
        Contents seen = contents(namespace);
        Resources used = Resources.NONE;
        for (String resource : resources) {
            used = used.with(
                    resource,
                    quota != null && quota.used().has(resource)
                            ? Math.max(quota.used().get(resource), seen.staying.get(resource))
                            : seen.staying.plus(seen.leaving).get(resource));
        }
        return used;
    }

    /** Returns the newest known version of a quota. It is never older than our own last write to it. */
    @Nullable
    SlimQuota quota(String namespace, String name) {
        SlimQuota answered = aheadOfWatch.isEmpty() ? null : aheadOfWatch.get(List.of(namespace, name));
        return answered != null && answered.version() > quotas.seenUpTo() ? answered : quotas.get(namespace, name);
    }

    List<SlimQuota> quotasNamed(String name) {
        long seen = quotas.seenUpTo();
        aheadOfWatch.values().removeIf(it -> it.version() <= seen);
        Set<String> places = new HashSet<>();
        aheadOfWatch.keySet().forEach(key -> places.add(key.get(0)));
        places.addAll(quotas.namespaces());
        return places.stream().flatMap(it -> Stream.ofNullable(quota(it, name))).toList();
    }

    /** Takes in a quota that the API server has answered with. */
    SlimQuota learn(ResourceQuota answer) {
        SlimQuota quota = SlimQuota.of(answer);
        aheadOfWatch.merge(
                List.of(quota.namespace(), quota.name()), quota, (a, b) -> a.version() > b.version() ? a : b);
        return quota;
    }

    /** Waits until the watch has brought a version of a quota, or the deadline of {@link System#nanoTime} has passed. */
    void awaitWatch(SlimQuota quota, long deadline) throws InterruptedException {
        synchronized (quotas) {
            for (long left = deadline - System.nanoTime(); left > 0; left = deadline - System.nanoTime()) {
                SlimQuota watched = quotas.get(quota.namespace(), quota.name());
                if (watched != null && watched.version() >= quota.version()) {
                    return;
                }
                TimeUnit.NANOSECONDS.timedWait(quotas, left);
            }
        }
    }

    private void tell(String namespace) {
        listeners.forEach(it -> it.accept(namespace));
    }
}
