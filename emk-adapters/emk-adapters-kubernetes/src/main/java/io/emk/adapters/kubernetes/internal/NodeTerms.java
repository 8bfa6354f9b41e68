package io.emk.adapters.kubernetes.internal;

import static java.util.Objects.requireNonNullElse;

import io.emk.model.types.node.ClusterNode;
import io.emk.model.types.node.Requirement;
import io.fabric8.kubernetes.api.model.NodeSelector;
import io.fabric8.kubernetes.api.model.NodeSelectorRequirement;
import io.fabric8.kubernetes.api.model.NodeSelectorTerm;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A {@code NodeSelector}, as a pod, a volume or a device has one.
 *
 * @param terms if there are any, all conditions of one must hold. An empty term matches no node
 */
public record NodeTerms(List<List<Requirement>> terms) {
    /** Null matches every node. Throws {@link IllegalArgumentException} for an operator that is not known. */
    public static NodeTerms of(@Nullable NodeSelector selector) {
        if (selector == null) {
            return new NodeTerms(List.of());
        }
        List<List<Requirement>> terms = selector.getNodeSelectorTerms().stream()
                .map(NodeTerms::conditions)
                .toList();
        return new NodeTerms(terms.isEmpty() ? List.of(List.of()) : terms);
    }

    /** Returns whether it selects a node. */
    public boolean matches(ClusterNode node) {
        return Requirement.anyTermMatches(terms, node);
    }

    /** Returns labels of which every node that it selects has one, or none if there are no such labels. */
    public List<Map.Entry<String, String>> tellingLabels() {
        List<Map.Entry<String, String>> labels = new ArrayList<>();
        for (List<Requirement> term : terms) {
            Optional<Requirement> telling = term.stream()
                    .filter(it -> it.operator() == Requirement.Operator.IN
                            && !it.key().equals(Requirement.NODE_NAME))
                    .findFirst();
            if (telling.isEmpty()) {
                return List.of();
            }
            telling.get()
                    .values()
                    .forEach(value -> labels.add(Map.entry(telling.get().key(), value)));
        }
        return labels;
    }

    private static List<Requirement> conditions(NodeSelectorTerm term) {
        return Stream.concat(
                        term.getMatchExpressions().stream()
                                .map(it -> condition(requireNonNullElse(it.getKey(), ""), it)),
                        // The only field that Kubernetes allows here is metadata.name.
                        term.getMatchFields().stream().map(it -> condition(Requirement.NODE_NAME, it)))
                .toList();
    }

    private static Requirement condition(String key, NodeSelectorRequirement stated) {
        return new Requirement(
                key, Requirement.Operator.parse(requireNonNullElse(stated.getOperator(), "")), stated.getValues());
    }
}
