package io.emk.adapters.operator.placement;

import io.emk.adapters.kubernetes.internal.Json;
import io.fabric8.kubernetes.api.model.Pod;
import java.util.List;

/**
 * The body of a filter or prioritize call.
 *
 * @param nodeObjects one for each name if the scheduler sent whole nodes ({@code nodeCacheCapable: false}), else none
 */
record ExtenderCall(Pod pod, List<String> nodeNames, List<Json> nodeObjects) {
    /** Throws IllegalArgumentException for a body that no scheduler would send. */
    static ExtenderCall parse(byte[] body) {
        Json call = Json.parse(body);
        // Older schedulers wrote these keys in lower case.
        Json pod = call.getIgnoringCase("Pod");
        Json names = call.getIgnoringCase("NodeNames");
        Json nodes = call.getIgnoringCase("Nodes");
        if (pod.get("metadata", "name").text().isEmpty()) {
            throw new IllegalArgumentException("The body has no Pod with a name. Send kube-scheduler's ExtenderArgs.");
        }
        if (names.isArray()) {
            return new ExtenderCall(pod.as(Pod.class), namesAt(names.elements()), List.of());
        }
        if (!nodes.isObject()) {
            throw new IllegalArgumentException("The body has neither NodeNames nor Nodes. Send one of them.");
        }
        List<Json> objects = nodes.get("items").elements();
        return new ExtenderCall(pod.as(Pod.class), namesAt(objects, "metadata", "name"), objects);
    }

    private static List<String> namesAt(List<Json> nodes, String... path) {
        List<String> names = nodes.stream().map(node -> node.get(path).text()).toList();
        if (names.contains("")) {
            throw new IllegalArgumentException("A node in the body has no name. Give each one.");
        }
        return names;
    }
}
