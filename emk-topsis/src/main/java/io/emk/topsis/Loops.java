package io.emk.topsis;

/** The two passes over a matrix. Implementations hold no state and check nothing. */
interface Loops {
    /** The most rows that one call may cover: few enough to stay in cache, and for a plain sum to stay accurate. */
    int BLOCK = 1024;

    /**
     * Sets {@code into} to the extremes of {@code column[from..to)} and the sum of its squares or magnitudes. A NaN
     * shows in the sum only. Writes only to {@code into}.
     */
    void summarise(double[] column, int from, int to, boolean squares, Summary into);

    /**
     * Writes the closeness of rows {@code from..to} to {@code into}, starting at {@code at}, with the very bits that
     * {@link Frame#closeness} gives. The values are already {@linkplain Frame#prepare prepared}.
     */
    void closeness(Frame frame, double[][] columns, int from, int to, double[] into, int at, Scratch scratch);
}
