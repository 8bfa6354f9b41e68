package io.emk.adapters.cli.cluster;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import io.fabric8.kubernetes.api.model.HasMetadata;
import java.util.List;
import java.util.Map;

/** Turns JSON that did not come from an API server into fabric8 objects, whose lists and maps are then never null. */
final class ObjectTrees {
    private static final ObjectMapper MAPPER = JsonMapper.builder()
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .withConfigOverride(
                    List.class, it -> it.setSetterInfo(JsonSetter.Value.forValueNulls(Nulls.AS_EMPTY, Nulls.SKIP)))
            .withConfigOverride(
                    Map.class, it -> it.setSetterInfo(JsonSetter.Value.forValueNulls(Nulls.AS_EMPTY, Nulls.AS_EMPTY)))
            .build();

    private ObjectTrees() {}

    /**
     * Converts a tree.
     *
     * @throws IllegalArgumentException if a field has the wrong shape; the message gives its path
     */
    static <T extends HasMetadata> T read(JsonNode tree, Class<T> kind) {
        try {
            return MAPPER.treeToValue(tree, kind);
        } catch (JsonProcessingException e) {
            throw new IllegalArgumentException(
                    "The %s's field '%s' has the wrong type. Check its value and its indentation."
                            .formatted(kind.getSimpleName(), pathOf(e)),
                    e);
        }
    }

    private static String pathOf(JsonProcessingException failure) {
        StringBuilder path = new StringBuilder();
        if (failure instanceof JsonMappingException mapping) {
            for (JsonMappingException.Reference step : mapping.getPath()) {
                String dot = path.isEmpty() ? "" : ".";
                path.append(step.getFieldName() == null ? "[" + step.getIndex() + "]" : dot + step.getFieldName());
            }
        }
        return path.toString();
    }
}
