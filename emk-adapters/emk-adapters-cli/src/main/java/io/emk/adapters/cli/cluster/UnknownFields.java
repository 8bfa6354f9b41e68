package io.emk.adapters.cli.cluster;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.introspect.BeanPropertyDefinition;
import io.emk.adapters.files.internal.Document;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Finds the misspelt and misplaced fields of a manifest, which fabric8 sets aside without a word. */
final class UnknownFields {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final ClassValue<Map<String, JavaType>> FIELDS = new ClassValue<>() {
        @Override
        protected Map<String, JavaType> computeValue(Class<?> type) {
            return JSON.getDeserializationConfig().introspect(JSON.constructType(type)).findProperties().stream()
                    .collect(Collectors.toMap(BeanPropertyDefinition::getName, BeanPropertyDefinition::getPrimaryType));
        }
    };

    private UnknownFields() {}

    /** Returns the path of each field, at any depth, that the kind does not have. */
    static List<String> in(Document manifest, Class<?> kind) {
        List<String> paths = new ArrayList<>();
        collect(manifest, JSON.constructType(kind), paths);
        return paths;
    }

    private static void collect(Document node, JavaType type, List<String> paths) {
        if (node.json().isArray() && type.isCollectionLikeType()) {
            node.items().forEach(item -> collect(item, type.getContentType(), paths));
        } else if (node.json().isObject() && !type.isContainerType()) {
            Map<String, JavaType> known = FIELDS.get(type.getRawClass());
            node.fields().forEach((name, field) -> {
                JavaType fieldType = known.get(name);
                if (fieldType != null) {
                    collect(field, fieldType, paths);
                } else if (!known.isEmpty()) { // A type with no fields of its own, such as FieldsV1, takes any.
                    paths.add(field.subject());
                }
            });
        }
    }
}
