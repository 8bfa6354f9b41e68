package io.emk.topsis;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/** The Vector API kernel, and the only class that names that API. {@link Kernels} loads it by name. */
final class VectorLoops implements Loops {
    private static final VectorSpecies<Double> SPECIES = DoubleVector.SPECIES_PREFERRED;
    private static final int LANES = SPECIES.length();

    static int lanes() {
        return LANES;
    }

    @Override
    public void summarise(double[] column, int from, int to, boolean squares, Summary into) {
        DoubleVector mins = DoubleVector.broadcast(SPECIES, Double.POSITIVE_INFINITY);
        DoubleVector maxes = DoubleVector.broadcast(SPECIES, Double.NEGATIVE_INFINITY);
        DoubleVector sums = DoubleVector.zero(SPECIES);
        int row = from;
        for (; row <= to - LANES; row += LANES) {
            DoubleVector a = DoubleVector.fromArray(SPECIES, column, row);
            mins = mins.min(a);
            maxes = maxes.max(a);
            sums = sums.add(squares ? a.mul(a) : a.abs());
        }
        double min = mins.reduceLanes(VectorOperators.MIN);
        double max = maxes.reduceLanes(VectorOperators.MAX);
        double sum = sums.reduceLanes(VectorOperators.ADD);
        for (; row < to; row++) {
            double value = column[row];
            sum += squares ? value * value : Math.abs(value);
            min = Math.min(min, value);
            max = Math.max(max, value);
        }
        into.set(min, max, sum);
    }

    @Override
    public void closeness(Frame frame, double[][] columns, int from, int to, double[] into, int at, Scratch scratch) {
        int row = from;
        for (; row <= to - LANES; row += LANES) {
            DoubleVector toIdeal = DoubleVector.zero(SPECIES);
            DoubleVector toAntiIdeal = toIdeal;
            for (int column = 0; column < frame.width(); column++) {
                DoubleVector gained = DoubleVector.fromArray(SPECIES, columns[column], row)
                        .sub(frame.origin[column])
                        .mul(frame.slope[column]);
                DoubleVector missing = gained.sub(frame.reach[column]);
                toAntiIdeal = toAntiIdeal.add(gained.mul(gained));
                toIdeal = toIdeal.add(missing.mul(missing));
            }
            DoubleVector closeness = toAntiIdeal.div(
                    toIdeal.mul(toAntiIdeal).sqrt().add(toAntiIdeal).add(Double.MIN_NORMAL));
            DoubleVector split = closeness.mul(Frame.ROUNDER);
            split.sub(split.sub(closeness)).intoArray(into, at + row - from);
        }
        for (; row < to; row++) {
            double toIdeal = 0;
            double toAntiIdeal = 0;
            for (int column = 0; column < frame.width(); column++) {
                double gained = (columns[column][row] - frame.origin[column]) * frame.slope[column];
                double missing = frame.reach[column] - gained;
                toAntiIdeal += gained * gained;
                toIdeal += missing * missing;
            }
            into[at + row - from] = Frame.closenessOfSquares(toIdeal, toAntiIdeal);
        }
    }
}
