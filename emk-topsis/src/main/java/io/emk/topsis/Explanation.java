package io.emk.topsis;

import java.util.List;
import java.util.function.ToDoubleFunction;

/**
 * Why an alternative has its score: {@code score = toAntiIdeal / (toIdeal + toAntiIdeal)}, or 0.5 if both are 0.
 *
 * <p>Distances are weighted and normalised, in a unit that puts the ideal at distance 1 from the anti-ideal.
 *
 * @param id the alternative
 * @param score its closeness to the ideal, from 0 to 1
 * @param parts one for each criterion, in the order of the columns
 */
public record Explanation(String id, double score, List<Part> parts) {
    public Explanation {
        parts = List.copyOf(parts);
    }

    /**
     * One criterion's part in both distances. Both parts are 0 if it is constant or has no weight.
     *
     * @param criterion the criterion
     * @param value the alternative's raw value, before any clamping
     * @param ideal the best raw value among the alternatives, or the better fixed bound
     * @param antiIdeal the worst raw value, or the worse fixed bound
     * @param toIdeal how far the alternative falls short of the ideal along this criterion
     * @param toAntiIdeal how far it stands above the anti-ideal along this criterion
     */
    public record Part(
            Criterion criterion, double value, double ideal, double antiIdeal, double toIdeal, double toAntiIdeal) {}

    /** Returns the distance to the ideal: the Euclidean norm of the parts'. */
    public double toIdeal() {
        return norm(Part::toIdeal);
    }

    /** Returns the distance to the anti-ideal: the Euclidean norm of the parts'. */
    public double toAntiIdeal() {
        return norm(Part::toAntiIdeal);
    }

    private double norm(ToDoubleFunction<Part> distance) {
        return parts.stream().mapToDouble(distance).reduce(0, Math::hypot);
    }
}
