package io.emk.adapters.kubernetes;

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
            matches &= holds(expression, present.get(String.valueOf(expression.getKey())));
        }
        return matches;
    }

    private static boolean holds(LabelSelectorRequirement expression, @Nullable String value) {
        return switch (String.valueOf(expression.getOperator())) {
            case "In" -> value != null && expression.getValues().contains(value);
            case "NotIn" -> value == null || !expression.getValues().contains(value);
            case "Exists" -> value != null;
            case "DoesNotExist" -> value == null;
            default ->
                throw new IllegalArgumentException(
                        "The selector on '%s' has the operator '%s'. Use In, NotIn, Exists or DoesNotExist."
                                .formatted(expression.getKey(), expression.getOperator()));
        };
    }
}
