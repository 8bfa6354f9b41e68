package io.emk.topsis;

import io.emk.topsis.Topsis.RankingMethod;
import java.util.Arrays;
import java.util.function.IntFunction;

/**
 * Scores matrices again and again. Get one from {@link Topsis#scorer()}.
 *
 * <p>Under TOPSIS, once it has seen a matrix of some size it allocates nothing for others up to that size, unless it hands work to an
 * {@linkplain Topsis.Builder#executor executor}. It keeps working buffers, so it is for one thread at a time.
 */
public final class Scorer {
    /** The rows of one task. One thread sums by the same stripes, so that the number of threads changes no bit. */
    static final int STRIPE = 8 * Loops.SUM_BLOCK;

    private final Topsis topsis;
    private final Frame frame;
    private final Summary total = new Summary();
    private final Summary stripe = new Summary();
    private final Scratch scratch = new Scratch();
    private double[] spare = new double[0];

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
        IntFunction<String> alternative = row -> "the alternative at index " + row;
        if (topsis.method() == RankingMethod.TOPSIS) {
            writeCloseness(columns, rows, into, alternative);
        } else {
            evaluate(columns, rows, into, alternative);
        }
    }

    /** Scores the first {@code rows} rows, and returns what explains them, until this scorer is used again. */
    Evaluation evaluate(double[][] columns, int rows, double[] into, IntFunction<String> alternative) {
        if (topsis.method() == RankingMethod.TOPSIS || rows == 0) {
            writeCloseness(columns, rows, into, alternative);
            return new Closeness(topsis, frame, columns);
        }
        fit(columns, rows, alternative);
        Evaluation evaluation = switch (topsis.method()) {
            case VIKOR -> new Vikor(topsis, frame, columns, rows);
            case PROMETHEE -> new Promethee(topsis, frame, columns, rows);
            default -> new WeightedSum(topsis, frame, columns);
        };
        for (int row = 0; row < rows; row++) {
            into[row] = evaluation.score(row);
        }
        return evaluation;
    }

    private void writeCloseness(double[][] columns, int rows, double[] into, IntFunction<String> alternative) {
        if (rows > 0) {
            fit(columns, rows, alternative);
            write(frame, columns, rows, into);
        }
    }

    private void fit(double[][] columns, int rows, IntFunction<String> alternative) {
        int stripes = stripes(rows);
        Summary[] shared = isShared(rows) ? summariseTogether(columns, rows) : null;
        for (int column = 0; column < columns.length; column++) {
            total.clear();
            for (int index = 0; index < stripes; index++) {
                total.add(
                        shared != null
                                ? shared[column * stripes + index]
                                : summarise(columns, column, index, rows, stripe, scratch));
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
    }

    private Summary[] summariseTogether(double[][] columns, int rows) {
        int stripes = stripes(rows);
        Summary[] summaries = new Summary[columns.length * stripes];
        topsis.workers()
                .run(
                        summaries.length,
                        (own, task) -> summaries[task] =
                                summarise(columns, task / stripes, task % stripes, rows, new Summary(), own));
        return summaries;
    }

    private Summary summarise(double[][] columns, int column, int index, int rows, Summary into, Scratch own) {
        into.clear();
        int end = endOfStripe(index, rows);
        for (int from = index * STRIPE; from < end; from += Loops.SUM_BLOCK) {
            frame.summarise(column, columns[column], from, Math.min(end, from + Loops.SUM_BLOCK), own.block);
            into.add(own.block);
        }
        return into;
    }

    /** Scores the first {@code rows} rows in a frame that is already fitted to them. */
    void write(Frame fitted, double[][] columns, int rows, double[] into) {
        if (fitted.isDegenerate()) {
            Arrays.fill(into, 0, rows, 0.5);
            return;
        }
        if (Kernels.LOOPS.needsSpare() && !fitted.needsPreparing() && spare.length < rows) {
            spare = new double[Math.max(rows, (int) Math.min(into.length, 2L * rows))];
        }
        if (isShared(rows)) {
            topsis.workers()
                    .run(
                            stripes(rows),
                            (own, index) ->
                                    write(fitted, columns, index * STRIPE, endOfStripe(index, rows), into, own));
        } else {
            write(fitted, columns, 0, rows, into, scratch);
        }
    }

    private void write(Frame fitted, double[][] columns, int start, int end, double[] into, Scratch own) {
        int width = columns.length;
        for (int from = start; from < end; from += Loops.BLOCK) {
            int to = Math.min(end, from + Loops.BLOCK);
            if (fitted.needsPreparing()) {
                // Two more than the columns: one for the block's scores, and the kernel's spare.
                double[][] block = own.prepared(width + 2, to - from);
                for (int column = 0; column < width; column++) {
                    fitted.prepare(column, columns[column], from, to, block[column]);
                }
                Kernels.LOOPS.closeness(fitted, block, 0, to - from, block[width], block[width + 1]);
                System.arraycopy(block[width], 0, into, from, to - from);
            } else {
                Kernels.LOOPS.closeness(fitted, columns, from, to, into, spare);
            }
        }
    }

    private boolean isShared(int rows) {
        return topsis.workers().threads() > 1 && rows >= 2 * STRIPE;
    }

    private static int stripes(int rows) {
        return (rows - 1) / STRIPE + 1;
    }

    private static int endOfStripe(int index, int rows) {
        return (int) Math.min(rows, (index + 1L) * STRIPE);
    }
}
