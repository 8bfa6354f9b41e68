package io.emk.adapters.spec.internal;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.emk.adapters.spec.internal.text.Field;
import io.emk.adapters.spec.internal.text.FieldException;
import io.emk.adapters.spec.internal.text.KubernetesNames;
import io.emk.adapters.spec.internal.text.Value;
import io.emk.model.types.Resources;
import io.emk.model.types.tenant.Tenant;
import io.fabric8.generator.annotation.Max;
import io.fabric8.generator.annotation.Min;
import io.fabric8.generator.annotation.Pattern;
import io.fabric8.generator.annotation.Required;
import io.fabric8.generator.annotation.Size;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a tenant declares, field for field as in YAML. Null is a field left out. */
@JsonInclude(JsonInclude.Include.NON_NULL)
public class TenantSpec {
    /** The fields that hold one value. A table of tenants has a column for each. */
    public static final List<Meaning<Object, Value>> SCALARS = List.of(
            new Meaning<>("namespace", it -> it.namespace, (tenant, v) -> tenant.namespace(v.text())),
            new Meaning<>("parent", it -> it.parent, (tenant, v) -> tenant.parent(v.text())),
            new Meaning<>("weight", it -> it.weight, (tenant, v) -> tenant.weight(v.number())),
            new Meaning<>("priority", it -> it.priority, (tenant, v) -> tenant.priority(v.number())));

    /** The fields, other than the requests, that hold amounts. A table has columns such as {@code max.cpu} for each. */
    public static final List<Meaning<Map<String, Quantity>, Resources>> AMOUNTS = List.of(
            new Meaning<>("max", it -> it.max, Tenant.Builder::max),
            new Meaning<>("min", it -> it.min, Tenant.Builder::min),
            new Meaning<>("lend", it -> it.lend, Tenant.Builder::lend));

    /** A field's name, where a spec has it, and how its value gets into a tenant. */
    public record Meaning<S, V>(
            String name, Function<TenantSpec, @Nullable S> stated, BiConsumer<Tenant.Builder, V> setter) {}

    @JsonPropertyDescription("The namespace that the quota limits. Default: tenant-<id>.")
    @Pattern(KubernetesNames.DNS_LABEL)
    @Size(max = 63)
    public @Nullable String namespace;

    @JsonPropertyDescription("In place of namespace: several, which share the tenant's score, floors and ceilings.")
    @Size(min = 1)
    public @Nullable List<String> namespaces;

    @JsonPropertyDescription("In place of namespace: all that have these labels, and that no tenant names.")
    public @Nullable LabelSelector namespaceSelector;

    @JsonPropertyDescription("What the tenant asks for, by resource.")
    public @Nullable Map<String, Quantity> requests;

    @JsonPropertyDescription("Short for requests.cpu.")
    public @Nullable Quantity cpuRequest;

    @JsonPropertyDescription("Short for requests.memory.")
    public @Nullable Quantity memoryRequest;

    @JsonPropertyDescription("Short for requests.disk, which is requests.storage in the quota.")
    public @Nullable Quantity diskRequest;

    @JsonPropertyDescription("Floors. Only a pool that evicts lends them, while they are idle.")
    public @Nullable Map<String, Quantity> min;

    @JsonPropertyDescription("Ceilings. Only what is already in use can keep a quota above them.")
    public @Nullable Map<String, Quantity> max;

    @JsonPropertyDescription("How much of each idle floor a pool that evicts may lend. Default: all.")
    public @Nullable Map<String, Quantity> lend;

    @JsonPropertyDescription("Its weight against its siblings. With 0 it gets only what nobody else wants. Default: 1.")
    @Min(0)
    public @Nullable Figure weight;

    @JsonPropertyDescription("Larger ranks higher. The default scoring tells 0 to 10 apart. Default: 0.")
    public @Nullable Figure priority;

    @JsonPropertyDescription("Targets for the quality of service.")
    public @Nullable QosTargets qos;

    @JsonPropertyDescription("The id of another tenant of the pool, which then only groups its children.")
    @Size(min = 1, max = 253)
    public @Nullable String parent;

    @JsonPropertyDescription(
            "Opts in to a namespace and fences that EMK creates. Needs the rights in deploy/isolation.")
    public @Nullable Isolation isolation;

    /**
     * Checks the fields and gives them their meaning.
     *
     * @param spec where this declaration stands in its manifest
     * @throws FieldException if a field is refused
     */
    public Tenant tenant(String id, Field spec, ResourceNames names) {
        Tenant.Builder tenant = spec.check(() -> Tenant.builder(id)).requests(requests(spec, names));
        AMOUNTS.forEach(it -> spec.at(it.name, it.stated.apply(this))
                .ifPresent(v -> it.setter.accept(tenant, names.read(spec, it.name, it.stated.apply(this)))));
        SCALARS.forEach(it -> spec.at(it.name, it.stated.apply(this)).ifPresent(v -> it.setter.accept(tenant, v)));
        spec.at("namespaces", namespaces).ifPresent(v -> tenant.namespaces(Objects.requireNonNull(namespaces)));
        if (namespaceSelector != null) {
            Object unused = namespaceSelector.read(spec.at("namespaceSelector"));
        }
        namespaceFields(spec).skip(1).findFirst().ifPresent(second -> {
            throw second.error("%s is a second way to choose the namespaces. Keep one.".formatted(second.subject()));
        });
        if (qos != null) {
            Field at = spec.at("qos");
            tenant.qos(Targets.read(
                    at.at("latency", qos.latency),
                    at.at("throughput", qos.throughput),
                    at.at("availability", qos.availability)));
        }
        if (isolation != null) {
            Resources unused = isolation.defaultRequests(spec);
        }
        return tenant.build();
    }

    /** Returns those of the three ways to choose namespaces that are stated. */
    Stream<Field> namespaceFields(Field spec) {
        return Stream.of(
                        spec.at("namespace", namespace),
                        spec.at("namespaces", namespaces),
                        spec.at("namespaceSelector", namespaceSelector))
                .filter(it -> !it.isMissing());
    }

    private Resources requests(Field spec, ResourceNames names) {
        Resources all = names.read(spec, "requests", requests);
        all = withShorthand(all, Resources.CPU, spec.at("cpuRequest", cpuRequest));
        all = withShorthand(all, Resources.MEMORY, spec.at("memoryRequest", memoryRequest));
        return withShorthand(all, Resources.DISK, spec.at("diskRequest", diskRequest));
    }

    private static Resources withShorthand(Resources requests, String resource, Field shorthand) {
        if (!shorthand.isMissing() && requests.has(resource)) {
            throw shorthand.refuse("requests gives %s too. Keep one".formatted(resource));
        }
        return shorthand.isMissing() ? requests : requests.with(resource, shorthand.quantity(resource));
    }

    /** The {@code qos} field. */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    public static final class QosTargets {
        @JsonPropertyDescription("Milliseconds, or a time such as 1.5s.")
        @Min(0)
        public @Nullable Figure latency;

        @JsonPropertyDescription("Requests a second.")
        @Min(0)
        public @Nullable Figure throughput;

        @JsonPropertyDescription("Per cent.")
        @Min(0)
        @Max(100)
        public @Nullable Figure availability;
    }

    /** The {@code isolation} field. */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    public static final class Isolation {
        @JsonPropertyDescription(
                "Who is bound, in the namespace, to the ClusterRole that the operator names for owners.")
        public @Nullable List<Owner> owners;

        @JsonPropertyDescription("The request of a container that states none. Default: 100m CPU and 128Mi memory.")
        public @Nullable Map<String, Quantity> defaultRequests;

        @JsonPropertyDescription("Whether to admit traffic only from the namespace's own pods. Default: true.")
        public @Nullable Boolean networkPolicy;

        @JsonPropertyDescription("Further namespaces whose pods may connect, such as that of an ingress controller.")
        public @Nullable List<String> allowFrom;

        @JsonPropertyDescription("Whether to add a Grafana dashboard that shows only this tenant. Default: false.")
        public @Nullable Boolean dashboard;

        /** Returns the request of a container that states none. */
        public Resources defaultRequests(Field spec) {
            return defaultRequests == null
                    ? Resources.parse("cpu=100m,memory=128Mi")
                    : ResourceNames.KUBERNETES.read(spec.at("isolation"), "defaultRequests", defaultRequests);
        }
    }

    /** An entry of {@code isolation.owners}. */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    public static final class Owner {
        @JsonPropertyDescription("User, Group or ServiceAccount.")
        @Required
        @Pattern("^(User|Group|ServiceAccount)$")
        public @Nullable String kind;

        @JsonPropertyDescription("The name of the user, group or service account.")
        @Required
        @Size(min = 1)
        public @Nullable String name;

        @JsonPropertyDescription("A service account's namespace. Default: the tenant's.")
        @Pattern(KubernetesNames.DNS_LABEL)
        public @Nullable String namespace;
    }
}
