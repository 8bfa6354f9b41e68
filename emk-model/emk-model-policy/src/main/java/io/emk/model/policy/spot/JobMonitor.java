package io.emk.model.policy.spot;

import io.emk.model.policy.spot.SpotPlan.JobReport;
import io.emk.model.policy.spot.SpotState.Batch;
import io.emk.model.policy.spot.SpotState.QueueMemory;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Works out how old the queue's jobs are. A broker gives at most the oldest job's age; the others' follow from how
 * many arrived in each cycle.
 */
final class JobMonitor {
    private static final Duration OLDEST_CREDIBLE = Duration.ofDays(3660);
    private static final double MOST_JOBS = 1e15;

    /** The queue as it is taken to be. */
    record View(Backlog backlog, double arrivalRate, boolean readable, boolean ageEstimated, QueueMemory memory) {

        /** Returns the same queue, had the jobs of each cycle come evenly. */
        View spread(Instant now, Duration cycle) {
            return new View(backlog.spread(now, cycle), arrivalRate, readable, ageEstimated, memory);
        }

        JobReport report(Instant now, boolean atRisk) {
            Duration age =
                    Duration.between(backlog.oldest().filter(now::isAfter).orElse(now), now);
            return new JobReport(readable, backlog.size(), age, ageEstimated, arrivalRate, atRisk);
        }
    }

    private final SpotSettings settings;
    private final SpotSnapshot snapshot;
    private final Instant now;
    private final long undisturbedReplicas;

    JobMonitor(SpotSettings settings, SpotSnapshot snapshot, Collection<Fleet> fleets) {
        this.undisturbedReplicas =
                fleets.stream().mapToLong(Fleet::undisturbedReplicas).sum();
        this.settings = settings;
        this.snapshot = snapshot;
        this.now = snapshot.now();
    }

    View observe(@Nullable QueueMemory last) {
        QueueReading reading = snapshot.queue().orElse(null);
        if (reading == null) {
            QueueMemory none =
                    new QueueMemory(now, List.of(), null, List.of(), now, Instances.NONE, 0, new Batch(now, 0));
            return project(Objects.requireNonNullElse(last, none));
        }
        if (last == null) {
            Backlog oneCycleOld = Backlog.EMPTY.plus(now.minus(settings.cycle()), reading.backlog());
            return remember(reading, oneCycleOld, List.of(), null);
        }
        Backlog before = new Backlog(last.backlog());
        long arrived = arrivals(reading, last, before);
        Backlog backlog = before.plus(last.readAt(), arrived).newest(reading.backlog());
        return remember(reading, backlog, rates(last, arrived), last);
    }

    private View remember(QueueReading reading, Backlog estimate, List<Double> rates, @Nullable QueueMemory last) {
        Backlog backlog = reading.oldest()
                .map(oldest -> estimate.startingAt(credible(oldest)))
                .orElse(estimate);
        Long enqueued = reading.enqueued().isPresent() ? reading.enqueued().getAsLong() : null;
        QueueMemory memory = new QueueMemory(
                now, backlog.batches(), enqueued, rates, now, snapshot.replicas(), 0, peakReplicas(backlog, last));
        boolean estimated = reading.backlog() > 0 && reading.oldest().isEmpty();
        return new View(backlog, expectedRate(rates), true, estimated, memory);
    }

    // A lower bound, since a job that is not known to be new is taken to be old.
    private long arrivals(QueueReading reading, QueueMemory last, Backlog before) {
        long growth = Math.max(0, reading.backlog() - before.size());
        Long counted = last.enqueued();
        if (counted != null && reading.enqueued().orElse(-1) >= counted && counted >= 0) {
            long rise = reading.enqueued().getAsLong() - counted;
            return Math.max(growth, (long) Math.min((double) rise, MOST_JOBS));
        }
        boolean stalled = reading.oldest().isPresent() && reading.oldest().equals(before.oldest());
        long done = stalled ? 0 : last.assumedDone() + workSince(last);
        return Math.max(0, reading.backlog() - Math.max(0, before.size() - done));
    }

    // The whole jobs that busy replicas have finished since the last decision. New ones had to start first.
    private long workSince(QueueMemory last) {
        Duration elapsed = Duration.between(last.seenAt(), now);
        double throughout = (double) Math.min(
                undisturbedReplicas,
                Math.min(last.replicas().ready(), snapshot.replicas().ready()));
        double jobs = throughout * jobsIn(elapsed)
                + (snapshot.replicas().ready() - throughout) * jobsIn(elapsed.minus(settings.startUp()));
        return (long) Math.min(jobs, MOST_JOBS);
    }

    private double jobsIn(Duration time) {
        return (double) Math.max(0, time.dividedBy(settings.timePerJob()));
    }

    // A queue that cannot be read is not empty: jobs go on arriving as they did, and at least one a cycle.
    private View project(QueueMemory last) {
        double rate = expectedRate(last.arrivalRates());
        Duration blind = Duration.between(last.readAt(), now);
        int steps = (int) Math.max(1, Math.min(Backlog.MOST_BATCHES, blind.dividedBy(settings.cycle())));
        Duration step = blind.dividedBy(steps);
        long jobsPerStep = (long) Math.max(1, Math.min(Math.ceil(rate * seconds(step)), MOST_JOBS));
        Backlog backlog = new Backlog(last.backlog());
        for (int i = 0; i < steps; i++) {
            backlog = backlog.plus(last.readAt().plus(step.multipliedBy(i)), jobsPerStep);
        }
        long done = Math.min(last.assumedDone() + workSince(last), backlog.size());
        QueueMemory memory = new QueueMemory(
                last.readAt(),
                last.backlog(),
                last.enqueued(),
                last.arrivalRates(),
                now,
                snapshot.replicas(),
                done,
                peakReplicas(backlog, last));
        return new View(backlog.newest(backlog.size() - done), rate, false, true, memory);
    }

    private Batch peakReplicas(Backlog backlog, @Nullable QueueMemory last) {
        int replicas = snapshot.replicas().requested();
        if (last == null) {
            return new Batch(now, replicas);
        }
        Batch peak = last.peakReplicas();
        Instant fellAt = replicas < last.replicas().requested() ? now : peak.since();
        boolean outlived =
                backlog.oldest().map(oldest -> oldest.isAfter(fellAt)).orElse(true);
        return new Batch(fellAt, outlived ? replicas : Math.max(replicas, peak.count()));
    }

    private List<Double> rates(QueueMemory last, long arrived) {
        Duration elapsed = Duration.between(last.readAt(), now);
        if (elapsed.multipliedBy(2).compareTo(settings.cycle()) < 0) {
            return last.arrivalRates(); // too short a time to measure a rate by
        }
        double previous =
                last.arrivalRates().isEmpty() ? 0 : last.arrivalRates().get(0);
        return List.of((double) arrived / seconds(elapsed), previous);
    }

    // The lower of the last two, so that one burst is not taken for a lasting load.
    private static double expectedRate(List<Double> rates) {
        return rates.isEmpty() ? 0 : Collections.min(rates);
    }

    // Publishers set their own timestamps, by their own clocks.
    private Instant credible(Instant oldest) {
        Instant earliest = now.minus(OLDEST_CREDIBLE);
        if (oldest.isBefore(earliest)) {
            return earliest;
        }
        return oldest.isAfter(now) ? now : oldest;
    }

    static double seconds(Duration time) {
        return (double) time.toSeconds() + time.toNanosPart() / 1e9;
    }
}
