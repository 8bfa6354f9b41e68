package io.emk.topsis;

import io.emk.topsis.Ranker.Standings;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Your objects in a {@link DynamicMatrix}: they come, go and change, and a question costs what changed. Get one from
 * {@link Ranker#live()}. It answers as {@link Ranker#rank} would, and throws as {@link Standings} does.
 *
 * <p>The first question after a change ranks all items if one item's values depend on the others': under {@link
 * Ranker.Builder#capOutliers}, or while a criterion without bounds has a value missing under {@link
 * Ranker.Missing#WORST}. So it does under any method but TOPSIS.
 *
 * <p>It is for one thread at a time, questions included. Hand other threads the immutable {@link #standings()}.
 *
 * @param <T> the objects' type
 */
public final class LiveRanking<T> {
    private final Ranker<T> ranker;
    private final Map<String, Entry<T>> entries = new LinkedHashMap<>();
    /** Holds the rows that are ranked and have every value. */
    private final DynamicMatrix matrix;

    private int rowsWithGaps;
    private @Nullable Standings<T> standings;

    LiveRanking(Ranker<T> ranker) {
        this.ranker = ranker;
        matrix = ranker.topsis().newMatrix();
    }

    /** An item as it was when it was put. */
    private static final class Entry<T> {
        final T item;
        final double[] row;
        final List<String> reasonsToExclude;
        final boolean hasGaps;

        Entry(T item, Ranker<T> ranker) {
            this.item = item;
            row = new double[ranker.topsis().criteria().size()];
            reasonsToExclude = ranker.reader.read(item, row);
            hasGaps = reasonsToExclude.isEmpty() && Arrays.stream(row).anyMatch(Double::isNaN);
        }
    }

    /**
     * Adds an item, or replaces the one with its id. Its values are read now, so put it again when it changes.
     *
     * @throws IllegalArgumentException for a value that {@link Ranker#rank} refuses; nothing changes then
     */
    public void put(T item) {
        String id = ranker.reader.idOf(item);
        Entry<T> entry = new Entry<>(item, ranker);
        forget(entries.put(id, entry));
        rowsWithGaps += entry.hasGaps ? 1 : 0;
        if (entry.hasGaps || !entry.reasonsToExclude.isEmpty()) {
            matrix.remove(id);
        } else {
            matrix.put(id, entry.row);
        }
    }

    /** Removes the item with this one's id, and returns whether there was one. */
    public boolean remove(T item) {
        return removeId(ranker.reader.idOf(item));
    }

    /** Removes the item with this id, and returns whether there was one. */
    public boolean removeId(String id) {
        Entry<T> removed = entries.remove(id);
        forget(removed);
        matrix.remove(id);
        return removed != null;
    }

    /** Returns the number of items, those left out included. */
    public int size() {
        return entries.size();
    }

    /** Returns the item with the highest score, or nothing if none is ranked. */
    public Optional<T> best() {
        if (!matrixAnswers()) {
            return standings().best();
        }
        return matrix.size() == 0 ? Optional.empty() : Optional.of(itemOf(matrix.bestId()));
    }

    /** Returns the best {@code count} items, best first, or all if there are fewer. */
    public List<T> top(int count) {
        return matrixAnswers()
                ? matrix.top(count).stream().map(ranked -> itemOf(ranked.id())).toList()
                : standings().top(count);
    }

    /** Returns the item's score, from 0 to 1. */
    public double score(T item) {
        return matrixAnswers() ? matrix.score(rankedId(item)) : standings().score(item);
    }

    /** Returns each criterion's part in the item's score. */
    public Explanation explain(T item) {
        return matrixAnswers() ? matrix.explain(rankedId(item)) : standings().explain(item);
    }

    /** Returns what separates two items, criterion by criterion. */
    public Comparison compare(T item, T other) {
        return matrixAnswers()
                ? matrix.compare(rankedId(item), rankedId(other))
                : standings().compare(item, other);
    }

    /** Returns the items that are left out, in the order in which they came. It looks at every item. */
    public List<Standings.Excluded<T>> excluded() {
        return entries.entrySet().stream()
                .filter(each -> !each.getValue().reasonsToExclude.isEmpty())
                .map(each -> asExcluded(each.getKey(), each.getValue()))
                .toList();
    }

    /** Ranks all items. Later changes do not affect the result. */
    public Standings<T> standings() {
        if (standings == null) {
            ItemTable<T> table = new ItemTable<>(ranker, entries.size());
            entries.forEach((id, entry) -> table.add(entry.item, id, entry.row, entry.reasonsToExclude));
            standings = table.rank();
        }
        return standings;
    }

    private boolean matrixAnswers() {
        return rowsWithGaps == 0 && !ranker.capsOutliers;
    }

    private void forget(@Nullable Entry<T> former) {
        standings = null;
        rowsWithGaps -= former != null && former.hasGaps ? 1 : 0;
    }

    private T itemOf(String id) {
        return Objects.requireNonNull(entries.get(id)).item;
    }

    private String rankedId(T item) {
        String id = ranker.reader.idOf(item);
        Entry<T> entry = entries.get(id);
        if (entry != null && !entry.reasonsToExclude.isEmpty()) {
            throw asExcluded(id, entry).hasNoScore();
        }
        return id;
    }

    private static <T> Standings.Excluded<T> asExcluded(String id, Entry<T> entry) {
        return new Standings.Excluded<>(entry.item, id, entry.reasonsToExclude);
    }

    @Override
    public String toString() {
        return standings().toString();
    }
}
