package io.emk.model.policy.placement;

import io.emk.model.policy.placement.PlacementSnapshot.Fence;
import io.emk.model.types.Resources;
import io.emk.model.types.node.PodRequest;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** The pods on one node, counted in total and by tenant. A node's own agents use resources but are nobody's neighbours. */
final class Residents {
    static final Tally NOBODY = new Tally();

    private final Map<String, PodRequest> pods = new HashMap<>();
    private final Map<String, Tally> byTenant = new HashMap<>();
    private final Tally allTenants = new Tally();
    private Resources used = Resources.NONE;

    /** Counts of pods, and the CPU and memory that they request. */
    static final class Tally {
        int pods;
        /** Counted only in the tally of all tenants. */
        int tenants;

        int withQuota;
        int withRoles;
        int withNetworkPolicy;
        int withPrivateStorage;
        // Wrapping is harmless: sums are exact again once an absurd pod has gone, and shares are clamped.
        long cpu;
        long memory;

        private void add(PodRequest pod, Set<Fence> fences, int sign) {
            pods += sign;
            withQuota += fences.contains(Fence.QUOTA) ? sign : 0;
            withRoles += fences.contains(Fence.ROLES) ? sign : 0;
            withNetworkPolicy += fences.contains(Fence.NETWORK_POLICY) ? sign : 0;
            withPrivateStorage += pod.sharesStorage() ? 0 : sign;
            cpu += sign * pod.requests().get(Resources.CPU);
            memory += sign * pod.requests().get(Resources.MEMORY);
        }
    }

    void add(PodRequest pod, Set<Fence> fences) {
        pods.put(pod.id(), pod);
        used = used.plus(pod.footprint());
        count(pod, fences, 1);
    }

    /** Takes the pod and the fences that {@link #add} was given. */
    void remove(PodRequest pod, Set<Fence> fences) {
        pods.remove(pod.id());
        boolean saturated = used.names().stream().anyMatch(resource -> used.get(resource) == Long.MAX_VALUE);
        used = saturated
                ? pods.values().stream().map(PodRequest::footprint).reduce(Resources.NONE, Resources::plus)
                : used.minus(pod.footprint());
        count(pod, fences, -1);
    }

    boolean isEmpty() {
        return pods.isEmpty();
    }

    Resources used() {
        return used;
    }

    Set<String> tenants() {
        return byTenant.keySet();
    }

    Tally ofAllTenants() {
        return allTenants;
    }

    Tally of(String tenant) {
        return byTenant.getOrDefault(tenant, NOBODY);
    }

    private void count(PodRequest pod, Set<Fence> fences, int sign) {
        if (pod.nodeAgent()) {
            return;
        }
        allTenants.add(pod, fences, sign);
        Tally own = byTenant.computeIfAbsent(pod.tenant(), tenant -> new Tally());
        own.add(pod, fences, sign);
        if (own.pods == 0) {
            byTenant.remove(pod.tenant());
        }
        allTenants.tenants = byTenant.size();
    }
}
