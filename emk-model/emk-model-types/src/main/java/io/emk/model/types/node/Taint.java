package io.emk.model.types.node;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A mark on a node that repels the pods that do not tolerate it.
 *
 * @param value empty if the taint has none
 */
public record Taint(String key, String value, Effect effect) {
    /** What a taint does to a pod that does not tolerate it. */
    public enum Effect {
        /** Keeps new pods off. */
        NO_SCHEDULE("NoSchedule"),
        /** Keeps no pod off. */
        PREFER_NO_SCHEDULE("PreferNoSchedule"),
        /** Keeps new pods off and evicts running ones. */
        NO_EXECUTE("NoExecute");

        private final String spelling;

        Effect(String spelling) {
            this.spelling = spelling;
        }

        /**
         * Returns the effect that Kubernetes spells so.
         *
         * @throws IllegalArgumentException if there is none
         */
        public static Effect parse(String spelling) {
            return Spellings.parse("The taint effect", spelling, values());
        }

        /** Returns the spelling that Kubernetes uses. */
        @Override
        public String toString() {
            return spelling;
        }
    }

    public Taint {
        Objects.requireNonNull(value);
        Objects.requireNonNull(effect);
        if (key.isBlank()) {
            throw new IllegalArgumentException("A taint has no key. Give it one, such as dedicated.");
        }
    }

    /** Returns the form that {@code kubectl taint} takes: {@code key=value:Effect}. */
    @Override
    public String toString() {
        return key + (value.isEmpty() ? "" : "=" + value) + ":" + effect;
    }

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
}
