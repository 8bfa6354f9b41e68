package io.emk.adapters.kubernetes.quota;

import io.emk.adapters.spec.Membership;
import io.emk.adapters.spec.Mode;
import io.emk.adapters.spec.internal.Roster;
import io.emk.model.policy.quota.QuotaSettings;
import io.emk.model.types.Resources;
import io.emk.model.types.tenant.Tenant;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A pool as its host declares it: the capacity, the tenants and the policy, taken from any resource or from none. Build a
 * new one when any of that changes. A cycle of the same object as the last costs least. Immutable.
 */
public final class QuotaPool {
    private static final Pattern NAME = Pattern.compile("[a-z0-9]([-a-z0-9.]*[a-z0-9])?");

    private final String name;
    private final Mode mode;
    private final QuotaSettings settings;
    final @Nullable HasMetadata owner;
    final Resources capacity;
    final Predicate<Map<String, String>> nodes;
    final Resources reserve;
    final Resources growth;
    final List<Tenant> outsiders;

    /** In the order of the members, if they come from EMK's own resources. */
    final List<EmkPools.Source> sources;

    /** Null unless the pool comes from EMK's own resources. */
    final @Nullable Roster roster;

    /** Takes the operator's own namespace. */
    final Function<String, Membership> membership;

    private QuotaPool(Builder builder) {
        name = builder.name;
        mode = builder.mode;
        settings = builder.settings;
        owner = builder.owner;
        capacity = builder.capacity;
        nodes = builder.nodes;
        reserve = builder.reserve;
        growth = builder.growth;
        roster = builder.roster;
        outsiders = builder.outsiders;
        sources = builder.sources;
        membership = builder.membership;
    }

    /** Starts a pool in {@code RECOMMEND}, with no tenants, default settings and the capacity of all nodes. */
    public static Builder builder(String name) {
        if (!NAME.matcher(name).matches()) {
            throw new IllegalArgumentException(
                    "The pool's name is '%s'. Use lower-case letters, digits, hyphens and dots.".formatted(name));
        }
        return new Builder(name);
    }

    /** Returns the name. */
    public String name() {
        return name;
    }

    /** Returns whether the mode is {@code ENFORCE}. */
    public boolean enforces() {
        return mode == Mode.ENFORCE;
    }

    /** Returns the settings to plan with. */
    public QuotaSettings settings() {
        return settings;
    }

    /** Tells this pool from an earlier one of its name. */
    String identity() {
        return owner == null ? name : owner.getMetadata().getUid();
    }

    /** Returns what a tenant's quotas call it. */
    String nameOnQuota(String id) {
        return roster == null ? id : roster.nameOnQuota(id);
    }

    /** Returns whether a change in any namespace can bear on the pool: by its labels, or by its pods on the nodes. */
    boolean dependsOnAllNamespaces() {
        return capacity.isEmpty() || (roster != null && roster.followsLabels());
    }

    boolean owns(SlimQuota quota) {
        return owner == null ? quota.pool().equals(name) : quota.owners().contains(identity());
    }

    /** Collects a pool. Each method throws {@link IllegalArgumentException} for a value that it refuses. */
    public static final class Builder {
        private final String name;
        private Mode mode = Mode.RECOMMEND;
        private QuotaSettings settings = QuotaSettings.DEFAULT;
        private @Nullable HasMetadata owner;
        private Resources capacity = Resources.NONE;
        private Predicate<Map<String, String>> nodes = labels -> true;
        private Resources reserve = Resources.NONE;
        private Resources growth = Resources.NONE;
        private @Nullable Roster roster;
        private List<Tenant> outsiders = List.of();
        private List<EmkPools.Source> sources = List.of();
        private Function<String, Membership> membership;

        private Builder(String name) {
            this.name = name;
            membership = namespace -> new Membership(name, namespace);
        }

        /** Sets the mode. Under {@code RECOMMEND}, quotas that the pool wrote earlier are lifted, and no other is written. */
        public Builder mode(Mode mode) {
            this.mode = mode;
            return this;
        }

        /** Sets the policy. */
        public Builder settings(QuotaSettings settings) {
            this.settings = settings;
            return this;
        }

        /**
         * Sets a stored, cluster-scoped object that owns the pool's quotas and history, so that Kubernetes deletes them
         * with it. It also gets the pool's Events. By default they have no owner.
         */
        public Builder owner(HasMetadata owner) {
            ObjectMeta metadata = owner.getMetadata();
            // Kubernetes takes an owner in another namespace for a deleted one, and would delete the quotas.
            if (metadata.getUid() == null || metadata.getNamespace() != null) {
                throw new IllegalArgumentException(
                        "%s '%s' cannot own quotas. Use a cluster-scoped object, as read from the API server."
                                .formatted(owner.getKind(), metadata.getName()));
            }
            this.owner = owner;
            return this;
        }

        /** States what the pool divides. If that is nothing, it divides its {@link #nodes}. */
        public Builder capacity(Resources capacity) {
            this.capacity = capacity;
            return this;
        }

        /** Chooses, by their labels, the nodes whose CPU, memory and devices the pool divides. */
        public Builder nodes(Predicate<Map<String, String>> labels) {
            this.nodes = labels;
            return this;
        }

        /** Keeps this much of the capacity back. */
        public Builder reserve(Resources reserve) {
            this.reserve = reserve;
            return this;
        }

        /** Admits this much beyond the capacity, so that an autoscaler sees Pending pods and adds nodes. */
        public Builder growth(Resources growth) {
            this.growth = growth;
            return this;
        }

        /** Sets all the tenants. One that is no longer among them, nor an outsider, is deleted, and its quota with it. */
        public Builder tenants(Collection<Tenant> tenants) {
            List<Tenant> all = List.copyOf(tenants);
            membership = namespace -> {
                Membership members = new Membership(name, namespace);
                all.forEach(members::add);
                return members;
            };
            return this;
        }

        /** Does as {@link #tenants}, for a host that also has faulty tenants or several pools. Do not change it later. */
        public Builder members(Membership members) {
            membership = namespace -> members;
            return this;
        }

        /** Names tenants that still exist and are not in this pool. A quota that the pool wrote for one of them stays. */
        public Builder outsiders(Collection<Tenant> tenants) {
            outsiders = List.copyOf(tenants);
            return this;
        }

        Builder declaredBy(Roster roster, List<EmkPools.Source> sources) {
            this.roster = roster;
            this.sources = sources;
            return this;
        }

        /** Returns the pool. */
        public QuotaPool build() {
            return new QuotaPool(this);
        }
    }
}
