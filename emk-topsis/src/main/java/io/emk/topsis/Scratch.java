package io.emk.topsis;

/** One thread's working space. */
final class Scratch {
    final Summary block = new Summary();
    private double[][] prepared = new double[0][];

    /** Returns room for a clamped or rescaled copy of one block. It is made on first use, as few matrices need it. */
    double[][] prepared(int columns, int rows) {
        if (prepared.length < columns || prepared[0].length < rows) {
            prepared = new double[columns][rows];
        }
        return prepared;
    }
}
