package io.emk.model.types.node;

import java.util.Objects;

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
}
