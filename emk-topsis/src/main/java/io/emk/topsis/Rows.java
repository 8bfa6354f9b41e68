package io.emk.topsis;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A dynamic matrix's values and ids. The rows stay packed at the front, so the kernels run over them as they are. */
final class Rows {
    /** The rows under one leaf of the trees. Fewer make the trees larger; more make an update slower. */
    static final int LEAF = 64;

    final double[][] columns;
    private final Map<String, Integer> index = new HashMap<>();
    private @Nullable String[] ids = new String[LEAF];

    Rows(int width) {
        columns = new double[width][LEAF];
    }

    int size() {
        return index.size();
    }

    /** Returns the room for rows: a power of two, and a whole number of leaves. */
    int capacity() {
        return ids.length;
    }

    @SuppressWarnings("NullAway") // Only the slots past the last row are null.
    String id(int row) {
        return ids[row];
    }

    /** Returns the id's row, or -1. */
    int find(String id) {
        Integer row = index.get(id);
        return row == null ? -1 : row;
    }

    int rowOf(String id) {
        int row = find(id);
        if (row < 0) {
            throw Ids.unknown(id);
        }
        return row;
    }

    /** Adds a row, whose values the caller then sets. */
    int append(String id) {
        int row = size();
        if (row == capacity()) {
            resize(Math.multiplyExact(row, 2));
        }
        ids[row] = id;
        index.put(id, row);
        return row;
    }

    /** Removes a row by moving the last one into its place. */
    void remove(int row) {
        int last = size() - 1;
        String removed = id(row);
        index.put(id(last), row);
        index.remove(removed);
        ids[row] = ids[last];
        ids[last] = null;
        for (double[] column : columns) {
            column[row] = column[last];
        }
        if (capacity() > LEAF && size() < capacity() / 4) {
            resize(capacity() / 2);
        }
    }

    private void resize(int capacity) {
        ids = Arrays.copyOf(ids, capacity);
        Arrays.setAll(columns, column -> Arrays.copyOf(columns[column], capacity));
    }

    /** Ranks a copy of all rows. */
    Ranking rank(Topsis topsis) {
        String[] names = new String[size()];
        Arrays.setAll(names, this::id);
        double[][] copy = new double[columns.length][];
        Arrays.setAll(copy, column -> Arrays.copyOf(columns[column], size()));
        return new Ranking(topsis, Ids.distinct(names), copy);
    }

    /** Ranks a copy of some rows, as if there were no others. */
    Ranking rank(Topsis topsis, String[] subset) {
        int[] chosen = Arrays.stream(subset).mapToInt(this::rowOf).toArray();
        double[][] copy = new double[columns.length][subset.length];
        for (int column = 0; column < columns.length; column++) {
            for (int at = 0; at < subset.length; at++) {
                copy[column][at] = columns[column][chosen[at]];
            }
        }
        return new Ranking(topsis, Ids.checked(subset), copy);
    }
}
