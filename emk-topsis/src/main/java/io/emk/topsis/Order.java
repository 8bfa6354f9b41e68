package io.emk.topsis;

import java.util.Arrays;

/** Every row's rank, and the rows from best to worst with ties by id. Immutable. */
final class Order {
    private final int[] ranks;
    private final int[] rows;

    Order(double[] scores, Ids ids) {
        int size = scores.length;
        // Sorting primitives and looking each score up again is several times faster than sorting boxed rows.
        double[] ascending = scores.clone();
        Arrays.sort(ascending);
        ranks = new int[size];
        rows = new int[size];
        int[] tied = new int[size];
        for (int row = 0; row < size; row++) {
            int better = size - countUpTo(ascending, scores[row]);
            ranks[row] = better + 1;
            rows[better + tied[better]++] = row;
        }
        for (int place = 0; place < size; place += tied[place]) {
            if (tied[place] > 1) {
                int[] byId = Arrays.stream(rows, place, place + tied[place])
                        .boxed()
                        .sorted(ids::compare)
                        .mapToInt(Integer::intValue)
                        .toArray();
                System.arraycopy(byId, 0, rows, place, byId.length);
            }
        }
    }

    private static int countUpTo(double[] ascending, double score) {
        int low = 0;
        int high = ascending.length;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (ascending[middle] <= score) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    int rankOf(int row) {
        return ranks[row];
    }

    int rowAt(int place) {
        return rows[place];
    }
}
