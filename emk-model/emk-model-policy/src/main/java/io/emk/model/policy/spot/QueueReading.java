package io.emk.model.policy.spot;

import java.time.Instant;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** What a broker says about a queue. Immutable. Whatever it adds to the backlog makes the jobs' ages more exact. */
public final class QueueReading {
    private static final long MOST_JOBS = 1L << 50;

    private final long backlog;
    private final @Nullable Instant oldest;
    private final OptionalLong enqueued;

    private QueueReading(long backlog, @Nullable Instant oldest, OptionalLong enqueued) {
        this.backlog = backlog;
        this.oldest = oldest;
        this.enqueued = enqueued;
    }

    /**
     * Returns a reading of the jobs that wait or are being worked on.
     *
     * @throws IllegalArgumentException if the count is negative or above 2^50
     */
    public static QueueReading of(long backlog) {
        if (backlog < 0 || backlog > MOST_JOBS) {
            throw new IllegalArgumentException("The backlog is %d. Use 0 to 2^50 jobs.".formatted(backlog));
        }
        return new QueueReading(backlog, null, OptionalLong.empty());
    }

    /** Adds when the oldest unfinished job arrived. */
    public QueueReading withOldest(Instant arrival) {
        return new QueueReading(backlog, arrival, enqueued);
    }

    /** Adds a count of all jobs that have ever arrived. It may start again from zero. */
    public QueueReading withEnqueued(long total) {
        return new QueueReading(backlog, oldest, OptionalLong.of(total));
    }

    /** Returns the jobs that wait or are being worked on. */
    public long backlog() {
        return backlog;
    }

    /** Returns when the oldest unfinished job arrived, if the broker says. */
    public Optional<Instant> oldest() {
        return Optional.ofNullable(oldest);
    }

    /** Returns the count of all jobs that have ever arrived, if the broker keeps one. */
    public OptionalLong enqueued() {
        return enqueued;
    }
}
