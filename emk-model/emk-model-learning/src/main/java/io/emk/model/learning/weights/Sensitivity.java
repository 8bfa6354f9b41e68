package io.emk.model.learning.weights;

import io.emk.topsis.Criterion;
import io.emk.topsis.Ranking;
import io.emk.topsis.Topsis;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.DoubleConsumer;
import java.util.stream.IntStream;

/**
 * Measures how often each rank holds as the weights wobble. In each trial every weight is multiplied by its own factor,
 * drawn evenly from 1 - wobble to 1 + wobble. The same seed gives the same result. Immutable.
 */
public final class Sensitivity {
    private final double wobble;
    private final int trials;
    private final long seed;
    private final DoubleConsumer progress;

    private Sensitivity(Builder builder) {
        wobble = builder.wobble;
        trials = builder.trials;
        seed = builder.seed;
        progress = builder.progress;
    }

    /** Starts from a wobble of 0.2, 1,000 trials and seed 1. */
    public static Builder builder() {
        return new Builder();
    }

    /**
     * Returns one result for each alternative, in input order.
     *
     * @throws IllegalArgumentException if {@link Topsis#rank} refuses the matrix
     */
    public List<RankStability> analyse(Topsis topsis, List<String> ids, double[]... columns) {
        Ranking stated = topsis.rank(ids, columns);
        int[] ranks = IntStream.range(0, ids.size()).map(stated::rank).toArray();
        int[] best = ranks.clone();
        int[] worst = ranks.clone();
        double[] held = new double[ranks.length];
        double[] first = new double[ranks.length];
        double[] weights =
                topsis.criteria().stream().mapToDouble(Criterion::weight).toArray();
        double heaviest = Arrays.stream(weights).max().orElseThrow();
        Random random = new Random(seed);
        for (int trial = 0; trial < trials; trial++) {
            double[] wobbled = new double[weights.length];
            for (int i = 0; i < wobbled.length; i++) {
                wobbled[i] = weights[i] / heaviest * (1 + wobble * (1 - 2 * random.nextDouble()));
            }
            Ranking ranking = topsis.withWeights(wobbled).rank(ids, columns);
            for (int i = 0; i < ranks.length; i++) {
                int rank = ranking.rank(i);
                held[i] += rank == ranks[i] ? 1 : 0;
                first[i] += rank == 1 ? 1 : 0;
                best[i] = Math.min(best[i], rank);
                worst[i] = Math.max(worst[i], rank);
            }
            progress.accept((trial + 1.0) / trials);
        }
        return IntStream.range(0, ranks.length)
                .mapToObj(i ->
                        new RankStability(ids.get(i), ranks[i], held[i] / trials, first[i] / trials, best[i], worst[i]))
                .toList();
    }

    /** Collects the settings. A bad one throws {@link IllegalArgumentException} at the call that gave it. */
    public static final class Builder {
        private double wobble = 0.2;
        private int trials = 1000;
        private long seed = 1;
        private DoubleConsumer progress = done -> {};

        private Builder() {}

        /** Sets how far a weight may move either way, as a fraction of itself, from 0 to 1. */
        public Builder wobble(double wobble) {
            if (!(wobble >= 0 && wobble <= 1)) {
                throw new IllegalArgumentException(
                        "The wobble is %s. Use a fraction from 0 to 1, such as 0.2.".formatted(wobble));
            }
            this.wobble = wobble;
            return this;
        }

        /** Sets the number of trials, at least one. Each costs one ranking. */
        public Builder trials(int trials) {
            if (trials < 1) {
                throw new IllegalArgumentException("The number of trials is %d. Use one or more.".formatted(trials));
            }
            this.trials = trials;
            return this;
        }

        /** Sets the seed. */
        public Builder seed(long seed) {
            this.seed = seed;
            return this;
        }

        /** Sets who is told, after each trial, the fraction that is done. */
        public Builder progress(DoubleConsumer progress) {
            this.progress = progress;
            return this;
        }

        /** Returns the analysis. */
        public Sensitivity build() {
            return new Sensitivity(this);
        }
    }

    /**
     * How one alternative's rank fared over the trials of a {@link Sensitivity}.
     *
     * @param id the alternative
     * @param rank its rank under the stated weights
     * @param holds the fraction of trials in which it kept that rank
     * @param first the fraction of trials in which it ranked first, alone or tied
     * @param bestRank its best rank in any trial or under the stated weights
     * @param worstRank its worst
     */
    public record RankStability(String id, int rank, double holds, double first, int bestRank, int worstRank) {}
}
