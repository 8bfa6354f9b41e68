package io.emk.model.learning.weights;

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
