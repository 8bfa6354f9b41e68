package io.emk.adapters.cli.ranking;

import io.emk.adapters.spec.internal.text.Names;
import io.emk.adapters.spec.internal.text.Value;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reads an option that has a value for each column: all in order, like {@code 3,1}, or by name, like {@code price=3}. */
final class PerColumn {
    private PerColumn() {}

    /** Returns the values by column. Given by name, they may leave columns out. */
    static Map<String, Value> read(String option, List<String> entries, List<String> columns) {
        Map<String, Value> values = new LinkedHashMap<>();
        boolean named = entries.stream().anyMatch(entry -> entry.contains("="));
        if (!named && !entries.isEmpty() && entries.size() != columns.size()) {
            throw new IllegalArgumentException(
                    "%s has %d values (%s) for %d columns (%s). Give one for each column, or write name=value."
                            .formatted(
                                    option,
                                    entries.size(),
                                    String.join(",", entries),
                                    columns.size(),
                                    String.join(", ", columns)));
        }
        for (int i = 0; i < entries.size(); i++) {
            String entry = entries.get(i);
            // The last sign, since a heading may hold one and a value never does.
            int equals = entry.lastIndexOf('=');
            if (named && equals < 0) {
                throw new IllegalArgumentException(
                        "%s: '%s' names no column, and other entries do. Write each as name=value."
                                .formatted(option, entry));
            }
            String column = named ? column(option, entry.substring(0, equals).strip(), columns) : columns.get(i);
            Value value = Value.ofOption("%s for '%s'".formatted(option, column), entry.substring(equals + 1));
            if (values.put(column, value) != null) {
                throw new IllegalArgumentException("%s names '%s' twice. Keep one.".formatted(option, column));
            }
        }
        return values;
    }

    /** Matches the heading as written or, failing that, regardless of letter case, spaces and punctuation. */
    private static String column(String option, String name, List<String> columns) {
        if (columns.contains(name)) {
            return name;
        }
        List<String> alike = columns.stream()
                .filter(column -> Names.key(column).equals(Names.key(name)))
                .toList();
        if (alike.size() != 1) {
            throw new IllegalArgumentException(
                    "%s names '%s', which is no column. %s".formatted(option, name, Names.offer(name, columns)));
        }
        return alike.get(0);
    }
}
