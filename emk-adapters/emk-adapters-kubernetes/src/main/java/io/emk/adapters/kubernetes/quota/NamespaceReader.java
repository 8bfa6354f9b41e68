package io.emk.adapters.kubernetes.quota;

import io.emk.adapters.kubernetes.Informers;
import io.emk.adapters.kubernetes.internal.Amounts;
import io.emk.adapters.kubernetes.internal.Pods;
import io.emk.adapters.spec.Problem;
import io.emk.model.types.Resources;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.LimitRange;
import io.fabric8.kubernetes.api.model.Namespace;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaim;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads one namespace's use and demand from the caches. */
final class NamespaceReader {
    private static final Comparator<HasMetadata> OLDEST_FIRST = Comparator.comparing(
                    (HasMetadata it) -> String.valueOf(it.getMetadata().getCreationTimestamp()))
            .thenComparing(it -> it.getMetadata().getName())
            .thenComparing(HasMetadata::getKind);

    private final Informers informers;
    private final String namespace;
    private final Resources defaultRequests;

    NamespaceReader(Informers informers, String namespace) {
        this.informers = informers;
        this.namespace = namespace;
        defaultRequests = Workloads.defaultRequests(informers.list(LimitRange.class, namespace));
    }

    /** Returns why no quota can be created here. */
    Optional<Problem> problem() {
        Namespace object = informers.of(Namespace.class).getStore().getByKey(namespace);
        if (object == null) {
            return Optional.of(new Problem(
                    "NamespaceMissing",
                    "The namespace '%s' does not exist. Create it, or opt in to isolation.".formatted(namespace)));
        }
        return object.isMarkedForDeletion()
                ? Optional.of(new Problem(
                        "NamespaceTerminating",
                        "The namespace '%s' is being deleted. Remove the tenant, or create it again."
                                .formatted(namespace)))
                : Optional.empty();
    }

    /** Returns the use that the quota has counted, and for any other resource, that of the pods and claims. */
    Resources used(@Nullable ManagedQuota quota, List<String> resources) {
        Resources used = quota == null ? Resources.NONE : quota.used(resources);
        List<String> uncounted = resources.stream().filter(it -> !used.has(it)).toList();
        if (uncounted.isEmpty()) {
            return used;
        }
        Resources sum = Resources.NONE;
        for (Pod pod : informers.list(Pod.class, namespace)) {
            sum = Pods.isFinished(pod) ? sum : sum.plus(Pods.request(pod)).plus(Workloads.ONE_POD);
        }
        for (PersistentVolumeClaim claim : informers.list(PersistentVolumeClaim.class, namespace)) {
            sum = sum.plus(Workloads.request(claim));
        }
        return used.plus(Amounts.only(sum, uncounted));
    }

    /** Returns the workloads that lack pods, oldest first. */
    List<BlockedWorkload> blocked() {
        return Workloads.KINDS.stream()
                .flatMap(kind -> informers.list(kind, namespace).stream())
                .flatMap(workload -> Workloads.blocked(workload, defaultRequests).stream())
                .sorted(Comparator.comparing(BlockedWorkload::workload, OLDEST_FIRST))
                .toList();
    }

    /** Returns room for any one of the Deployments to roll. Room for all at once would idle a quarter of the pool. */
    Resources rolloutRoom() {
        return informers.list(Deployment.class, namespace).stream()
                .map(deployment -> Workloads.surge(deployment, defaultRequests))
                .reduce(Resources.NONE, Resources::max);
    }
}
