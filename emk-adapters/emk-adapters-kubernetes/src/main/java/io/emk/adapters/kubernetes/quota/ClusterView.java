package io.emk.adapters.kubernetes.quota;

import io.emk.adapters.kubernetes.Informers;
import io.emk.adapters.kubernetes.internal.Changes;
import io.emk.adapters.kubernetes.internal.Index;
import io.emk.adapters.kubernetes.internal.SlimBudget;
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
import io.fabric8.kubernetes.api.model.node.v1.RuntimeClass;
import io.fabric8.kubernetes.client.informers.SharedIndexInformer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Predicate;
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
    final Index<SlimBudget> budgets;
    final Rewrites rewrites;
    final Journal journal = new Journal();

    private final SharedIndexInformer<Namespace> namespaces;

    private final Index<Resources> defaultRequests;
    private final Index<Resources> overheads;
    private final List<Index<Workload>> workloads;
    private final Map<String, Contents> contents = new ConcurrentHashMap<>();
    private final AtomicLong layoutVersion = new AtomicLong();
    private final List<Consumer<String>> listeners = new CopyOnWriteArrayList<>();

    /** Versions that the API server has answered with, and the watch has yet to bring. */
    private final Map<List<String>, SlimQuota> aheadOfWatch = new ConcurrentHashMap<>();

    private ClusterView(Informers informers) {
        quotas = Index.of(informers, ResourceQuota.class, SlimQuota::of);
        namespaces = informers.of(Namespace.class);
        nodes = SlimNode.index(informers);
        pods = SlimPod.index(informers);
        claims = SlimClaim.index(informers);
        defaultRequests = Index.of(informers, LimitRange.class, Template::defaultsOf);
        budgets = SlimBudget.index(informers);
        overheads = Index.of(informers, RuntimeClass.class, Template::overheadOf);
        rewrites = new Rewrites(quotas);
        workloads = List.of(
                Index.<Deployment, Workload>of(informers, Deployment.class, Workload::of),
                Index.<ReplicaSet, Workload>of(informers, ReplicaSet.class, Workload::of),
                Index.<StatefulSet, Workload>of(informers, StatefulSet.class, Workload::of),
                Index.<Job, Workload>of(informers, Job.class, Workload::of));
        Stream.concat(Stream.of(pods, claims, defaultRequests), workloads.stream())
                .forEach(index -> index.listen((namespace, before, after) -> {
                    contents.remove(namespace);
                    tell(namespace);
                }));
        nodes.listen((namespace, before, after) -> tell(NODES));
        budgets.listen((namespace, before, after) -> tell(namespace));
        overheads.listen((none, before, after) -> List.copyOf(contents.keySet()).forEach(namespace -> {
            contents.remove(namespace);
            tell(namespace);
        }));
        quotas.listen((namespace, before, after) -> {
            if (before == null
                    || after == null
                    || !before.owners().equals(after.owners())
                    || !before.tenant().equals(after.tenant())) {
                layoutVersion.incrementAndGet();
            }
            tell(namespace);
        });
        Changes.listen(
                namespaces,
                it -> List.of(it.isMarkedForDeletion(), it.getMetadata().getLabels()),
                it -> tell(it.getMetadata().getName()));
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

    /** Returns a number that changes when a quota comes or goes, or passes to another pool or tenant. */
    long layoutVersion() {
        return layoutVersion.get();
    }

    /** It counts at least these resources, and is worked out again only after something in the namespace has changed. */
    Contents contents(String namespace, List<String> resources) {
        Contents known = contents.get(namespace);
        if (known != null && known.resources().containsAll(resources)) {
            return known;
        }
        return contents.compute(namespace, (unused, last) -> {
            List<String> all = last == null
                    ? resources
                    : Stream.concat(last.resources().stream(), resources.stream())
                            .distinct()
                            .toList();
            Sizing sizing = new Sizing(
                    all,
                    defaultRequests(namespace),
                    name -> Objects.requireNonNullElse(overheads.get(NODES, name), Resources.NONE));
            return new Contents(pods.in(namespace), claims.in(namespace), workloads(namespace), sizing);
        });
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

    Resources used(String namespace, @Nullable SlimQuota quota, List<String> resources) {
        return contents(namespace, resources).used(quota, resources);
    }

    /** Returns the newest known version of a quota. It is never older than our own last write to it. */
    @Nullable
    SlimQuota quota(String namespace, String name) {
        SlimQuota answered = aheadOfWatch.isEmpty() ? null : aheadOfWatch.get(List.of(namespace, name));
        return answered != null && answered.version() > quotas.seenUpTo() ? answered : quotas.get(namespace, name);
    }

    List<SlimQuota> quotasNamed(String name) {
        return quotasNamed(name, namespace -> true);
    }

    List<SlimQuota> quotasNamed(String name, Predicate<String> where) {
        long seen = quotas.seenUpTo();
        Map<String, SlimQuota> found = new HashMap<>();
        for (SlimQuota answered : List.copyOf(aheadOfWatch.values())) {
            if (answered.version() <= seen) {
                aheadOfWatch.remove(List.of(answered.namespace(), answered.name()), answered);
                journal.note(answered.namespace());
            } else if (answered.name().equals(name) && where.test(answered.namespace())) {
                found.put(answered.namespace(), answered);
            }
        }
        List<SlimQuota> all = new ArrayList<>();
        for (String namespace : quotas.namespaces()) {
            SlimQuota watched = where.test(namespace) ? quotas.get(namespace, name) : null;
            if (watched != null) {
                SlimQuota answered = found.remove(namespace);
                all.add(answered != null && answered.version() > watched.version() ? answered : watched);
            }
        }
        all.addAll(found.values());
        return all;
    }

    /** Takes in a quota that the API server has answered with. */
    SlimQuota learn(ResourceQuota answer) {
        SlimQuota quota = SlimQuota.of(answer);
        aheadOfWatch.merge(
                List.of(quota.namespace(), quota.name()), quota, (a, b) -> a.version() > b.version() ? a : b);
        journal.note(quota.namespace());
        return quota;
    }

    private void tell(String namespace) {
        journal.note(namespace);
        listeners.forEach(it -> it.accept(namespace));
    }
}
