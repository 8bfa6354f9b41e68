package io.emk.model.policy.spot;

import io.emk.model.policy.spot.SpotState.Batch;
import io.emk.model.policy.spot.SpotState.OfferingMemory;
import io.emk.model.types.offering.Offering;
import io.emk.model.types.offering.Price;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The instances of one offering: those that work, those still starting, and the failures that the gap reveals. */
final class Fleet {
    private static final OfferingMemory NOTHING = new OfferingMemory(0, List.of(), null, 0, null);
    private static final Duration FAILURE_HALF_LIFE = Duration.ofHours(6);
    private static final double FORGOTTEN = 0.01;

    final Offering offering;
    final int replicasPerInstance;
    /** The last known price, fresh or not. */
    final Optional<Price> price;

    final int requested;
    /** The instances that work and have had no notice. */
    final int ready;
    /** The instances that the provider is about to take back. */
    final int noticed;
    /** The instances that were lost, have had notice or did not come. */
    final int missing;

    private final SpotSettings settings;
    private final Instant now;
    private final OfferingMemory last;
    private final List<Batch> starting = new ArrayList<>();
    private final @Nullable Instant failedAt;
    private final double failures;

    Fleet(Offering offering, SpotSettings settings, SpotSnapshot snapshot, SpotState state) {
        this.offering = offering;
        this.settings = settings;
        now = snapshot.now();
        last = state.offerings().getOrDefault(offering, NOTHING);
        replicasPerInstance = settings.replicasPerInstance(offering);
        price = snapshot.prices().at(offering, now);
        requested = snapshot.instances(offering).requested();
        noticed = snapshot.noticed(offering);
        ready = snapshot.instances(offering).ready() - noticed;
        missing = noticed + findStarting();
        boolean failed = missing > 0 && offering.isSpot();
        failedAt = failed ? now : last.failedAt();
        failures = failed ? faded(last.failures(), last.failedAt()) + 1 : last.failures();
    }

    // Explains the instances that are not ready by the latest requests, and returns how many stay unexplained.
    private int findStarting() {
        List<Batch> requests = new ArrayList<>(last.starting());
        // Somebody else asked for these, or the state was lost. They get the whole start-up time from now.
        requests.add(new Batch(now, Math.max(0, requested - last.planned())));
        long unready = (long) requested - ready - noticed;
        for (int i = requests.size() - 1; i >= 0; i--) {
            Batch request = requests.get(i);
            boolean inTime = i == requests.size() - 1 || !untilReady(request).isZero();
            long count = inTime ? Math.min(unready, request.count()) : 0;
            if (count > 0) {
                starting.add(0, new Batch(request.since(), count));
                unready -= count;
            }
        }
        return (int) unready;
    }

    /** Returns the instances that are ready, or starting and not overdue. */
    int alive() {
        return requested - missing;
    }

    /** Returns those of the last plan's instances that have yet to pay for their start. A hold ends at the nearest decision. */
    int held() {
        Instant until = last.heldUntil();
        boolean holds = until != null && now.plus(settings.cycle().dividedBy(2)).isBefore(until);
        return holds ? Math.min(alive(), last.planned()) : 0;
    }

    /** Returns the room for replicas on instances that have surely run ever since the last decision. */
    long undisturbedReplicas() {
        long readyThen = last.planned()
                - last.starting().stream().mapToLong(Batch::count).sum();
        return Math.max(0, Math.min(readyThen - missing, ready)) * replicasPerInstance;
    }

    boolean avoided() {
        return failedAt != null && !now.isAfter(failedAt.plus(settings.avoidFor()));
    }

    double interruptions() {
        return faded(failures, failedAt);
    }

    /** Returns the nanoseconds until the n-th instance works, counting from 0: ready, then starting, then new ones. */
    long readyIn(int n) {
        long before = ready;
        if (n < before) {
            return 0;
        }
        for (Batch batch : starting) {
            before += batch.count();
            if (n < before) {
                return untilReady(batch).toNanos();
            }
        }
        return settings.startUp().toNanos();
    }

    /** Returns what the next decision must know, if this one plans so many instances and would want so many but for holds. */
    Optional<OfferingMemory> remember(int planned, int wanted) {
        List<Batch> stillStarting = new ArrayList<>();
        long unready = (long) planned - ready;
        for (Batch batch : starting) {
            if (unready > 0) {
                stillStarting.add(new Batch(batch.since(), Math.min(unready, batch.count())));
            }
            unready -= batch.count();
        }
        if (unready > 0) {
            stillStarting.add(new Batch(now, unready));
        }
        Instant hold = holdFor(planned, wanted);
        if (avoided() || interruptions() >= FORGOTTEN) {
            return Optional.of(new OfferingMemory(planned, stillStarting, failedAt, failures, hold));
        }
        return planned == 0 ? Optional.empty() : Optional.of(new OfferingMemory(planned, stillStarting, null, 0, hold));
    }

    /**
     * A new instance works at least as long as it took to start. After that it stays for one start-up time since it was
     * last wanted, which is as long as keeping it is cheaper than starting it again.
     */
    private @Nullable Instant holdFor(int planned, int wanted) {
        if (planned == 0) {
            return null;
        }
        Instant heldUntil = last.heldUntil();
        if (planned > wanted) {
            return heldUntil;
        }
        Instant until = now.plus(settings.startUp().multipliedBy(planned > alive() ? 2 : 1));
        return heldUntil != null && heldUntil.isAfter(until) ? heldUntil : until;
    }

    private Duration untilReady(Batch request) {
        Duration left = Duration.between(now, request.since().plus(settings.startUp()));
        return left.isNegative() ? Duration.ZERO : left;
    }

    private double faded(double count, @Nullable Instant since) {
        if (since == null) {
            return 0;
        }
        double age = Math.max(0, JobMonitor.seconds(Duration.between(since, now)));
        return count * Math.pow(0.5, age / JobMonitor.seconds(FAILURE_HALF_LIFE));
    }
}
