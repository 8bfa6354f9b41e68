package io.emk.topsis;

/** How columns in different units are made comparable. */
public enum Normalization {
    /** Divides by the column's Euclidean norm. The classical choice for TOPSIS, and its default. */
    VECTOR,
    /** Divides by the column's range, so that a change of origin changes nothing. The other methods' default. */
    MINMAX,
    /** Divides by the column's largest magnitude. */
    MAX,
    /** Divides by the sum of the column's magnitudes. */
    SUM,
    /**
     * Uses each criterion's {@linkplain Criterion#within stated bounds} as its scale and its ideals. Under TOPSIS and
     * the weighted sum no score then depends on another alternative, so ranks never reverse.
     */
    FIXED
}
