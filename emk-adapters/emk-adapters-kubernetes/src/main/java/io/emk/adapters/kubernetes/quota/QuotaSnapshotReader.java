package io.emk.adapters.kubernetes.quota;

import io.emk.adapters.kubernetes.Informers;
import io.emk.adapters.kubernetes.internal.SlimNode;
import io.emk.adapters.kubernetes.internal.UnusableResourceException;
import io.emk.adapters.spec.Problem;
import io.emk.adapters.spec.internal.Namespaces;
import io.emk.model.types.tenant.TenantMetrics;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Reads a pool from informers' caches, with no request to the API server once they are full. Thread-safe. */
public final class QuotaSnapshotReader {
    private static final KubernetesSerialization JSON = new KubernetesSerialization();

    private final Informers informers;
    private final String operatorNamespace;
    private final Authorship author = Authorship.EMK;
    private final PoolMemory memory = new PoolMemory();
    private final Map<String, Declared> pools = new ConcurrentHashMap<>();

    /** A pool, and all that it was made from. */
    private record Declared(List<?> grounds, QuotaPool pool) {}

    /** Reads the quotas named {@code emk}. The operator's own namespace is a system namespace, which no tenant may claim. */
    public QuotaSnapshotReader(Informers informers, String operatorNamespace) {
        this.informers = informers;
        this.operatorNamespace = operatorNamespace;
    }

    /**
     * Returns the pool that a resource declares, with the Tenants that it selects. It is the same object for as long as
     * no declaration changes, so the statuses of its resources may be out of date.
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
        ClusterView cluster = ClusterView.of(informers);
        long layout = cluster.layoutVersion();
        List<TenantResource> tenants = informers.list(TenantResource.class);
        // The caller may have changed the spec to try something out, which leaves its generation as it was.
        List<?> grounds = List.of(
                JSON.asJson(resource.getSpec()),
                layout,
                cluster.namespaces(),
                declarations(List.of(resource)),
                declarations(others),
                declarations(tenants));
        String name = resource.getMetadata().getName();
        Declared known = pools.get(name);
        if (known == null || !known.grounds().equals(grounds)) {
            pools.keySet()
                    .retainAll(others.stream()
                            .map(it -> it.getMetadata().getName())
                            .toList());
            try {
                List<Namespaces.Entry> namespaces = EmkPools.namespaces(resource, cluster, author);
                known = new Declared(grounds, EmkPools.of(resource, others, tenants, namespaces, operatorNamespace));
            } catch (IllegalArgumentException e) {
                throw new UnusableResourceException("InvalidSpec", String.valueOf(e.getMessage()));
            }
            pools.put(name, known);
        }
        EmkPools.checkNodesNotShared(resource, others, SlimNode.index(informers).in(ClusterView.NODES));
        return known.pool();
    }

    private static List<@Nullable Object> declarations(List<? extends HasMetadata> resources) {
        List<@Nullable Object> all = new ArrayList<>(3 * resources.size());
        for (HasMetadata resource : resources) {
            ObjectMeta metadata = resource.getMetadata();
            all.add(metadata.getUid());
            all.add(metadata.getGeneration());
            all.add(metadata.getLabels());
        }
        return all;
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
        return new PoolReader(ClusterView.of(informers), operatorNamespace, author, memory)
                .read(pool, now, metrics, refusals);
    }
}
