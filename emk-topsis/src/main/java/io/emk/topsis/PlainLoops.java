package io.emk.topsis;

import java.util.Arrays;

/** The kernel for hosts without the Vector API, in loops simple enough for the JIT to vectorise. */
final class PlainLoops implements Loops {
    /**
     * The JIT may not reorder a floating-point sum, so four independent ones are spelt out. The extremes are found on
     * the values' bits, which compare faster, and in the same order unless a value is negative.
     */
    @Override
    public void summarise(double[] column, int from, int to, boolean squares, Summary into) {
        long least = from < to ? Double.doubleToRawLongBits(column[from]) : 0;
        long most = least;
        // Branches limit this loop, so one test serves both ends: shifted, bits below the least wrap round to the top.
        long shift = Long.MIN_VALUE - least;
        long top = most + shift;
        double sumA = 0;
        double sumB = 0;
        double sumC = 0;
        double sumD = 0;
        int row = from;
        for (; row < to - 3; row += 4) {
            double a = column[row];
            double b = column[row + 1];
            double c = column[row + 2];
            double d = column[row + 3];
            sumA += squares ? a * a : Math.abs(a);
            sumB += squares ? b * b : Math.abs(b);
            sumC += squares ? c * c : Math.abs(c);
            sumD += squares ? d * d : Math.abs(d);
            long bitsA = Double.doubleToRawLongBits(a);
            long bitsB = Double.doubleToRawLongBits(b);
            long bitsC = Double.doubleToRawLongBits(c);
            long bitsD = Double.doubleToRawLongBits(d);
            if (bitsA + shift > top || bitsB + shift > top || bitsC + shift > top || bitsD + shift > top) {
                least = Math.min(least, Math.min(Math.min(bitsA, bitsB), Math.min(bitsC, bitsD)));
                most = Math.max(most, Math.max(Math.max(bitsA, bitsB), Math.max(bitsC, bitsD)));
                shift = Long.MIN_VALUE - least;
                top = most + shift;
            }
        }
        into.clear();
        if (row > from) {
            into.set(Double.longBitsToDouble(least), Double.longBitsToDouble(most), (sumA + sumB) + (sumC + sumD));
            if (least < 0) {
                mendExtremes(column, from, row, into);
            }
        }
        into.addAll(column, row, to, squares);
    }

    /** Among negative values the bits run backwards: the least are those of the value nearest to zero. */
    private static void mendExtremes(double[] column, int from, int to, Summary into) {
        double min = into.min;
        for (int row = from; row < to; row++) {
            if (column[row] < min) {
                min = column[row];
            }
        }
        into.set(min, Math.max(into.min, into.max), into.sum);
    }

    @Override
    public void closeness(Frame frame, double[][] columns, int from, int to, double[] into, double[] spare) {
        // The JIT vectorises a loop only if all its arrays share one index, so the sums are as long as the columns.
        Arrays.fill(into, from, to, 0);
        Arrays.fill(spare, from, to, 0);
        for (int column = 0; column < frame.width(); column += 2) {
            addSquares(frame, columns, column, from, to, into, spare);
        }
        for (int row = from; row < to; row++) {
            into[row] = Frame.closenessOfSquares(into[row], spare[row]);
        }
    }

    /** Takes two columns at once, which halves the stores. With three the JIT no longer vectorises the loop. */
    private static void addSquares(
            Frame frame, double[][] columns, int first, int from, int to, double[] toIdeal, double[] toAntiIdeal) {
        boolean paired = first + 1 < frame.width();
        int second = paired ? first + 1 : first;
        double[] valuesA = columns[first];
        double[] valuesB = columns[second];
        double originA = frame.origin[first];
        double originB = frame.origin[second];
        double slopeA = frame.slope[first];
        double slopeB = paired ? frame.slope[second] : 0;
        double reachA = frame.reach[first];
        double reachB = paired ? frame.reach[second] : 0;
        for (int row = from; row < to; row++) {
            double gainedA = (valuesA[row] - originA) * slopeA;
            double gainedB = (valuesB[row] - originB) * slopeB;
            double missingA = reachA - gainedA;
            double missingB = reachB - gainedB;
            toAntiIdeal[row] = toAntiIdeal[row] + gainedA * gainedA + gainedB * gainedB;
            toIdeal[row] = toIdeal[row] + missingA * missingA + missingB * missingB;
        }
    }

    @Override
    public boolean needsSpare() {
        return true;
    }

    @Override
    public boolean fuses() {
        return false;
    }
}
