package io.emk.adapters.kubernetes.quota;

import static io.fabric8.crd.generator.annotation.AdditionalPrinterColumn.Type.DATE;
import static io.fabric8.crd.generator.annotation.AdditionalPrinterColumn.Type.INTEGER;

import io.emk.adapters.kubernetes.internal.EmkApi;
import io.emk.adapters.kubernetes.internal.EmkStatus;
import io.emk.adapters.kubernetes.internal.Seniority;
import io.emk.adapters.spec.internal.EmkSpec;
import io.fabric8.crd.generator.annotation.AdditionalPrinterColumn;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.client.CustomResource;
import io.fabric8.kubernetes.model.annotation.Group;
import io.fabric8.kubernetes.model.annotation.Kind;
import io.fabric8.kubernetes.model.annotation.Version;
import java.util.Comparator;

/** The kind {@code EMK}: one pool of capacity, its tenants and its policy. */
@Group(EmkApi.GROUP)
@Version(EmkApi.VERSION)
@Kind("EMK")
@AdditionalPrinterColumn(name = "Mode", jsonPath = ".spec.mode")
@AdditionalPrinterColumn(name = "Tenants", jsonPath = ".status.tenantCount", type = INTEGER)
@AdditionalPrinterColumn(name = "CPU", jsonPath = ".status.capacity.cpu")
@AdditionalPrinterColumn(name = "CPU-Used", jsonPath = ".status.used.cpu")
@AdditionalPrinterColumn(name = "Memory", jsonPath = ".status.capacity.memory")
@AdditionalPrinterColumn(name = "State", jsonPath = ".status.conditions[?(@.type==\"Ready\")].reason")
@AdditionalPrinterColumn(name = "Age", jsonPath = ".metadata.creationTimestamp", type = DATE)
public final class EmkResource extends CustomResource<EmkSpec, EmkStatus> {
    /** Where two pools want the same thing, the first has the say: one that enforces, then the older, then by name. */
    static final Comparator<EmkResource> PRECEDENCE =
            Comparator.comparing((EmkResource pool) -> !pool.enforces()).thenComparing(Seniority.ORDER);

    @Override
    protected EmkSpec initSpec() {
        return new EmkSpec();
    }

    /** Returns whether the mode is {@code Enforce}. */
    public boolean enforces() {
        return getSpec().enforces();
    }

    /** Returns whether this very pool, and no earlier one of its name, is an owner of the object. */
    public boolean owns(HasMetadata object) {
        return object.hasOwnerReferenceFor(getMetadata().getUid());
    }

    /** Returns metadata for an object of this pool, which Kubernetes deletes with the pool even if no operator runs. */
    public ObjectMeta metadataOfOwned(String namespace, String name) {
        return new ObjectMetaBuilder()
                .withNamespace(namespace)
                .withName(name)
                .addToLabels(EmkApi.MANAGED_BY, EmkApi.MANAGER)
                .addNewOwnerReference()
                .withApiVersion(getApiVersion())
                .withKind(getKind())
                .withName(getMetadata().getName())
                .withUid(getMetadata().getUid())
                .endOwnerReference()
                .build();
    }
}
