package io.emk.adapters.operator.placement;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.emk.adapters.kubernetes.internal.ObjectTrees;
import io.fabric8.kubernetes.api.model.Pod;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * The body of a filter or prioritize call.
 *
 * @param nodeObjects one for each name if the scheduler sent whole nodes ({@code nodeCacheCapable: false}), else none
 */
record ExtenderCall(Pod pod, List<String> nodeNames, List<JsonNode> nodeObjects) {
    static final ObjectMapper JSON = JsonMapper.builder()
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .build();

    /** Throws IllegalArgumentException for a body that no scheduler would send. */
    static ExtenderCall parse(byte[] body) {
        try {
            JsonNode call = JSON.readTree(body);
            JsonNode pod = field(call, "Pod");
            if (!pod.path("metadata").path("name").isTextual()) {
                throw new IllegalArgumentException(
                        "The body has no Pod with a name. Send kube-scheduler's ExtenderArgs.");
            }
            List<JsonNode> objects = new ArrayList<>();
            List<String> names = new ArrayList<>();
            if (field(call, "NodeNames").isArray()) {
                field(call, "NodeNames").forEach(name -> names.add(nameIn(name)));
            } else if (field(call, "Nodes").isObject()) {
                field(call, "Nodes").path("items").forEach(objects::add);
                objects.forEach(node -> names.add(nameIn(node.path("metadata").path("name"))));
            } else {
                throw new IllegalArgumentException("The body has neither NodeNames nor Nodes. Send one of them.");
            }
            return new ExtenderCall(ObjectTrees.read(pod, Pod.class), names, objects);
        } catch (IOException e) {
            String problem = e instanceof JsonProcessingException json ? json.getOriginalMessage() : e.getMessage();
            throw new IllegalArgumentException(
                    "The body cannot be read: %s. Send kube-scheduler's ExtenderArgs as JSON.".formatted(problem), e);
        }
    }

    // Go reads these keys in any letter case, and older schedulers wrote them in lower case.
    private static JsonNode field(JsonNode object, String name) {
        for (Map.Entry<String, JsonNode> field : object.properties()) {
            if (field.getKey().equalsIgnoreCase(name)) {
                return field.getValue();
            }
        }
        return MissingNode.getInstance();
    }

    private static String nameIn(JsonNode name) {
        if (!name.isTextual()) {
            throw new IllegalArgumentException("A node in the body has no name. Give each one.");
        }
        return name.textValue();
    }
}
