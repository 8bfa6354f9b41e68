package io.emk.topsis;

/**
 * A knock-out tree over the rows' scores in one frame. Node 1 is the root, and node n has children 2n and 2n + 1.
 *
 * <p>Each node knows its winner (by score, then by id) and the best score among the rows that differ from the winner.
 * The winner's twins score as it does in any frame and lose on id, so a thousand identical nodes cost a search nothing.
 */
final class Tournament {
    static final int ROOT = 1;

    private static final int NOBODY = -1;
    private static final double NO_SCORE = Double.NEGATIVE_INFINITY;

    /** By row. The owner calls {@link #rescore}, or writes them all and calls {@link #replayAll}. */
    final double[] scores;

    private final Rows rows;
    private final Frame frame;
    private final int leaves;
    private final int[] winner;
    private final double[] winning;
    private final double[] runnerUp;

    Tournament(Rows rows, Frame frame) {
        this.rows = rows;
        this.frame = frame;
        leaves = rows.capacity() / Rows.LEAF;
        scores = new double[rows.capacity()];
        winner = new int[2 * leaves];
        winning = new double[2 * leaves];
        runnerUp = new double[2 * leaves];
    }

    int winner(int node) {
        return winner[node];
    }

    /** Returns the winner's score, or negative infinity for a node without rows. */
    double winning(int node) {
        return winning[node];
    }

    double runnerUp(int node) {
        return runnerUp[node];
    }

    boolean isLeaf(int node) {
        return node >= leaves;
    }

    int firstRow(int leaf) {
        return (leaf - leaves) * Rows.LEAF;
    }

    int endRow(int leaf) {
        return Math.min(rows.size(), firstRow(leaf) + Rows.LEAF);
    }

    /** Returns the child with the higher score. Its sibling is {@code child ^ 1}. */
    int strongerChild(int node) {
        return winning[2 * node] >= winning[2 * node + 1] ? 2 * node : 2 * node + 1;
    }

    /** Takes in a row's new score. Most rows are among the first two of their leaf neither before nor after. */
    void rescore(int row, double score) {
        double before = scores[row];
        scores[row] = score;
        if (Math.max(before, score) >= runnerUp[leaves + row / Rows.LEAF]) {
            replay(row);
        }
    }

    /** Replays the matches of a row that has changed or gone. */
    void replay(int row) {
        int leaf = leaves + row / Rows.LEAF;
        playLeaf(leaf);
        for (int node = leaf / 2; node >= ROOT; node /= 2) {
            playMatch(node);
        }
    }

    void replayAll() {
        for (int leaf = leaves; leaf < 2 * leaves; leaf++) {
            playLeaf(leaf);
        }
        for (int node = leaves - 1; node >= ROOT; node--) {
            playMatch(node);
        }
    }

    private void playLeaf(int leaf) {
        int best = NOBODY;
        double first = NO_SCORE;
        double second = NO_SCORE;
        for (int row = firstRow(leaf), end = endRow(leaf); row < end; row++) {
            double score = scores[row];
            if (score < second) {
                continue;
            }
            if (score > first) {
                second = first;
                first = score;
                best = row;
            } else if (score < first) {
                second = score;
            } else {
                second = frame.areTwins(rows.columns, best, row) ? second : score;
                best = firstById(best, row);
            }
        }
        winner[leaf] = best;
        winning[leaf] = first;
        runnerUp[leaf] = second;
    }

    private void playMatch(int node) {
        int stronger = strongerChild(node);
        int weaker = stronger ^ 1;
        int best = winner[stronger];
        double challenger = winning[weaker];
        // Part-way through a batch a winner may be a row that has gone. Its own replay follows, and mends this match.
        if (challenger == winning[stronger] && best != NOBODY && Math.max(best, winner[weaker]) < rows.size()) {
            challenger = frame.areTwins(rows.columns, best, winner[weaker]) ? runnerUp[weaker] : challenger;
            best = firstById(best, winner[weaker]);
        }
        winner[node] = best;
        winning[node] = winning[stronger];
        runnerUp[node] = Math.max(runnerUp[stronger], challenger);
    }

    int firstById(int row, int other) {
        return rows.id(row).compareTo(rows.id(other)) < 0 ? row : other;
    }
}
