package io.emk.adapters.kubernetes.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A part of a request's body or of an untyped object, as plain maps and lists, where anything may be absent. It goes
 * through fabric8 alone, since fabric8 7 brings Jackson 2 and fabric8 8 brings Jackson 3.
 *
 * @param value null if there is no such part
 */
public record Json(@Nullable Object value) {
    private static final KubernetesSerialization SERIALIZATION = new KubernetesSerialization();

    /** Throws {@link IllegalArgumentException} if the body is not JSON. */
    public static Json parse(byte[] body) {
        try {
            // fabric8 takes whatever starts without a brace for YAML, and ignores what follows the first value.
            String wrapped = "{\"body\":" + new String(body, UTF_8) + "}";
            return new Json(SERIALIZATION.unmarshal(wrapped, Map.class)).get("body");
        } catch (RuntimeException e) {
            throw new IllegalArgumentException("The body cannot be read as JSON. Send one JSON object.", e);
        }
    }

    /** Writes maps, lists, text and numbers. */
    public static String write(Object tree) {
        return SERIALIZATION.asJson(tree);
    }

    /** Returns the part at a path of field names. */
    public Json get(String... path) {
        Object part = value;
        for (String field : path) {
            part = part instanceof Map<?, ?> fields ? fields.get(field) : null;
        }
        return new Json(part);
    }

    /** Returns the field of this name in any letter case, as Go finds it. */
    public Json getIgnoringCase(String name) {
        Map<?, ?> fields = value instanceof Map<?, ?> map ? map : Map.of();
        return fields.keySet().stream()
                .map(String::valueOf)
                .filter(name::equalsIgnoreCase)
                .findFirst()
                .map(this::get)
                .orElse(new Json(null));
    }

    public boolean isObject() {
        return value instanceof Map;
    }

    public boolean isArray() {
        return value instanceof List;
    }

    /** Returns the text, which is empty for anything but a string. */
    public String text() {
        return value instanceof String text ? text : "";
    }

    /** Returns the text, unless it is absent or empty. */
    public Optional<String> optionalText() {
        return Optional.of(text()).filter(text -> !text.isEmpty());
    }

    /** Returns the value as a whole number, or {@code absent}. */
    public long number(long absent) {
        return value instanceof Number number ? number.longValue() : absent;
    }

    public boolean isTrue() {
        return Boolean.TRUE.equals(value);
    }

    /** Returns an object's fields as texts, in a new map. Anything else has none. */
    public Map<String, String> entries() {
        Map<String, String> entries = new TreeMap<>();
        if (value instanceof Map<?, ?> fields) {
            fields.forEach((key, text) -> entries.put(String.valueOf(key), String.valueOf(text)));
        }
        return entries;
    }

    /** Returns an array's elements; anything else has none. */
    public List<Json> elements() {
        return value instanceof List<?> list ? list.stream().map(Json::new).toList() : List.of();
    }

    /**
     * Converts an object to one of fabric8's types, whose lists and maps are then never null.
     *
     * @throws IllegalArgumentException if a field has the wrong type
     */
    public <T> T as(Class<T> kind) {
        try {
            return SERIALIZATION.convertValue(withoutNulls(Objects.requireNonNull(value)), kind);
        } catch (RuntimeException e) {
            throw new IllegalArgumentException(
                    "The body holds no valid %s: %s".formatted(kind.getSimpleName(), e.getMessage()), e);
        }
    }

    private static Object withoutNulls(Object tree) {
        if (tree instanceof List<?> list) {
            return list.stream()
                    .filter(Objects::nonNull)
                    .map(Json::withoutNulls)
                    .toList();
        }
        if (tree instanceof Map<?, ?> fields) {
            Map<Object, Object> kept = new LinkedHashMap<>();
            fields.forEach((name, part) -> {
                if (part != null) {
                    kept.put(name, withoutNulls(part));
                }
            });
            return kept;
        }
        return tree;
    }
}
