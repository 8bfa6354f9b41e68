package io.emk.topsis;

/** The two passes over a matrix. Implementations hold no state and check nothing. */
interface Loops {
    /** The most rows of one call to {@link #closeness}: a multiple of any vector loop that fits the first cache. */
    int BLOCK = 960;

    /** The most rows of one call to {@link #summarise}: few enough for four plain sums to keep 13 digits. */
    int SUM_BLOCK = 4096;

    /**
     * Sets {@code into} to the extremes of {@code column[from..to)} and the sum of its squares or magnitudes. A NaN
     * always shows in the sum. Writes only to {@code into}.
     */
    void summarise(double[] column, int from, int to, boolean squares, Summary into);

    /**
     * Writes the closeness of rows {@code from..to} to the same places in {@code into}, with the very bits that
     * {@link Frame#closeness} gives. The values are already {@linkplain Frame#prepare prepared}. May overwrite the same
     * places in {@code spare}, if {@link #needsSpare}.
     */
    void closeness(Frame frame, double[][] columns, int from, int to, double[] into, double[] spare);

    boolean needsSpare();

    /** Whether {@link #closeness} adds its squares with fused multiply-adds, which round differently. */
    boolean fuses();
}
