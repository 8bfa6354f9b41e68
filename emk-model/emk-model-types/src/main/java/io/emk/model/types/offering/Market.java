package io.emk.model.types.offering;

import java.util.Locale;

/** How an instance is rented. */
public enum Market {
    /** At a price that moves, until the provider takes the instance back. */
    SPOT,
    /** At a fixed price, for as long as it is wanted. */
    ON_DEMAND;

    /**
     * Parses the words that clouds use: spot, preemptible, on-demand, regular or normal, in any letter case.
     *
     * @throws IllegalArgumentException for any other word
     */
    public static Market parse(String word) {
        return switch (word.toLowerCase(Locale.ROOT).replaceAll("[-_\\s]", "")) {
            case "spot", "preemptible" -> SPOT;
            case "ondemand", "regular", "normal" -> ON_DEMAND;
            default ->
                throw new IllegalArgumentException("The market is '%s'. Write spot or on-demand.".formatted(word));
        };
    }

    /** Returns {@code spot} or {@code on-demand}. */
    @Override
    public String toString() {
        return this == SPOT ? "spot" : "on-demand";
    }
}
