package io.emk.model.types.tenant;

import io.emk.model.types.Quantities;
import io.emk.model.types.Resources;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a tenant declares: its requests, its limits and its standing among the others. Immutable. */
public final class Tenant {
    private final String id;
    private final @Nullable String namespace;
    private final Resources requests;
    private final Resources min;
    private final Resources max;
    private final double weight;
    private final double priority;
    private final Qos qos;
    private final @Nullable String parent;

    private Tenant(Builder builder) {
        id = builder.id;
        namespace = builder.namespace;
        requests = builder.requests;
        min = builder.min;
        max = builder.max;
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
        Builder builder = new Builder(id).requests(requests).min(min).max(max);
        builder.namespace = namespace;
        builder.parent = parent;
        return builder.weight(weight).priority(priority).qos(qos);
    }

    /** Returns the id, which is unique in a pool. */
    public String id() {
        return id;
    }

    /** Returns the namespace that its quota limits: {@code tenant-<id>} unless stated. */
    public String namespace() {
        return namespace == null ? "tenant-" + id : namespace;
    }

    /** Returns what it asks for. */
    public Resources requests() {
        return requests;
    }

    /** Returns its floors, which are never lent to others. */
    public Resources min() {
        return min;
    }

    /** Returns its ceilings. A resource that is not named has none. */
    public Resources max() {
        return max;
    }

    /** Returns its weight against its siblings, above zero. */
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
                && namespace().equals(that.namespace())
                && requests.equals(that.requests)
                && min.equals(that.min)
                && max.equals(that.max)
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
        private @Nullable String namespace;
        private Resources requests = Resources.NONE;
        private Resources min = Resources.NONE;
        private Resources max = Resources.NONE;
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
            this.namespace = notBlank("namespace", namespace);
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

        /** Sets the weight: finite and above zero. */
        public Builder weight(double weight) {
            if (!(weight > 0 && Double.isFinite(weight))) {
                throw new IllegalArgumentException(
                        "Tenant '%s' has weight %s. Use a finite number above zero.".formatted(id, weight));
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
