package io.emk.topsis;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The distinct ids of a ranking, in input order. Ids that arrive sorted need no index. Thread-safe. */
final class Ids {
    private final String[] ids;
    private final boolean sorted;
    private volatile @Nullable Map<String, Integer> index;

    private Ids(String[] ids, boolean sorted) {
        this.ids = ids;
        this.sorted = sorted;
    }

    /** Takes over an array of ids, and refuses one that repeats. */
    static Ids checked(String[] ids) {
        boolean sorted = true;
        for (int row = 0; row < ids.length && sorted; row++) {
            Objects.requireNonNull(ids[row], "id");
            sorted = row == 0 || ids[row - 1].compareTo(ids[row]) < 0;
        }
        Ids checked = new Ids(ids, sorted);
        if (!sorted) {
            checked.index = checked.buildIndex();
        }
        return checked;
    }

    /** Takes over an array of ids that are known to be distinct. */
    static Ids distinct(String[] ids) {
        return new Ids(ids, false);
    }

    static IllegalArgumentException unknown(String id) {
        return new IllegalArgumentException(
                "There is no alternative '%s'. Use the id of one that was given.".formatted(id));
    }

    static IllegalArgumentException repeated(String id) {
        return new IllegalArgumentException("Alternative '%s' appears twice. Give each its own id.".formatted(id));
    }

    private Map<String, Integer> buildIndex() {
        Map<String, Integer> rows = new HashMap<>(ids.length + ids.length / 3 + 1);
        for (int row = 0; row < ids.length; row++) {
            if (rows.put(Objects.requireNonNull(ids[row], "id"), row) != null) {
                throw repeated(ids[row]);
            }
        }
        return rows;
    }

    int size() {
        return ids.length;
    }

    String get(int row) {
        return ids[row];
    }

    /** Returns the id's row, or -1. */
    int indexOf(String id) {
        if (sorted) {
            return Math.max(-1, Arrays.binarySearch(ids, id));
        }
        Map<String, Integer> rows = index;
        if (rows == null) {
            rows = buildIndex();
            index = rows;
        }
        return rows.getOrDefault(id, -1);
    }

    int compare(int row, int other) {
        return sorted ? Integer.compare(row, other) : ids[row].compareTo(ids[other]);
    }
}
