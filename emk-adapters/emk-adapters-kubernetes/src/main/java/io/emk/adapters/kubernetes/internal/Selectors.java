package io.emk.adapters.kubernetes.internal;

import io.emk.model.types.node.Requirement;
import io.fabric8.kubernetes.api.model.LabelSelector;
import io.fabric8.kubernetes.api.model.LabelSelectorRequirement;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Evaluates label selectors against objects that are already in a cache. */
public final class Selectors {
    private Selectors() {}

    /**
     * Returns whether the labels satisfy the selector. As in Kubernetes, an empty selector matches everything and a null
     * one nothing.
     *
     * @throws IllegalArgumentException if an expression has an unknown operator
     */
    public static boolean matches(@Nullable LabelSelector selector, @Nullable Map<String, String> labels) {
        if (selector == null) {
            return false;
        }
        Map<String, String> present = labels == null ? Map.of() : labels;
        boolean matches =
                present.entrySet().containsAll(selector.getMatchLabels().entrySet());
        for (LabelSelectorRequirement expression : selector.getMatchExpressions()) {
            matches &= matches(expression, present);
        }
        return matches;
    }

    /** It builds nothing for an operator that an API server would store, since every budget meets every pod here. */
    private static boolean matches(LabelSelectorRequirement expression, Map<String, String> labels) {
        String key = String.valueOf(expression.getKey());
        String operator = String.valueOf(expression.getOperator());
        String label = labels.get(key);
        return switch (operator) {
            case "In" -> label != null && expression.getValues().contains(label);
            case "NotIn" -> label == null || !expression.getValues().contains(label);
            case "Exists" -> label != null;
            case "DoesNotExist" -> label == null;
            default ->
                Requirement.ofLabelSelector(key, operator, expression.getValues())
                        .matches(labels);
        };
    }
}
