package io.emk.topsis;

import java.util.ArrayList;
import java.util.List;

/**
 * The last few full passes over a dynamic matrix, of which each question takes the one nearest to the present frame.
 *
 * <p>When one row alone holds a column's extreme, a change to it makes the frame jump, and every old score is useless.
 * But such a row often falls back, as a node that is freed takes the next pod, and an earlier pass then fits again.
 */
final class Passes {
    /** Each takes 13 bytes a row, and is made only when the frame jumps. */
    private static final int MOST = 8;

    /** With less drift than this, the pass in use is not worth comparing with the others. */
    private static final double NEAR = 0.01;

    private final Topsis topsis;
    private final Rows rows;
    /** The one used last comes first. */
    private final List<LeaderSearch> searches = new ArrayList<>(MOST);

    Passes(Topsis topsis, Rows rows) {
        this.topsis = topsis;
        this.rows = rows;
        searches.add(new LeaderSearch(topsis, rows));
    }

    void changed(int row) {
        for (int at = 0; at < searches.size(); at++) {
            searches.get(at).changed(row);
        }
    }

    /** Returns how many full passes have been made. */
    long count() {
        return searches.stream().mapToLong(LeaderSearch::passes).sum();
    }

    /** Returns a search that is ready for one question in the present frame. */
    LeaderSearch searchIn(Frame present) {
        int nearest = 0;
        double least = searches.get(0).driftTo(present);
        for (int at = 1; least > NEAR && at < searches.size(); at++) {
            double drift = searches.get(at).driftTo(present);
            if (drift < least) {
                nearest = at;
                least = drift;
            }
        }
        if (least >= Drift.USEFUL) {
            nearest = toReplace();
        }
        if (nearest > 0) {
            searches.add(0, searches.remove(nearest));
        }
        LeaderSearch search = searches.get(0);
        search.catchUp(present, least >= Drift.USEFUL);
        return search;
    }

    /** Returns a pass that is spent anyway, or else a new one, or else the one that was used longest ago. */
    private int toReplace() {
        for (int at = 0; at < searches.size(); at++) {
            if (searches.get(at).isSpent()) {
                return at;
            }
        }
        if (searches.size() < MOST) {
            searches.add(new LeaderSearch(topsis, rows));
        }
        return searches.size() - 1;
    }
}
