package io.emk.topsis;

/**
 * Keeps a frame fitted to changing rows, through a fixed binary tree of minima, maxima and sums over each column.
 *
 * <p>A node is always recomputed from what lies below it and nothing is ever subtracted, so a value that has gone
 * leaves no trace. Changes are only noted; the work is done by the next {@link #frame}.
 */
final class SummaryTree {
    private static final int MIN = 0;
    private static final int MAX = 1;
    private static final int SUM = 2;
    private static final int FIELDS = 3;

    private final Rows rows;
    private final Frame frame;
    private final int leaves;
    /** For each column, the nodes' fields side by side. Node 1 is the root, and node n has children 2n and 2n + 1. */
    private final double[][] trees;
    /** Members are {@code column * leaves + leaf}. */
    private final DirtySet staleLeaves;

    private final DirtySet staleColumns;
    private final Summary summary = new Summary();

    SummaryTree(Topsis topsis, Rows rows) {
        this.rows = rows;
        frame = new Frame(topsis);
        leaves = rows.capacity() / Rows.LEAF;
        trees = new double[frame.width()][2 * leaves * FIELDS];
        staleLeaves = new DirtySet(frame.width() * leaves);
        staleColumns = new DirtySet(frame.width());
        for (int leaf = 0; leaf < frame.width() * leaves; leaf++) {
            staleLeaves.add(leaf);
        }
    }

    void changed(int row, int column) {
        staleLeaves.add(column * leaves + row / Rows.LEAF);
    }

    /** Returns the frame of the rows as they are now. There must be at least one. */
    Frame frame() {
        if (staleLeaves.size() == 0) {
            return frame;
        }
        int depth = Integer.numberOfTrailingZeros(leaves);
        boolean few = (long) staleLeaves.size() * depth < leaves;
        while (staleLeaves.size() > 0) {
            int stale = staleLeaves.removeLast();
            int column = stale >>> depth;
            int leaf = stale & (leaves - 1);
            summarise(column, leaf);
            staleColumns.add(column);
            if (few) {
                climb(trees[column], leaves + leaf);
            }
        }
        while (staleColumns.size() > 0) {
            int column = staleColumns.removeLast();
            double[] tree = trees[column];
            for (int node = leaves - 1; !few && node > 0; node--) {
                merge(tree, node);
            }
            summary.set(tree[FIELDS + MIN], tree[FIELDS + MAX], tree[FIELDS + SUM]);
            frame.fit(column, summary, rows.columns[column], rows.size());
        }
        frame.weigh();
        return frame;
    }

    private void summarise(int column, int leaf) {
        int from = leaf * Rows.LEAF;
        int to = Math.min(rows.size(), from + Rows.LEAF);
        if (from < to) {
            frame.summarise(column, rows.columns[column], from, to, summary);
        } else {
            summary.clear();
        }
        int at = (leaves + leaf) * FIELDS;
        trees[column][at + MIN] = summary.min;
        trees[column][at + MAX] = summary.max;
        trees[column][at + SUM] = summary.sum;
    }

    /** Does what {@link #merge} would at each node above a leaf, without reading back what it has just written. */
    private static void climb(double[] tree, int leaf) {
        double min = tree[leaf * FIELDS + MIN];
        double max = tree[leaf * FIELDS + MAX];
        double sum = tree[leaf * FIELDS + SUM];
        for (int node = leaf; node > 1; node /= 2) {
            int sibling = (node ^ 1) * FIELDS;
            int parent = node / 2 * FIELDS;
            min = Math.min(min, tree[sibling + MIN]);
            max = Math.max(max, tree[sibling + MAX]);
            sum += tree[sibling + SUM];
            tree[parent + MIN] = min;
            tree[parent + MAX] = max;
            tree[parent + SUM] = sum;
        }
    }

    private static void merge(double[] tree, int node) {
        int left = 2 * node * FIELDS;
        int right = left + FIELDS;
        tree[node * FIELDS + MIN] = Math.min(tree[left + MIN], tree[right + MIN]);
        tree[node * FIELDS + MAX] = Math.max(tree[left + MAX], tree[right + MAX]);
        tree[node * FIELDS + SUM] = tree[left + SUM] + tree[right + SUM];
    }
}
