package io.emk.model.replay.internal.quota;

import io.emk.model.types.Resources;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The simulated pool: who runs, who waits, and the quotas in force. An instance must fit its quota and the pool. */
final class Cluster {
    private static final int NOT_RUNNING = -1;

    private record Departure(int step, int instance) {}

    final Schedule schedule;
    int step;
    long writes;
    long overcommits;
    long evictions;
    /** By tenant: the measured resource, times steps, that instances had run for when they were evicted. */
    final double[] lost;
    /** The steps that each instance has waited, up to its last start. */
    final int[] waited;
    /** The step in which each running instance started. */
    final int[] runningSince;

    private final long[] capacity;
    private final long[] poolUsed;
    private final long[] poolHeld;
    // By tenant, then resource. A tenant with no quota yet can start nothing, unless there are no quotas at all.
    private final long[][] used;
    private final long[][] quota;
    private final @Nullable Resources[] written;
    private final long[] demand;
    private final int[] waitingSince;
    private final BitSet everRan = new BitSet();
    private final List<NavigableSet<Integer>> waiting = new ArrayList<>();
    private final List<Set<Integer>> running = new ArrayList<>();
    private final PriorityQueue<Departure> departures = new PriorityQueue<>(Comparator.comparingInt(Departure::step));
    // Under a poor policy thousands wait for weeks, so only tenants whose chances may have changed are tried again.
    private final BitSet worthRetrying = new BitSet();
    private final BitSet changed = new BitSet();
    private int waitingCount;

    Cluster(Schedule schedule) {
        this.schedule = schedule;
        int tenants = schedule.tenants.size();
        capacity = schedule.capacity.names().stream()
                .mapToLong(schedule.capacity::get)
                .toArray();
        poolUsed = new long[capacity.length];
        poolHeld = new long[capacity.length];
        used = new long[tenants][capacity.length];
        quota = new long[tenants][capacity.length];
        written = new Resources[tenants];
        demand = new long[tenants];
        lost = new double[tenants];
        waited = new int[schedule.tenant.length];
        waitingSince = new int[waited.length];
        runningSince = new int[waited.length];
        Arrays.fill(runningSince, NOT_RUNNING);
        for (int tenant = 0; tenant < tenants; tenant++) {
            waiting.add(new TreeSet<>());
            running.add(new LinkedHashSet<>());
        }
        changed.set(0, tenants);
    }

    /** Moves on to a step, and removes the instances whose time is up. */
    void begin(int nextStep) {
        step = nextStep;
        while (!departures.isEmpty() && departures.element().step() <= step) {
            int instance = departures.remove().instance();
            // A job that was evicted has a later departure, or none yet.
            if (schedule.jobs && (!isRunning(instance) || runningSince[instance] + schedule.length(instance) > step)) {
                continue;
            }
            demand[schedule.tenant[instance]] -= schedule.measure(instance);
            if (isRunning(instance)) {
                stop(instance);
            } else {
                stopWaiting(instance);
            }
        }
    }

    /** Takes in a new instance, and returns whether it starts at once. */
    boolean arrive(int instance) {
        demand[schedule.tenant[instance]] += schedule.measure(instance);
        if (!schedule.jobs) {
            departures.add(new Departure(schedule.departure[instance], instance));
        }
        startWaiting(instance);
        return tryToStart(instance);
    }

    /** Starts each waiting instance that fits, in order of arrival. */
    void retry() {
        List<Integer> candidates = new ArrayList<>();
        worthRetrying.stream().forEach(tenant -> candidates.addAll(waiting.get(tenant)));
        worthRetrying.clear();
        Collections.sort(candidates);
        candidates.forEach(this::tryToStart);
    }

    /** Sends a running instance back to wait. What it has done so far is lost. */
    void evict(int instance) {
        evictions++;
        lost[schedule.tenant[instance]] += (double) schedule.measure(instance) * (step - runningSince[instance]);
        stop(instance);
        startWaiting(instance);
    }

    /** Ends the replay, so that {@link #waited} counts those that still wait. */
    void end() {
        step = schedule.steps;
        waiting.forEach(instances -> List.copyOf(instances).forEach(this::stopWaiting));
    }

    private boolean tryToStart(int instance) {
        int tenant = schedule.tenant[instance];
        if (!fits(instance, used[tenant], quota[tenant])) {
            return false;
        } else if (!fits(instance, poolUsed, capacity)) {
            worthRetrying.set(tenant);
            return false;
        }
        stopWaiting(instance);
        runningSince[instance] = step;
        running.get(tenant).add(instance);
        everRan.set(instance);
        changeUse(instance, 1);
        if (schedule.jobs) {
            departures.add(new Departure(step + schedule.length(instance), instance));
        }
        return true;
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

    private void stop(int instance) {
        runningSince[instance] = NOT_RUNNING;
        running.get(schedule.tenant[instance]).remove(instance);
        worthRetrying.set(schedule.tenant[instance]);
        changeUse(instance, -1);
    }

    private void startWaiting(int instance) {
        waiting.get(schedule.tenant[instance]).add(instance);
        waitingSince[instance] = step;
        waitingCount++;
        changed.set(schedule.tenant[instance]);
    }

    private void stopWaiting(int instance) {
        waiting.get(schedule.tenant[instance]).remove(instance);
        waited[instance] += step - waitingSince[instance];
        waitingCount--;
        changed.set(schedule.tenant[instance]);
    }

    private void changeUse(int instance, int sign) {
        int tenant = schedule.tenant[instance];
        for (int r = 0; r < capacity.length; r++) {
            poolHeld[r] -= held(tenant, r);
            used[tenant][r] += sign * schedule.amounts[instance][r];
            poolUsed[r] += sign * schedule.amounts[instance][r];
            poolHeld[r] += held(tenant, r);
        }
        changed.set(tenant);
    }

    // Anything above the capacity is as bad as any more, and stopping there keeps the sum within a long.
    private long held(int tenant, int r) {
        return Math.max(used[tenant][r], written[tenant] == null ? 0 : Math.min(quota[tenant][r], capacity[r] + 1));
    }

    void liftQuotas() {
        for (long[] limits : quota) {
            Arrays.fill(limits, Long.MAX_VALUE);
        }
    }

    /** Puts a quota in force. It does not limit a resource that it does not name. */
    void write(int tenant, Resources limits) {
        List<String> resources = schedule.capacity.names();
        IntStream.range(0, capacity.length).forEach(r -> poolHeld[r] -= held(tenant, r));
        Arrays.setAll(quota[tenant], r -> limits.getOrDefault(resources.get(r), Long.MAX_VALUE));
        written[tenant] = limits;
        IntStream.range(0, capacity.length).forEach(r -> poolHeld[r] += held(tenant, r));
        worthRetrying.set(tenant);
        changed.set(tenant);
        writes++;
        overcommits += IntStream.range(0, capacity.length).anyMatch(r -> poolHeld[r] > capacity[r]) ? 1 : 0;
    }

    /** Returns the tenants whose use, waiting instances or quota have changed since the last call. */
    BitSet takeChanges() {
        BitSet taken = (BitSet) changed.clone();
        changed.clear();
        return taken;
    }

    Resources use(int tenant) {
        return schedule.capacity.withAmounts(used[tenant]);
    }

    /** Returns a new array with each tenant's use. */
    Resources[] uses() {
        return Stream.of(used).map(schedule.capacity::withAmounts).toArray(Resources[]::new);
    }

    Optional<Resources> writtenQuota(int tenant) {
        return Optional.ofNullable(written[tenant]);
    }

    /** Returns the tenant's waiting instances, in order of arrival. */
    Set<Integer> waiting(int tenant) {
        return waiting.get(tenant);
    }

    Set<Integer> running(int tenant) {
        return running.get(tenant);
    }

    private boolean isRunning(int instance) {
        return runningSince[instance] != NOT_RUNNING;
    }

    boolean anyWaits() {
        return waitingCount > 0;
    }

    int startedCount() {
        return everRan.cardinality();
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
