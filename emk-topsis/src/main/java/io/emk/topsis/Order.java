package io.emk.topsis;

import java.util.Arrays;

/** Every row's rank, and the rows from best to worst with ties by id. Immutable. */
final class Order {
    private final int[] ranks;
    private final int[] rows;

    Order(double[] scores, Ids ids) {
        rows = RadixSort.descending(scores);
        ranks = new int[rows.length];
        int start = 0;
        for (int place = 0; place < rows.length; place++) {
            ranks[rows[place]] = start + 1;
            if (place + 1 == rows.length || scores[rows[place + 1]] != scores[rows[place]]) {
                if (place > start) {
                    sortById(start, place + 1, ids);
                }
                start = place + 1;
            }
        }
    }

    private void sortById(int from, int to, Ids ids) {
        Integer[] tied = new Integer[to - from];
        Arrays.setAll(tied, at -> rows[from + at]);
        Arrays.sort(tied, (row, other) -> ids.get(row).compareTo(ids.get(other)));
        for (int at = 0; at < tied.length; at++) {
            rows[from + at] = tied[at];
        }
    }

    int rankOf(int row) {
        return ranks[row];
    }

    int rowAt(int place) {
        return rows[place];
    }
}
