package io.emk.model.replay.internal.quota;

import io.emk.model.replay.quota.Indices;
import io.emk.model.types.Quantities.ResourceUnit;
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
    private long refusedWithRoom;
    private long stepsBelowFloors;

    Tally(Schedule schedule) {
        this.schedule = schedule;
        capacity = schedule.capacity.get(schedule.resource);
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

    void countArrival(boolean admittedAtOnce, boolean refusedThoughItFitted) {
        refusedWithRoom += refusedThoughItFitted ? 1 : 0;
        laterArrivals++;
        firstTries += admittedAtOnce ? 1 : 0;
    }

    void countStep(Cluster cluster) {
        int step = cluster.step;
        double demand = 0;
        for (int tenant = 0; tenant < ran.length; tenant++) {
            ran[tenant] += (double) cluster.used(tenant);
            demand += (double) cluster.demand(tenant);
            stepsBelowFloors += Referee.waitsWithinFloor(cluster, tenant) ? 1 : 0;
            chart(0, step, cluster, tenant);
        }
        for (int chart = 0; chart < charted.length; chart++) {
            chart(chart + 1, step, cluster, charted[chart]);
        }
        possible += Math.min(demand, (double) capacity);
    }

    private void chart(int chart, int step, Cluster cluster, int tenant) {
        double[] point = sums[chart][step / stepsAPoint];
        point[0] += (double) cluster.demand(tenant);
        point[1] += (double) cluster.used(tenant);
        point[2] += (double) Math.min(cluster.quota(tenant), capacity);
    }

    PolicyOutcome.Measures measures(Cluster cluster) {
        // A job that is evicted starts again from nothing, so what it had done is no service.
        double[] served = IntStream.range(0, ran.length)
                .mapToDouble(tenant -> ran[tenant] - (schedule.jobs ? cluster.lost[tenant] : 0))
                .toArray();
        double[] waits = Arrays.stream(cluster.waited)
                .sorted()
                .mapToDouble(steps -> (double) steps * Schedule.STEP_SECONDS)
                .toArray();
        double perQuantity = ResourceUnit.of(schedule.resource) == ResourceUnit.MILLICORES ? 1000 : 1;
        return new PolicyOutcome.Measures(
                ratio(Arrays.stream(served).sum(), Arrays.stream(demanded).sum()),
                ratio((double) firstTries, (double) laterArrivals),
                cluster.writes,
                cluster.overcommits,
                ratio(cluster.startedCount(), waits.length),
                ratio(Arrays.stream(ran).sum(), possible),
                Indices.jain(IntStream.range(0, ran.length)
                        .filter(tenant -> demanded[tenant] > 0)
                        .mapToDouble(tenant -> served[tenant] / demanded[tenant])
                        .toArray()),
                Arrays.stream(waits).average().orElse(0),
                waits.length == 0 ? 0 : waits[(int) Math.ceil(0.95 * waits.length) - 1],
                Arrays.stream(waits).max().orElse(0),
                refusedWithRoom,
                (double) cluster.writes / Math.max(1, waits.length),
                cluster.evictions,
                Arrays.stream(cluster.lost).sum() / perQuantity * Schedule.STEP_SECONDS,
                (double) stepsBelowFloors * Schedule.STEP_SECONDS);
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
            String name = chart == 0
                    ? "pool"
                    : schedule.tenants.get(charted[chart - 1]).id();
            timelines.add(new Timeline(name, List.copyOf(points)));
        }
        return List.copyOf(timelines);
    }

    // Sums of doubles in two orders can differ in the last place.
    private static double ratio(double part, double whole) {
        return whole == 0 ? 1 : Math.min(1, part / whole);
    }
}
