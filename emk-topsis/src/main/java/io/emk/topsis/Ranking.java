package io.emk.topsis;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * The scores and ranks of named alternatives, with what is needed to explain them. Immutable and thread-safe.
 *
 * <p>An index is a position in the input. Equal scores share a rank (1, 1, 3) and are listed by id. Nothing is sorted
 * until a rank or the whole order is asked for. A method that takes an id throws {@link IllegalArgumentException} for
 * an unknown one, unless it says otherwise.
 */
public final class Ranking {
    /** Selecting beats sorting while the leaders are at most this fraction of all. */
    private static final int SELECT_UP_TO_ONE_IN = 256;

    private final Ids ids;
    private final double[] scores;
    private final Evaluation evaluation;
    private volatile @Nullable Order order;

    /** Takes over the columns. */
    Ranking(Topsis topsis, Ids ids, double[][] columns) {
        this.ids = ids;
        scores = new double[ids.size()];
        evaluation =
                topsis.scorer().evaluate(columns, scores.length, scores, row -> "alternative '" + ids.get(row) + "'");
    }

    /** Returns the number of alternatives. */
    public int size() {
        return scores.length;
    }

    public String id(int index) {
        return ids.get(index);
    }

    /** Returns the id's index, or -1 if it was not ranked. */
    public int indexOf(String id) {
        return ids.indexOf(id);
    }

    /** Returns the score, from 0 to 1. */
    public double score(int index) {
        return scores[index];
    }

    /** Returns the score, from 0 to 1. */
    public double score(String id) {
        return scores[rowOf(id)];
    }

    /** Returns a copy of all scores, in input order. */
    public double[] scores() {
        return scores.clone();
    }

    /** Returns one more than the number of alternatives that score higher. */
    public int rank(int index) {
        return order().rankOf(index);
    }

    /** Returns one more than the number of alternatives that score higher. */
    public int rank(String id) {
        return rank(rowOf(id));
    }

    /**
     * Returns the alternative with the highest score; of several, the first by id.
     *
     * @throws NoSuchElementException if there are no alternatives
     */
    public Ranked best() {
        if (scores.length == 0) {
            throw noBest();
        }
        int row = bestRow();
        return new Ranked(ids.get(row), scores[row], 1);
    }

    int bestRow() {
        int best = 0;
        double highest = scores[0];
        for (int row = 1; row < scores.length; row++) {
            double score = scores[row];
            if (score >= highest && (score > highest || ids.get(row).compareTo(ids.get(best)) < 0)) {
                best = row;
                highest = score;
            }
        }
        return best;
    }

    static NoSuchElementException noBest() {
        return new NoSuchElementException("There are no alternatives, so none is best. Check the size first.");
    }

    /**
     * Returns the best {@code count} alternatives, best first, or all if there are fewer.
     *
     * @throws IllegalArgumentException if {@code count} is negative
     */
    public List<Ranked> top(int count) {
        if (selects(count)) {
            return select(count).ranked();
        }
        Order sorted = order();
        return top(count, row -> new Ranked(ids.get(row), scores[row], sorted.rankOf(row)));
    }

    /** Returns what stands for each of the best {@code count} rows. */
    <T> List<T> top(int count, IntFunction<T> ofRow) {
        if (selects(count)) {
            return select(count).rows().mapToObj(ofRow).toList();
        }
        Order sorted = order();
        int places = Math.min(count, size());
        List<T> leaders = new ArrayList<>(places);
        for (int place = 0; place < places; place++) {
            leaders.add(ofRow.apply(sorted.rowAt(place)));
        }
        return Collections.unmodifiableList(leaders);
    }

    private boolean selects(int count) {
        return Leaders.requireCount(count) <= size() / SELECT_UP_TO_ONE_IN;
    }

    /** Returns every alternative, best first. */
    public List<Ranked> all() {
        return top(size());
    }

    /** Returns each criterion's part in the alternative's two distances. */
    public Explanation explain(String id) {
        return explain(rowOf(id));
    }

    /** Returns each criterion's part in the alternative's two distances. */
    public Explanation explain(int index) {
        return evaluation.explain(ids.get(index), index);
    }

    /** Returns what separates two alternatives, criterion by criterion. */
    public Comparison compare(String id, String otherId) {
        return evaluation.compare(id, rowOf(id), otherId, rowOf(otherId));
    }

    private Leaders select(int count) {
        Leaders leaders = new Leaders(count);
        for (int row = 0; row < scores.length; row++) {
            if (scores[row] >= leaders.threshold()) {
                leaders.offer(row, ids.get(row), scores[row]);
            }
        }
        return leaders;
    }

    private int rowOf(String id) {
        int row = ids.indexOf(id);
        if (row < 0) {
            throw Ids.unknown(id);
        }
        return row;
    }

    private Order order() {
        // Threads that race here compute equal orders, so either may win.
        Order sorted = order;
        if (sorted == null) {
            sorted = new Order(scores, ids);
            order = sorted;
        }
        return sorted;
    }

    /** Returns one line, with the first few places. */
    @Override
    public String toString() {
        String leaders = size() == 0 ? "" : ": " + Words.some(top(Words.SHOWN), size());
        return size() + " ranked by " + evaluation.topsis.method().label + leaders;
    }
}
