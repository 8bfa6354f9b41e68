package io.emk.topsis;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** Writes numbers and lists for a line in a log. */
final class Words {
    /** How many of a long list are named. */
    static final int SHOWN = 5;

    private Words() {}

    static String score(double score) {
        return String.format(Locale.ROOT, "%.4f", score);
    }

    /** Writes a raw value with the digits that a person gave it, less any noise from arithmetic. */
    static String value(double value) {
        if (!Double.isFinite(value)) {
            return Double.toString(value);
        }
        BigDecimal rounded = new BigDecimal(value, new MathContext(13)).stripTrailingZeros();
        return Math.abs(rounded.scale()) > 15 ? rounded.toString() : rounded.toPlainString();
    }

    /** Names the first few of {@code total} things, and counts the rest. */
    static String some(List<?> first, int total) {
        String named = first.stream().limit(SHOWN).map(String::valueOf).collect(Collectors.joining(", "));
        return total > SHOWN ? named + " and " + (total - SHOWN) + " more" : named;
    }
}
