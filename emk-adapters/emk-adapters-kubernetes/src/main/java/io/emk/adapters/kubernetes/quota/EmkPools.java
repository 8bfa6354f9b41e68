package io.emk.adapters.kubernetes.quota;

import io.emk.adapters.kubernetes.internal.SlimNode;
import io.emk.adapters.kubernetes.internal.UnusableResourceException;
import io.emk.adapters.spec.Mode;
import io.emk.adapters.spec.internal.EmkSpec;
import io.emk.adapters.spec.internal.Namespaces;
import io.emk.adapters.spec.internal.ResourceNames;
import io.emk.adapters.spec.internal.Roster;
import io.emk.adapters.spec.internal.text.Field;
import io.emk.model.policy.quota.QuotaSettings;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Declares an {@code EMK} resource and the Tenants around it as a pool, just as any other host would. */
final class EmkPools {
    /** Where a member comes from. Of several pools that select a Tenant, only one reports on it. */
    record Source(@Nullable TenantResource resource, Roster.@Nullable Declared declared, boolean reportedHere) {
        static final Source HOST = new Source(null, null, true);
    }

    private EmkPools() {}

    /** Throws {@link IllegalArgumentException} if the pool's own spec is faulty. */
    static QuotaPool of(
            EmkResource resource,
            List<EmkResource> others,
            List<TenantResource> tenants,
            List<Namespaces.Entry> namespaces,
            String operatorNamespace) {
        List<Source> sources = new ArrayList<>();
        EmkSpec spec = resource.getSpec();
        QuotaSettings settings = spec.settings().build();
        Map<String, TenantResource> byId = new TreeMap<>();
        tenants.forEach(it -> byId.put(it.getMetadata().getName(), it));
        ResourceNames names = new ResourceNames(spec.capacity().names());
        Roster roster = new Roster(
                entry(resource),
                others.stream().map(EmkPools::entry).toList(),
                declared(byId.values()),
                namespaces,
                names,
                operatorNamespace);
        for (Roster.Declared tenant : roster.declared()) {
            sources.add(
                    new Source(tenant.isResource() ? byId.get(tenant.id()) : null, tenant, roster.reportsOn(tenant)));
        }
        return owned(resource)
                .mode(spec.enforces() ? Mode.ENFORCE : Mode.RECOMMEND)
                .settings(settings)
                .capacity(spec.capacity())
                .nodes(spec.selectsNode())
                .reserve(names.read(Field.SPEC, "reserve", spec.reserve))
                .growth(spec.growth())
                .members(roster.membership())
                .declaredBy(roster, sources)
                .outsiders(roster.outsiders())
                .build();
    }

    /** Returns the cluster's namespaces, each with the tenant for which a pool has a quota there. */
    static List<Namespaces.Entry> namespaces(EmkResource pool, ClusterView cluster, Authorship author) {
        String uid = pool.getMetadata().getUid();
        return cluster.namespaces().stream()
                .map(HasMetadata::getMetadata)
                .map(namespace -> new Namespaces.Entry(
                        namespace.getName(),
                        namespace.getLabels(),
                        Optional.ofNullable(cluster.quota(namespace.getName(), author.quotaName()))
                                .or(() -> Optional.ofNullable(cluster.quota(namespace.getName(), author.standInName())))
                                .filter(it -> it.owners().contains(uid))
                                .map(SlimQuota::tenant)
                                .orElse("")))
                .toList();
    }

    /** Starts a pool with the resource's name and with it as owner, which is enough to release it. */
    static QuotaPool.Builder owned(EmkResource resource) {
        return QuotaPool.builder(resource.getMetadata().getName()).owner(resource);
    }

    /** Returns the Tenants that none of the pools selects. */
    static List<TenantResource> unpooled(List<EmkResource> pools, List<TenantResource> tenants) {
        List<Roster.Declared> all = declared(tenants);
        Set<String> pooled = pools.stream()
                .flatMap(pool -> Roster.declaredInOther(pool.getSpec(), all).stream())
                .filter(Roster.Declared::isResource)
                .map(Roster.Declared::id)
                .collect(Collectors.toSet());
        return tenants.stream()
                .filter(it -> !pooled.contains(it.getMetadata().getName()))
                .toList();
    }

    /** Refuses a pool that would divide a node which a pool before it divides already. */
    static void checkNodesNotShared(EmkResource resource, List<EmkResource> others, Collection<SlimNode> nodes) {
        others.stream()
                .filter(other -> EmkResource.PRECEDENCE.compare(other, resource) < 0)
                .filter(other -> nodes.stream()
                        .map(SlimNode::labels)
                        .anyMatch(divides(resource).and(divides(other))))
                .min(EmkResource.PRECEDENCE)
                .ifPresent(other -> {
                    throw new UnusableResourceException(
                            "NodesShared",
                            "Pool '%s' already divides these nodes. State a capacity, or pick others with nodeSelector."
                                    .formatted(other.getMetadata().getName()));
                });
    }

    private static Predicate<Map<String, String>> divides(EmkResource pool) {
        try {
            return pool.getSpec().capacity().isEmpty() ? pool.getSpec().selectsNode() : labels -> false;
        } catch (IllegalArgumentException shownOnThatPool) {
            return labels -> false;
        }
    }

    private static Roster.Pool entry(EmkResource pool) {
        ObjectMeta metadata = pool.getMetadata();
        return new Roster.Pool(metadata.getName(), String.valueOf(metadata.getCreationTimestamp()), pool.getSpec());
    }

    private static List<Roster.Declared> declared(Collection<TenantResource> tenants) {
        return tenants.stream()
                .map(it -> new Roster.Declared(
                        it.getMetadata().getName(), it.getMetadata().getLabels(), it.getSpec()))
                .toList();
    }
}
