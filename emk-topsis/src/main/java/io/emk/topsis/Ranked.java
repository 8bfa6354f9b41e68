package io.emk.topsis;

/**
 * One alternative's place in a ranking.
 *
 * @param id the alternative
 * @param score from 0 to 1; higher is better
 * @param rank one more than the number of alternatives that score higher, so that ties share a rank (1, 1, 3)
 */
public record Ranked(String id, double score, int rank) {
    @Override
    public String toString() {
        return "#" + rank + " " + id + " (" + Words.score(score) + ")";
    }
}
