package io.emk.model.replay.quota;

import io.emk.model.types.Resources;
import io.emk.model.types.tenant.TenantObservation;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The simulated pool: who runs, who waits, and the quotas in force. An instance must fit its quota and the pool. */
final class Cluster {
    private final Schedule schedule;
    private final long[] capacity;
    private final long[] poolUsed;

    // By tenant, then resource. A tenant with no quota yet can start nothing, unless there are no quotas at all.
    private final long[][] used;
    private final long[][] quota;
    private final @Nullable Resources[] written;
    private final boolean[] arrived;
    private final long[] demand;

    // Most tenants do not change in most steps, so what the planner sees of them is kept.
    private final @Nullable TenantObservation[] observed;

    private final boolean[] running;
    private final List<Integer> waiting = new ArrayList<>();
    private int nextArrival;
    private int nextDeparture;
    private int started;

    Cluster(Schedule schedule) {
        this.schedule = schedule;
        int tenants = schedule.tenants.size();
        capacity = schedule.capacity.names().stream()
                .mapToLong(schedule.capacity::get)
                .toArray();
        poolUsed = new long[capacity.length];
        used = new long[tenants][capacity.length];
        quota = new long[tenants][capacity.length];
        written = new Resources[tenants];
        arrived = new boolean[tenants];
        demand = new long[tenants];
        observed = new TenantObservation[tenants];
        running = new boolean[schedule.tenant.length];
    }

    /** Removes the instances whose time is up, whether or not they ran. */
    void depart(int step) {
        int[] leaving = schedule.leaving;
        boolean anyWasWaiting = false;
        while (nextDeparture < leaving.length && schedule.departure[leaving[nextDeparture]] <= step) {
            int instance = leaving[nextDeparture++];
            changeDemand(instance, -1);
            if (running[instance]) {
                changeUse(instance, -1);
            } else {
                anyWasWaiting = true;
            }
        }
        if (anyWasWaiting) {
            waiting.removeIf(instance -> schedule.departure[instance] <= step);
        }
    }

    /** Queues the step's new instances, and returns the number of instances that have arrived so far. */
    int arrive(int step) {
        while (nextArrival < running.length && schedule.arrival[nextArrival] <= step) {
            arrived[schedule.tenant[nextArrival]] = true;
            changeDemand(nextArrival, 1);
            waiting.add(nextArrival++);
        }
        return nextArrival;
    }

    /** Starts each waiting instance that fits, in order of arrival. */
    void admit() {
        int kept = 0;
        for (int place = 0; place < waiting.size(); place++) {
            int instance = waiting.get(place);
            if (fits(instance)) {
                running[instance] = true;
                started++;
                changeUse(instance, 1);
            } else {
                waiting.set(kept++, waiting.get(place));
            }
        }
        waiting.subList(kept, waiting.size()).clear();
    }

    private boolean fits(int instance) {
        int tenant = schedule.tenant[instance];
        for (int r = 0; r < capacity.length; r++) {
            long amount = schedule.amounts[instance][r];
            if (amount > 0 && (used[tenant][r] + amount > quota[tenant][r] || poolUsed[r] + amount > capacity[r])) {
                return false;
            }
        }
        return true;
    }

    private void changeUse(int instance, int sign) {
        int tenant = schedule.tenant[instance];
        for (int r = 0; r < capacity.length; r++) {
            used[tenant][r] += sign * schedule.amounts[instance][r];
            poolUsed[r] += sign * schedule.amounts[instance][r];
        }
        observed[tenant] = null;
    }

    private void changeDemand(int instance, int sign) {
        demand[schedule.tenant[instance]] += sign * schedule.amounts[instance][schedule.measured];
        observed[schedule.tenant[instance]] = null;
    }

    void liftQuotas() {
        for (long[] limits : quota) {
            Arrays.fill(limits, Long.MAX_VALUE);
        }
    }

    /** Puts a quota in force. It does not limit a resource that it does not name. */
    void write(int tenant, Resources limits) {
        List<String> resources = schedule.capacity.names();
        Arrays.setAll(quota[tenant], r -> limits.getOrDefault(resources.get(r), Long.MAX_VALUE));
        written[tenant] = limits;
        observed[tenant] = null;
    }

    /** Returns whether the quotas, or use where that is larger, add up to more than the capacity. */
    boolean isOvercommitted() {
        for (int r = 0; r < capacity.length; r++) {
            long left = capacity[r];
            for (int tenant = 0; tenant < used.length; tenant++) {
                left -= Math.max(used[tenant][r], quota[tenant][r]);
                if (left < 0) {
                    return true;
                }
            }
        }
        return false;
    }

    TenantObservation observe(int tenant) {
        TenantObservation seen = observed[tenant];
        if (seen == null) {
            TenantObservation.Builder builder =
                    TenantObservation.builder().used(schedule.capacity.withAmounts(used[tenant]));
            Resources limits = written[tenant];
            if (limits != null) {
                builder.quota(limits);
            }
            for (int instance : waiting) {
                if (schedule.tenant[instance] == tenant) {
                    builder.blocked(schedule.request[instance], 1);
                }
            }
            seen = builder.build();
            observed[tenant] = seen;
        }
        return seen;
    }

    boolean hasArrived(int tenant) {
        return arrived[tenant];
    }

    boolean isRunning(int instance) {
        return running[instance];
    }

    int waitingCount() {
        return waiting.size();
    }

    int startedCount() {
        return started;
    }

    // These three are in the measured resource.

    long demand(int tenant) {
        return demand[tenant];
    }

    long used(int tenant) {
        return used[tenant][schedule.measured];
    }

    long quota(int tenant) {
        return quota[tenant][schedule.measured];
    }
}
