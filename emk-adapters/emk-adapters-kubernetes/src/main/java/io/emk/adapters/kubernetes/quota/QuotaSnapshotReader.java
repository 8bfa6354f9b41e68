package io.emk.adapters.kubernetes.quota;

import io.emk.adapters.kubernetes.Informers;
import io.emk.adapters.kubernetes.internal.Amounts;
import io.emk.adapters.kubernetes.internal.SlimNode;
import io.emk.adapters.kubernetes.internal.UnusableResourceException;
import io.emk.adapters.spec.Membership;
import io.emk.adapters.spec.Problem;
import io.emk.adapters.spec.internal.Namespaces;
import io.emk.model.policy.quota.QuotaSettings;
import io.emk.model.policy.quota.QuotaSnapshot;
import io.emk.model.types.Resources;
import io.emk.model.types.tenant.TenantMetrics;
import io.emk.model.types.tenant.TenantObservation;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads a pool from informers' caches, with no request to the API server once they are full. Thread-safe. */
public final class QuotaSnapshotReader {
    private final Informers informers;
    private final String operatorNamespace;
    private final Authorship author;
    private final Stalls stalls = new Stalls();

    /** Reads the quotas named {@code emk}. The operator's own namespace is a system namespace, which no tenant may claim. */
    public QuotaSnapshotReader(Informers informers, String operatorNamespace) {
        this(informers, operatorNamespace, Authorship.EMK);
    }

    QuotaSnapshotReader(Informers informers, String operatorNamespace, Authorship author) {
        this.informers = informers;
        this.operatorNamespace = operatorNamespace;
        this.author = author;
    }

    /**
     * Returns the pool that a resource declares, with the Tenants that it selects.
     *
     * @throws UnusableResourceException if its own spec is faulty, or another pool divides its nodes
     */
    public QuotaPool pool(EmkResource resource) {
        List<EmkResource> others = informers.list(EmkResource.class).stream()
                .filter(it -> !it.isMarkedForDeletion()
                        && !it.getMetadata()
                                .getName()
                                .equals(resource.getMetadata().getName()))
                .toList();
        List<Namespaces.Entry> namespaces = EmkPools.namespaces(resource, ClusterView.of(informers), author);
        QuotaPool pool;
        try {
            pool = EmkPools.of(resource, others, informers.list(TenantResource.class), namespaces, operatorNamespace);
        } catch (IllegalArgumentException e) {
            throw new UnusableResourceException("InvalidSpec", String.valueOf(e.getMessage()));
        }
        EmkPools.checkNodesNotShared(resource, others, SlimNode.index(informers).in(ClusterView.NODES));
        return pool;
    }

    /** Returns the Tenants that no pool selects. */
    public List<TenantResource> unpooledTenants() {
        return EmkPools.unpooled(informers.list(EmkResource.class), informers.list(TenantResource.class));
    }

    /** Returns what enforcing a pool would break, errors first. It also watches DaemonSets and CronJobs from then on. */
    public List<QuotaReading.Finding> findings(QuotaReading reading) {
        return Findings.of(reading, informers, author);
    }

    /**
     * Asks the API server which rights {@code emk operator} lacks to enforce a pool.
     *
     * @param account the operator's service account, or null if the client is its own
     */
    public List<QuotaReading.Finding> missingRights(
            QuotaReading reading, KubernetesClient client, @Nullable String account) {
        return new Rights(client, operatorNamespace, account).missing(reading);
    }

    /** Reads the {@link #pool} of a resource, with no live metrics and no known refusals. */
    public QuotaReading read(EmkResource resource, Instant now) {
        return read(resource, now, Map.of(), Map.of());
    }

    /** Reads the {@link #pool} of a resource. */
    public QuotaReading read(
            EmkResource resource, Instant now, Map<String, TenantMetrics> metrics, Map<String, Problem> refusals) {
        return read(pool(resource), now, metrics, refusals);
    }

    /**
     * Reads a pool. A faulty tenant never fails the reading: it becomes a member with a problem.
     *
     * @param metrics by namespace
     * @param refusals from {@link QuotaApplier#refusals}; the plan works around these namespaces
     * @throws UnusableResourceException if the pool has no capacity to go by
     */
    public QuotaReading read(
            QuotaPool pool, Instant now, Map<String, TenantMetrics> metrics, Map<String, Problem> refusals) {
        return read(pool, now, metrics, refusals, new Arrivals());
    }

    QuotaReading read(
            QuotaPool pool,
            Instant now,
            Map<String, TenantMetrics> metrics,
            Map<String, Problem> refusals,
            Arrivals arrivals) {
        ClusterView cluster = ClusterView.of(informers);
        stalls.forgetOld(now);
        Membership membership = pool.membership.apply(operatorNamespace);
        List<PoolMember> members = new ArrayList<>();
        membership.check().forEach(it -> members.add(seat(it, members.size(), pool, cluster)));
        Set<String> planned = new HashSet<>();
        Set<String> named = new HashSet<>();
        members.forEach(
                member -> member.seats.forEach(seat -> (member.isPlanned() ? planned : named).add(seat.namespace)));
        named.addAll(planned);

        List<SlimQuota> owned = cluster.quotasNamed(author.quotaName()).stream()
                .filter(pool::owns)
                .toList();
        List<SlimQuota> unclaimed =
                owned.stream().filter(it -> !named.contains(it.namespace())).toList();
        Leftovers leftovers = new Leftovers(unclaimed, pool, membership, members, cluster);
        leftovers.kept.forEach(it -> named.add(it.namespace()));
        List<SlimQuota> unplanned = owned.stream()
                .filter(it -> named.contains(it.namespace()) && !planned.contains(it.namespace()))
                .toList();
        unplanned.forEach(it -> planned.add(it.namespace()));

        Resources whole = pool.capacity.isEmpty() ? capacityOfNodes(pool, cluster, planned, owned) : pool.capacity;
        Resources capacity = Amounts.only(whole.plus(pool.growth).minus(pool.reserve), whole.names());
        Resources held = unplanned.stream()
                .map(it -> it.held().max(cluster.used(it.namespace(), it, capacity.names())))
                .reduce(Resources.NONE, Resources::plus);
        QuotaSnapshot.Builder snapshot = QuotaSnapshot.builder(
                        now, Amounts.only(capacity.minus(held), capacity.names()))
                .expectMetrics(!metrics.isEmpty())
                .raisesOnAdmission(arrivals.areSeen() && pool.enforces());
        // ScoreProportional divides what its scale names, whatever the capacity does.
        List<String> counted = pool.settings().policy() == QuotaSettings.Policy.FAIR_SHARE
                ? capacity.names()
                : capacity.max(pool.settings().scoreScale()).names();
        Observer observer = new Observer(cluster, author, stalls, arrivals, now);
        for (PoolMember member : members) {
            Map<String, TenantObservation> seen = new HashMap<>();
            for (Seat seat : member.seats) {
                if (member.isPlanned() || seat.quota != null) {
                    seat.used = cluster.used(seat.namespace, seat.quota, counted);
                }
                if (member.isPlanned()) {
                    seat.problem = cluster.problemOf(seat.namespace).orElse(refusals.get(seat.namespace));
                    seen.put(seat.namespace, observer.observe(seat, pool.enforces(), metrics.get(seat.namespace)));
                }
            }
            if (member.isPlanned() && member.isGroup()) {
                snapshot.add(member.tenant());
            } else if (member.isPlanned()) {
                snapshot.add(member.tenant(), seen);
            }
        }
        return new QuotaReading(pool, snapshot.build(), capacity, membership, members, named, leftovers);
    }

    private PoolMember seat(Membership.Member verdict, int index, QuotaPool pool, ClusterView cluster) {
        PoolMember member =
                new PoolMember(verdict, pool.sources.isEmpty() ? EmkPools.Source.HOST : pool.sources.get(index));
        for (String namespace : member.namespaces()) {
            SlimQuota quota = cluster.quota(namespace, author.quotaName());
            // A member that is set aside may well be naming somebody else's namespace.
            member.seats.add(new Seat(
                    member, namespace, quota != null && (member.isPlanned() || pool.owns(quota)) ? quota : null));
        }
        return member;
    }

    private static Resources capacityOfNodes(
            QuotaPool pool, ClusterView cluster, Set<String> inside, List<SlimQuota> quotas) {
        NodeCapacity capacity = new NodeCapacity(
                cluster.nodes.in(ClusterView.NODES).stream()
                        .filter(it -> pool.nodes.test(it.labels()))
                        .toList(),
                pool.growth);
        quotas.forEach(capacity::keepDevicesOf);
        cluster.pods.namespaces().stream()
                .filter(namespace -> !inside.contains(namespace))
                .forEach(namespace -> cluster.pods.in(namespace).forEach(capacity::allowFor));
        return capacity.amounts();
    }
}
