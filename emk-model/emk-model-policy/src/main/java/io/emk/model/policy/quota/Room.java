package io.emk.model.policy.quota;

import io.emk.model.policy.internal.Amounts;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.IntConsumer;
import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * The account of one resource under one limit, the pool's capacity or a parent's ceiling, while writes are planned.
 * Room is either free now, or promised by a decrease that has yet to take effect.
 */
final class Room {
    private static final class Promise {
        final int donor;
        long amount;

        Promise(int donor, long amount) {
            this.donor = donor;
            this.amount = amount;
        }
    }

    private final int[] tenants;
    private final boolean overcommitted;
    private final Deque<Promise> promises = new ArrayDeque<>();
    private long free;
    private long promised;
    private @Nullable PriorityQueue<Long> donors;

    Room(long limit, int[] tenants, long[] occupied) {
        this.tenants = tenants;
        long total = 0;
        for (int i : tenants) {
            total = Amounts.add(total, occupied[i]);
        }
        // A sum that stopped at the largest long hides how deep the debt is, so nothing can be known to repay it.
        free = total == Long.MAX_VALUE && limit < total ? -Long.MAX_VALUE : limit - total;
        overcommitted = free < 0;
    }

    /** Returns whether quotas and use pass the limit now, in which case nobody may get further room. */
    boolean isOvercommitted() {
        return overcommitted;
    }

    /** Returns how much more must be promised before {@code amount} can be taken. */
    long shortfall(long amount) {
        long available = free + promised;
        return available < 0 ? Amounts.add(amount, -available) : Math.max(0, amount - available);
    }

    void promise(int donor, long amount) {
        if (amount > 0) {
            promises.add(new Promise(donor, amount));
            promised = Math.min(Amounts.add(promised, amount), Long.MAX_VALUE - Math.max(1, free));
        }
    }

    /** Takes an amount that has no shortfall, and names each donor that it depends on. */
    void take(long amount, IntConsumer donorsNamed) {
        long fromFree = Amounts.clamp(free, 0, amount);
        free -= fromFree;
        long owed = amount - fromFree;
        promised -= owed;
        while (owed > 0) {
            Promise promise = promises.getFirst();
            long part = Math.min(owed, promise.amount);
            donorsNamed.accept(promise.donor);
            owed -= part;
            promise.amount -= part;
            if (promise.amount == 0) {
                promises.removeFirst();
            }
        }
    }

    /** Returns the tenant with the most to spare that was not returned before, or -1. */
    int nextDonor(IntToLongFunction spare) {
        if (donors == null) {
            List<Long> keys = new ArrayList<>();
            for (int i : tenants) {
                long amount = spare.applyAsLong(i);
                if (amount > 0) {
                    // The order of positive floats is that of their bits, so one long sorts by amount, then by id.
                    keys.add((long) -Float.floatToRawIntBits((float) amount) << Integer.SIZE | i);
                }
            }
            donors = new PriorityQueue<>(keys);
        }
        Long key = donors.poll();
        return key == null ? -1 : key.intValue();
    }
}
