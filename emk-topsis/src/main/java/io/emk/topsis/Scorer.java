package io.emk.topsis;

import java.util.Arrays;
import java.util.function.IntFunction;

/**
 * Scores matrices again and again without allocating. Get one from {@link Topsis#scorer()}.
 *
 * <p>A scorer keeps working buffers, so it is for one thread at a time.
 */
public final class Scorer {
    private static final IntFunction<String> BY_INDEX = row -> "the alternative at index " + row;

    private final Topsis topsis;
    private final Frame frame;
    private final Summary total = new Summary();
    private final Scratch scratch = new Scratch();

    Scorer(Topsis topsis) {
        this.topsis = topsis;
        this.frame = new Frame(topsis);
    }

    /**
     * Writes each alternative's score to the start of {@code into}, which stays untouched if the matrix is refused.
     *
     * @param columns one array for each criterion, all of one length
     * @throws IllegalArgumentException if the matrix has the wrong shape or a value that is not finite, or if
     *     {@code into} is too short or is one of the columns
     */
    public void score(double[][] columns, double[] into) {
        int rows = topsis.rowsOf(columns);
        if (into.length < rows) {
            throw new IllegalArgumentException("The buffer holds %d scores, for %d alternatives. Supply a longer one."
                    .formatted(into.length, rows));
        }
        for (double[] column : columns) {
            if (column == into && rows > 0) {
                throw new IllegalArgumentException("The buffer is a column of the matrix. Supply a separate array.");
            }
        }
        score(columns, rows, into, BY_INDEX);
    }

    /** Scores the first {@code rows} rows, and returns the frame, which the next call overwrites. */
    Frame score(double[][] columns, int rows, double[] into, IntFunction<String> alternative) {
        if (rows == 0) {
            return frame;
        }
        for (int column = 0; column < columns.length; column++) {
            total.clear();
            for (int from = 0; from < rows; from += Loops.BLOCK) {
                int to = Math.min(rows, from + Loops.BLOCK);
                Kernels.LOOPS.summarise(columns[column], from, to, frame.sumsSquares(), scratch.block);
                total.add(scratch.block);
            }
            if (!total.valuesAreFinite()) {
                int row = 0;
                while (Double.isFinite(columns[column][row])) {
                    row++;
                }
                throw topsis.criteria().get(column).notFinite(columns[column][row], alternative.apply(row));
            }
            frame.fit(column, total, columns[column], rows);
        }
        frame.weigh();
        if (frame.isDegenerate()) {
            Arrays.fill(into, 0, rows, 0.5);
            return frame;
        }
        for (int from = 0; from < rows; from += Loops.BLOCK) {
            int to = Math.min(rows, from + Loops.BLOCK);
            if (frame.needsPreparing()) {
                double[][] prepared = scratch.prepared(columns.length, to - from);
                for (int column = 0; column < columns.length; column++) {
                    for (int row = from; row < to; row++) {
                        prepared[column][row - from] = frame.prepare(column, columns[column][row]);
                    }
                }
                Kernels.LOOPS.closeness(frame, prepared, 0, to - from, into, from, scratch);
            } else {
                Kernels.LOOPS.closeness(frame, columns, from, to, into, from, scratch);
            }
        }
        return frame;
    }
}
