package io.emk.model.policy.quota.internal.settle;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.IntToLongFunction;

/** The leaves that have quota to spare, those with most first. A binary heap of plain longs, since a pool has thousands. */
final class Donors {
    static final int NONE = -1;

    private final long[] heap;
    private int size;

    Donors(int[] leaves, IntToLongFunction spare) {
        heap = new long[leaves.length];
        for (int leaf : leaves) {
            long amount = spare.applyAsLong(leaf);
            // Positive floats order as their bits do, so one long sorts by amount, largest first, and then by row.
            heap[size] = (long) -Float.floatToRawIntBits((float) amount) << Integer.SIZE | leaf;
            size += amount > 0 ? 1 : 0;
        }
        for (int place = size / 2 - 1; place >= 0; place--) {
            sink(place);
        }
    }

    /** Drops the leaves at the front that are {@code spent}, and returns the first of the rest that is {@code wanted}, or {@link #NONE}. */
    int first(IntPredicate spent, IntPredicate wanted) {
        int found = NONE;
        List<Long> passedOver = new ArrayList<>();
        while (size > 0 && found == NONE) {
            int leaf = (int) heap[0];
            if (spent.test(leaf)) {
                removeFirst();
            } else if (wanted.test(leaf)) {
                found = leaf;
            } else {
                passedOver.add(removeFirst());
            }
        }
        passedOver.forEach(this::add);
        return found;
    }

    private long removeFirst() {
        long first = heap[0];
        heap[0] = heap[--size];
        sink(0);
        return first;
    }

    private void add(long key) {
        int place = size++;
        for (; place > 0 && heap[(place - 1) / 2] > key; place = (place - 1) / 2) {
            heap[place] = heap[(place - 1) / 2];
        }
        heap[place] = key;
    }

    private void sink(int from) {
        long key = heap[from];
        int place = from;
        for (int child = 2 * place + 1; child < size; child = 2 * place + 1) {
            child += child + 1 < size && heap[child + 1] < heap[child] ? 1 : 0;
            if (heap[child] >= key) {
                break;
            }
            heap[place] = heap[child];
            place = child;
        }
        heap[place] = key;
    }
}
