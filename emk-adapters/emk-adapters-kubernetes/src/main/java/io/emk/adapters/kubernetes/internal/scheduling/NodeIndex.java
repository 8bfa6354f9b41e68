package io.emk.adapters.kubernetes.internal.scheduling;

import io.emk.model.types.node.ClusterNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Finds the things that a node can reach without trying each, since thousands of nodes may have several local volumes each. */
final class NodeIndex<T> {
    private final Map<Map.Entry<String, String>, List<T>> byLabel = new HashMap<>();
    private final List<T> unindexed = new ArrayList<>();

    /** Adds a thing that no node can reach unless it has one of these labels. If none is given, any node may. */
    void add(T thing, List<Map.Entry<String, String>> oneOf) {
        oneOf.forEach(label ->
                byLabel.computeIfAbsent(label, first -> new ArrayList<>()).add(thing));
        if (oneOf.isEmpty()) {
            unindexed.add(thing);
        }
    }

    /** Returns at least all that the node can reach. */
    Stream<T> candidatesFor(ClusterNode node) {
        return Stream.concat(
                unindexed.stream(),
                node.labels().entrySet().stream()
                        .flatMap(label -> byLabel.getOrDefault(label, List.of()).stream())
                        .distinct());
    }
}
