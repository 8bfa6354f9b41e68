package io.emk.model.policy.quota;

import io.emk.model.types.Resources;
import io.emk.model.types.tenant.Tenant;
import io.emk.model.types.tenant.TenantObservation;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/** A pool at one moment: its capacity, its tenants in id order, and what is seen of each. Immutable. */
public final class QuotaSnapshot {
    private final Instant now;
    private final Resources capacity;
    private final boolean expectsMetrics;
    final String[] ids;
    final Tenant[] tenants;
    final TenantObservation[] observations;
    final TenantTree tree;

    private QuotaSnapshot(Builder builder) {
        now = builder.now;
        capacity = builder.capacity;
        expectsMetrics = builder.expectsMetrics;
        builder.entries.sort(Comparator.comparing(entry -> entry.tenant().id()));
        int count = builder.entries.size();
        ids = new String[count];
        tenants = new Tenant[count];
        observations = new TenantObservation[count];
        for (int i = 0; i < count; i++) {
            tenants[i] = builder.entries.get(i).tenant();
            observations[i] = builder.entries.get(i).observation();
            ids[i] = tenants[i].id();
            if (i > 0 && ids[i].equals(ids[i - 1])) {
                throw new IllegalArgumentException(
                        "The id '%s' is used twice. Give each tenant its own.".formatted(ids[i]));
            }
        }
        tree = TenantTree.of(ids, tenants);
    }

    /** Starts a snapshot. The pool divides only the resources that the capacity names. */
    public static Builder builder(Instant now, Resources capacity) {
        return new Builder(now, capacity);
    }

    /**
     * Returns a message for each tenant whose line of parents ends in an unknown id or runs in a cycle, by id. A
     * snapshot of the other tenants can be built.
     */
    public static Map<String, String> parentProblems(Collection<Tenant> tenants) {
        return TenantTree.problems(tenants);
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
        return List.of(tenants);
    }

    /** Returns what is seen of each tenant, in the order of {@link #tenants}. */
    public List<TenantObservation> observations() {
        return List.of(observations);
    }

    /** A parent has no pods of its own, whatever was seen. */
    TenantObservation ownObservation(int i) {
        return tree.isGroup(i) ? TenantObservation.IDLE : observations[i];
    }

    boolean expectsMetrics() {
        return expectsMetrics;
    }

    int size() {
        return ids.length;
    }

    private record Entry(Tenant tenant, TenantObservation observation) {}

    /** Collects tenants, in any order. */
    public static final class Builder {
        private final Instant now;
        private final Resources capacity;
        private final List<Entry> entries = new ArrayList<>();
        private boolean expectsMetrics;

        private Builder(Instant now, Resources capacity) {
            this.now = now;
            this.capacity = capacity;
        }

        /** Adds an {@linkplain TenantObservation#IDLE idle} tenant. */
        public Builder add(Tenant tenant) {
            return add(tenant, TenantObservation.IDLE);
        }

        /** Adds a tenant and what is seen of it. */
        public Builder add(Tenant tenant, TenantObservation observation) {
            entries.add(new Entry(tenant, observation));
            return this;
        }

        /** Says whether a source of metrics is set up, so that a running tenant without any is worth a warning. */
        public Builder expectMetrics(boolean expected) {
            expectsMetrics = expected;
            return this;
        }

        /**
         * Returns the snapshot.
         *
         * @throws IllegalArgumentException if an id is used twice, a parent is unknown, or parents form a cycle
         */
        public QuotaSnapshot build() {
            return new QuotaSnapshot(this);
        }
    }
}
