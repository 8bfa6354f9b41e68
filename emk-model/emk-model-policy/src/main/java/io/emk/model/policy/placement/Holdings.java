package io.emk.model.policy.placement;

import java.util.Arrays;

/**
 * The rows that one tenant sees differently from all others, each with the tally of its pods there. Arrays, since they
 * are walked at every change of tenant, and a walk through a map waits for memory at each step.
 */
final class Holdings {
    private int[] rows = new int[4];
    private Residents.Tally[] tallies = new Residents.Tally[4];
    private int size;

    int size() {
        return size;
    }

    int row(int index) {
        return rows[index];
    }

    Residents.Tally tally(int index) {
        return tallies[index];
    }

    void put(int row, Residents.Tally tally) {
        int index = indexOf(row);
        if (index == rows.length) {
            rows = Arrays.copyOf(rows, 2 * size);
            tallies = Arrays.copyOf(tallies, 2 * size);
        }
        rows[index] = row;
        tallies[index] = tally;
        size = Math.max(size, index + 1);
    }

    void remove(int row) {
        int index = indexOf(row);
        if (index < size) {
            size--;
            rows[index] = rows[size];
            tallies[index] = tallies[size];
        }
    }

    private int indexOf(int row) {
        int index = 0;
        while (index < size && rows[index] != row) {
            index++;
        }
        return index;
    }
}
