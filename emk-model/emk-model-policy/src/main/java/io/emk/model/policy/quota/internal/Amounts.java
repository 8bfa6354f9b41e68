package io.emk.model.policy.quota.internal;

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

    /** Returns {@code other} in place of a column that equals it. Neither may be written afterwards. */
    public static long[] shared(long[] column, long[] other) {
        return Arrays.equals(column, other) ? other : column;
    }
}
