package io.emk.model.policy.spot;

/** A first-in, first-out queue of jobs. Implementations live in the adapters, may block, and are thread-safe. */
@FunctionalInterface
public interface JobQueue {
    /**
     * Returns the state of the queue now.
     *
     * @throws JobQueueException if it cannot be read. A queue that is missing is not an empty one
     */
    QueueReading read();
}
