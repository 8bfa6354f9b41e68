package io.emk.model.replay.quota;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** Counts what happens in one run. */
final class Tally {
    private static final int MOST_POINTS = 600;
    private static final int TENANTS_CHARTED = 4;

    private final Schedule schedule;
    private final long capacity;
    private final double[] demanded;
    private final double[] ran;
    private final int[] charted;
    private final int stepsAPoint;

    // By chart (the pool first), point, and then demand, admitted, quota.
    private final double[][][] sums;

    private double possible;
    private long laterArrivals;
    private long firstTries;
    private long everRan;
    private long stepsWaited;
    long writes;
    long overcommits;

    Tally(Schedule schedule) {
        this.schedule = schedule;
        capacity = schedule.capacity.get(schedule.capacity.names().get(schedule.measured));
        demanded = schedule.demandOverTime(schedule.measured);
        ran = new double[demanded.length];
        int[] arrivals = new int[demanded.length];
        Arrays.stream(schedule.tenant).forEach(tenant -> arrivals[tenant]++);
        charted = IntStream.range(0, arrivals.length)
                .boxed()
                .sorted(Comparator.comparingInt(tenant -> -arrivals[tenant]))
                .limit(TENANTS_CHARTED)
                .mapToInt(tenant -> tenant)
                .toArray();
        stepsAPoint = (schedule.steps - 1) / MOST_POINTS + 1;
        sums = new double[1 + charted.length][(schedule.steps - 1) / stepsAPoint + 1][3];
    }

    void countArrival(boolean admittedAtOnce) {
        laterArrivals++;
        firstTries += admittedAtOnce ? 1 : 0;
    }

    void countStep(int step, Cluster cluster) {
        double demand = 0;
        for (int tenant = 0; tenant < ran.length; tenant++) {
            ran[tenant] += (double) cluster.used(tenant);
            demand += (double) cluster.demand(tenant);
            chart(0, step, cluster, tenant);
        }
        for (int chart = 0; chart < charted.length; chart++) {
            chart(chart + 1, step, cluster, charted[chart]);
        }
        possible += Math.min(demand, (double) capacity);
        stepsWaited += cluster.waitingCount();
        everRan = cluster.startedCount();
    }

    private void chart(int chart, int step, Cluster cluster, int tenant) {
        double[] point = sums[chart][step / stepsAPoint];
        point[0] += (double) cluster.demand(tenant);
        point[1] += (double) cluster.used(tenant);
        point[2] += (double) Math.min(cluster.quota(tenant), capacity);
    }

    double served() {
        return ratio(Arrays.stream(ran).sum(), Arrays.stream(demanded).sum());
    }

    double firstTry() {
        return ratio((double) firstTries, (double) laterArrivals);
    }

    double admitted() {
        return ratio((double) everRan, schedule.tenant.length);
    }

    double efficiency() {
        return ratio(Arrays.stream(ran).sum(), possible);
    }

    double fairness() {
        return Indices.jain(IntStream.range(0, ran.length)
                .filter(tenant -> demanded[tenant] > 0)
                .mapToDouble(tenant -> ran[tenant] / demanded[tenant])
                .toArray());
    }

    double meanWaitSeconds() {
        return (double) stepsWaited * Schedule.STEP_SECONDS / Math.max(1, schedule.tenant.length);
    }

    List<Timeline> timelines() {
        List<Timeline> timelines = new ArrayList<>();
        for (int chart = 0; chart < sums.length; chart++) {
            List<Timeline.Point> points = new ArrayList<>();
            for (int first = 0; first < schedule.steps; first += stepsAPoint) {
                double[] sum = sums[chart][first / stepsAPoint];
                int steps = Math.min(stepsAPoint, schedule.steps - first);
                points.add(new Timeline.Point(
                        (double) first * Schedule.STEP_SECONDS, sum[0] / steps, sum[1] / steps, sum[2] / steps));
            }
            timelines.add(new Timeline(chart == 0 ? "pool" : schedule.tenants.get(charted[chart - 1]), points));
        }
        return List.copyOf(timelines);
    }

    // Sums of doubles in two orders can differ in the last place.
    private static double ratio(double part, double whole) {
        return whole == 0 ? 1 : Math.min(1, part / whole);
    }
}
