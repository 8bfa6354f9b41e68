package io.emk.model.policy.quota.internal;

/** A column that is being filled in. It shares the array that it starts from until a cell differs. */
final class Cells {
    private long[] values;
    private boolean shared = true;

    Cells(long[] start) {
        values = start;
    }

    long get(int row) {
        return values[row];
    }

    void set(int row, long value) {
        if (values[row] != value) {
            if (shared) {
                values = values.clone();
                shared = false;
            }
            values[row] = value;
        }
    }

    long[] values() {
        return values;
    }
}
