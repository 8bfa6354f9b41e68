package io.emk.topsis;

import java.util.Arrays;

/** The kernel for hosts without the Vector API, in loops simple enough for the JIT to vectorise. */
final class PlainLoops implements Loops {
    @Override
    public void summarise(double[] column, int from, int to, boolean squares, Summary into) {
        double min = Double.POSITIVE_INFINITY;
        double max = Double.NEGATIVE_INFINITY;
        // The JIT may not reorder a floating-point sum, so independent ones are spelt out.
        double sum0 = 0;
        double sum1 = 0;
        double sum2 = 0;
        double sum3 = 0;
        int row = from;
        for (; row < to - 3; row += 4) {
            double a = column[row];
            double b = column[row + 1];
            double c = column[row + 2];
            double d = column[row + 3];
            sum0 += squares ? a * a : Math.abs(a);
            sum1 += squares ? b * b : Math.abs(b);
            sum2 += squares ? c * c : Math.abs(c);
            sum3 += squares ? d * d : Math.abs(d);
            // A new extreme is rare, so these branches cost less than Math.min and Math.max.
            if (a < min || b < min || c < min || d < min) {
                min = Math.min(Math.min(a, b), Math.min(c, d));
            }
            if (a > max || b > max || c > max || d > max) {
                max = Math.max(Math.max(a, b), Math.max(c, d));
            }
        }
        for (; row < to; row++) {
            double value = column[row];
            sum0 += squares ? value * value : Math.abs(value);
            min = Math.min(min, value);
            max = Math.max(max, value);
        }
        into.set(min, max, (sum0 + sum1) + (sum2 + sum3));
    }

    @Override
    public void closeness(Frame frame, double[][] columns, int from, int to, double[] into, int at, Scratch scratch) {
        int rows = to - from;
        double[][] buffers = scratch.buffers(3, rows);
        double[] values = buffers[0];
        double[] toIdeal = buffers[1];
        double[] toAntiIdeal = buffers[2];
        Arrays.fill(toIdeal, 0, rows, 0);
        Arrays.fill(toAntiIdeal, 0, rows, 0);
        for (int column = 0; column < frame.width(); column++) {
            // The JIT vectorises only where all arrays share one index, hence the copy.
            System.arraycopy(columns[column], from, values, 0, rows);
            addSquares(
                    values, rows, frame.origin[column], frame.slope[column], frame.reach[column], toIdeal, toAntiIdeal);
        }
        for (int row = 0; row < rows; row++) {
            values[row] = Frame.closenessOfSquares(toIdeal[row], toAntiIdeal[row]);
        }
        System.arraycopy(values, 0, into, at, rows);
    }

    private static void addSquares(
            double[] values,
            int rows,
            double origin,
            double slope,
            double reach,
            double[] toIdeal,
            double[] toAntiIdeal) {
        for (int row = 0; row < rows; row++) {
            double gained = (values[row] - origin) * slope;
            double missing = reach - gained;
            toAntiIdeal[row] += gained * gained;
            toIdeal[row] += missing * missing;
        }
    }
}
