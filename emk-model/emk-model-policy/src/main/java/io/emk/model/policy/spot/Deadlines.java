package io.emk.model.policy.spot;

import io.emk.model.policy.spot.SpotState.Batch;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;

/**
 * What the jobs' deadlines ask of this cycle. Times are nanoseconds from now.
 *
 * <p>Spot work is never relied on: every spot instance may be lost a moment from now, which the next decision sees a
 * cycle later, and on-demand instances then need their start-up. While that rescue would still be in time, the queue is
 * safe and anything may run. Otherwise {@link #onDemandNeeded} is above zero.
 */
final class Deadlines {
    private static final int ARRIVAL_SLICES = 8;
    private static final int MOST_DECISIONS = 32;
    private static final long NEVER = Long.MAX_VALUE;

    /** Whole cycles in which a new instance finishes a job, and works at least as long as it took to start. */
    final long lookAhead;
    /** Whether some job is due before a new instance could finish it, and what runs is not enough. */
    boolean tooLate;
    /** Whether some deadline needs more instances than the limit. */
    boolean beyondLimit;

    private final Fleet onDemand;
    private final int limit;
    private final long job;
    private final long cycle;
    private final long startUp;
    private final long[] due;
    private final double[] jobs;
    private final double[] jobsAtWorst;
    private final double overtaken;
    private boolean mustKeepRunning;

    /** Takes the most on-demand instances that a rescue may use. */
    Deadlines(SpotSettings settings, JobMonitor.View queue, Instant now, Fleet onDemand, int limit) {
        this.onDemand = onDemand;
        this.limit = limit;
        this.job = settings.timePerJob().toNanos();
        this.cycle = settings.cycle().toNanos();
        this.startUp = settings.startUp().toNanos();
        this.lookAhead = -Math.floorDiv(-(startUp + Math.max(startUp, job)), cycle) * cycle;
        List<Batch> batches = queue.backlog().batches();
        this.due = new long[batches.size() + ARRIVAL_SLICES];
        this.jobs = new double[due.length];
        long tolerance = settings.tolerance().toNanos();
        double total = 0;
        for (int i = 0; i < batches.size(); i++) {
            total += (double) batches.get(i).count();
            due[i] = tolerance - Duration.between(batches.get(i).since(), now).toNanos();
            jobs[i] = total;
        }
        long slice = lookAhead / ARRIVAL_SLICES;
        for (int i = 0; i < ARRIVAL_SLICES; i++) {
            due[batches.size() + i] = tolerance + i * slice;
            jobs[batches.size() + i] = total + Math.floor(queue.arrivalRate() * (i + 1) * (double) slice / 1e9);
        }
        // Stopped replicas hand their jobs back, and later jobs overtake those. So any job that has ever been started
        // may be as old as the oldest.
        this.overtaken = (double) queue.memory().peakReplicas().count();
        double backlog = total;
        this.jobsAtWorst = Arrays.stream(jobs)
                .map(count -> Math.max(count, Math.min(backlog, count + overtaken)))
                .toArray();
        setAsideWhatCannotBeMet();
    }

    private void setAsideWhatCannotBeMet() {
        Shortfall allOut = nothingDone();
        int alive = Math.min(limit, onDemand.alive());
        for (int n = 0; n < alive; n++) {
            allOut.work(onDemand.replicasPerInstance, onDemand.readyIn(n));
        }
        allOut.work(replicas(limit - alive), startUp);
        for (int i = 0; i < due.length; i++) {
            double missed = allOut.at(i);
            if (missed + jobsAtWorst[i] - jobs[i] <= 0) {
                continue;
            }
            mustKeepRunning = true;
            if (due[i] >= startUp + job) {
                beyondLimit |= missed > 0;
            } else if (due[i] > 0 && missed <= (double) replicas(onDemand.ready)) {
                due[i] = NEVER; // these are taken to be under way, and finish if they are left alone
            } else {
                tooLate = true;
                due[i] = startUp + Math.max(cycle, job);
            }
        }
    }

    /** Returns the on-demand instances that must not be stopped, since their jobs have no time to start again. */
    int onDemandToKeep() {
        return mustKeepRunning ? onDemand.requested : 0;
    }

    /** Returns the fewest on-demand instances that must run now for a rescue to be in time; the limit if none do. */
    int onDemandNeeded() {
        Shortfall left = new Shortfall(due, jobsAtWorst, job);
        for (int n = 0; n < limit; n++) {
            if (n >= onDemandToKeep()
                    && left.copy().work(replicas(limit - n), cycle + startUp).isMet()) {
                return n;
            }
            left.work(onDemand.replicasPerInstance, onDemand.readyIn(n));
        }
        return limit;
    }

    /** Returns the work that must be done before {@link #lookAhead}, for the queue to be safe then. */
    Shortfall toStaySafe() {
        return toBeSafeAt(lookAhead);
    }

    /** Returns the work that must be done before a later decision, for it to find the queue safe. */
    Shortfall toBeSafeAt(long time) {
        long rescue = time + cycle + startUp;
        // That decision allows for overtaken jobs. Aiming lower would leave the queue just unsafe, cycle after cycle.
        double[] needed = jobs.clone();
        for (int i = 0; i < due.length; i++) {
            if (due[i] >= rescue + job) {
                needed[i] = Math.min(jobs[jobs.length - 1], jobs[i] + overtaken);
            }
        }
        return new Shortfall(due, needed, job).work(replicas(limit), rescue);
    }

    /** Returns the coming decisions, up to the first that finds ready the instances asked for now; of many, a sample. */
    long[] decisionsDuringStartUp() {
        long count = Math.max(1, -Math.floorDiv(-startUp, cycle));
        long sampled = Math.min(count, MOST_DECISIONS);
        return LongStream.rangeClosed(1, sampled)
                .map(i -> i * count / sampled * cycle)
                .toArray();
    }

    /** Returns all the work, with no rescue counted on. */
    Shortfall nothingDone() {
        return new Shortfall(due, jobs, job);
    }

    private long replicas(int instances) {
        return (long) instances * onDemand.replicasPerInstance;
    }
}
