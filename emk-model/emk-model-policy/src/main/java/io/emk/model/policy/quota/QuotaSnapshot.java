package io.emk.model.policy.quota;

import io.emk.model.policy.quota.QuotaPlan.QuotaAdmission;
import io.emk.model.policy.quota.internal.Entries;
import io.emk.model.policy.quota.internal.Rows;
import io.emk.model.types.Resources;
import io.emk.model.types.tenant.Tenant;
import io.emk.model.types.tenant.TenantObservation;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;

/** A pool at one moment: its capacity, its tenants in id order, and what is seen of each. Immutable. */
public final class QuotaSnapshot {
    final Rows rows;
    final boolean expectsMetrics;
    final boolean raisesOnAdmission;

    private final Instant now;
    private final Resources capacity;

    private QuotaSnapshot(
            Instant now, Resources capacity, Rows rows, boolean expectsMetrics, boolean raisesOnAdmission) {
        this.now = now;
        this.capacity = capacity;
        this.rows = rows;
        this.expectsMetrics = expectsMetrics;
        this.raisesOnAdmission = raisesOnAdmission;
    }

    /** Starts a snapshot. The pool divides only the resources that the capacity names. */
    public static Builder builder(Instant now, Resources capacity) {
        return new Builder(now, capacity);
    }

    /**
     * Returns the same tenants and capacity at another moment, at a small part of the cost of building a snapshot.
     *
     * @param changed what is now seen of some namespaces, by name. The others stay as they were
     * @throws IllegalArgumentException if a namespace is not that of a tenant, or is a parent's
     */
    public QuotaSnapshot next(Instant at, Map<String, TenantObservation> changed) {
        return new QuotaSnapshot(at, capacity, rows.with(changed), expectsMetrics, raisesOnAdmission);
    }

    /** Returns when the snapshot was taken. */
    public Instant now() {
        return now;
    }

    /** Returns what the pool divides. */
    public Resources capacity() {
        return capacity;
    }

    /** Returns the tenants in id order. */
    public List<Tenant> tenants() {
        return IntStream.range(0, rows.tenantCount()).mapToObj(rows::tenant).toList();
    }

    /** Returns what is seen of each tenant, over all its namespaces, in the order of {@link #tenants}. */
    public List<TenantObservation> observations() {
        return IntStream.range(0, rows.tenantCount()).mapToObj(rows::seen).toList();
    }

    /** Collects tenants, in any order. */
    public static final class Builder {
        private final Instant now;
        private final Resources capacity;
        private final Entries entries = new Entries();
        private boolean expectsMetrics;
        private boolean raisesOnAdmission;

        private Builder(Instant now, Resources capacity) {
            this.now = now;
            this.capacity = capacity;
        }

        /** Adds an {@linkplain TenantObservation#IDLE idle} tenant. */
        public Builder add(Tenant tenant) {
            return tenant.hasSeveralNamespaces() ? add(tenant, Map.of()) : add(tenant, TenantObservation.IDLE);
        }

        /**
         * Adds a tenant and what is seen of its one namespace.
         *
         * @throws IllegalArgumentException if it has several, or a floor or ceiling on a resource that neither the pool nor Kubernetes knows
         */
        public Builder add(Tenant tenant, TenantObservation observation) {
            if (tenant.hasSeveralNamespaces()) {
                throw new IllegalArgumentException(
                        "Tenant '%s' has several namespaces. Give what is seen of each, by name."
                                .formatted(tenant.id()));
            }
            checkNames(tenant);
            entries.add(tenant, observation);
            return this;
        }

        /**
         * Adds a tenant and what is seen of its namespaces, by name. One that is left out is idle.
         *
         * @throws IllegalArgumentException if a namespace is not the tenant's, or as {@link #add(Tenant, TenantObservation)} does
         */
        public Builder add(Tenant tenant, Map<String, TenantObservation> observations) {
            Map<String, TenantObservation> all = new TreeMap<>();
            tenant.namespaces().forEach(name -> all.put(name, observations.getOrDefault(name, TenantObservation.IDLE)));
            if (!all.keySet().containsAll(observations.keySet())) {
                throw new IllegalArgumentException(
                        "Tenant '%s' has the namespaces %s, not %s. Give what is seen of its own."
                                .formatted(tenant.id(), all.keySet(), new TreeSet<>(observations.keySet())));
            }
            if (!tenant.hasSeveralNamespaces()) {
                return add(tenant, all.values().iterator().next());
            }
            checkNames(tenant);
            entries.add(tenant, all);
            return this;
        }

        /** Says whether a source of metrics is set up, so that a running tenant without any is worth a warning. */
        public Builder expectMetrics(boolean expected) {
            expectsMetrics = expected;
            return this;
        }

        /** Says whether a webhook raises quotas through {@link QuotaAdmission}, so that plans need hand out no headroom in advance. */
        public Builder raisesOnAdmission(boolean raises) {
            raisesOnAdmission = raises;
            return this;
        }

        /**
         * Returns the snapshot.
         *
         * @throws IllegalArgumentException if an id is used twice, a parent is unknown, or parents form a cycle
         */
        public QuotaSnapshot build() {
            return new QuotaSnapshot(now, capacity, entries.rows(), expectsMetrics, raisesOnAdmission);
        }

        private void checkNames(Tenant tenant) {
            checkNames(tenant, "min", tenant.min());
            checkNames(tenant, "max", tenant.max());
            checkNames(tenant, "lend", tenant.lend());
        }

        // A limit on a misspelt resource would silently limit nothing.
        private void checkNames(Tenant tenant, String field, Resources limits) {
            for (String resource : limits.isEmpty() ? List.<String>of() : limits.names()) {
                if (!capacity.has(resource) && !Resources.isKubernetesName(resource)) {
                    throw new IllegalArgumentException(
                            "Tenant '%s' has a %s on '%s', which neither the pool nor Kubernetes knows. The pool has %s."
                                    .formatted(tenant.id(), field, resource, String.join(", ", capacity.names())));
                }
            }
        }
    }
}
