package io.emk.topsis;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/**
 * The Vector API kernel, and the only class that names that API. {@link Kernels} loads it by name.
 *
 * <p>Vectors never cross a method boundary here: where the JIT does not inline a call, it boxes them on the heap.
 */
final class VectorLoops implements Loops {
    private static final VectorSpecies<Double> SPECIES = DoubleVector.SPECIES_PREFERRED;
    private static final int LANES = SPECIES.length();

    /** A cast to this tells the JIT a vector's class. Late in a long method, JDK 17 otherwise boxes what it stores. */
    private static final Class<? extends DoubleVector> EXACT =
            SPECIES.vectorType().asSubclass(DoubleVector.class);

    /** Both passes take four vectors at a time, which hides a multiply-add's latency and still fits AVX2's registers. */
    private static final int STRIDE = 4 * LANES;

    /** Without hardware for it a fused multiply-add is thousands of times slower. AVX-512 always comes with it. */
    private static final boolean FUSES = HotSpot.isOn("UseFMA").orElse(LANES >= 8);

    /** AVX2 makes a minimum of longs from a comparison and a blend, so there one comparison serves both extremes. */
    private static final boolean SHARES_COMPARISONS = LANES == 4;

    static int lanes() {
        return LANES;
    }

    @Override
    public void summarise(double[] column, int from, int to, boolean squares, Summary into) {
        int end = to - (to - from) % STRIDE;
        if (end == from) {
            into.clear();
        } else {
            summariseByBits(column, from, end, squares, into);
            if (Double.doubleToRawLongBits(into.min) < 0) {
                into.set(-greatest(column, from, end, -1), greatest(column, from, end, 1), into.sum);
            }
        }
        into.addAll(column, end, to, squares);
    }

    /**
     * Compares the values' bits as longs, which takes one or two instructions where Java's minimum of doubles takes six. The
     * order is the same unless a value is negative, and then the minimum comes out negative too.
     */
    private static void summariseByBits(double[] column, int from, int to, boolean squares, Summary into) {
        LongVector least = DoubleVector.fromArray(SPECIES, column, from).reinterpretAsLongs();
        LongVector most = least;
        DoubleVector sumA = DoubleVector.zero(SPECIES);
        DoubleVector sumB = sumA;
        DoubleVector sumC = sumA;
        DoubleVector sumD = sumA;
        for (int row = from; row < to; row += STRIDE) {
            DoubleVector a = DoubleVector.fromArray(SPECIES, column, row);
            DoubleVector b = DoubleVector.fromArray(SPECIES, column, row + LANES);
            DoubleVector c = DoubleVector.fromArray(SPECIES, column, row + 2 * LANES);
            DoubleVector d = DoubleVector.fromArray(SPECIES, column, row + 3 * LANES);
            LongVector bitsA = a.reinterpretAsLongs();
            LongVector bitsB = b.reinterpretAsLongs();
            LongVector bitsC = c.reinterpretAsLongs();
            LongVector bitsD = d.reinterpretAsLongs();
            if (!SHARES_COMPARISONS) {
                least = least.min(bitsA.min(bitsB).min(bitsC.min(bitsD)));
                most = most.max(bitsA.max(bitsB).max(bitsC.max(bitsD)));
            } else {
                VectorMask<Long> aIsLess = bitsA.lt(bitsB);
                VectorMask<Long> cIsLess = bitsC.lt(bitsD);
                least = least.min(bitsB.blend(bitsA, aIsLess).min(bitsD.blend(bitsC, cIsLess)));
                most = most.max(bitsA.blend(bitsB, aIsLess).max(bitsC.blend(bitsD, cIsLess)));
            }
            if (squares) {
                sumA = FUSES ? a.fma(a, sumA) : a.mul(a).add(sumA);
                sumB = FUSES ? b.fma(b, sumB) : b.mul(b).add(sumB);
                sumC = FUSES ? c.fma(c, sumC) : c.mul(c).add(sumC);
                sumD = FUSES ? d.fma(d, sumD) : d.mul(d).add(sumD);
            } else {
                sumA = sumA.add(a.abs());
                sumB = sumB.add(b.abs());
                sumC = sumC.add(c.abs());
                sumD = sumD.add(d.abs());
            }
        }
        into.set(
                least.reinterpretAsDoubles().reduceLanes(VectorOperators.MIN),
                most.reinterpretAsDoubles().reduceLanes(VectorOperators.MAX),
                sumA.add(sumB).add(sumC.add(sumD)).reduceLanes(VectorOperators.ADD));
    }

    /** Returns the greatest of {@code sign * value}: by bits the greatest, or if all are negative the least. */
    private static double greatest(double[] column, int from, int to, double sign) {
        LongVector least =
                DoubleVector.fromArray(SPECIES, column, from).mul(sign).reinterpretAsLongs();
        LongVector most = least;
        for (int row = from; row < to; row += LANES) {
            LongVector bits =
                    DoubleVector.fromArray(SPECIES, column, row).mul(sign).reinterpretAsLongs();
            least = least.min(bits);
            most = most.max(bits);
        }
        return most.reinterpretAsDoubles().max(least.reinterpretAsDoubles()).reduceLanes(VectorOperators.MAX);
    }

    @Override
    public void closeness(Frame frame, double[][] columns, int from, int to, double[] into, double[] spare) {
        int end = to - (to - from) % STRIDE;
        closenessByStrides(frame, columns, from, end, into);
        for (int row = end; row < to; row++) {
            into[row] = frame.closenessOfPrepared(columns, row);
        }
    }

    private static void closenessByStrides(Frame frame, double[][] columns, int from, int to, double[] into) {
        double[] origins = frame.origin;
        double[] slopes = frame.slope;
        double[] reaches = frame.reach;
        DoubleVector zero = DoubleVector.zero(SPECIES);
        DoubleVector tiny = DoubleVector.broadcast(SPECIES, Double.MIN_NORMAL);
        DoubleVector rounder = DoubleVector.broadcast(SPECIES, Frame.ROUNDER);
        for (int row = from; row < to; row += STRIDE) {
            DoubleVector toIdealA = zero;
            DoubleVector toIdealB = zero;
            DoubleVector toIdealC = zero;
            DoubleVector toIdealD = zero;
            DoubleVector toAntiA = zero;
            DoubleVector toAntiB = zero;
            DoubleVector toAntiC = zero;
            DoubleVector toAntiD = zero;
            for (int column = 0; column < origins.length; column++) {
                double[] values = columns[column];
                DoubleVector origin = DoubleVector.broadcast(SPECIES, origins[column]);
                DoubleVector slope = DoubleVector.broadcast(SPECIES, slopes[column]);
                DoubleVector reach = DoubleVector.broadcast(SPECIES, reaches[column]);
                DoubleVector a = DoubleVector.fromArray(SPECIES, values, row);
                DoubleVector b = DoubleVector.fromArray(SPECIES, values, row + LANES);
                DoubleVector c = DoubleVector.fromArray(SPECIES, values, row + 2 * LANES);
                DoubleVector d = DoubleVector.fromArray(SPECIES, values, row + 3 * LANES);
                a = a.sub(origin).mul(slope);
                b = b.sub(origin).mul(slope);
                c = c.sub(origin).mul(slope);
                d = d.sub(origin).mul(slope);
                toAntiA = FUSES ? a.fma(a, toAntiA) : a.mul(a).add(toAntiA);
                toAntiB = FUSES ? b.fma(b, toAntiB) : b.mul(b).add(toAntiB);
                toAntiC = FUSES ? c.fma(c, toAntiC) : c.mul(c).add(toAntiC);
                toAntiD = FUSES ? d.fma(d, toAntiD) : d.mul(d).add(toAntiD);
                a = reach.sub(a);
                b = reach.sub(b);
                c = reach.sub(c);
                d = reach.sub(d);
                toIdealA = FUSES ? a.fma(a, toIdealA) : a.mul(a).add(toIdealA);
                toIdealB = FUSES ? b.fma(b, toIdealB) : b.mul(b).add(toIdealB);
                toIdealC = FUSES ? c.fma(c, toIdealC) : c.mul(c).add(toIdealC);
                toIdealD = FUSES ? d.fma(d, toIdealD) : d.mul(d).add(toIdealD);
            }
            // Frame.closenessOfSquares, four times.
            DoubleVector a =
                    toAntiA.div(toIdealA.mul(toAntiA).sqrt().add(toAntiA).add(tiny));
            DoubleVector b =
                    toAntiB.div(toIdealB.mul(toAntiB).sqrt().add(toAntiB).add(tiny));
            DoubleVector c =
                    toAntiC.div(toIdealC.mul(toAntiC).sqrt().add(toAntiC).add(tiny));
            DoubleVector d =
                    toAntiD.div(toIdealD.mul(toAntiD).sqrt().add(toAntiD).add(tiny));
            DoubleVector splitA = a.mul(rounder);
            DoubleVector splitB = b.mul(rounder);
            DoubleVector splitC = c.mul(rounder);
            DoubleVector splitD = d.mul(rounder);
            EXACT.cast(splitA.sub(splitA.sub(a))).intoArray(into, row);
            EXACT.cast(splitB.sub(splitB.sub(b))).intoArray(into, row + LANES);
            EXACT.cast(splitC.sub(splitC.sub(c))).intoArray(into, row + 2 * LANES);
            EXACT.cast(splitD.sub(splitD.sub(d))).intoArray(into, row + 3 * LANES);
        }
    }

    @Override
    public boolean needsSpare() {
        return false;
    }

    @Override
    public boolean fuses() {
        return FUSES;
    }
}
