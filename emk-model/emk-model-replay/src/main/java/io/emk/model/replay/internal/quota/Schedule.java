package io.emk.model.replay.internal.quota;

import io.emk.model.replay.internal.quota.QuotaTrace.Instance;
import io.emk.model.types.Resources;
import io.emk.model.types.tenant.Tenant;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToIntFunction;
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
    /** Whether a refused instance waits and then runs its whole length. */
    final boolean jobs;
    /** Those of the trace and those declared, parents too, in id order. */
    final List<Tenant> tenants;
    /** Each tenant's parent, or -1. */
    final int[] parent;
    /** The tenants, each before its parent. */
    final int[] childrenFirst;

    /** The tenants that are not parents, and so have a quota. */
    final int[] leaves;

    final int steps;

    /** The resource in which service is measured: CPU, if the pool has it. */
    final String resource;
    /** Its place among the capacity's names. */
    final int measured;

    // By instance, in order of arrival.
    final int[] tenant;
    final int[] arrival;
    final int[] departure;
    final Resources[] request;
    final long[][] amounts;

    private final Map<String, Integer> indexById = new HashMap<>();
    private final BitSet parents = new BitSet();

    Schedule(QuotaTrace trace, Resources capacity, List<Tenant> declared, boolean jobs) {
        if (capacity.isEmpty()) {
            throw new IllegalArgumentException("The capacity names no resource. Give one, such as cpu=64.");
        }
        if (trace.seconds() / STEP_SECONDS > MOST_STEPS) {
            throw new IllegalArgumentException(
                    "The trace spans %s seconds, over five years. Check that its times are in seconds."
                            .formatted(trace.seconds()));
        }
        this.capacity = capacity;
        this.jobs = jobs;
        Map<String, Tenant> named = new HashMap<>();
        declared.forEach(each -> each.namespaces().forEach(namespace -> named.put(namespace, each)));
        declared.forEach(each -> named.put(each.id(), each));
        trace.tenants()
                .forEach(id ->
                        named.computeIfAbsent(id, unused -> Tenant.builder(id).build()));
        // Each tenant has one quota here, which goes by its id.
        tenants = named.values().stream()
                .distinct()
                .map(each -> each.toBuilder().namespace(each.id()).build())
                .sorted(Comparator.comparing(Tenant::id))
                .toList();
        tenants.forEach(each -> indexById.put(each.id(), indexById.size()));
        parent = tenants.stream()
                .mapToInt(each -> each.parent().map(this::indexOf).orElse(-1))
                .toArray();
        Arrays.stream(parent).filter(each -> each >= 0).forEach(parents::set);
        leaves = IntStream.range(0, parent.length)
                .filter(each -> !isParent(each))
                .toArray();
        childrenFirst = IntStream.range(0, parent.length)
                .boxed()
                .sorted(Comparator.comparingLong(each -> -lineOf(each).count()))
                .mapToInt(each -> each)
                .toArray();
        ToIntFunction<String> tenantOf =
                name -> indexOf(Objects.requireNonNull(named.get(name)).id());
        for (String name : trace.tenants()) {
            if (isParent(tenantOf.applyAsInt(name))) {
                throw new IllegalArgumentException(
                        "The trace has instances of '%s', which is a parent and runs nothing. Give them to a child."
                                .formatted(name));
            }
        }
        steps = (int) Math.ceil(trace.seconds() / STEP_SECONDS) + 1;
        List<String> resources = capacity.names();
        measured = Math.max(0, resources.indexOf(Resources.CPU));
        resource = resources.get(measured);
        List<Instance> seen = trace.instances().stream()
                .filter(each -> stepOf(each.start()) < stepOf(each.end()))
                .toList();
        tenant = seen.stream()
                .mapToInt(each -> tenantOf.applyAsInt(each.tenant()))
                .toArray();
        arrival = seen.stream().mapToInt(each -> stepOf(each.start())).toArray();
        departure = seen.stream().mapToInt(each -> stepOf(each.end())).toArray();
        amounts = seen.stream()
                .map(each -> resources.stream().mapToLong(each.request()::get).toArray())
                .toArray(long[][]::new);
        request = Stream.of(amounts).map(capacity::withAmounts).toArray(Resources[]::new);

        Resources total = Stream.of(request).reduce(Resources.NONE, Resources::plus);
        if (resources.stream().anyMatch(name -> total.get(name) == Long.MAX_VALUE)) {
            throw new IllegalArgumentException("The trace's requests are too large to add up. Check their units.");
        }
    }

    private int stepOf(double seconds) {
        return (int) Math.max(0, Math.min(steps, Math.ceil(seconds / STEP_SECONDS)));
    }

    int indexOf(String id) {
        return Objects.requireNonNull(indexById.get(id), id);
    }

    boolean isParent(int tenant) {
        return parents.get(tenant);
    }

    /** Returns whether a tenant is the other one, or a descendant of it. */
    boolean isUnder(int tenant, int other) {
        return lineOf(tenant).anyMatch(each -> each == other);
    }

    private IntStream lineOf(int tenant) {
        return IntStream.iterate(tenant, each -> each >= 0, each -> parent[each]);
    }

    /** Returns for how many steps an instance runs. */
    int length(int instance) {
        return departure[instance] - arrival[instance];
    }

    /** Returns what an instance requests of the measured resource. */
    long measure(int instance) {
        return amounts[instance][measured];
    }

    /** Returns each tenant's demand for the resource at a place, summed over all steps. */
    double[] demandOverTime(int place) {
        double[] demand = new double[tenants.size()];
        for (int i = 0; i < tenant.length; i++) {
            demand[tenant[i]] += (double) amounts[i][place] * length(i);
        }
        return demand;
    }
}
