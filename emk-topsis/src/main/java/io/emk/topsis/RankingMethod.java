package io.emk.topsis;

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
