package io.emk.adapters.files.quota;

import io.emk.adapters.files.Node;
import io.emk.adapters.files.Value;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Reads a Kubernetes label selector. An empty one selects everything. */
final class LabelSelector {
    private enum Operator {
        IN,
        NOT_IN,
        EXISTS,
        DOES_NOT_EXIST
    }

    private LabelSelector() {}

    static Predicate<Map<String, String>> read(Node selector) {
        Map<String, String> required = selector.allowOnly("matchLabels", "matchExpressions")
                .get("matchLabels")
                .strings();
        List<Predicate<Map<String, String>>> expressions = selector.get("matchExpressions").items().stream()
                .map(LabelSelector::expression)
                .toList();
        return labels -> labels.entrySet().containsAll(required.entrySet())
                && expressions.stream().allMatch(expression -> expression.test(labels));
    }

    private static Predicate<Map<String, String>> expression(Node entry) {
        String key = entry.allowOnly("key", "operator", "values").get("key").text();
        List<String> values = entry.get("values").items().stream()
                .map(value -> value.optional(Value::text).orElse(""))
                .toList();
        Predicate<Map<String, String>> exists = labels -> labels.containsKey(key);
        Predicate<Map<String, String>> listed = exists.and(labels -> values.contains(labels.get(key)));
        return switch (entry.get("operator").choice(Operator.class)) {
            case IN -> listed;
            case NOT_IN -> listed.negate();
            case EXISTS -> exists;
            case DOES_NOT_EXIST -> exists.negate();
        };
    }
}
