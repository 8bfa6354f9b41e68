package io.emk.topsis;

import java.util.List;
import java.util.stream.Collectors;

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
    public record Difference(Criterion criterion, double value, double otherValue, double lead) {
        @Override
        public String toString() {
            return "%s %s%s (%s against %s)"
                    .formatted(
                            criterion.name(),
                            lead < 0 ? "-" : "+",
                            Words.score(Math.abs(lead)),
                            Words.value(value),
                            Words.value(otherValue));
        }
    }

    /** Returns one line: who leads, and what each criterion adds to the first one's lead. */
    @Override
    public String toString() {
        String outcome = lead == 0
                ? " ties with " + otherId
                : (lead > 0 ? " leads " : " trails ") + otherId + " by " + Words.score(Math.abs(lead));
        return differences.stream()
                .map(Difference::toString)
                .collect(Collectors.joining(", ", id + outcome + ": ", ""));
    }
}
