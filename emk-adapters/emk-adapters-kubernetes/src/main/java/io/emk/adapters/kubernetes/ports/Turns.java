package io.emk.adapters.kubernetes.ports;

import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;

/** A fair lock for each key, which exists only while somebody wants it. */
final class Turns {
    private record Queue(ReentrantLock lock, int length) {}

    private final Map<Object, Queue> queues = new ConcurrentHashMap<>();

    /** Runs the work in its turn. Returns nothing if that has not come by the deadline, in {@link System#nanoTime}. */
    <T> Optional<T> take(Object key, long deadline, Supplier<T> work) {
        ReentrantLock lock = queues.merge(
                        key,
                        new Queue(new ReentrantLock(true), 1),
                        (queue, unused) -> new Queue(queue.lock, queue.length + 1))
                .lock;
        try {
            if (!lock.tryLock(deadline - System.nanoTime(), TimeUnit.NANOSECONDS)) {
                return Optional.empty();
            }
            try {
                return Optional.of(work.get());
            } finally {
                lock.unlock();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return Optional.empty();
        } finally {
            queues.computeIfPresent(
                    key, (unused, queue) -> queue.length == 1 ? null : new Queue(queue.lock, queue.length - 1));
        }
    }
}
