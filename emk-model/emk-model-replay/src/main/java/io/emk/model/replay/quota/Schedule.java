package io.emk.model.replay.quota;

import io.emk.model.replay.quota.QuotaTrace.Instance;
import io.emk.model.types.Resources;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A trace laid out in steps, with only the resources of the pool. An instance is wanted in each step whose time t has
 * start &lt;= t &lt; end, so one that comes and goes between two steps is never seen.
 */
final class Schedule {
    static final int STEP_SECONDS = 60;
    private static final int MOST_STEPS = 5 * 366 * 24 * 60;

    final Resources capacity;
    final List<String> tenants;
    final int steps;

    /** The resource in which service is measured: CPU, if the pool has it. */
    final int measured;

    // By instance, in order of arrival.
    final int[] tenant;
    final int[] arrival;
    final int[] departure;
    final Resources[] request;
    final long[][] amounts;

    /** The instances in order of departure. */
    final int[] leaving;

    Schedule(QuotaTrace trace, Resources capacity) {
        if (capacity.isEmpty()) {
            throw new IllegalArgumentException("The capacity names no resource. Give one, such as cpu=64.");
        }
        if (trace.seconds() / STEP_SECONDS > MOST_STEPS) {
            throw new IllegalArgumentException(
                    "The trace spans %s seconds, over five years. Check that its times are in seconds."
                            .formatted(trace.seconds()));
        }
        this.capacity = capacity;
        tenants = trace.tenants();
        steps = (int) Math.ceil(trace.seconds() / STEP_SECONDS) + 1;
        List<String> resources = capacity.names();
        measured = Math.max(0, resources.indexOf(Resources.CPU));
        List<Instance> seen = trace.instances.stream()
                .filter(each -> stepOf(each.start()) < stepOf(each.end()))
                .toList();
        tenant = seen.stream()
                .mapToInt(each -> Collections.binarySearch(tenants, each.tenant()))
                .toArray();
        arrival = seen.stream().mapToInt(each -> stepOf(each.start())).toArray();
        departure = seen.stream().mapToInt(each -> stepOf(each.end())).toArray();
        amounts = seen.stream()
                .map(each -> resources.stream().mapToLong(each.request()::get).toArray())
                .toArray(long[][]::new);
        request = Stream.of(amounts).map(capacity::withAmounts).toArray(Resources[]::new);
        leaving = IntStream.range(0, seen.size())
                .boxed()
                .sorted(Comparator.comparingInt(i -> departure[i]))
                .mapToInt(i -> i)
                .toArray();
        Resources total = Stream.of(request).reduce(Resources.NONE, Resources::plus);
        if (resources.stream().anyMatch(resource -> total.get(resource) == Long.MAX_VALUE)) {
            throw new IllegalArgumentException("The trace's requests are too large to add up. Check their units.");
        }
    }

    private int stepOf(double seconds) {
        return (int) Math.max(0, Math.min(steps, Math.ceil(seconds / STEP_SECONDS)));
    }

    int resources() {
        return capacity.size();
    }

    /** Returns each tenant's demand for a resource, summed over all steps. */
    double[] demandOverTime(int resource) {
        double[] demand = new double[tenants.size()];
        for (int i = 0; i < tenant.length; i++) {
            demand[tenant[i]] += (double) amounts[i][resource] * (departure[i] - arrival[i]);
        }
        return demand;
    }
}
