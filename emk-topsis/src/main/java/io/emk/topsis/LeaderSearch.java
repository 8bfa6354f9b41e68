package io.emk.topsis;

import java.util.List;

/**
 * Finds the best rows without scoring them all.
 *
 * <p>A {@link Tournament} holds every row's score in the frame of the last full pass, and changed rows are scored in
 * that same old frame. {@link Drift} bounds how far the present frame can have lifted any of them, so only the rows
 * within that margin of the lead are scored afresh. A new pass is made when the margin has cost as much as one.
 *
 * <p>Before each question, {@link Passes} calls {@link #driftTo} and then {@link #catchUp}.
 */
final class LeaderSearch {
    /** A full pass scores about this many rows in the time that a search takes for one. */
    private static final int ROWS_PER_STEP = 8;

    /** The steps that a search takes for each leader even when nothing has drifted. */
    private static final int FREE_STEPS = 6;

    private final Rows rows;
    private final Scorer scorer;
    private final Frame old;
    private final Tournament tournament;
    private final DirtySet changed;
    private final Drift drift = new Drift();

    /** The steps left before a full pass is the cheaper way. Negative when one is due. */
    private long budget = -1;

    private long passes;

    // The state of one search for the best, kept here so that it allocates nothing.
    private int best;
    private double bestScore;
    private double floor;

    LeaderSearch(Topsis topsis, Rows rows) {
        this.rows = rows;
        scorer = topsis.scorer();
        old = new Frame(topsis);
        tournament = new Tournament(rows, old);
        changed = new DirtySet(rows.capacity());
    }

    void changed(int row) {
        changed.add(row);
    }

    /** Returns how many full passes have been made. */
    long passes() {
        return passes;
    }

    /** Returns the row with the highest score in the present frame; of several, the first by id. */
    int best(Frame present) {
        best = tournament.winner(Tournament.ROOT);
        if (old.mapsLike(present)) {
            return best;
        }
        long before = budget;
        budget += FREE_STEPS;
        bestScore = present.closeness(rows.columns, best);
        floor = drift.floorFor(bestScore);
        searchBelow(Tournament.ROOT, present);
        budget = Math.min(before, budget);
        if (budget < 0) {
            rescan(present);
            return tournament.winner(Tournament.ROOT);
        }
        return best;
    }

    /** Looks for a better row under a node whose winner has been tried. */
    private void searchBelow(int node, Frame present) {
        if (tournament.runnerUp(node) < floor || budget < 0) {
            return;
        }
        int tried = tournament.winner(node);
        if (tournament.isLeaf(node)) {
            budget--;
            for (int row = tournament.firstRow(node), end = tournament.endRow(node); row < end; row++) {
                if (tournament.scores[row] >= floor && row != tried) {
                    challenge(row, present);
                }
            }
            return;
        }
        int home = tournament.winner(2 * node) == tried ? 2 * node : 2 * node + 1;
        int away = home ^ 1;
        if (tournament.winning(away) >= floor) {
            challenge(tournament.winner(away), present);
            searchBelow(away, present);
        }
        searchBelow(home, present);
    }

    private void challenge(int row, Frame present) {
        budget--;
        double score = present.closeness(rows.columns, row);
        if (score > bestScore) {
            best = row;
            bestScore = score;
            floor = drift.floorFor(score);
        } else if (score == bestScore) {
            best = tournament.firstById(best, row);
        }
    }

    /** Returns the best {@code count} rows in the present frame. */
    List<Ranked> top(int count, Frame present) {
        Leaders leaders = new Leaders(count);
        long before = budget;
        budget += (long) count * FREE_STEPS;
        collect(Tournament.ROOT, present, leaders);
        budget = Math.min(before, budget);
        return leaders.ranked();
    }

    private void collect(int node, Frame present, Leaders leaders) {
        double least = Math.max(0, drift.floorFor(leaders.threshold()));
        if (tournament.winning(node) < least) {
            return;
        }
        if (tournament.isLeaf(node)) {
            for (int row = tournament.firstRow(node), end = tournament.endRow(node); row < end; row++) {
                if (tournament.scores[row] >= least) {
                    budget--;
                    leaders.offer(row, rows.id(row), present.closeness(rows.columns, row));
                }
            }
        } else {
            int stronger = tournament.strongerChild(node);
            collect(stronger, present, leaders);
            collect(stronger ^ 1, present, leaders);
        }
    }

    /** Whether a new pass is cheaper than going on with this one. */
    boolean isSpent() {
        return budget < 0 || changed.size() > 1 + rows.size() / Rows.LEAF;
    }

    /** Measures how far the frame has moved since the pass, which is infinitely far if the pass is spent. */
    double driftTo(Frame present) {
        return isSpent() ? Double.POSITIVE_INFINITY : drift.measure(old, present);
    }

    /** Takes in the rows that have changed: one by one, or by a new pass. */
    void catchUp(Frame present, boolean byNewPass) {
        if (byNewPass) {
            rescan(present);
        }
        while (changed.size() > 0) {
            int row = changed.removeLast();
            if (row < rows.size()) {
                tournament.rescore(row, old.closeness(rows.columns, row));
            } else {
                tournament.replay(row);
            }
        }
    }

    private void rescan(Frame present) {
        old.copy(present);
        scorer.write(present, rows.columns, rows.size(), tournament.scores);
        tournament.replayAll();
        changed.clear();
        drift.measure(old, present);
        budget = rows.size() / ROWS_PER_STEP;
        passes++;
    }
}
