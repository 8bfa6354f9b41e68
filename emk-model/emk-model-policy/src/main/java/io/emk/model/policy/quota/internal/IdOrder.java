package io.emk.model.policy.quota.internal;

import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * Sorts ids. Comparing strings fetches two objects from all over the heap at each of n log n steps, which in a large
 * pool takes longer than the whole plan. So a few characters of each are packed into a long, and the longs are sorted.
 */
final class IdOrder {
    /** Stands for every character too large for a byte. 0 stands for the end of the id. */
    private static final int LARGE = 0xFF;

    private final String[] ids;
    // Each has packed characters in its upper bits, and an id's place in the rest.
    private final long[] keys;
    private final int placeBits;
    private final int chars;

    private IdOrder(String[] ids) {
        this.ids = ids;
        keys = LongStream.range(0, ids.length).toArray();
        placeBits = Integer.SIZE - Integer.numberOfLeadingZeros(ids.length);
        chars = (Long.SIZE - 1 - placeBits) / Byte.SIZE;
    }

    /**
     * Returns the places of the ids, in the order of {@link String#compareTo}.
     *
     * @throws IllegalArgumentException if an id is used twice
     */
    static int[] of(String[] ids) {
        IdOrder order = new IdOrder(ids);
        if (IntStream.range(1, ids.length).anyMatch(i -> ids[i - 1].compareTo(ids[i]) >= 0)) {
            order.sort(0, ids.length, 0);
        }
        return Arrays.stream(order.keys).mapToInt(order::place).toArray();
    }

    /** Sorts a range of ids that agree in their first {@code known} characters. */
    private void sort(int from, int to, int known) {
        int start = commonPrefix(from, to, known);
        for (int i = from; i < to; i++) {
            keys[i] = pack(id(i), start) << placeBits | place(keys[i]);
        }
        Arrays.sort(keys, from, to);
        for (int first = from, end; first < to; first = end) {
            long packed = keys[first] >> placeBits;
            end = first + 1;
            while (end < to && keys[end] >> placeBits == packed) {
                end++;
            }
            long last = packed & LARGE;
            if (end - first > 1 && last != 0 && last != LARGE) {
                sort(first, end, start + chars);
            } else if (end - first > 1) {
                sortByComparing(first, end);
            }
        }
    }

    private int commonPrefix(int from, int to, int known) {
        String first = id(from);
        int length = first.length();
        for (int i = from + 1; i < to && length > known; i++) {
            String id = id(i);
            int same = known;
            while (same < length && same < id.length() && id.charAt(same) == first.charAt(same)) {
                same++;
            }
            length = same;
        }
        return length;
    }

    private long pack(String id, int start) {
        long packed = 0;
        int code = 0;
        for (int at = start; at < start + chars; at++) {
            // What follows a character that is not told apart must not decide the order.
            code = code == LARGE ? LARGE : at >= id.length() ? 0 : Math.min(LARGE, id.charAt(at) + 1);
            packed = packed << Byte.SIZE | code;
        }
        return packed;
    }

    private void sortByComparing(int from, int to) {
        Long[] range = new Long[to - from];
        Arrays.setAll(range, i -> keys[from + i]);
        Arrays.sort(range, Comparator.comparing(key -> ids[place(key)]));
        for (int i = from; i < to; i++) {
            keys[i] = range[i - from];
            if (i > from && id(i).equals(id(i - 1))) {
                throw new IllegalArgumentException(
                        "The id '%s' is used twice. Give each tenant its own.".formatted(id(i)));
            }
        }
    }

    private String id(int i) {
        return ids[place(keys[i])];
    }

    private int place(long key) {
        return (int) (key & ((1L << placeBits) - 1));
    }
}
