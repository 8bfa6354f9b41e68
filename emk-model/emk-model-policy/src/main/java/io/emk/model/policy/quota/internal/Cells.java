package io.emk.model.policy.quota.internal;

import io.emk.model.types.Resources;

/** A column that is being filled in. It shares the array that it starts from until a cell differs. */
public final class Cells {
    private long[] values;
    private boolean shared = true;

    public Cells(long[] start) {
        values = start;
    }

    long get(int row) {
        return values[row];
    }

    public void set(int row, long value) {
        if (values[row] != value) {
            if (shared) {
                values = values.clone();
                shared = false;
            }
            values[row] = value;
        }
    }

    /** Sets each of some rows to its amount of a resource. */
    void read(int[] rows, Resources[] amounts, String resource, long absent) {
        int i = 0;
        for (; shared && i < rows.length; i++) {
            set(rows[i], amounts[i].getOrDefault(resource, absent));
        }
        long[] own = values;
        for (; i < rows.length; i++) {
            own[rows[i]] = amounts[i].getOrDefault(resource, absent);
        }
    }

    public long[] values() {
        return values;
    }
}
