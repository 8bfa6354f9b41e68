package io.emk.adapters.kubernetes.quota;

import io.emk.adapters.kubernetes.Informers;
import io.emk.adapters.kubernetes.internal.UnusableResourceException;
import io.emk.adapters.spec.Problem;
import io.emk.adapters.spec.internal.Namespaces;
import io.emk.model.types.tenant.TenantMetrics;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Namespace;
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

    /** A pool, and all that it was made from. The versions are quick to compare, and also change with any status. */
    private record Declared(List<?> versions, List<?> grounds, QuotaPool pool) {}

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
        ClusterView cluster = ClusterView.of(informers);
        List<EmkResource> others = informers.list(EmkResource.class).stream()
                .filter(it -> !it.isMarkedForDeletion() && !nameOf(it).equals(nameOf(resource)))
                .toList();
        // The caller may have changed the spec to try something out, which leaves its generation as it was.
        List<?> ofPools = List.of(
                JSON.asJson(resource.getSpec()),
                declarations(List.of(resource)),
                declarations(others),
                cluster.layoutVersion());
        List<?> versions = List.of(ofPools, versionOf(Namespace.class), versionOf(TenantResource.class));
        Declared known = pools.get(nameOf(resource));
        if (known == null || !known.versions().equals(versions)) {
            List<TenantResource> tenants = informers.list(TenantResource.class);
            List<?> grounds = List.of(ofPools, cluster.namespaces(), declarations(tenants));
            boolean same = known != null && known.grounds().equals(grounds);
            known = new Declared(
                    versions, grounds, known != null && same ? known.pool() : declare(resource, others, tenants));
            pools.keySet()
                    .retainAll(others.stream().map(QuotaSnapshotReader::nameOf).toList());
            pools.put(nameOf(resource), known);
        }
        EmkPools.checkNodesNotShared(resource, others, cluster.nodes.in(ClusterView.NODES));
        return known.pool();
    }

    private QuotaPool declare(EmkResource resource, List<EmkResource> others, List<TenantResource> tenants) {
        List<Namespaces.Entry> namespaces = EmkPools.namespaces(resource, ClusterView.of(informers), author);
        try {
            return EmkPools.of(resource, others, tenants, namespaces, operatorNamespace);
        } catch (IllegalArgumentException e) {
            throw new UnusableResourceException("InvalidSpec", String.valueOf(e.getMessage()));
        }
    }

    private String versionOf(Class<? extends HasMetadata> kind) {
        return String.valueOf(informers.of(kind).lastSyncResourceVersion());
    }

    private static String nameOf(EmkResource pool) {
        return pool.getMetadata().getName();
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
