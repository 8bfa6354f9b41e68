package io.emk.topsis;

/** Which end of a criterion is ideal. A cost swaps the ideals; values are never inverted. */
public enum Direction {
    /** Larger is better. */
    BENEFIT,
    /** Smaller is better. */
    COST
}
