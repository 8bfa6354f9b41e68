package io.emk.adapters.kubernetes.internal;

import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.client.dsl.Resource;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import io.fabric8.kubernetes.client.dsl.base.ResourceDefinitionContext;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A place in an object of another project's kind, where anything may be absent. Such kinds have no Java types here: EMK
 * reads a few of their fields, must not drop the others, and must not generate CRDs for them.
 */
public final class Untyped {
    private static final KubernetesSerialization JSON = new KubernetesSerialization();

    private final @Nullable Object value;

    private Untyped(@Nullable Object value) {
        this.value = value;
    }

    /** Returns the root of an object, which holds {@code spec} and {@code status}. */
    public static Untyped of(GenericKubernetesResource resource) {
        return new Untyped(resource.getAdditionalProperties());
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

    /** Sets one entry of {@code labels} or {@code annotations}, or removes it if the value is null. */
    public static void setMetadata(
            Resource<? extends HasMetadata> target, String section, String key, @Nullable String value) {
        merge(target, Map.of("metadata", Map.of(section, entry(key, value))));
    }

    /** Returns a map of one entry, whose value may be null. */
    public static Map<String, @Nullable String> entry(String key, @Nullable String value) {
        Map<String, @Nullable String> entry = new HashMap<>();
        entry.put(key, value);
        return entry;
    }

    /** Sends a JSON merge patch, in which null removes a field, and returns the result. */
    public static <T extends HasMetadata> T merge(Resource<T> target, Map<String, ?> patch) {
        return target.patch(PatchContext.of(PatchType.JSON_MERGE), JSON.asJson(patch));
    }

    /** Steps down through fields. */
    public Untyped at(String... path) {
        Object found = value;
        for (String field : path) {
            found = found instanceof Map<?, ?> fields ? fields.get(field) : null;
        }
        return new Untyped(found);
    }

    /** Returns the value as text, unless it is absent or empty. */
    public Optional<String> text() {
        return Optional.ofNullable(value).map(Object::toString).filter(text -> !text.isEmpty());
    }

    /** Returns the value as a whole number, or {@code absent}. */
    public long number(long absent) {
        return value instanceof Number number ? number.longValue() : absent;
    }

    /** Returns whether the value is the boolean true. */
    public boolean isTrue() {
        return value instanceof Boolean flag && flag;
    }

    /** Returns the items of a list: none if it is absent. */
    public List<Untyped> items() {
        return value instanceof List<?> list ? list.stream().map(Untyped::new).toList() : List.of();
    }

    /** Returns a map of texts: empty if it is absent. */
    public Map<String, String> entries() {
        Map<String, String> entries = new TreeMap<>();
        if (value instanceof Map<?, ?> fields) {
            fields.forEach((key, text) -> entries.put(String.valueOf(key), String.valueOf(text)));
        }
        return entries;
    }

    /** Returns whether {@code status.conditions}, from the root, has a true condition of a type. */
    public boolean hasCondition(String type) {
        return at("status", "conditions").items().stream()
                .anyMatch(condition -> condition.at("type").text().orElse("").equals(type)
                        && condition.at("status").text().orElse("").equals("True"));
    }
}
