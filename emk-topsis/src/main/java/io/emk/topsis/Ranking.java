package io.emk.topsis;

import java.util.ArrayList;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.stream.IntStream;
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
    private static final int SELECT_UP_TO_ONE_IN = 16;

    private final Topsis topsis;
    private final Ids ids;
    private final double[][] columns;
    private final double[] scores;
    private final Frame frame;
    private volatile @Nullable Order order;

    /** Takes over the columns and the scorer. */
    Ranking(Topsis topsis, Ids ids, double[][] columns, Scorer scorer) {
        this.topsis = topsis;
        this.ids = ids;
        this.columns = columns;
        scores = new double[ids.size()];
        frame = scorer.score(columns, scores.length, scores, row -> "alternative '" + ids.get(row) + "'");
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

    /** Returns the closeness to the ideal, from 0 to 1. */
    public double score(int index) {
        return scores[index];
    }

    /** Returns the closeness to the ideal, from 0 to 1. */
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
        return select(1).get(0);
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
        if (Leaders.requireCount(count) <= size() / SELECT_UP_TO_ONE_IN) {
            return select(count);
        }
        Order sorted = order();
        return IntStream.range(0, Math.min(count, size()))
                .map(sorted::rowAt)
                .mapToObj(row -> new Ranked(ids.get(row), scores[row], sorted.rankOf(row)))
                .toList();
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
        List<Explanation.Part> parts = new ArrayList<>();
        for (int column = 0; column < columns.length; column++) {
            double value = columns[column][index];
            double gained = frame.coordinate(column, value);
            parts.add(new Explanation.Part(
                    topsis.criteria().get(column),
                    value,
                    frame.ideal(column),
                    frame.antiIdeal(column),
                    Math.abs(frame.reach[column] - gained),
                    Math.abs(gained)));
        }
        return new Explanation(ids.get(index), scores[index], parts);
    }

    /** Returns what separates two alternatives, criterion by criterion. */
    public Comparison compare(String id, String otherId) {
        return Comparison.between(explain(id), explain(otherId));
    }

    private List<Ranked> select(int count) {
        Leaders leaders = new Leaders(count);
        for (int row = 0; row < scores.length; row++) {
            if (scores[row] >= leaders.threshold()) {
                leaders.offer(ids.get(row), scores[row]);
            }
        }
        return leaders.ranked();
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

    @Override
    public String toString() {
        return "Ranking[size=" + size() + ", top=" + select(3) + "]";
    }
}
