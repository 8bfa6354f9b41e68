package io.emk.adapters.operator.quota;

import io.emk.adapters.kubernetes.Informers;
import io.emk.adapters.kubernetes.internal.EmkApi;
import io.emk.adapters.kubernetes.internal.Patches;
import io.emk.adapters.kubernetes.internal.Requests;
import io.emk.adapters.kubernetes.quota.EmkResource;
import io.emk.adapters.kubernetes.quota.PoolMember;
import io.emk.adapters.spec.Problem;
import io.emk.adapters.spec.internal.TenantSpec;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Namespace;
import io.fabric8.kubernetes.api.model.NamespaceBuilder;
import io.fabric8.kubernetes.api.model.rbac.RoleBinding;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.informers.SharedIndexInformer;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps the namespaces and fences of one pool's isolated tenants as declared. It never deletes a namespace. */
final class Fences {
    private static final Logger LOG = LoggerFactory.getLogger(Fences.class);
    private static final Duration PAUSE_AFTER_FAILURE = Duration.ofSeconds(20);
    private static final Problem NOT_ENABLED =
            new Problem("NotEnabled", "The operator runs without isolation. Add deploy/isolation to its overlay.");

    /**
     * By namespace.
     *
     * @param pending where something was written or put off, which the next cycle will see
     */
    record Report(Set<String> pending, Map<String, Problem> problems) {
        static Report empty() {
            return new Report(ConcurrentHashMap.newKeySet(), new ConcurrentHashMap<>());
        }
    }

    private record Failure(Problem problem, Instant until) {}

    private final Services services;
    private final KubernetesClient client;
    private final Map<String, Failure> failures = new ConcurrentHashMap<>();
    private List<Object> lastGrounds = List.of();
    private Report last = Report.empty();

    Fences(Services services) {
        this.services = services;
        this.client = services.client();
    }

    static List<SharedIndexInformer<? extends HasMetadata>> informers(Informers informers) {
        List<SharedIndexInformer<? extends HasMetadata>> all = new ArrayList<>();
        FenceManifests.KINDS.forEach(kind -> all.add(informers.named(kind, FenceManifests.NAME)));
        return all;
    }

    /** Fills in the cycle's report. */
    void apply(Cycle cycle, int writeBudget) {
        // Comparing every fence with its declaration is slow, so it waits for a change in one of them.
        List<Object> grounds =
                new ArrayList<>(List.of(cycle.reading().pool(), cycle.reading().leftovers()));
        if (services.ownerRole() != null) {
            informers(services.informers()).forEach(it -> grounds.add(String.valueOf(it.lastSyncResourceVersion())));
        }
        if (grounds.equals(lastGrounds) && last.pending().isEmpty() && failures.isEmpty()) {
            cycle.fences().problems().putAll(last.problems());
            return;
        }
        mend(cycle, writeBudget);
        lastGrounds = grounds;
        last = cycle.fences();
    }

    private void mend(Cycle cycle, int writeBudget) {
        Report report = cycle.fences();
        List<PoolMember> members = cycle.reading().members().stream()
                .filter(it -> it.isPlanned() && !it.isGroup())
                .toList();
        String ownerRole = services.ownerRole();
        if (ownerRole == null) {
            members.stream()
                    .filter(it -> cycle.isolation(it) != null)
                    .forEach(it -> report.problems().put(it.namespace(), NOT_ENABLED));
            return;
        }
        failures.values().removeIf(it -> services.clock().instant().isAfter(it.until()));
        Map<String, List<Runnable>> work = new HashMap<>();
        for (PoolMember member : members) {
            for (String name : member.namespaces()) {
                try {
                    work.put(name, steps(cycle.pool(), member, name, cycle.isolation(member), ownerRole));
                } catch (IllegalArgumentException e) {
                    report.problems().put(name, new Problem("InvalidSpec", "In isolation, " + e.getMessage()));
                }
            }
        }
        for (SharedIndexInformer<? extends HasMetadata> informer : informers(services.informers())) {
            for (HasMetadata left : informer.getStore().list()) {
                String namespace = left.getMetadata().getNamespace();
                if (cycle.pool().owns(left) && !cycle.reading().isClaimed(namespace)) {
                    work.computeIfAbsent(namespace, unused -> new ArrayList<>()).add(() -> delete(left));
                }
            }
        }
        work.entrySet().removeIf(it -> it.getValue().isEmpty());
        failures.keySet().retainAll(work.keySet());
        work.keySet().removeAll(failures.keySet());
        Requests.inParallel(
                work.entrySet().stream().limit(writeBudget).toList(), it -> run(it.getKey(), it.getValue()));
        report.pending().addAll(work.keySet());
        report.pending().removeAll(failures.keySet());
        failures.forEach((namespace, failure) -> report.problems().put(namespace, failure.problem()));
    }

    private List<Runnable> steps(
            EmkResource pool,
            PoolMember member,
            String name,
            TenantSpec.@Nullable Isolation isolation,
            String ownerRole) {
        List<Runnable> steps = new ArrayList<>();
        Namespace namespace =
                services.informers().of(Namespace.class).getStore().getByKey(name);
        if (namespace != null && namespace.isMarkedForDeletion()) {
            return steps;
        }
        if (namespace == null && member.followsLabels()) {
            // It has been deleted since the pool was read.
            return steps;
        }
        if (namespace == null && member.hasLeftover()) {
            // Creating it would turn a slip in its name into a move, and so remove the quota that the tenant has.
            return steps;
        }
        if (namespace == null && isolation != null) {
            steps.add(() -> createNamespace(name));
        }
        List<HasMetadata> wanted = isolation == null ? List.of() : FenceManifests.of(pool, name, isolation, ownerRole);
        for (HasMetadata object : wanted) {
            HasMetadata present = cached(object.getClass(), name);
            if (present instanceof RoleBinding binding
                    && !binding.getRoleRef().equals(((RoleBinding) object).getRoleRef())) {
                // A binding's role cannot be changed. The next cycle makes the new one.
                steps.add(() -> delete(binding));
            } else if (present == null
                    || !pool.owns(present)
                    || !Objects.equals(FenceManifests.content(present), FenceManifests.content(object))) {
                steps.add(() -> put(object, present));
            }
        }
        for (Class<? extends HasMetadata> kind : FenceManifests.KINDS) {
            HasMetadata present = cached(kind, name);
            if (present != null
                    && wanted.stream().noneMatch(kind::isInstance)
                    && EmkApi.MANAGER.equals(present.getMetadata().getLabels().get(EmkApi.MANAGED_BY))) {
                steps.add(() -> delete(present));
            }
        }
        return steps;
    }

    private void run(String namespace, List<Runnable> steps) {
        try {
            steps.forEach(Runnable::run);
        } catch (KubernetesClientException e) {
            // A conflict means that the cache is behind, and its next event brings another cycle.
            if (e.getCode() != 409) {
                LOG.warn("The fences of namespace {} were not written: {}", namespace, Requests.describe(e));
                Problem problem = new Problem("FenceRefused", "This will be tried again: " + Requests.describe(e));
                failures.put(
                        namespace,
                        new Failure(problem, services.clock().instant().plus(PAUSE_AFTER_FAILURE)));
            }
        }
    }

    private void createNamespace(String name) {
        client.resource(new NamespaceBuilder()
                        .withNewMetadata()
                        .withName(name)
                        .addToLabels(EmkApi.MANAGED_BY, EmkApi.MANAGER)
                        .endMetadata()
                        .build())
                .create();
    }

    /** An apply would leave the rules that somebody else has added, so what exists is replaced whole. */
    private void put(HasMetadata object, @Nullable HasMetadata present) {
        if (present == null) {
            Patches.apply(client, object, EmkApi.MANAGER);
        } else {
            client.resource(object)
                    .lockResourceVersion(present.getMetadata().getResourceVersion())
                    .update();
        }
    }

    private void delete(HasMetadata object) {
        client.resource(object)
                .lockResourceVersion(object.getMetadata().getResourceVersion())
                .delete();
    }

    private @Nullable HasMetadata cached(Class<? extends HasMetadata> kind, String namespace) {
        return services.informers()
                .named(kind, FenceManifests.NAME)
                .getStore()
                .getByKey(namespace + "/" + FenceManifests.NAME);
    }
}
