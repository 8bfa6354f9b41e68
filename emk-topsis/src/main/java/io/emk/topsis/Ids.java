package io.emk.topsis;

import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The distinct ids of a ranking, in input order. The index is built when an id is first looked up. Thread-safe. */
final class Ids {
    /** Strings, in the array that {@code List.toArray()} gives: filling a {@code String[]} takes a check for each. */
    private final Object[] ids;

    private volatile @Nullable Map<String, Integer> index;

    private Ids(Object[] ids) {
        this.ids = ids;
    }

    /** Takes over an array of ids, and refuses one that repeats. */
    static Ids checked(Object[] ids) {
        Ids checked = new Ids(ids);
        checked.refuseRepeats();
        return checked;
    }

    /** Takes over an array of ids that are known to be distinct. */
    static Ids distinct(Object[] ids) {
        return new Ids(ids);
    }

    static IllegalArgumentException unknown(String id) {
        return new IllegalArgumentException(
                "There is no alternative '%s'. Use the id of one that was given.".formatted(id));
    }

    /**
     * A set of all ids would cost several times as much as scoring them. So each id marks one bit, chosen by its hash,
     * and only the few that share a bit go into a set.
     */
    private void refuseRepeats() {
        // At least 16 bits for each id.
        int slotBits = Math.min(30, Integer.SIZE - Integer.numberOfLeadingZeros(ids.length | 3) + 4);
        long[] marks = new long[1 << (slotBits - 6)];
        int[] shared = new int[16];
        int sharedCount = 0;
        for (int row = 0; row < ids.length; row++) {
            int slot = slotOf(row, slotBits);
            if ((marks[slot >>> 6] & (1L << slot)) != 0) {
                shared = sharedCount < shared.length ? shared : Arrays.copyOf(shared, 2 * sharedCount);
                shared[sharedCount++] = slot;
            }
            marks[slot >>> 6] |= 1L << slot;
        }
        for (int at = 0; at < sharedCount; at++) {
            marks[shared[at] >>> 6] &= ~(1L << shared[at]);
        }
        Set<String> suspects = new HashSet<>(4 * sharedCount);
        for (int row = 0; sharedCount > 0 && row < ids.length; row++) {
            int slot = slotOf(row, slotBits);
            if ((marks[slot >>> 6] & (1L << slot)) == 0 && !suspects.add(get(row))) {
                throw new IllegalArgumentException(
                        "Alternative '%s' appears twice. Give each its own id.".formatted(get(row)));
            }
        }
    }

    private int slotOf(int row, int slotBits) {
        return (Objects.requireNonNull(get(row), "id").hashCode() * 0x9E3779B9) >>> (Integer.SIZE - slotBits);
    }

    int size() {
        return ids.length;
    }

    String get(int row) {
        return (String) ids[row];
    }

    /** Returns the id's row, or -1. */
    int indexOf(String id) {
        Map<String, Integer> rows = index;
        if (rows == null) {
            rows = new HashMap<>(ids.length + ids.length / 3 + 1);
            for (int row = 0; row < ids.length; row++) {
                rows.put(get(row), row);
            }
            index = rows;
        }
        return rows.getOrDefault(id, -1);
    }
}
