package io.emk.model.policy.spot;

/**
 * The jobs that would miss each of some deadlines, as replicas are added. The queue is first in, first out, so a
 * deadline is met once the replicas can finish its own jobs and all earlier ones. Times are nanoseconds from now.
 */
final class Shortfall {
    private final long[] due;
    private final double[] jobs;
    private final long timePerJob;

    /** Takes, for each deadline, the count of all jobs that must be finished by it. */
    Shortfall(long[] due, double[] jobs, long timePerJob) {
        this.due = due;
        this.jobs = jobs.clone();
        this.timePerJob = timePerJob;
    }

    /** Counts the whole jobs that some replicas finish between two times. */
    Shortfall work(long replicas, long from, long until) {
        for (int i = 0; i < due.length; i++) {
            long wholeJobs = Math.max(0, Math.min(due[i], until) - from) / timePerJob;
            jobs[i] -= (double) replicas * (double) wholeJobs;
        }
        return this;
    }

    Shortfall work(long replicas, long from) {
        return work(replicas, from, Long.MAX_VALUE);
    }

    Shortfall copy() {
        return new Shortfall(due, jobs, timePerJob);
    }

    double at(int deadline) {
        return jobs[deadline];
    }

    boolean isMet() {
        for (double late : jobs) {
            if (late > 0) {
                return false;
            }
        }
        return true;
    }
}
