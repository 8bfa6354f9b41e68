package io.emk.topsis;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * What separates two alternatives of one ranking.
 *
 * @param id the first alternative
 * @param otherId the second
 * @param lead the first one's score less the second's
 * @param differences one for each criterion, largest effect first; their leads add up to {@code lead}
 */
public record Comparison(String id, String otherId, double lead, List<Difference> differences) {
    public Comparison {
        differences = List.copyOf(differences);
    }

    /**
     * One criterion's part in the gap between two scores.
     *
     * @param criterion the criterion
     * @param value the first alternative's raw value
     * @param otherValue the second's
     * @param lead the score that the first gains here over the second; negative where the second is better
     */
    public record Difference(Criterion criterion, double value, double otherValue, double lead) {}

    /**
     * With a and b the distances to the anti-ideal and the ideal, s₁ − s₂ = (b̄·Δa − ā·Δb) / ((a₁ + b₁)(a₂ + b₂)), where
     * the bars are means. Δa = Σ Δ(aⱼ²) / 2ā, and so for b. The gap thus splits over the criteria with no remainder.
     */
    static Comparison between(Explanation first, Explanation second) {
        double above = (first.toAntiIdeal() + second.toAntiIdeal()) / 2;
        double below = (first.toIdeal() + second.toIdeal()) / 2;
        double spans = (first.toIdeal() + first.toAntiIdeal()) * (second.toIdeal() + second.toAntiIdeal());
        List<Difference> differences = new ArrayList<>();
        for (int column = 0; column < first.parts().size(); column++) {
            Explanation.Part one = first.parts().get(column);
            Explanation.Part two = second.parts().get(column);
            double gained = shareOfGap(one.toAntiIdeal(), two.toAntiIdeal(), above);
            double missing = shareOfGap(one.toIdeal(), two.toIdeal(), below);
            double lead = spans == 0 ? 0 : (below * gained - above * missing) / spans;
            differences.add(new Difference(one.criterion(), one.value(), two.value(), lead));
        }
        differences.sort(Comparator.comparingDouble(difference -> -Math.abs(difference.lead())));
        return new Comparison(first.id(), second.id(), first.score() - second.score(), differences);
    }

    private static double shareOfGap(double one, double two, double meanDistance) {
        return meanDistance == 0 ? 0 : (one - two) * ((one + two) / (2 * meanDistance));
    }
}
