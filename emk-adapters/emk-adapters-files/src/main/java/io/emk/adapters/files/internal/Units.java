package io.emk.adapters.files.internal;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalDouble;

/** The units of which a column may mix several. */
public final class Units {
    private static final List<Map<String, Double>> FAMILIES = List.of(
            Map.of("ns", 1e-9, "us", 1e-6, "μs", 1e-6, "ms", 1e-3, "s", 1.0, "min", 60.0, "h", 3600.0),
            Map.of("Ki", 0x1p10, "Mi", 0x1p20, "Gi", 0x1p30, "Ti", 0x1p40, "k", 1e3, "M", 1e6, "G", 1e9, "T", 1e12),
            Map.of(
                    "KiB", 0x1p10, "MiB", 0x1p20, "GiB", 0x1p30, "TiB", 0x1p40, "kB", 1e3, "MB", 1e6, "GB", 1e9, "TB",
                    1e12));

    private Units() {}

    /** Returns how many of one unit make another, if they measure the same thing. */
    public static OptionalDouble ratio(String from, String to) {
        return FAMILIES.stream()
                .filter(it -> it.containsKey(from) && it.containsKey(to))
                .mapToDouble(it -> size(from) / size(to))
                .findFirst();
    }

    /** Returns a unit's size in seconds, bytes or cores, or 1 for any other. */
    public static double size(String unit) {
        return FAMILIES.stream()
                .map(it -> it.get(unit))
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(unit.equals("m") || unit.equals("millicores") ? 1e-3 : 1);
    }
}
