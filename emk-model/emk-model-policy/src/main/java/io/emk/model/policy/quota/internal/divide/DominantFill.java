package io.emk.model.policy.quota.internal.divide;

import io.emk.model.policy.internal.Amounts;
import io.emk.model.policy.internal.WaterFill;
import java.util.Arrays;

/**
 * One rung under dominant resource fairness. Every claimant grows along its own demand, at a pace that keeps weighted
 * dominant shares equal, and stops when a resource that it still needs runs out.
 */
final class DominantFill {
    private final long[] capacity;
    private final Ladder[] ladders;
    private final long[][] given;
    private final long[][] limits;

    /** Steps of each resource for each unit of the level. */
    private final double[][] pace;

    DominantFill(long[] capacity, Ladder[] ladders, double[] weights, long[][] given, long[][] demands) {
        this.capacity = capacity;
        this.ladders = ladders;
        this.given = given;
        limits = Arrays.stream(demands).map(long[]::clone).toArray(long[][]::new);
        pace = new double[ladders.length][weights.length];
        for (int i = 0; i < weights.length; i++) {
            double dominantShare = 0;
            for (int r = 0; r < ladders.length; r++) {
                dominantShare = Math.max(dominantShare, aboveFloor(r, i) / Math.max(1, capacity[r]));
            }
            for (int r = 0; r < ladders.length && dominantShare > 0; r++) {
                pace[r][i] = weights[i] * aboveFloor(r, i) / ladders[r].step() / dominantShare;
            }
        }
    }

    private double aboveFloor(int r, int i) {
        return (double) (limits[r][i] - ladders[r].floor()[i]);
    }

    /** Writes only to {@code given}. */
    void fill() {
        boolean[] done = new boolean[ladders.length];
        for (int round = 0; round < ladders.length; round++) {
            int first = -1;
            double firstLevel = WaterFill.ALL_MET;
            for (int r = 0; r < ladders.length; r++) {
                double level = done[r] ? WaterFill.ALL_MET : fill(r, given[r].clone());
                if (level < firstLevel) {
                    first = r;
                    firstLevel = level;
                }
            }
            if (first < 0) {
                break;
            }
            fill(first, given[first]);
            done[first] = true;
            stopThoseShortOf(first, firstLevel);
        }
        for (int r = 0; r < ladders.length; r++) {
            if (!done[r]) {
                fill(r, given[r]);
            }
        }
    }

    private double fill(int r, long[] into) {
        return WaterFill.fill(capacity[r], ladders[r].step(), pace[r], ladders[r].floor(), limits[r], into);
    }

    private void stopThoseShortOf(int exhausted, double level) {
        for (int i = 0; i < given[exhausted].length; i++) {
            if (given[exhausted][i] < limits[exhausted][i]) {
                for (int r = 0; r < ladders.length; r++) {
                    long reached = WaterFill.amountAt(level, pace[r][i], ladders[r].step());
                    limits[r][i] = Math.min(limits[r][i], Amounts.add(ladders[r].floor()[i], reached));
                }
            }
        }
    }
}
