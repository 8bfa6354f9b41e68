package io.emk.bench.dissertation;

import io.emk.model.replay.internal.quota.PolicyOutcome;
import io.emk.model.replay.internal.quota.Timeline.Point;
import io.emk.model.replay.quota.Indices;
import io.emk.model.replay.quota.Indices.Weights;
import io.emk.model.types.Resources;
import java.util.Arrays;
import java.util.List;

/**
 * The study's figures for one run. The dissertation does not say how it normalises the parts of its indices, so the
 * readings here are ours; docs/quota-replay.md lists them.
 */
record Measures(double efficiency, double success, double fairness, double flexibility, double adaptability) {
    private static final int WINDOW_MINUTES = 60;
    private static final int CALM_MINUTES = 10;
    private static final double TOLERATED_SHORTFALL = 0.1;

    static Measures of(PolicyOutcome outcome) {
        List<Point> minutes = outcome.timeline().points();
        double[] before = shortfalls(minutes.subList(Load.SHIFT_MINUTE - WINDOW_MINUTES, Load.SHIFT_MINUTE));
        double[] after = shortfalls(minutes.subList(Load.SHIFT_MINUTE, Load.SHIFT_MINUTE + WINDOW_MINUTES));
        double flexibility = Indices.flexibility(
                (double) minutesToSettle(after) / WINDOW_MINUTES,
                (double) Arrays.stream(after)
                                .filter(each -> each > TOLERATED_SHORTFALL)
                                .count()
                        / WINDOW_MINUTES,
                Math.max(0, mean(after) - mean(before)),
                Weights.EQUAL);
        // Under Attrition the quotas can add up to less than what runs.
        double unusedQuota = mean(minutes.stream()
                .mapToDouble(each -> Math.max(0, 1 - each.admitted() / each.quota()))
                .toArray());
        double adaptability = Indices.adaptability(
                Math.min(1, outcome.measures().meanWaitSeconds() / Load.MEAN_LIFE_SECONDS),
                outcome.measures().admitted(),
                unusedQuota,
                Weights.EQUAL);
        return new Measures(
                outcome.measures().efficiency(),
                outcome.measures().admitted(),
                outcome.measures().fairness(),
                flexibility,
                adaptability);
    }

    /** Returns, for each minute, the fraction of the demand that the pool had room for and yet did not run. */
    private static double[] shortfalls(List<Point> minutes) {
        double capacity = (double) Load.CAPACITY.get(Resources.CPU);
        return minutes.stream()
                .mapToDouble(each -> each.demand() == 0 ? 0 : 1 - each.admitted() / Math.min(each.demand(), capacity))
                .toArray();
    }

    /** Returns the minutes that pass before ten in a row have a tolerable shortfall. */
    static int minutesToSettle(double[] shortfalls) {
        int settledAt = 0;
        for (int minute = 0; minute < shortfalls.length && minute - settledAt < CALM_MINUTES; minute++) {
            if (shortfalls[minute] > TOLERATED_SHORTFALL) {
                settledAt = minute + 1;
            }
        }
        return settledAt;
    }

    private static double mean(double[] values) {
        return Arrays.stream(values).average().orElseThrow();
    }
}
