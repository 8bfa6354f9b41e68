package io.emk.topsis;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * A way to rank alternatives: named, weighted criteria, a normalisation and a method, which is TOPSIS unless another is
 * set. It takes arrays of numbers; {@link Ranker} takes objects. Immutable and thread-safe.
 *
 * <pre>{@code
 * Topsis topsis = Topsis.builder().minimise("price", 0.6).maximise("memory", 0.4).build();
 * Ranking ranking = topsis.rank(List.of("small", "large"), new double[] {0.05, 0.19}, new double[] {4, 16});
 * String choice = ranking.best().id();
 * }</pre>
 *
 * <p>A TOPSIS score runs from 0, at the anti-ideal, to 1, at the ideal, and is within 1e-12 of the exact one for any finite
 * values and weights. Equal rows get equal scores. Except under {@link Normalization#FIXED}, a constant column
 * contributes nothing, and if no column tells the alternatives apart each scores 0.5.
 */
public final class Topsis {
    private final List<Criterion> criteria;
    private final Normalization normalization;
    private final RankingMethod method;
    private final Workers workers;

    private Topsis(Builder builder) {
        criteria = List.copyOf(builder.criteria);
        method = builder.method;
        normalization = Objects.requireNonNullElse(
                builder.normalization, method == RankingMethod.TOPSIS ? Normalization.VECTOR : Normalization.MINMAX);
        workers = builder.workers;
    }

    public static Builder builder() {
        return new Builder();
    }

    /** Returns which kernel this JVM runs, and why. */
    public static Kernel kernel() {
        return Kernels.CHOSEN.description();
    }

    /** Returns the criteria, in the order of the columns. */
    public List<Criterion> criteria() {
        return criteria;
    }

    public Normalization normalization() {
        return normalization;
    }

    public RankingMethod method() {
        return method;
    }

    /**
     * Returns the same criteria with other weights, one for each.
     *
     * @throws IllegalArgumentException if the count is wrong, a weight is negative or not finite, or all are 0
     */
    public Topsis withWeights(double... weights) {
        requireOneForEachCriterion(weights.length, "weights");
        List<Criterion> weighted = new ArrayList<>();
        for (int column = 0; column < weights.length; column++) {
            weighted.add(criteria.get(column).withWeight(weights[column]));
        }
        return withCriteria(weighted);
    }

    Topsis withCriteria(List<Criterion> others) {
        Builder builder = builder().normalization(normalization).method(method);
        builder.workers = workers;
        others.forEach(builder::add);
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
     * Ranks named alternatives, given by column; {@link #rankRows} takes them by row. The ranking keeps its own copy of the input.
     *
     * @param columns one array for each criterion, each with a value for each id
     * @throws IllegalArgumentException if an id repeats, the matrix has the wrong shape, or a value is not finite
     */
    public Ranking rank(List<String> ids, double[]... columns) {
        Ids checked = idsOf(ids, columns);
        double[][] copy = new double[columns.length][];
        Arrays.setAll(copy, column -> columns[column].clone());
        return new Ranking(this, checked, copy);
    }

    /**
     * Ranks named alternatives, given by row as in {@link DynamicMatrix#put}.
     *
     * @param rows one array for each id, each with a value for each criterion
     * @throws IllegalArgumentException for what {@link #rank} refuses
     */
    public Ranking rankRows(List<String> ids, double[]... rows) {
        double[][] columns = new double[criteria.size()][rows.length];
        Ids checked = idsOf(ids, columns);
        for (int row = 0; row < rows.length; row++) {
            if (rows[row].length != columns.length) {
                requireOneForEachCriterion(rows[row].length, "values of '" + checked.get(row) + "'");
            }
            for (int column = 0; column < columns.length; column++) {
                columns[column][row] = rows[row][column];
            }
        }
        return new Ranking(this, checked, columns);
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
        return Ids.checked(ids.toArray());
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
        return method.label + " (" + normalization + ") by " + criteria;
    }

    /** Collects criteria in the order of their columns. A bad one is refused at the call that adds it. */
    public static final class Builder {
        private final List<Criterion> criteria = new ArrayList<>();
        private final Set<String> names = new HashSet<>();
        private @Nullable Normalization normalization;
        private RankingMethod method = RankingMethod.TOPSIS;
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

        /** Sets the method; the default is {@link RankingMethod#TOPSIS}. */
        public Builder method(RankingMethod method) {
            this.method = Objects.requireNonNull(method, "method");
            return this;
        }

        /**
         * Sets the normalisation. The default is {@link Normalization#VECTOR} for TOPSIS, and otherwise {@link
         * Normalization#MINMAX}. VIKOR and PROMETHEE take only that and {@link Normalization#FIXED}.
         */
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
         * Returns the way to rank.
         *
         * @throws IllegalArgumentException if no criterion has a positive weight, a fixed scale lacks its bounds, or
         *     the method has no use for the normalisation or for thresholds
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
            boolean scalesByRange = method == RankingMethod.VIKOR || method == RankingMethod.PROMETHEE;
            if (scalesByRange
                    && topsis.normalization != Normalization.MINMAX
                    && topsis.normalization != Normalization.FIXED) {
                throw new IllegalArgumentException("%s has no use for the normalisation %s. Leave that unset."
                        .formatted(method.label, normalization));
            }
            for (Criterion criterion : criteria) {
                if (criterion.preference() > 0 && method != RankingMethod.PROMETHEE) {
                    throw new IllegalArgumentException(
                            "Criterion '%s' has thresholds, which %s has no use for. Drop them, or use PROMETHEE."
                                    .formatted(criterion.name(), method.label));
                }
                if (normalization == Normalization.FIXED && !criterion.isBounded()) {
                    throw new IllegalArgumentException(
                            "Criterion '%s' has no bounds, which fixed normalisation needs. State its min and max."
                                    .formatted(criterion.name()));
                }
            }
            return topsis;
        }
    }

    /** How the criteria are folded into one score. Under every method a score runs from 0 to 1, and higher is better. */
    public enum RankingMethod {
        /** Closeness to the ideal: d⁻ / (d⁺ + d⁻). The default, and the one that is vectorised and kept up incrementally. */
        TOPSIS("TOPSIS"),
        /** The weighted mean of the normalised values, so that a strength makes up for a weakness in full. */
        WEIGHTED_SUM("weighted sum"),
        /** 1 − Q, where Q weighs the total regret S and the largest regret R equally (v = 0.5). */
        VIKOR("VIKOR"),
        /**
         * PROMETHEE II: (1 + φ) / 2, from the net flow φ. Only the order within a column counts, unless its criterion has
         * {@linkplain Criterion#withThresholds thresholds}. It takes n log n time at most.
         */
        PROMETHEE("PROMETHEE II");

        final String label;

        RankingMethod(String label) {
            this.label = label;
        }
    }
}
