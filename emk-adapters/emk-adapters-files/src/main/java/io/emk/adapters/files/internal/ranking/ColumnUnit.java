package io.emk.adapters.files.internal.ranking;

import io.emk.adapters.files.internal.CsvRow;
import io.emk.adapters.spec.internal.text.Value;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Brings the cells of one column to the unit of its first: after {@code 50ms}, {@code 1.2s} gives 1200. */
final class ColumnUnit {
    private static final List<Map<String, Double>> FAMILIES = List.of(
            Map.of("ns", 1.0, "us", 1e3, "ms", 1e6, "s", 1e9, "min", 6e10, "h", 3.6e12),
            Map.of("Ki", 0x1p10, "Mi", 0x1p20, "Gi", 0x1p30, "Ti", 0x1p40, "k", 1e3, "M", 1e6, "G", 1e9, "T", 1e12),
            Map.of("KiB", 0x1p10, "MiB", 0x1p20, "GiB", 0x1p30, "TiB", 0x1p40, "MB", 1e6, "GB", 1e9, "TB", 1e12));
    private static final Set<String> OFTEN_LEFT_OUT = Set.of("%", "ms", "s", "$", "€", "£", "USD", "EUR");

    private @Nullable String first;
    private String stated = "";
    private boolean warned;

    double read(CsvRow row, Value cell) {
        String unit = cell.unit();
        double number = cell.number(unit);
        if (first == null) {
            first = unit;
            stated = unit;
        }
        if (unit.equals(first)) {
            return number;
        }
        for (Map<String, Double> family : FAMILIES) {
            Double from = family.get(unit);
            Double to = family.get(first);
            if (from != null && to != null && !warned) {
                stated = "several";
                return number * from / to;
            }
        }
        stated = stated.isEmpty() ? unit : stated;
        if (!OFTEN_LEFT_OUT.contains(stated) || !(unit.isEmpty() || unit.equals(stated))) {
            throw cell.refuse("its unit differs from that of the cells above. Give the whole column one unit");
        }
        if (!warned) {
            warned = true;
            row.warn("%s has numbers with and without '%s'. All are read as %2$s.".formatted(cell.subject(), stated));
        }
        return number;
    }
}
