package io.emk.model.types.tenant;

import io.emk.model.types.Quantities;
import io.emk.model.types.Resources;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a tenant declares: its requests, its limits and its standing among the others. Immutable. */
public final class Tenant {
    private final String id;
    private final List<String> namespaces;
    // Kept beside the list, which a large pool then need not fetch for each of its tenants.
    private final boolean hasSeveralNamespaces;
    private final Resources requests;
    private final Resources min;
    private final Resources max;
    private final Resources lend;
    private final double weight;
    private final double priority;
    private final Qos qos;
    private final @Nullable String parent;

    private Tenant(Builder builder) {
        id = builder.id;
        namespaces = builder.namespaces;
        hasSeveralNamespaces = namespaces.size() > 1;
        requests = builder.requests;
        min = builder.min;
        max = builder.max;
        lend = builder.lend;
        weight = builder.weight;
        priority = builder.priority;
        qos = builder.qos;
        parent = builder.parent;
    }

    /**
     * Starts a tenant that asks for nothing, with weight 1 and priority 0.
     *
     * @throws IllegalArgumentException if the id is blank
     */
    public static Builder builder(String id) {
        return new Builder(id);
    }

    /** Returns a builder that starts from this tenant. */
    public Builder toBuilder() {
        Builder builder = new Builder(id).requests(requests).min(min).max(max).lend(lend);
        builder.namespaces = namespaces;
        builder.parent = parent;
        return builder.weight(weight).priority(priority).qos(qos);
    }

    /** Returns the id, which is unique in a pool. */
    public String id() {
        return id;
    }

    /** Returns the first of its {@link #namespaces}, which is usually the only one. */
    public String namespace() {
        return namespaces.isEmpty() ? "tenant-" + id : namespaces.get(0);
    }

    /** Returns the namespaces that share its score, floors and ceilings: {@code tenant-<id>} unless stated. */
    public List<String> namespaces() {
        return namespaces.isEmpty() ? List.of(namespace()) : namespaces;
    }

    /** Returns whether it has more than one namespace. */
    public boolean hasSeveralNamespaces() {
        return hasSeveralNamespaces;
    }

    /** Returns what it asks for. */
    public Resources requests() {
        return requests;
    }

    /** Returns its floors. */
    public Resources min() {
        return min;
    }

    /** Returns its ceilings. A resource that is not named has none. */
    public Resources max() {
        return max;
    }

    /** Returns how much of an idle floor a pool that evicts may lend. Of a resource that is not named, all. */
    public Resources lend() {
        return lend;
    }

    /** Returns its weight against its siblings. With 0 it gets only what nobody else wants. */
    public double weight() {
        return weight;
    }

    /** Returns its priority; larger ranks higher. */
    public double priority() {
        return priority;
    }

    /** Returns its targets. */
    public Qos qos() {
        return qos;
    }

    /** Returns the id of the tenant that groups it. */
    public Optional<String> parent() {
        return Optional.ofNullable(parent);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Tenant that
                && id.equals(that.id)
                && namespaces().equals(that.namespaces())
                && requests.equals(that.requests)
                && min.equals(that.min)
                && max.equals(that.max)
                && lend.equals(that.lend)
                && Double.compare(weight, that.weight) == 0
                && Double.compare(priority, that.priority) == 0
                && qos.equals(that.qos)
                && Objects.equals(parent, that.parent);
    }

    @Override
    public int hashCode() {
        return Objects.hash(id, requests, min, max, weight, priority, qos, parent);
    }

    @Override
    public String toString() {
        return "Tenant[%s, requests={%s}, min={%s}, max={%s}, weight=%s, priority=%s, parent=%s]"
                .formatted(id, requests, min, max, weight, priority, parent().orElse("none"));
    }

    /** Collects a tenant's fields. A bad value throws {@link IllegalArgumentException} at the call that gave it. */
    public static final class Builder {
        private final String id;
        private List<String> namespaces = List.of();
        private Resources requests = Resources.NONE;
        private Resources min = Resources.NONE;
        private Resources max = Resources.NONE;
        private Resources lend = Resources.NONE;
        private double weight = 1;
        private double priority;
        private Qos qos = Qos.NONE;
        private @Nullable String parent;

        private Builder(String id) {
            if (id.isBlank()) {
                throw new IllegalArgumentException("A tenant's id is empty. Give each tenant an id.");
            }
            this.id = id;
        }

        /** Sets the namespace. */
        public Builder namespace(String namespace) {
            return namespaces(List.of(namespace));
        }

        /** Sets the namespaces: one or more, and none twice. */
        public Builder namespaces(List<String> namespaces) {
            namespaces.forEach(namespace -> notBlank("namespace", namespace));
            if (namespaces.isEmpty() || Set.copyOf(namespaces).size() < namespaces.size()) {
                throw new IllegalArgumentException(
                        "Tenant '%s' has the namespaces %s. Name one or more, each once.".formatted(id, namespaces));
            }
            this.namespaces = List.copyOf(namespaces);
            return this;
        }

        /** Sets what the tenant asks for. */
        public Builder requests(Resources requests) {
            this.requests = requests;
            return this;
        }

        /** Sets the floors, none of which may be above its ceiling. */
        public Builder min(Resources min) {
            checkOrder(min, max);
            this.min = min;
            return this;
        }

        /** Sets the ceilings, none of which may be below its floor. */
        public Builder max(Resources max) {
            checkOrder(min, max);
            this.max = max;
            return this;
        }

        /** Sets how much of each idle floor may be lent. */
        public Builder lend(Resources lend) {
            this.lend = lend;
            return this;
        }

        /** Sets the weight: finite, and zero or more. */
        public Builder weight(double weight) {
            if (!(weight >= 0 && Double.isFinite(weight))) {
                throw new IllegalArgumentException(
                        "Tenant '%s' has weight %s. Use a finite number, zero or more.".formatted(id, weight));
            }
            this.weight = weight;
            return this;
        }

        /** Sets the priority: any finite number, though the default scoring tells only 0 to 10 apart. */
        public Builder priority(double priority) {
            if (!Double.isFinite(priority)) {
                throw new IllegalArgumentException(
                        "Tenant '%s' has priority %s. Use a number, usually from 0 to 10.".formatted(id, priority));
            }
            this.priority = priority;
            return this;
        }

        /** Sets the targets. */
        public Builder qos(Qos qos) {
            this.qos = qos;
            return this;
        }

        /** Names the tenant that groups this one. */
        public Builder parent(String parent) {
            this.parent = notBlank("parent", parent);
            return this;
        }

        /** Returns the tenant. */
        public Tenant build() {
            return new Tenant(this);
        }

        private String notBlank(String field, String value) {
            if (value.isBlank()) {
                throw new IllegalArgumentException(
                        "Tenant '%s' has an empty %s. Name one or leave the field out.".formatted(id, field));
            }
            return value;
        }

        private void checkOrder(Resources floors, Resources ceilings) {
            for (String resource : ceilings.names()) {
                if (floors.get(resource) > ceilings.get(resource)) {
                    throw new IllegalArgumentException(
                            "Tenant '%s' has min %s %s, above its max %s. Lower min or raise max."
                                    .formatted(
                                            id,
                                            resource,
                                            Quantities.format(resource, floors.get(resource)),
                                            Quantities.format(resource, ceilings.get(resource))));
                }
            }
        }
    }
}
