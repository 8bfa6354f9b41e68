package io.emk.adapters.kubernetes.internal;

import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.dsl.Resource;
import io.fabric8.kubernetes.client.dsl.base.ResourceDefinitionContext;
import java.time.Instant;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * One version of an object of another project's kind. Such kinds have no generated Java types here: EMK reads a few of their
 * fields, must not drop the others, and must not generate CRDs for them.
 */
public class Untyped {
    private final GenericKubernetesResource resource;

    /** Views an object, which the caller must not change afterwards. */
    public Untyped(GenericKubernetesResource resource) {
        this.resource = resource;
    }

    /** Describes a namespaced kind whose plural ends in a plain s. */
    public static ResourceDefinitionContext kind(String group, String version, String kind) {
        return new ResourceDefinitionContext.Builder()
                .withGroup(group)
                .withVersion(version)
                .withKind(kind)
                .withPlural(kind.toLowerCase(Locale.ROOT) + "s")
                .withNamespaced(true)
                .build();
    }

    /** Returns the metadata, which must not be changed. */
    public ObjectMeta metadata() {
        return resource.getMetadata();
    }

    public String namespace() {
        return metadata().getNamespace();
    }

    public String name() {
        return metadata().getName();
    }

    public Map<String, String> labels() {
        return metadata().getLabels();
    }

    public Map<String, String> annotations() {
        return metadata().getAnnotations();
    }

    /** Returns when its deletion began. */
    public Optional<Instant> deletingSince() {
        return Optional.ofNullable(metadata().getDeletionTimestamp()).map(Instant::parse);
    }

    /** Returns a part of its {@code spec} or {@code status}, by the path from the root. */
    public Json get(String... path) {
        return new Json(resource.getAdditionalProperties()).get(path);
    }

    /** Returns whether the status has a true condition of a type. */
    public boolean hasCondition(String type) {
        return get("status", "conditions").elements().stream()
                .anyMatch(it -> it.get("type").text().equals(type)
                        && it.get("status").text().equals("True"));
    }

    /** Returns the handle for requests on this object. */
    protected Resource<GenericKubernetesResource> in(KubernetesClient client, ResourceDefinitionContext kind) {
        return client.genericKubernetesResources(kind).inNamespace(namespace()).withName(name());
    }
}
