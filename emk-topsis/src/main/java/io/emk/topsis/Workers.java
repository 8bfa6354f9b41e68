package io.emk.topsis;

import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.ObjIntConsumer;

/**
 * Shares tasks between the calling thread and helpers on the caller's executor. The calling thread takes tasks too and
 * waits only for those that a helper has begun, so a full or stopped executor costs speed and nothing else.
 */
record Workers(Executor executor, int threads) {
    static final Workers CALLER_ONLY = new Workers(Runnable::run, 1);

    /** Runs tasks {@code 0..count}, each with its thread's own scratch, and returns when all have ended. */
    void run(int count, ObjIntConsumer<Scratch> task) {
        AtomicInteger next = new AtomicInteger();
        Semaphore ended = new Semaphore(0);
        AtomicReference<Throwable> failure = new AtomicReference<>();
        Runnable worker = () -> {
            Scratch scratch = new Scratch();
            for (int index = next.getAndIncrement(); index < count; index = next.getAndIncrement()) {
                try {
                    task.accept(scratch, index);
                } catch (RuntimeException | Error e) {
                    failure.compareAndSet(null, e);
                } finally {
                    ended.release();
                }
            }
        };
        offerHelp(worker, Math.min(threads, count) - 1);
        worker.run();
        // Not interruptible: a helper may still be writing to the caller's buffer.
        ended.acquireUninterruptibly(count);
        Throwable thrown = failure.get();
        if (thrown instanceof Error error) {
            throw error;
        }
        if (thrown instanceof RuntimeException exception) {
            throw exception;
        }
    }

    private void offerHelp(Runnable worker, int helpers) {
        try {
            for (int helper = 0; helper < helpers; helper++) {
                executor.execute(worker);
            }
        } catch (RejectedExecutionException ignored) {
            // The calling thread does what no helper takes.
        }
    }
}
