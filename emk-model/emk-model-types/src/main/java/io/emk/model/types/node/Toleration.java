package io.emk.model.types.node;

import org.jspecify.annotations.Nullable;

/**
 * Lets a pod on to nodes whose taints it matches. A null part matches anything.
 *
 * @param value null for Kubernetes' operator {@code Exists}
 */
public record Toleration(@Nullable String key, @Nullable String value, Taint.@Nullable Effect effect) {
    /**
     * Returns the toleration that the fields of a pod's spec describe. Any of them may be null or empty.
     *
     * @throws IllegalArgumentException if the operator or the effect is not known
     */
    public static Toleration parse(
            @Nullable String key, @Nullable String operator, @Nullable String value, @Nullable String effect) {
        boolean exists = "Exists".equals(operator);
        if (!exists && operator != null && !operator.isEmpty() && !operator.equals("Equal")) {
            throw new IllegalArgumentException(
                    "The toleration's operator is '%s'. Use Equal or Exists.".formatted(operator));
        }
        String stated = value == null ? "" : value;
        return new Toleration(
                key == null || key.isEmpty() ? null : key,
                exists ? null : stated,
                effect == null || effect.isEmpty() ? null : Taint.Effect.parse(effect));
    }

    /** Returns whether this matches the taint. */
    public boolean tolerates(Taint taint) {
        return (key == null || key.equals(taint.key()))
                && (value == null || value.equals(taint.value()))
                && (effect == null || effect == taint.effect());
    }
}
