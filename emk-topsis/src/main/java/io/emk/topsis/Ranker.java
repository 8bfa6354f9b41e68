package io.emk.topsis;

import io.emk.topsis.Topsis.RankingMethod;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.DoublePredicate;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Ranks your own objects, by criteria that it reads through their getters. Immutable and thread-safe.
 *
 * <pre>{@code
 * Ranker<Node> ranker = Ranker.builder(Node::name)
 *         .minimise("price", Node::price, 0.6)
 *         .maximise("memory", Node::memory, 0.4)
 *         .require("ready", Node::ready)
 *         .build();
 * Optional<Node> best = ranker.rank(nodes).best();
 * }</pre>
 *
 * @param <T> the objects' type
 */
public final class Ranker<T> {
    final ItemReader<T> reader;
    final boolean capsOutliers;
    private final Topsis topsis;

    private Ranker(Topsis topsis, ItemReader<T> reader, boolean capsOutliers) {
        this.topsis = topsis;
        this.reader = reader;
        this.capsOutliers = capsOutliers;
    }

    /** Starts a ranker for objects that {@code id} tells apart. Ids name them in explanations, and break ties. */
    public static <T> Builder<T> builder(Function<T, String> id) {
        return new Builder<>(id);
    }

    /** Returns the criteria, the normalisation and the method. */
    public Topsis topsis() {
        return topsis;
    }

    /**
     * Ranks the items that meet every constraint; the others affect no score. Each is read once, now.
     *
     * @throws IllegalArgumentException if an id repeats, a value is infinite, or one is missing under {@link
     *     Missing#REFUSE}
     */
    public Standings<T> rank(Collection<? extends T> items) {
        List<T> all = List.copyOf(items);
        Ids ids = Ids.checked(all.stream().map(reader::idOf).toArray());
        ItemTable<T> table = new ItemTable<>(this, all.size());
        double[] row = new double[topsis.criteria().size()];
        for (int at = 0; at < all.size(); at++) {
            table.add(all.get(at), ids.get(at), row, reader.read(all.get(at), row));
        }
        return table.rank();
    }

    /** Returns a new, empty ranking, for objects that come, go and change. */
    public LiveRanking<T> live() {
        return new LiveRanking<>(this);
    }

    @Override
    public String toString() {
        return topsis.toString();
    }

    /** What to do when a criterion's getter gives null or NaN. */
    public enum Missing {
        /** Throw, naming the item and the criterion. The default. */
        REFUSE,
        /** Count the criterion's worse bound if it has bounds, and otherwise the worst value of any ranked item. */
        WORST,
        /** Leave the item out, and say so in {@link Standings#excluded}. */
        SKIP
    }

    /**
     * Collects criteria and constraints. A bad one throws {@link IllegalArgumentException} at the call that adds it.
     *
     * @param <T> the objects' type
     */
    public static final class Builder<T> {
        private final Function<T, String> id;
        private final Topsis.Builder topsis = Topsis.builder();
        private final List<Function<? super T, ? extends @Nullable Number>> getters = new ArrayList<>();
        private final List<Function<T, @Nullable String>> constraints = new ArrayList<>();
        private Missing missing = Missing.REFUSE;
        private boolean capsOutliers;

        private Builder(Function<T, String> id) {
            this.id = Objects.requireNonNull(id, "id");
        }

        /** Adds a criterion on which larger is better. Only the ratios between weights matter. */
        public Builder<T> maximise(String name, Function<? super T, ? extends @Nullable Number> value, double weight) {
            return add(Criterion.benefit(name, weight), value);
        }

        /** Adds a criterion on which smaller is better. */
        public Builder<T> minimise(String name, Function<? super T, ? extends @Nullable Number> value, double weight) {
            return add(Criterion.cost(name, weight), value);
        }

        /** Adds a criterion on which nearer to {@code target} is better. Explanations show the distance from it. */
        public Builder<T> target(
                String name, Function<? super T, ? extends @Nullable Number> value, double target, double weight) {
            return target(Criterion.cost(name, weight), value, target);
        }

        /** Adds the distance from {@code target} as the given cost, whose bounds are then those of the distance. */
        public Builder<T> target(
                Criterion distance, Function<? super T, ? extends @Nullable Number> value, double target) {
            if (!Double.isFinite(target) || distance.direction() != Direction.COST) {
                throw new IllegalArgumentException("Criterion %s has the target %s. Supply a cost and a finite target."
                        .formatted(distance, target));
            }
            return add(
                    distance.named("distance of " + distance.name() + " from " + Words.value(target)),
                    item -> Math.abs(ItemReader.valueOf(value.apply(item)) - target));
        }

        /** Adds a criterion, which may have {@linkplain Criterion#within bounds}. */
        public Builder<T> add(Criterion criterion, Function<? super T, ? extends @Nullable Number> value) {
            Objects.requireNonNull(value, "value");
            topsis.add(criterion);
            getters.add(value);
            return this;
        }

        /** Leaves out every item that fails the test. The name says what is required, such as "in zone a". */
        public Builder<T> require(String name, Predicate<? super T> test) {
            Objects.requireNonNull(test, "test");
            String failure = "fails '" + name + "'";
            constraints.add(item -> test.test(item) ? null : failure);
            return this;
        }

        /** Leaves out every item whose value is below {@code least}, or missing. */
        public Builder<T> requireAtLeast(
                String name, Function<? super T, ? extends @Nullable Number> value, double least) {
            return limit(name, value, "below", least, found -> found >= least);
        }

        /** Leaves out every item whose value is above {@code most}, or missing. */
        public Builder<T> requireAtMost(
                String name, Function<? super T, ? extends @Nullable Number> value, double most) {
            return limit(name, value, "above", most, found -> found <= most);
        }

        private Builder<T> limit(
                String name,
                Function<? super T, ? extends @Nullable Number> value,
                String side,
                double limit,
                DoublePredicate passes) {
            if (Double.isNaN(limit)) {
                throw new IllegalArgumentException("The limit on '%s' is NaN. Supply a number.".formatted(name));
            }
            String beyond = ", " + side + " the limit of " + Words.value(limit);
            constraints.add(item -> {
                double found = ItemReader.valueOf(value.apply(item));
                return passes.test(found)
                        ? null
                        : name + " is " + (Double.isNaN(found) ? "missing" : Words.value(found) + beyond);
            });
            return this;
        }

        /** Sets what a missing value does. */
        public Builder<T> missing(Missing missing) {
            this.missing = Objects.requireNonNull(missing, "missing");
            return this;
        }

        /**
         * Clamps each criterion that has no bounds to 4.45 median absolute deviations from its median, so that one
         * extreme item cannot squeeze the differences among the rest. A criterion on which most items agree is left
         * as it is.
         */
        public Builder<T> capOutliers() {
            capsOutliers = true;
            return this;
        }

        /** Sets the method; see {@link Topsis.Builder#method}. */
        public Builder<T> method(RankingMethod method) {
            topsis.method(method);
            return this;
        }

        /** Sets the normalisation; see {@link Topsis.Builder#normalization}. */
        public Builder<T> normalization(Normalization normalization) {
            topsis.normalization(normalization);
            return this;
        }

        /** Returns the ranker, unless {@link Topsis.Builder#build} refuses its criteria. */
        public Ranker<T> build() {
            Topsis built = topsis.build();
            return new Ranker<>(
                    built,
                    new ItemReader<>(id, built.criteria(), List.copyOf(getters), List.copyOf(constraints), missing),
                    capsOutliers);
        }
    }

    /**
     * Your objects in order, and those that were left out. Immutable and thread-safe.
     *
     * <p>An item is found by its id. A method that takes one throws {@link IllegalArgumentException} if it was not ranked,
     * with the reasons if it was left out. Equal scores share a rank and are listed by id.
     *
     * @param <T> the objects' type
     */
    public static final class Standings<T> {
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
}
