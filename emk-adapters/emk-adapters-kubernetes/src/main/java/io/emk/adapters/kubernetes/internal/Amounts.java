package io.emk.adapters.kubernetes.internal;

import io.emk.model.types.Quantities;
import io.emk.model.types.Resources;
import io.fabric8.kubernetes.api.model.Quantity;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Converts between fabric8's maps of quantities and {@link Resources}. A null map names nothing. */
public final class Amounts {
    private Amounts() {}

    /**
     * Reads amounts from a built-in object, such as a node's allocatable. It never fails, since one absurd pod must not
     * stop a decision: fractions round up, and an amount too large to count reads as {@link Long#MAX_VALUE}.
     */
    public static Resources read(@Nullable Map<String, Quantity> quantities) {
        Resources amounts = Resources.NONE;
        if (quantities != null) {
            for (Map.Entry<String, Quantity> entry : quantities.entrySet()) {
                if (!Resources.canonicalName(entry.getKey()).isBlank()) {
                    amounts = amounts.with(entry.getKey(), read(entry.getKey(), entry.getValue()));
                }
            }
        }
        return amounts;
    }

    /** Reads one amount as {@link #read(Map)} does. Null is zero. */
    public static long read(String resource, @Nullable Quantity quantity) {
        if (quantity == null) {
            return 0;
        }
        String text = text(quantity);
        try {
            return Quantities.parseRoundingUp(resource, text);
        } catch (IllegalArgumentException beyondCounting) {
            return text.startsWith("-") ? 0 : Long.MAX_VALUE;
        }
    }

    /** Returns a new map of exact quantities by resource name, in alphabetical order. */
    public static Map<String, Quantity> toQuantities(Resources amounts) {
        Map<String, Quantity> quantities = new LinkedHashMap<>();
        amounts.toQuantities().forEach((resource, text) -> quantities.put(resource, new Quantity(text)));
        return quantities;
    }

    /** Returns the amounts of exactly these resources, with zero for any that {@code amounts} does not name. */
    public static Resources only(Resources amounts, List<String> resources) {
        Resources kept = Resources.NONE;
        for (String resource : resources) {
            kept = kept.with(resource, amounts.get(resource));
        }
        return kept;
    }

    private static String text(Quantity quantity) {
        return quantity.getAmount() + Objects.requireNonNullElse(quantity.getFormat(), "");
    }
}
