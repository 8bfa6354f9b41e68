package io.emk.adapters.files.quota;

import io.emk.adapters.files.internal.Node;
import io.emk.adapters.files.internal.Value;
import io.emk.model.types.node.Requirement;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Reads a Kubernetes label selector. An empty one selects everything. */
final class LabelSelector {
    private LabelSelector() {}

    static Predicate<Map<String, String>> read(Node selector) {
        Map<String, String> required = selector.allowOnly("matchLabels", "matchExpressions")
                .get("matchLabels")
                .strings();
        List<Requirement> expressions = selector.get("matchExpressions").items().stream()
                .map(LabelSelector::expression)
                .toList();
        return labels -> labels.entrySet().containsAll(required.entrySet())
                && expressions.stream().allMatch(expression -> expression.matches(labels));
    }

    private static Requirement expression(Node entry) {
        String key = entry.allowOnly("key", "operator", "values").get("key").text();
        List<String> values = entry.get("values").items().stream()
                .map(value -> value.optional(Value::text).orElse(""))
                .toList();
        Node operator = entry.get("operator");
        return operator.check(() -> Requirement.ofLabelSelector(key, operator.text(), values));
    }
}
