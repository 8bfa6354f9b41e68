package io.emk.model.learning.weights;

import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.ejml.simple.SimpleMatrix;

/**
 * Weights from judgements between pairs of criteria, by Saaty's analytic hierarchy process: the principal eigenvector
 * of the matrix of judgements. Immutable.
 *
 * <pre>{@code
 * Ahp ahp = Ahp.builder(List.of("price", "speed")).compare("price", "speed", 3).build(); // weights 0.75 and 0.25
 * }</pre>
 */
public final class Ahp {
    // Saaty's mean consistency index of random judgements, for 1 to 15 criteria.
    private static final double[] RANDOM_INDEX = {
        0, 0, 0.52, 0.89, 1.11, 1.25, 1.35, 1.40, 1.45, 1.49, 1.52, 1.54, 1.56, 1.58, 1.59
    };
    private static final double ACCEPTABLE_RATIO = 0.1;
    private static final double STRONGEST = 1000;
    // People write 0.33 for 1/3 and 0.13 for 1/8.
    private static final double ROUNDING = 0.05;
    // The matrix to the power of 2^40 has the eigenvector in every column, for any judgements within STRONGEST.
    private static final int SQUARINGS = 40;

    private final List<String> criteria;
    private final double[] weights;
    private final double consistencyRatio;

    private Ahp(List<String> criteria, SimpleMatrix judgements) {
        SimpleMatrix power = judgements;
        for (int i = 0; i < SQUARINGS; i++) {
            power = power.mult(power);
            power = power.divide(power.elementSum());
        }
        int n = criteria.size();
        SimpleMatrix vector = power.mult(SimpleMatrix.ones(n, 1));
        double eigenvalue = judgements.mult(vector).elementSum();
        this.criteria = criteria;
        this.weights = vector.getDDRM().getData();
        this.consistencyRatio = n < 3 ? 0 : Math.max(0, eigenvalue - n) / (n - 1) / RANDOM_INDEX[n - 1];
    }

    /**
     * Starts collecting judgements.
     *
     * @throws IllegalArgumentException unless there are 1 to 15 criteria, each named once
     */
    public static Builder builder(List<String> criteria) {
        return new Builder(criteria);
    }

    /** Returns the criteria, in the order of the weights. */
    public List<String> criteria() {
        return criteria;
    }

    /** Returns the weights, which are positive and sum to 1. */
    public double[] weights() {
        return weights.clone();
    }

    /** Returns how much the judgements contradict each other: 0 for not at all, about 1 for as much as random ones. */
    public double consistencyRatio() {
        return consistencyRatio;
    }

    /** Returns whether the consistency ratio is within Saaty's bound of 0.1. */
    public boolean isConsistent() {
        return consistencyRatio <= ACCEPTABLE_RATIO;
    }

    /** Collects one judgement for each pair of criteria. */
    public static final class Builder {
        private final List<String> criteria;
        private final double[][] ratios;

        private Builder(List<String> criteria) {
            int n = criteria.size();
            if (n == 0 || n > RANDOM_INDEX.length || Set.copyOf(criteria).size() < n) {
                throw new IllegalArgumentException("The criteria are %s. Name 1 to %d, each once."
                        .formatted(criteria.subList(0, Math.min(n, 2 * RANDOM_INDEX.length)), RANDOM_INDEX.length));
            }
            this.criteria = List.copyOf(criteria);
            this.ratios = new double[n][n];
            for (int i = 0; i < n; i++) {
                Arrays.fill(ratios[i], Double.NaN);
                ratios[i][i] = 1;
            }
        }

        /**
         * Says how many times as much one criterion matters as another, by custom from 1/9 to 9. The reverse follows,
         * and may be given too if it agrees within 5%; the one above 1 then counts, as the other is the rounded one.
         *
         * @throws IllegalArgumentException if a name is unknown, or the ratio is outside 1/1000 to 1000 or contradicts
         *     an earlier one
         */
        public Builder compare(String one, String other, double ratio) {
            int row = indexOf(one);
            int column = indexOf(other);
            if (!(ratio >= 1 / STRONGEST && ratio <= STRONGEST)) {
                throw new IllegalArgumentException(
                        "'%s' against '%s' is %s. Use a ratio from 1/9 to 9.".formatted(one, other, ratio));
            }
            double earlier = ratios[row][column];
            if (Math.abs(ratio / earlier - 1) > ROUNDING) {
                throw new IllegalArgumentException(
                        "'%s' against '%s' is %s, but its reverse makes it %s. Make the two agree, or leave one out."
                                .formatted(one, other, (float) ratio, (float) earlier));
            }
            if (Double.isNaN(earlier) || (ratio > 1 && row != column)) {
                ratios[row][column] = ratio;
                ratios[column][row] = 1 / ratio;
            }
            return this;
        }

        /**
         * Derives the weights.
         *
         * @throws IllegalArgumentException if a pair has no judgement
         */
        public Ahp build() {
            for (int row = 0; row < ratios.length; row++) {
                for (int column = 0; column < row; column++) {
                    if (Double.isNaN(ratios[row][column])) {
                        throw new IllegalArgumentException("'%s' against '%s' has no judgement. Compare every pair."
                                .formatted(criteria.get(column), criteria.get(row)));
                    }
                }
            }
            return new Ahp(criteria, new SimpleMatrix(ratios));
        }

        private int indexOf(String criterion) {
            int index = criteria.indexOf(criterion);
            if (index < 0) {
                throw new IllegalArgumentException(
                        "'%s' is no criterion. Use one of %s.".formatted(criterion, criteria));
            }
            return index;
        }
    }
}
