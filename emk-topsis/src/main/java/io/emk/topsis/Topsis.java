package io.emk.topsis;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Executor;

/**
 * A way to rank alternatives: named, weighted criteria and a normalisation. Immutable and thread-safe.
 *
 * <pre>{@code
 * Topsis topsis = Topsis.builder().minimise("price", 0.6).maximise("memory", 0.4).build();
 * Ranking ranking = topsis.rank(List.of("small", "large"), new double[] {0.05, 0.19}, new double[] {4, 16});
 * String choice = ranking.best().id();
 * }</pre>
 *
 * <p>A score runs from 0, at the anti-ideal, to 1, at the ideal, and is within 1e-12 of the exact one for any finite
 * values and weights. Equal rows get equal scores. Except under {@link Normalization#FIXED}, a constant column
 * contributes nothing, and if no column tells the alternatives apart each scores 0.5.
 */
public final class Topsis {
    private final List<Criterion> criteria;
    private final Normalization normalization;
    private final Workers workers;

    private Topsis(Builder builder) {
        criteria = List.copyOf(builder.criteria);
        normalization = builder.normalization;
        workers = builder.workers;
    }

    public static Builder builder() {
        return new Builder();
    }

    /** Returns which kernel this JVM runs, and why. */
    public static Kernel kernel() {
        return Kernels.KERNEL;
    }

    /** Returns the criteria, in the order of the columns. */
    public List<Criterion> criteria() {
        return criteria;
    }

    public Normalization normalization() {
        return normalization;
    }

    /**
     * Returns the same criteria with other weights, one for each.
     *
     * @throws IllegalArgumentException if the count is wrong, a weight is negative or not finite, or all are 0
     */
    public Topsis withWeights(double... weights) {
        requireOneForEachCriterion(weights.length, "weights");
        Builder builder = builder().normalization(normalization);
        builder.workers = workers;
        for (int column = 0; column < weights.length; column++) {
            builder.add(criteria.get(column).withWeight(weights[column]));
        }
        return builder.build();
    }

    /**
     * Returns each alternative's score, in input order. No alternatives give no scores.
     *
     * @param columns one array for each criterion, all of one length
     * @throws IllegalArgumentException if the matrix has the wrong shape or a value that is not finite
     */
    public double[] score(double[][] columns) {
        double[] scores = new double[rowsOf(columns)];
        score(columns, scores);
        return scores;
    }

    /** Does as {@link Scorer#score} with fresh working buffers. Keep a {@link #scorer()} to allocate nothing. */
    public void score(double[][] columns, double[] into) {
        scorer().score(columns, into);
    }

    /** Returns a new scorer, for a caller who scores often. */
    public Scorer scorer() {
        return new Scorer(this);
    }

    /**
     * Ranks named alternatives. The ranking keeps its own copy of the input.
     *
     * @param columns one array for each criterion, each with a value for each id
     * @throws IllegalArgumentException if an id repeats, the matrix has the wrong shape, or a value is not finite
     */
    public Ranking rank(List<String> ids, double[]... columns) {
        Ids checked = idsOf(ids, columns);
        double[][] copy = new double[columns.length][];
        for (int column = 0; column < columns.length; column++) {
            copy[column] = columns[column].clone();
        }
        return new Ranking(this, checked, copy, scorer());
    }

    /** Returns a new, empty matrix, for alternatives that come, go and change. */
    public DynamicMatrix newMatrix() {
        return new DynamicMatrix(this);
    }

    Workers workers() {
        return workers;
    }

    int columnOf(String criterion) {
        for (int column = 0; column < criteria.size(); column++) {
            if (criteria.get(column).name().equals(criterion)) {
                return column;
            }
        }
        throw new IllegalArgumentException("There is no criterion '%s'. Use one of %s.".formatted(criterion, names()));
    }

    /** Checks the matrix's shape, and that there is a distinct id for each row. */
    Ids idsOf(List<String> ids, double[][] columns) {
        int rows = rowsOf(columns);
        if (ids.size() != rows) {
            throw new IllegalArgumentException(
                    "There are %d ids for %d rows of values. Supply one id for each row.".formatted(ids.size(), rows));
        }
        return Ids.checked(ids.toArray(new String[0]));
    }

    /** Checks the matrix's shape and returns its number of alternatives. */
    int rowsOf(double[][] columns) {
        requireOneForEachCriterion(columns.length, "columns");
        int rows = columns[0].length;
        for (int column = 1; column < columns.length; column++) {
            if (columns[column].length != rows) {
                throw new IllegalArgumentException(
                        "Criterion '%s' has %d values, and '%s' has %d. Supply one for each alternative in both."
                                .formatted(
                                        criteria.get(column).name(),
                                        columns[column].length,
                                        criteria.get(0).name(),
                                        rows));
            }
        }
        return rows;
    }

    void requireOneForEachCriterion(int count, String what) {
        if (count != criteria.size()) {
            throw new IllegalArgumentException("There are %d %s for the %d criteria %s. Supply one for each criterion."
                    .formatted(count, what, criteria.size(), names()));
        }
    }

    private List<String> names() {
        return criteria.stream().map(Criterion::name).toList();
    }

    @Override
    public String toString() {
        return "Topsis[" + normalization + ", " + criteria + "]";
    }

    /** Collects criteria in the order of their columns. A bad one is refused at the call that adds it. */
    public static final class Builder {
        private final List<Criterion> criteria = new ArrayList<>();
        private final Set<String> names = new HashSet<>();
        private Normalization normalization = Normalization.VECTOR;
        private Workers workers = Workers.CALLER_ONLY;

        private Builder() {}

        /** Adds a {@linkplain Criterion#benefit benefit}. */
        public Builder maximise(String name, double weight) {
            return add(Criterion.benefit(name, weight));
        }

        /** Adds a {@linkplain Criterion#cost cost}. */
        public Builder minimise(String name, double weight) {
            return add(Criterion.cost(name, weight));
        }

        /**
         * Adds a criterion.
         *
         * @throws IllegalArgumentException if its name is taken
         */
        public Builder add(Criterion criterion) {
            if (!names.add(criterion.name())) {
                throw new IllegalArgumentException(
                        "Criterion '%s' appears twice. Rename or remove one.".formatted(criterion.name()));
            }
            criteria.add(criterion);
            return this;
        }

        /** Sets the normalisation; the default is {@link Normalization#VECTOR}. */
        public Builder normalization(Normalization normalization) {
            this.normalization = Objects.requireNonNull(normalization, "normalization");
            return this;
        }

        /**
         * Lets passes over 65,536 rows or more use up to {@code threads} threads: the calling one, and the rest from
         * {@code executor}. The scores keep the same bits. If the executor is busy or refuses, the calling thread does
         * the work. By default it does all of it.
         *
         * @throws IllegalArgumentException if {@code threads} is less than 1
         */
        public Builder executor(Executor executor, int threads) {
            if (threads < 1) {
                throw new IllegalArgumentException("The number of threads is %d. Supply 1 or more.".formatted(threads));
            }
            workers = new Workers(Objects.requireNonNull(executor, "executor"), threads);
            return this;
        }

        /**
         * Returns the method.
         *
         * @throws IllegalArgumentException if no criterion has a positive weight, or a fixed scale lacks its bounds
         */
        public Topsis build() {
            if (criteria.isEmpty()) {
                throw new IllegalArgumentException("There are no criteria. Add at least one.");
            }
            Topsis topsis = new Topsis(this);
            if (criteria.stream().allMatch(criterion -> criterion.weight() == 0)) {
                throw new IllegalArgumentException(
                        "The weights of %s are all 0. Give at least one a positive weight.".formatted(topsis.names()));
            }
            for (Criterion criterion : criteria) {
                if (normalization == Normalization.FIXED && !criterion.isBounded()) {
                    throw new IllegalArgumentException(
                            "Criterion '%s' has no bounds, which fixed normalisation needs. State its min and max."
                                    .formatted(criterion.name()));
                }
            }
            return topsis;
        }
    }
}
