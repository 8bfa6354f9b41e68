package io.emk.topsis;

import io.emk.topsis.Topsis.RankingMethod;
import java.util.Collection;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A decision matrix that changes, and answers without scoring every row again. Get one from {@link Topsis#newMatrix()}.
 *
 * <p>After any history, its scores are within 1e-12 of ranking the same rows from scratch. A change costs constant time
 * and leaves its consequences to the next question, so a run of changes is a batch. A change that is refused changes
 * nothing. A method that takes an id throws {@link IllegalArgumentException} for an unknown one, unless it says
 * otherwise.
 *
 * <p>That is so for TOPSIS. Under another {@link RankingMethod}, the first question after a change ranks all rows.
 *
 * <p>A matrix is for one thread at a time, questions included, since they update its caches. Hand other threads the
 * immutable {@link #ranking()}.
 */
public final class DynamicMatrix {
    final Rows rows;
    private Topsis topsis;
    private boolean selfCheck;

    // Each is built by the first question that needs it, and dropped when the weights or the capacity change.
    private @Nullable SummaryTree summaries;
    private @Nullable Passes passes;
    private @Nullable Ranking ranking;

    DynamicMatrix(Topsis topsis) {
        this.topsis = topsis;
        rows = new Rows(topsis.criteria().size());
    }

    /** Returns the criteria, with their present weights, and the normalisation. */
    public Topsis topsis() {
        return topsis;
    }

    /** Returns the number of alternatives. */
    public int size() {
        return rows.size();
    }

    /** Returns whether the alternative is present. */
    public boolean contains(String id) {
        return rows.find(id) >= 0;
    }

    /** Returns one raw value. The column is the criterion's position, from 0. */
    public double get(String id, int column) {
        return rows.columns[checked(column)][rows.rowOf(id)];
    }

    /**
     * Adds an alternative, or replaces all its values.
     *
     * @throws IllegalArgumentException unless there is one finite value for each criterion
     */
    public void put(String id, double... values) {
        topsis.requireOneForEachCriterion(values.length, "values");
        for (int column = 0; column < values.length; column++) {
            requireFinite(id, column, values[column]);
        }
        int row = findOrAdd(id);
        for (int column = 0; column < values.length; column++) {
            store(row, column, values[column]);
        }
    }

    /**
     * Adds or replaces many alternatives.
     *
     * @throws IllegalArgumentException for what {@link Topsis#rank} refuses
     */
    public void putAll(List<String> ids, double[]... columns) {
        Ids checked = topsis.idsOf(ids, columns);
        for (int column = 0; column < columns.length; column++) {
            for (int at = 0; at < checked.size(); at++) {
                requireFinite(checked.get(at), column, columns[column][at]);
            }
        }
        for (int at = 0; at < checked.size(); at++) {
            int row = findOrAdd(checked.get(at));
            for (int column = 0; column < columns.length; column++) {
                store(row, column, columns[column][at]);
            }
        }
    }

    /**
     * Changes one value. The column is the criterion's position, from 0.
     *
     * @throws IllegalArgumentException if there is no such column, or the value is not finite
     */
    public void set(String id, int column, double value) {
        requireFinite(id, checked(column), value);
        store(rows.rowOf(id), column, value);
    }

    /**
     * Changes one value.
     *
     * @throws IllegalArgumentException if there is no such criterion, or the value is not finite
     */
    public void set(String id, String criterion, double value) {
        set(id, topsis.columnOf(criterion), value);
    }

    /** Removes an alternative if it is present, and returns whether it was. */
    public boolean remove(String id) {
        int row = rows.find(id);
        if (row < 0) {
            return false;
        }
        rowChanged(row);
        rowChanged(rows.size() - 1);
        int capacity = rows.capacity();
        rows.remove(row);
        forgetIf(rows.capacity() != capacity);
        return true;
    }

    /** Removes those of the alternatives that are present, and returns how many were. */
    public int removeAll(Collection<String> ids) {
        int before = size();
        ids.forEach(this::remove);
        return before - size();
    }

    /** Changes the weights, as {@link Topsis#withWeights} does. The next question makes a full pass. */
    public void setWeights(double... weights) {
        topsis = topsis.withWeights(weights);
        forgetIf(true);
    }

    /**
     * Sets whether each answer is also computed from scratch and compared, at the cost of a full pass. A difference
     * throws {@link IllegalStateException}. It is off at first.
     */
    public void setSelfCheck(boolean on) {
        selfCheck = on;
    }

    /** Returns one alternative's score, from 0 to 1. */
    public double score(String id) {
        if (!isIncremental()) {
            return ranking().score(id);
        }
        int row = rows.rowOf(id);
        double score = frame().closeness(rows.columns, row);
        if (selfCheck) {
            SelfCheck.score(rows.rank(topsis), id, score);
        }
        return score;
    }

    /** Returns each criterion's part in one alternative's score, at the cost of {@link #score}. */
    public Explanation explain(String id) {
        int row = rows.rowOf(id);
        if (!isIncremental()) {
            return ranking().explain(id);
        }
        Explanation explanation = new Closeness(topsis, frame(), rows.columns).explain(id, row);
        if (selfCheck) {
            SelfCheck.score(rows.rank(topsis), id, explanation.score());
        }
        return explanation;
    }

    /** Returns what separates two alternatives, at the cost of {@link #score}. */
    public Comparison compare(String id, String otherId) {
        int row = rows.rowOf(id);
        int other = rows.rowOf(otherId);
        return isIncremental()
                ? new Closeness(topsis, frame(), rows.columns).compare(id, row, otherId, other)
                : ranking().compare(id, otherId);
    }

    /**
     * Returns the id of {@link #best()}, and allocates nothing once the matrix has settled at a size and weights.
     *
     * @throws NoSuchElementException if there are no alternatives
     */
    public String bestId() {
        return selfCheck || !isIncremental() ? best().id() : rows.id(bestRow());
    }

    /**
     * Returns the alternative with the highest score; of several, the first by id.
     *
     * @throws NoSuchElementException if there are no alternatives
     */
    public Ranked best() {
        if (!isIncremental()) {
            return ranking().best();
        }
        int row = bestRow();
        Ranked best = new Ranked(rows.id(row), frame().closeness(rows.columns, row), 1);
        if (selfCheck) {
            SelfCheck.leaders(rows.rank(topsis), List.of(best), 1);
        }
        return best;
    }

    /**
     * Returns the best {@code count} alternatives, best first, or all if there are fewer.
     *
     * @throws IllegalArgumentException if {@code count} is negative
     */
    public List<Ranked> top(int count) {
        if (Leaders.requireCount(count) == 0 || size() == 0) {
            return List.of();
        }
        if (!isIncremental()) {
            return ranking().top(count);
        }
        List<Ranked> leaders = passes().searchIn(frame()).top(count, frame());
        if (selfCheck) {
            SelfCheck.leaders(rows.rank(topsis), leaders, count);
        }
        return leaders;
    }

    /** Returns a ranking of all alternatives, indexed in no stated order. Later changes do not affect it. */
    public Ranking ranking() {
        if (ranking == null) {
            ranking = rows.rank(topsis);
        }
        return ranking;
    }

    /**
     * Ranks some alternatives as if they were the whole matrix: the others move neither the norms nor the ideals.
     *
     * @param subset distinct ids, whose order gives the ranking's indexes
     */
    public Ranking rank(Collection<String> subset) {
        return rows.rank(topsis, subset.toArray(new String[0]));
    }

    @Override
    public String toString() {
        return rows.rank(topsis).toString();
    }

    private boolean isIncremental() {
        return topsis.method() == RankingMethod.TOPSIS;
    }

    private int bestRow() {
        if (size() == 0) {
            throw Ranking.noBest();
        }
        Frame present = frame();
        return passes().searchIn(present).best(present);
    }

    private Frame frame() {
        if (summaries == null) {
            summaries = new SummaryTree(topsis, rows);
        }
        return summaries.frame();
    }

    Passes passes() {
        if (passes == null) {
            passes = new Passes(topsis, rows);
        }
        return passes;
    }

    private int findOrAdd(String id) {
        int row = rows.find(Objects.requireNonNull(id, "id"));
        if (row < 0) {
            int capacity = rows.capacity();
            row = rows.append(id);
            forgetIf(rows.capacity() != capacity);
            rowChanged(row);
        }
        return row;
    }

    private void store(int row, int column, double value) {
        if (rows.columns[column][row] != value) {
            rows.columns[column][row] = value;
            cellChanged(row, column);
        }
    }

    private void rowChanged(int row) {
        for (int column = 0; column < rows.columns.length; column++) {
            cellChanged(row, column);
        }
    }

    private void cellChanged(int row, int column) {
        ranking = null;
        if (summaries != null) {
            summaries.changed(row, column);
        }
        if (passes != null) {
            passes.changed(row);
        }
    }

    private void forgetIf(boolean outdated) {
        if (outdated) {
            summaries = null;
            passes = null;
            ranking = null;
        }
    }

    private int checked(int column) {
        if (column < 0 || column >= rows.columns.length) {
            throw new IllegalArgumentException(
                    "There is no column %d. Use 0 to %d.".formatted(column, rows.columns.length - 1));
        }
        return column;
    }

    private void requireFinite(String id, int column, double value) {
        if (!Double.isFinite(value)) {
            throw topsis.criteria().get(column).notFinite(value, "alternative '" + id + "'");
        }
    }
}
