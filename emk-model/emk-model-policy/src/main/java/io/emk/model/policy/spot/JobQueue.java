package io.emk.model.policy.spot;

import java.util.Set;

/** A first-in, first-out queue of jobs. Implementations live in the adapters, may block, and are thread-safe. */
@FunctionalInterface
public interface JobQueue {
    /**
     * Returns the state of the queue now.
     *
     * @throws JobQueueException if it cannot be read. A queue that is missing is not an empty one
     */
    QueueReading read();

    /**
     * Returns the workers that hold a job now, each by its pod's name or IP address, so that a scale-down can stop the
     * others first. By default none is known.
     *
     * @throws JobQueueException if that cannot be read
     */
    default Set<String> busyWorkers() {
        return Set.of();
    }
}
