package io.emk.topsis;

import io.emk.topsis.Topsis.RankingMethod;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;

/**
 * Why an alternative has its score. Distances are weighted and normalised, in a unit that puts the ideal at distance 1
 * from the anti-ideal.
 *
 * <p>The score is {@code toAntiIdeal / (toIdeal + toAntiIdeal)}, or 0.5 if both are 0. VIKOR is the exception: there
 * {@code toIdeal} is S and its largest part is R, and the score sets both against those of the other alternatives.
 *
 * @param id the alternative
 * @param score from 0 to 1; higher is better
 * @param parts one for each criterion, in the order of the columns
 * @param method the method that gave the score
 */
public record Explanation(String id, double score, List<Part> parts, RankingMethod method) {
    public Explanation {
        parts = List.copyOf(parts);
    }

    /**
     * One criterion's part in both distances. Both are 0 if it has no weight; if it is constant, they are equal.
     *
     * @param criterion the criterion
     * @param value the alternative's raw value, before any clamping
     * @param ideal the best value among the alternatives, or the better fixed bound
     * @param antiIdeal the worst value, or the worse fixed bound
     * @param toIdeal how far the alternative falls short of the ideal along this criterion
     * @param toAntiIdeal how far it stands above the anti-ideal along this criterion
     */
    public record Part(
            Criterion criterion, double value, double ideal, double antiIdeal, double toIdeal, double toAntiIdeal) {
        @Override
        public String toString() {
            return "%s is %s (best %s, worst %s)"
                    .formatted(criterion.name(), Words.value(value), Words.value(ideal), Words.value(antiIdeal));
        }
    }

    /** Returns the distance to the ideal: the Euclidean norm of the parts' under TOPSIS, and otherwise their sum. */
    public double toIdeal() {
        return distance(Part::toIdeal);
    }

    /** Returns the distance to the anti-ideal, from the parts as in {@link #toIdeal}. */
    public double toAntiIdeal() {
        return distance(Part::toAntiIdeal);
    }

    private double distance(ToDoubleFunction<Part> part) {
        DoubleStream along = parts.stream().mapToDouble(part);
        return method == RankingMethod.TOPSIS ? along.reduce(0, Math::hypot) : along.sum();
    }

    /** Returns one line: the score, each value beside the best and the worst, and what costs the most. */
    @Override
    public String toString() {
        String weakest = parts.stream()
                .filter(part -> part.toIdeal > 0 && part.value != part.ideal)
                .max(Comparator.comparingDouble(Part::toIdeal))
                .map(part -> "; it loses most on " + part.criterion.name())
                .orElse("");
        String values = parts.stream().map(Part::toString).collect(Collectors.joining(", "));
        return id + " scores " + Words.score(score) + ": " + values + weakest;
    }
}
