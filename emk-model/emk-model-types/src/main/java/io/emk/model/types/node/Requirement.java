package io.emk.model.types.node;

import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One condition on labels, as in a {@code matchExpressions} entry.
 *
 * @param key a label, or {@link #NODE_NAME} for a {@code matchFields} entry
 */
public record Requirement(String key, Operator operator, List<String> values) {
    /** The key that stands for the node's name. No label can be called so. */
    public static final String NODE_NAME = "(node name)";

    private static final Pattern INTEGER = Pattern.compile("[+-]?\\d{1,18}");

    /** How a label is compared with the values. */
    public enum Operator {
        /** The label is one of the values. */
        IN("In"),
        /** The label is absent, or none of the values. */
        NOT_IN("NotIn"),
        /** The label is present. */
        EXISTS("Exists"),
        /** The label is absent. */
        DOES_NOT_EXIST("DoesNotExist"),
        /** The label is an integer above the one value. */
        GREATER_THAN("Gt"),
        /** The label is an integer below the one value. */
        LESS_THAN("Lt");

        private final String spelling;

        Operator(String spelling) {
            this.spelling = spelling;
        }

        /**
         * Returns the operator that Kubernetes spells so.
         *
         * @throws IllegalArgumentException if there is none
         */
        public static Operator parse(String spelling) {
            return Spellings.parse("The selector's operator", spelling, values());
        }

        /** Returns the spelling that Kubernetes uses. */
        @Override
        public String toString() {
            return spelling;
        }
    }

    public Requirement {
        values = List.copyOf(values);
    }

    /**
     * Returns an entry of a label selector, which unlike a node's selector has no {@code Gt} or {@code Lt}.
     *
     * @throws IllegalArgumentException if the operator is none of the other four
     */
    public static Requirement ofLabelSelector(String key, String operator, List<String> values) {
        Operator[] allowed = {Operator.IN, Operator.NOT_IN, Operator.EXISTS, Operator.DOES_NOT_EXIST};
        return new Requirement(key, Spellings.parse("The operator on '" + key + "'", operator, allowed), values);
    }

    /** Returns whether the labels of any object meet the condition. */
    public boolean matches(Map<String, String> labels) {
        return holdsFor(labels.get(key));
    }

    /** Returns whether the node meets the condition. As in Kubernetes, a comparison with a non-integer fails. */
    public boolean matches(ClusterNode node) {
        return holdsFor(key.equals(NODE_NAME) ? node.name() : node.labels().get(key));
    }

    /** Returns whether a node meets all conditions of one term, or there are no terms. As in Kubernetes, an empty term matches no node. */
    public static boolean anyTermMatches(List<List<Requirement>> terms, ClusterNode node) {
        for (List<Requirement> term : terms) {
            if (!term.isEmpty() && allMatch(term, node)) {
                return true;
            }
        }
        return terms.isEmpty();
    }

    static boolean allMatch(List<Requirement> conditions, ClusterNode node) {
        for (Requirement condition : conditions) {
            if (!condition.matches(node)) {
                return false;
            }
        }
        return true;
    }

    private boolean holdsFor(@Nullable String label) {
        return switch (operator) {
            case IN -> label != null && values.contains(label);
            case NOT_IN -> label == null || !values.contains(label);
            case EXISTS -> label != null;
            case DOES_NOT_EXIST -> label == null;
            case GREATER_THAN -> compareWithValue(label) > 0;
            case LESS_THAN -> compareWithValue(label) < 0;
        };
    }

    private int compareWithValue(@Nullable String label) {
        if (label == null || values.size() != 1 || !isInteger(label) || !isInteger(values.get(0))) {
            return 0;
        }
        return Long.compare(Long.parseLong(label), Long.parseLong(values.get(0)));
    }

    private static boolean isInteger(String text) {
        return INTEGER.matcher(text).matches();
    }

    @Override
    public String toString() {
        return key + " " + operator + (values.isEmpty() ? "" : " " + values);
    }
}
