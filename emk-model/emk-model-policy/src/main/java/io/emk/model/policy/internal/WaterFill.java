package io.emk.model.policy.internal;

import static io.emk.model.policy.internal.Amounts.positivePart;

/**
 * Weighted water-filling in exact integers.
 *
 * <p>A claimant's k-th step above its floor comes at level (k − ½)/w, which favours neither heavy nor light claimants
 * (the Sainte-Laguë rule). Steps go out by level, ties by index, until one does
 * not fit. That order does not depend on the capacity, so more capacity never lowers a share.
 *
 * <p>The steps are never listed. A secant search over the level finds the last one that fits in a handful of passes,
 * and drops each claimant whose amount is the same at both ends of the bracket.
 */
public final class WaterFill {
    /** The level that {@link #fill} returns when every demand was met. */
    public static final double ALL_MET = Double.POSITIVE_INFINITY;

    // Levels lie on a grid of 40 significant bits, so that 3/6 ties with 1/2 however the weights were rounded.
    private static final int COARSE_BITS = 12;
    private static final long HALF_CELL = 1L << (COARSE_BITS - 1);
    private static final long LOWEST_CELL = cellOf(1e-200);
    private static final long HIGHEST_CELL = cellOf(1e200);
    // From here on every second probe bisects, which bounds the search whatever the weights.
    private static final int FREE_PROBES = 16;

    private final long step;
    private final long room;
    private final long[] given;

    // The open claimants, packed at the front.
    private int count;
    private final int[] index;
    private final double[] weight;
    private final long[] headStart;
    private final long[] unmet;
    private long[] gainAtLow;
    private long[] gainAtHigh;
    private long[] gainAtProbe;

    // What is handed out at the low cell fits; at the high cell it does not.
    private long low = LOWEST_CELL;
    private long high = HIGHEST_CELL;
    private long totalAtLow;
    private long totalAtHigh;
    private long settledTotal;

    private WaterFill(long room, long step, double[] weights, long[] floors, long[] demands, long[] given) {
        this.room = room;
        this.step = step;
        this.given = given;
        count = given.length;
        index = new int[count];
        weight = weights.clone();
        headStart = new long[count];
        unmet = new long[count];
        for (int i = 0; i < count; i++) {
            index[i] = i;
            headStart[i] = positivePart(given[i] - floors[i]);
            unmet[i] = positivePart(demands[i] - given[i]);
        }
        gainAtLow = new long[count];
        gainAtHigh = unmet.clone();
        gainAtProbe = new long[count];
    }

    /**
     * Raises each {@code given[i]} to {@code max(given[i], min(demands[i], floors[i] + level * weights[i] steps))}, at
     * the highest level that keeps the sum within the capacity. Writes only to {@code given}.
     *
     * @param weights from 1e-150 to 1e150; anything finite where the demand is already met
     * @param floors no more than {@code given}
     * @return the level reached, or {@link #ALL_MET}
     */
    public static double fill(long capacity, long step, double[] weights, long[] floors, long[] demands, long[] given) {
        long held = Amounts.sum(given);
        long wanted = 0;
        long overflow = 0;
        for (int i = 0; i < given.length; i++) {
            wanted += positivePart(demands[i] - given[i]);
            overflow |= wanted;
        }
        if (overflow < 0) {
            wanted = Long.MAX_VALUE;
        }
        long room = capacity - held;
        if (wanted == 0) {
            return ALL_MET;
        }
        if (room <= 0) {
            return 0;
        }
        if (overflow >= 0 && wanted <= room) {
            for (int i = 0; i < given.length; i++) {
                given[i] += positivePart(demands[i] - given[i]);
            }
            return ALL_MET;
        }
        WaterFill search = new WaterFill(room, step, weights, floors, demands, given);
        search.narrowBracket(wanted);
        return search.handOut();
    }

    /** Returns the whole steps that a weight reaches at a level, as an amount. */
    public static long amountAt(double level, double weight, long step) {
        return Math.min((long) (level * weight + 0.5), Long.MAX_VALUE / step) * step;
    }

    private void narrowBracket(long wanted) {
        totalAtHigh = wanted;
        double previousLevel = 0;
        long previousTotal = 0;
        long cell = cellOf((double) room / step / openWeight());
        for (int probes = 1; high - low > 1 && totalAtLow < room; probes++) {
            cell = Math.max(low + 1, Math.min(high - 1, cell));
            double level = levelOf(cell);
            long total = probe(cell);
            long stepsInBracket = (totalAtHigh - totalAtLow) / step;
            // By the second probe, most claimants whose demand will be met have it.
            if (probes == 2 || stepsInBracket < count / 2) {
                dropSettled();
            }
            boolean converging = Math.abs(total - room) < Math.abs(previousTotal - room) / 2;
            if (probes >= FREE_PROBES && probes % 2 == 0) {
                cell = (low + high) >>> 1;
            } else if (!converging && stepsInBracket <= 2L * count) {
                cell = cellOfAnOpenStep();
            } else {
                cell = cellBySecant(previousLevel, previousTotal, level, total);
            }
            previousLevel = level;
            previousTotal = total;
        }
    }

    private double openWeight() {
        double sum = 0;
        for (int i = 0; i < count; i++) {
            sum += weight[i] * Long.signum(unmet[i]);
        }
        return sum;
    }

    /** Moves one end of the bracket to the cell, and returns what goes out there. */
    private long probe(long cell) {
        double level = levelOf(cell);
        long[] gains = gainAtProbe;
        long mostSteps = Long.MAX_VALUE / step;
        long total = settledTotal;
        long overflow = 0;
        for (int i = 0; i < count; i++) {
            long reached = smaller((long) (level * weight[i] + 0.5), mostSteps) * step;
            long gain = smaller(positivePart(reached - headStart[i]), unmet[i]);
            gains[i] = gain;
            total += gain;
            overflow |= total;
        }
        if (overflow >= 0 && total <= room) {
            low = cell;
            totalAtLow = total;
            gainAtProbe = gainAtLow;
            gainAtLow = gains;
            return total;
        }
        high = cell;
        totalAtHigh = overflow < 0 ? Long.MAX_VALUE : total;
        gainAtProbe = gainAtHigh;
        gainAtHigh = gains;
        return totalAtHigh;
    }

    private long cellBySecant(double previousLevel, long previousTotal, double level, long total) {
        // Aim a little towards the far end: a search that lands on one side only never lets a claimant be dropped.
        double margin = step * Math.sqrt(count) / 2;
        double aim = totalAtHigh - room > room - totalAtLow ? room + margin : room - margin;
        double move = level - previousLevel;
        double next =
                total == previousTotal ? level + 4 * move : level + move * (aim - total) / (total - previousTotal);
        if (!(next > levelOf(low) && next < levelOf(high))) {
            double part = (room - totalAtLow + 0.5) / (totalAtHigh - totalAtLow);
            next = high == HIGHEST_CELL ? 2 * levelOf(low) : levelOf(low) + part * (levelOf(high) - levelOf(low));
        }
        return cellOf(next);
    }

    /** Picks a pivot as quickselect would. When many steps tie, this ends the search in two probes. */
    private long cellOfAnOpenStep() {
        int i = count / 2;
        while (gainAtLow[i] == gainAtHigh[i]) {
            i = (i + 1) % count;
        }
        long nextStep = (headStart[i] + gainAtLow[i]) / step + 1;
        return cellOf((nextStep - 0.5) / weight[i]);
    }

    /** Has no branch, since the processor could not foresee which claimants are settled. */
    private void dropSettled() {
        int open = 0;
        long settled = 0;
        for (int i = 0; i < count; i++) {
            long gain = gainAtLow[i];
            long isOpen = (gain - gainAtHigh[i]) >> 63;
            given[index[i]] += gain & ~isOpen;
            settled += gain & ~isOpen;
            index[open] = index[i];
            weight[open] = weight[i];
            headStart[open] = headStart[i];
            unmet[open] = unmet[i];
            gainAtLow[open] = gain;
            gainAtHigh[open] = gainAtHigh[i];
            open -= (int) isOpen;
        }
        settledTotal += settled;
        count = open;
    }

    /** Gives everyone the low end, then the tied steps of the high end in index order. */
    private double handOut() {
        long left = room - totalAtLow;
        for (int i = 0; i < count; i++) {
            long gain = gainAtHigh[i];
            if (gain - gainAtLow[i] <= left) {
                left -= gain - gainAtLow[i];
            } else {
                long most = gainAtLow[i] + left;
                gain = left == 0 ? most : Math.max(gainAtLow[i], most - (headStart[i] + most) % step);
                left = 0;
            }
            given[index[i]] += gain;
        }
        return levelOf(low);
    }

    private static long cellOf(double level) {
        return (Double.doubleToRawLongBits(level) + HALF_CELL - 1) >>> COARSE_BITS;
    }

    private static double levelOf(long cell) {
        return Double.longBitsToDouble(cell << COARSE_BITS | HALF_CELL);
    }

    private static long smaller(long a, long b) {
        return a - positivePart(a - b);
    }
}
