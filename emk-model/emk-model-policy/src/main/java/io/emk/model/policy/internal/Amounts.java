package io.emk.model.policy.internal;

import java.util.Arrays;

/** Sums of non-negative amounts that stop at {@link Long#MAX_VALUE}. */
public final class Amounts {
    private Amounts() {}

    /** Returns {@code a + b}. */
    public static long add(long a, long b) {
        long sum = a + b;
        return sum < 0 ? Long.MAX_VALUE : sum;
    }

    /** Returns the sum of all. */
    public static long sum(long[] amounts) {
        long sum = 0;
        long overflow = 0;
        for (long amount : amounts) {
            sum += amount;
            overflow |= sum;
        }
        return overflow < 0 ? Long.MAX_VALUE : sum;
    }

    /** Returns the amount, lowered to {@code most} and then raised to {@code least}. */
    public static long clamp(long amount, long least, long most) {
        return Math.max(least, Math.min(amount, most));
    }

    /** Returns the larger of each pair. That is {@code column} itself if none is raised, so write to neither. */
    public static long[] atLeast(long[] column, long[] least) {
        if (!anyAbove(least, column)) {
            return column;
        }
        long[] raised = new long[column.length];
        for (int i = 0; i < raised.length; i++) {
            raised[i] = column[i] + positivePart(least[i] - column[i]);
        }
        return raised;
    }

    /** Returns the smaller of each pair. That is {@code column} itself if none is lowered, so write to neither. */
    public static long[] atMost(long[] column, long[] most) {
        if (!anyAbove(column, most)) {
            return column;
        }
        long[] lowered = new long[column.length];
        for (int i = 0; i < lowered.length; i++) {
            lowered[i] = column[i] - positivePart(column[i] - most[i]);
        }
        return lowered;
    }

    /** Returns the sum of each pair. */
    public static long[] plus(long[] column, long[] more) {
        long[] sums = new long[column.length];
        for (int i = 0; i < sums.length; i++) {
            sums[i] = add(column[i], more[i]);
        }
        return sums;
    }

    /** Returns a column with one value in every row. */
    public static long[] filled(int size, long value) {
        long[] column = new long[size];
        Arrays.fill(column, value);
        return column;
    }

    /** Returns the amounts of some rows, in the order given. */
    public static long[] pick(long[] column, int[] rows) {
        return Arrays.stream(rows).mapToLong(row -> column[row]).toArray();
    }

    /** Returns whether any amount is above its bound. */
    @SuppressWarnings("ReferenceEquality") // Columns that are equal are often one array.
    public static boolean anyAbove(long[] column, long[] bound) {
        if (column == bound) {
            return false;
        }
        for (int i = 0; i < column.length; i++) {
            if (column[i] > bound[i]) {
                return true;
            }
        }
        return false;
    }

    // Math.max and Math.min on longs compile to branches, which this data mispredicts half the time.
    static long positivePart(long value) {
        return value & ~(value >> 63);
    }
}
