package io.emk.adapters.kubernetes.quota;

import io.emk.adapters.kubernetes.Informers;
import io.emk.adapters.kubernetes.internal.Amounts;
import io.emk.adapters.kubernetes.internal.Pods;
import io.emk.adapters.kubernetes.internal.UnusableResourceException;
import io.emk.adapters.spec.Problem;
import io.emk.model.policy.quota.QuotaSettings;
import io.emk.model.policy.quota.QuotaSnapshot;
import io.emk.model.types.Resources;
import io.emk.model.types.tenant.TenantMetrics;
import io.emk.model.types.tenant.TenantObservation;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.LimitRange;
import io.fabric8.kubernetes.api.model.Namespace;
import io.fabric8.kubernetes.api.model.Node;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaim;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.client.informers.SharedIndexInformer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads a pool from informers' caches, with no request to the API server once they are full. Thread-safe. */
public final class QuotaSnapshotReader {
    /** Is told what a snapshot depends on. */
    public interface Subscriber {
        /** Snapshots change when {@code relevant} does for an object. Null stands for an object of no interest. */
        <T extends HasMetadata> void on(
                SharedIndexInformer<T> informer, Function<? super T, @Nullable Object> relevant);
    }

    private final Informers informers;
    private final String operatorNamespace;

    /** Makes a reader. The operator's own namespace counts as a system namespace, which no tenant may claim. */
    public QuotaSnapshotReader(Informers informers, String operatorNamespace) {
        this.informers = informers;
        this.operatorNamespace = operatorNamespace;
    }

    /** Starts every informer that snapshots need, waits until they are full, and names them to the subscriber. */
    public void subscribe(Subscriber subscriber) {
        subscriber.on(informers.of(EmkResource.class), it -> it.getMetadata().getGeneration());
        subscriber.on(
                informers.of(TenantResource.class),
                it -> List.of(it.getMetadata().getGeneration(), it.getMetadata().getLabels()));
        subscriber.on(ManagedQuota.informer(informers), it -> it.getMetadata().getResourceVersion());
        subscriber.on(informers.of(Namespace.class), HasMetadata::isMarkedForDeletion);
        subscriber.on(
                informers.of(Node.class),
                it -> List.of(
                        NodeCapacity.isUsable(it),
                        NodeCapacity.divisible(it),
                        it.getMetadata().getLabels()));
        subscriber.on(
                informers.of(Pod.class),
                it -> Pods.isFinished(it) ? null : Arrays.asList(it.getSpec().getNodeName()));
        subscriber.on(informers.of(PersistentVolumeClaim.class), Workloads::request);
        subscriber.on(informers.of(LimitRange.class), LimitRange::getSpec);
        subscriber.on(informers.of(Deployment.class), it -> it.getMetadata().getGeneration());
        for (Class<? extends HasMetadata> kind : Workloads.KINDS) {
            subscriber.on(informers.of(kind), it -> Workloads.missingPods(it) == 0 ? null : Workloads.missingPods(it));
        }
    }

    /** Reads a pool with no live metrics and no known refusals. */
    public QuotaReading read(EmkResource pool, Instant now) {
        return read(pool, now, Map.of(), Map.of());
    }

    /**
     * Reads a pool. A faulty tenant never fails the reading: it becomes a member with a problem.
     *
     * @param metrics by namespace
     * @param refusals from {@link QuotaApplier#refusals}; the plan works around these namespaces
     * @throws UnusableResourceException if the pool's own spec is faulty, or it has no capacity to go by
     */
    public QuotaReading read(
            EmkResource pool, Instant now, Map<String, TenantMetrics> metrics, Map<String, Problem> refusals) {
        List<EmkResource> others = otherPools(pool);
        QuotaSettings settings;
        Membership membership;
        Resources capacity;
        try {
            settings = pool.getSpec().settings().build();
            membership = new Membership(pool, others, informers.list(TenantResource.class), operatorNamespace);
            membership.members().forEach(member -> member.quota = quotaOf(pool, member));
            capacity = capacity(pool, others, membership.members());
        } catch (UnusableResourceException e) {
            throw e;
        } catch (IllegalArgumentException e) {
            throw new UnusableResourceException("InvalidSpec", String.valueOf(e.getMessage()));
        }
        Resources divisible = capacity.minus(heldOutsideThePlan(membership.members()));
        QuotaSnapshot.Builder model = QuotaSnapshot.builder(now, Amounts.only(divisible, capacity.names()))
                .expectMetrics(!metrics.isEmpty());
        // ScoreProportional divides what its scale names, whatever the capacity does.
        List<String> counted = settings.policy() == QuotaSettings.Policy.FAIR_SHARE
                ? capacity.names()
                : capacity.max(settings.scoreScale()).names();
        List<BlockedWorkload> blocked = new ArrayList<>();
        for (PoolMember member : membership.members()) {
            if (member.tenant != null && member.isGroup()) {
                model.add(member.tenant);
            } else if (member.tenant != null) {
                NamespaceReader namespace = new NamespaceReader(informers, member.namespace());
                member.used = namespace.used(member.quota, counted);
                member.problem = namespace.problem().orElse(refusals.get(member.namespace()));
                List<BlockedWorkload> waiting = namespace.blocked();
                blocked.addAll(waiting);
                model.add(
                        member.tenant,
                        observe(member, waiting, metrics.get(member.namespace()))
                                .rolloutRoom(namespace.rolloutRoom())
                                // A recommendation is also for namespaces that are yet to be made.
                                .frozen(pool.enforces() && member.problem != null)
                                .build());
            } else if (member.quota != null) {
                member.used = member.quota.used(counted);
            }
        }
        List<ManagedQuota> strays = ManagedQuota.ownedBy(pool, informers).stream()
                .filter(quota -> !membership.isClaimed(quota.namespace()))
                .toList();
        return new QuotaReading(pool, settings, model.build(), capacity, membership, strays, blocked);
    }

    /** Returns the Tenants that no pool selects. */
    public List<TenantResource> unpooledTenants() {
        return Membership.unpooled(informers.list(EmkResource.class), informers.list(TenantResource.class));
    }

    private List<EmkResource> otherPools(EmkResource pool) {
        return informers.list(EmkResource.class).stream()
                .filter(other -> !other.isMarkedForDeletion())
                .filter(other ->
                        !other.getMetadata().getName().equals(pool.getMetadata().getName()))
                .toList();
    }

    private @Nullable ManagedQuota quotaOf(EmkResource pool, PoolMember member) {
        ManagedQuota quota = ManagedQuota.cached(informers, member.namespace());
        // A member that is set aside may well be naming somebody else's namespace.
        return quota != null && !member.isGroup() && (member.isPlanned() || pool.owns(quota.object())) ? quota : null;
    }

    private Resources capacity(EmkResource pool, List<EmkResource> others, List<PoolMember> members) {
        Resources capacity = pool.getSpec().capacity();
        if (capacity.isEmpty()) {
            capacity = capacityOfNodes(pool, others, members);
        }
        return pool.getSpec().lessReserve(capacity);
    }

    private Resources capacityOfNodes(EmkResource pool, List<EmkResource> others, List<PoolMember> members) {
        List<Node> nodes = informers.list(Node.class);
        NodeCapacity.checkNotShared(pool, others, nodes);
        Set<String> inside = new HashSet<>();
        for (PoolMember member : members) {
            if (!member.isGroup() && (member.isPlanned() || member.quota != null)) {
                inside.add(member.namespace());
            }
        }
        return NodeCapacity.of(pool, nodes, informers.list(Pod.class), inside);
    }

    private static Resources heldOutsideThePlan(List<PoolMember> members) {
        Resources held = Resources.NONE;
        Set<String> counted = new HashSet<>();
        for (PoolMember member : members) {
            if (!member.isPlanned() && member.quota != null && counted.add(member.namespace())) {
                held = held.plus(member.quota.held());
            }
        }
        return held;
    }

    private static TenantObservation.Builder observe(
            PoolMember member, List<BlockedWorkload> waiting, @Nullable TenantMetrics metrics) {
        TenantObservation.Builder seen = TenantObservation.builder().used(member.used);
        if (member.quota != null && member.quota().isPresent()) {
            seen.quota(member.quota.written()).enforced(member.quota.enforced());
        }
        waiting.forEach(it -> seen.blocked(it.pods().each(), it.pods().count()));
        return metrics == null ? seen : seen.metrics(metrics);
    }
}
