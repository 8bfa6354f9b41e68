package io.emk.topsis;

/**
 * Orders rows by a column of doubles, in close to linear time.
 *
 * <p>Two counting passes sort by the leading bits in which the values differ, which settles nearly all of them. Each
 * run that those bits leave tied is sorted again in the same way.
 */
final class RadixSort {
    private static final int INSERTION_UP_TO = 32;

    /** The counts for a digit of this many bits stay in the first cache. */
    private static final int WIDEST_DIGIT = 11;

    private final double[] values;
    /** By place: the leading bits of a key in the high half, and its row in the low half. */
    private final long[] entries;

    private final long[] spare;

    private RadixSort(double[] values) {
        this.values = values;
        entries = new long[values.length];
        spare = new long[values.length];
        for (int row = 0; row < values.length; row++) {
            entries[row] = row;
        }
    }

    /** Returns the rows from the largest value to the smallest. Equal values keep their order. None may be NaN. */
    static int[] descending(double[] values) {
        RadixSort sort = new RadixSort(values);
        sort.sort(0, values.length);
        int[] rows = new int[values.length];
        for (int place = 0; place < rows.length; place++) {
            rows[place] = (int) sort.entries[place];
        }
        return rows;
    }

    private void sort(int from, int to) {
        if (to - from <= INSERTION_UP_TO) {
            insert(from, to);
            return;
        }
        long least = Long.MAX_VALUE;
        long most = Long.MIN_VALUE;
        for (int place = from; place < to; place++) {
            least = Math.min(least, keyAt(place));
            most = Math.max(most, keyAt(place));
        }
        if (least == most) {
            return;
        }
        int digit = Math.min(WIDEST_DIGIT, bitLength(to - from));
        int dropped = Math.max(0, bitLength(most - least) - 2 * digit);
        for (int place = from; place < to; place++) {
            entries[place] = ((keyAt(place) - least) >>> dropped << Integer.SIZE) | (int) entries[place];
        }
        distribute(entries, spare, from, to, Integer.SIZE, digit);
        distribute(spare, entries, from, to, Integer.SIZE + digit, digit);
        if (dropped > 0) {
            sortTiedRuns(from, to);
        }
    }

    private static void distribute(long[] source, long[] target, int from, int to, int shift, int digit) {
        int[] next = new int[1 << digit];
        int mask = next.length - 1;
        for (int place = from; place < to; place++) {
            next[(int) (source[place] >>> shift) & mask]++;
        }
        for (int bucket = 0, start = from; bucket < next.length; bucket++) {
            int count = next[bucket];
            next[bucket] = start;
            start += count;
        }
        for (int place = from; place < to; place++) {
            long entry = source[place];
            target[next[(int) (entry >>> shift) & mask]++] = entry;
        }
    }

    private void sortTiedRuns(int from, int to) {
        int start = from;
        for (int place = from + 1; place <= to; place++) {
            if (place == to || (entries[place] ^ entries[start]) >>> Integer.SIZE != 0) {
                if (place - start > 1) {
                    sort(start, place);
                }
                start = place;
            }
        }
    }

    private void insert(int from, int to) {
        for (int next = from + 1; next < to; next++) {
            long entry = entries[next];
            long key = keyAt(next);
            int place = next;
            for (; place > from && keyAt(place - 1) > key; place--) {
                entries[place] = entries[place - 1];
            }
            entries[place] = entry;
        }
    }

    /** Returns a long that sorts as the row should. Working it out again is cheaper than an array to keep it in. */
    private long keyAt(int place) {
        // Taking it from 0 reverses the order, and makes the two zeros one. Negative doubles' bits run backwards.
        long bits = Double.doubleToRawLongBits(0 - values[(int) entries[place]]);
        return bits ^ (bits >> 63 >>> 1);
    }

    private static int bitLength(long unsigned) {
        return Long.SIZE - Long.numberOfLeadingZeros(unsigned);
    }
}
