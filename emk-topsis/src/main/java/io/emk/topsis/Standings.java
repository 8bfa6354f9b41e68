package io.emk.topsis;

import java.util.List;
import java.util.Optional;

/**
 * Your objects in order, and those that were left out. Immutable and thread-safe.
 *
 * <p>An item is found by its id. A method that takes one throws {@link IllegalArgumentException} if it was not ranked,
 * with the reasons if it was left out. Equal scores share a rank and are listed by id.
 *
 * @param <T> the objects' type
 */
public final class Standings<T> {
    private final ItemReader<T> reader;
    private final List<T> items;
    private final Ranking ranking;
    private final List<Excluded<T>> excluded;

    Standings(ItemReader<T> reader, List<T> items, Ranking ranking, List<Excluded<T>> excluded) {
        this.reader = reader;
        this.items = items;
        this.ranking = ranking;
        this.excluded = List.copyOf(excluded);
    }

    /**
     * An item that was left out.
     *
     * @param item the item
     * @param id its id
     * @param reasons each constraint that it fails or, if it meets them all, each value that it lacks
     * @param <T> its type
     */
    public record Excluded<T>(T item, String id, List<String> reasons) {
        public Excluded {
            reasons = List.copyOf(reasons);
        }

        IllegalArgumentException hasNoScore() {
            return new IllegalArgumentException("'%s' was left out, so it has no score: %s. Check excluded() first."
                    .formatted(id, String.join("; ", reasons)));
        }

        @Override
        public String toString() {
            return id + " (" + String.join("; ", reasons) + ")";
        }
    }

    /** Returns the item with the highest score, or nothing if none was ranked. */
    public Optional<T> best() {
        return items.isEmpty() ? Optional.empty() : Optional.of(items.get(ranking.bestRow()));
    }

    /** Returns the best {@code count} items, best first, or all if there are fewer. */
    public List<T> top(int count) {
        return ranking.top(count, items::get);
    }

    /** Returns every ranked item, best first. */
    public List<T> all() {
        return top(items.size());
    }

    /** Returns the items that were left out, in input order. */
    public List<Excluded<T>> excluded() {
        return excluded;
    }

    /** Returns the item's score, from 0 to 1. */
    public double score(T item) {
        return ranking.score(rankedId(item));
    }

    /** Returns one more than the number of items that score higher. */
    public int rank(T item) {
        return ranking.rank(rankedId(item));
    }

    /** Returns each criterion's part in the item's score. */
    public Explanation explain(T item) {
        return ranking.explain(rankedId(item));
    }

    /** Returns what separates two items, criterion by criterion. */
    public Comparison compare(T item, T other) {
        return ranking.compare(rankedId(item), rankedId(other));
    }

    /** Returns the same ranking, by id. */
    public Ranking ranking() {
        return ranking;
    }

    private String rankedId(T item) {
        String id = reader.idOf(item);
        if (ranking.indexOf(id) < 0) {
            throw excluded.stream()
                    .filter(each -> each.id.equals(id))
                    .findFirst()
                    .map(Excluded::hasNoScore)
                    .orElseGet(() -> Ids.unknown(id));
        }
        return id;
    }

    /** Returns one line, with the leaders and the first few that were left out. */
    @Override
    public String toString() {
        return ranking + (excluded.isEmpty() ? "" : "; left out: " + Words.some(excluded, excluded.size()));
    }
}
