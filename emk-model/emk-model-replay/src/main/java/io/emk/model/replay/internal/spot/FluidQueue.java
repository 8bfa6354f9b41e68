package io.emk.model.replay.internal.spot;

/**
 * A first-in, first-out queue with steady arrivals, treated as a fluid: half a year of the paper's load is 300 million
 * jobs, too many to follow one by one.
 */
final class FluidQueue {
    private static final double ROUNDING = 1e-4;

    private final double arrivalRate;
    private final double tolerance;
    private double now;
    private double done;
    private double late;
    private double longestDelay;

    FluidQueue(double arrivalRate, double tolerance) {
        this.arrivalRate = arrivalRate;
        this.tolerance = tolerance;
    }

    /** Works at so many jobs a second until a time. */
    void work(double throughput, double until) {
        double busy = until - now;
        boolean catchesUp = throughput > arrivalRate && backlog() <= (throughput - arrivalRate) * busy;
        if (catchesUp) {
            busy = backlog() / (throughput - arrivalRate);
        }
        double delayBefore = delay();
        double delayAfter = delayBefore + busy * (1 - throughput / arrivalRate);
        late += throughput * busy * lateShare(Math.min(delayBefore, delayAfter), Math.max(delayBefore, delayAfter));
        done = catchesUp ? arrivalRate * until : Math.min(arrivalRate * until, done + throughput * busy);
        now = until;
        longestDelay = Math.max(longestDelay, delay());
    }

    /** Puts back work that was cut off. */
    void undo(double jobs) {
        done = Math.max(0, done - jobs);
        longestDelay = Math.max(longestDelay, delay());
    }

    // The delay moves in a straight line between its two ends.
    private double lateShare(double least, double most) {
        if (most <= tolerance + ROUNDING) {
            return 0;
        }
        return least >= tolerance ? 1 : (most - tolerance) / (most - least);
    }

    double backlog() {
        return Math.max(0, arrivalRate * now - done);
    }

    /** Returns the age of the oldest job, in seconds. */
    double delay() {
        return backlog() / arrivalRate;
    }

    /** Counts a job that has begun to arrive, so that none is older than a broker would say. */
    long enqueued() {
        return (long) Math.ceil(arrivalRate * now - ROUNDING);
    }

    long wholeBacklog() {
        return backlog() < ROUNDING ? 0 : enqueued() - (long) Math.floor(done + ROUNDING);
    }

    /** Returns the jobs that finished late, and those that still wait past their deadline. */
    long lateJobs() {
        return (long) Math.ceil(late + Math.max(0, delay() - tolerance - ROUNDING) * arrivalRate);
    }

    double longestDelay() {
        return longestDelay;
    }
}
