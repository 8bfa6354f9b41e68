package io.emk.model.replay.quota;

import io.emk.model.types.Resources;
import io.emk.model.types.tenant.TenantObservation;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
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
    private final List<Set<Integer>> waiting = new ArrayList<>();

    // Under a poor policy thousands wait for weeks, so only tenants whose chances may have changed are tried again.
    private final BitSet worthRetrying = new BitSet();

    private int waitingCount;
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
        for (int tenant = 0; tenant < tenants; tenant++) {
            waiting.add(new LinkedHashSet<>());
        }
    }

    /** Removes the instances whose time is up, whether or not they ran. */
    void depart(int step) {
        int[] leaving = schedule.leaving;

        while (nextDeparture < leaving.length && schedule.departure[leaving[nextDeparture]] <= step) {
            int instance = leaving[nextDeparture++];
            changeDemand(instance, -1);
            if (running[instance]) {
                changeUse(instance, -1);
            } else {
                stopWaiting(instance);
            }
        }
    }

    /** Queues the step's new instances, and returns the number of instances that have arrived so far. */
    int arrive(int step) {
        while (nextArrival < running.length && schedule.arrival[nextArrival] <= step) {
            arrived[schedule.tenant[nextArrival]] = true;
            changeDemand(nextArrival, 1);
            waitingCount++;
            waiting.get(schedule.tenant[nextArrival]).add(nextArrival++);
        }
        return nextArrival;
    }

    /** Starts each waiting instance that fits, in order of arrival. */
    void admit() {
        List<Integer> candidates = new ArrayList<>();
        worthRetrying.stream().forEach(tenant -> candidates.addAll(waiting.get(tenant)));
        worthRetrying.clear();
        Collections.sort(candidates);
        for (int instance : candidates) {
            int tenant = schedule.tenant[instance];
            if (!fits(instance, used[tenant], quota[tenant])) {
                continue;
            }
            if (fits(instance, poolUsed, capacity)) {
                running[instance] = true;
                started++;
                stopWaiting(instance);
                changeUse(instance, 1);
            } else {
                worthRetrying.set(tenant);
            }
        }
    }

    private boolean fits(int instance, long[] use, long[] limit) {
        for (int r = 0; r < limit.length; r++) {
            long amount = schedule.amounts[instance][r];
            if (amount > 0 && use[r] + amount > limit[r]) {
                return false;
            }
        }
        return true;
    }

    private void stopWaiting(int instance) {
        waiting.get(schedule.tenant[instance]).remove(instance);
        waitingCount--;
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
        worthRetrying.set(schedule.tenant[instance]);
    }

    void liftQuotas() {
        for (long[] limits : quota) {
            Arrays.fill(limits, Long.MAX_VALUE);
        }
        worthRetrying.set(0, quota.length);
    }

    /** Puts a quota in force. It does not limit a resource that it does not name. */
    void write(int tenant, Resources limits) {
        List<String> resources = schedule.capacity.names();
        Arrays.setAll(quota[tenant], r -> limits.getOrDefault(resources.get(r), Long.MAX_VALUE));
        written[tenant] = limits;
        worthRetrying.set(tenant);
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
            Map<Resources, Integer> alike = new LinkedHashMap<>();
            waiting.get(tenant).forEach(instance -> alike.merge(schedule.request[instance], 1, Integer::sum));
            alike.forEach(builder::blocked);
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
        return waitingCount;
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
