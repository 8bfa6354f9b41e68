package io.emk.model.policy.spot;

import java.time.Instant;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * What a broker says about a queue. Whatever it adds to the backlog makes the jobs' ages more exact.
 *
 * @param backlog the jobs that wait or are being worked on
 * @param oldest when the oldest unfinished job arrived, if the broker says
 * @param enqueued the count of all jobs that have ever arrived, if the broker keeps one. It may start again from zero
 */
public record QueueReading(long backlog, Optional<Instant> oldest, OptionalLong enqueued) {
    private static final long MOST_JOBS = 1L << 50;

    /** Refuses a backlog that is negative or above 2^50 with an {@link IllegalArgumentException}. */
    public QueueReading {
        if (backlog < 0 || backlog > MOST_JOBS) {
            throw new IllegalArgumentException("The backlog is %d. Use 0 to 2^50 jobs.".formatted(backlog));
        }
    }

    /** Returns a reading of the backlog alone. */
    public static QueueReading of(long backlog) {
        return new QueueReading(backlog, Optional.empty(), OptionalLong.empty());
    }

    /** Adds {@link #oldest}. */
    public QueueReading withOldest(Instant arrival) {
        return new QueueReading(backlog, Optional.of(arrival), enqueued);
    }

    /** Adds {@link #enqueued}. */
    public QueueReading withEnqueued(long total) {
        return new QueueReading(backlog, oldest, OptionalLong.of(total));
    }
}
