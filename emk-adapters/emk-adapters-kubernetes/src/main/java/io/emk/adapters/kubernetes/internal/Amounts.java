package io.emk.adapters.kubernetes.internal;

import io.emk.model.types.Quantities;
import io.emk.model.types.Resources;
import io.fabric8.kubernetes.api.model.Quantity;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Converts between fabric8's maps of quantities and {@link Resources}. A null map names nothing. */
public final class Amounts {
    /**
     * The most resources that are read of one object. A tenant can name thousands in a pod or a quota, and arithmetic on
     * them would keep every other tenant waiting.
     */
    public static final int MOST_NAMES = 100;

    private static final List<String> USUAL = List.of(Resources.CPU, Resources.MEMORY, Resources.DISK, "pods");

    private Amounts() {}

    /**
     * Reads amounts from a built-in object, such as a node's allocatable. It never fails, since one absurd pod must not
     * stop a decision: fractions round up, and an amount too large to count reads as {@link Long#MAX_VALUE}.
     */
    public static Resources read(@Nullable Map<String, Quantity> quantities) {
        Resources amounts = Resources.NONE;
        if (quantities != null) {
            for (String key : withinLimit(quantities)) {
                if (!Resources.canonicalName(key).isBlank()) {
                    amounts = amounts.with(key, read(key, quantities.get(key)));
                }
            }
        }
        return amounts;
    }

    /** Returns the keys of a map, up to {@link #MOST_NAMES}. */
    public static Collection<String> withinLimit(Map<String, Quantity> quantities) {
        return withinLimit(quantities.keySet(), key -> read(key, quantities.get(key)) == 0);
    }

    /** Returns the amounts of up to {@link #MOST_NAMES} resources. */
    public static Resources withinLimit(Resources amounts) {
        return amounts.size() <= MOST_NAMES
                ? amounts
                : only(amounts, List.copyOf(withinLimit(amounts.names(), name -> amounts.get(name) == 0)));
    }

    /** Keeps the usual resources, then those with an amount, in alphabetical order. */
    private static Collection<String> withinLimit(Collection<String> keys, Predicate<String> isZero) {
        if (keys.size() <= MOST_NAMES) {
            return keys;
        }
        Map<Integer, List<String>> byRank = keys.stream()
                .sorted()
                .collect(Collectors.groupingBy(
                        key -> USUAL.contains(Resources.canonicalName(key)) ? 0 : isZero.test(key) ? 2 : 1,
                        TreeMap::new,
                        Collectors.toList()));
        return byRank.values().stream().flatMap(List::stream).limit(MOST_NAMES).toList();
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
        if (amounts.size() == resources.size() && amounts.names().equals(resources)) {
            return amounts;
        }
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
