package io.emk.topsis;

/** One thread's block-sized buffers. Each is made on first use, since most matrices never need some of them. */
final class Scratch {
    final Summary block = new Summary();
    private double[][] buffers = new double[0][];
    private double[][] prepared = new double[0][];

    /** Returns {@code count} buffers of at least {@code rows} values, for a kernel's own use. */
    double[][] buffers(int count, int rows) {
        buffers = atLeast(buffers, count, rows);
        return buffers;
    }

    /** Returns room for a clamped or rescaled copy of one block. */
    double[][] prepared(int columns, int rows) {
        prepared = atLeast(prepared, columns, rows);
        return prepared;
    }

    private static double[][] atLeast(double[][] have, int count, int rows) {
        return have.length >= count && have[0].length >= rows ? have : new double[count][rows];
    }
}
