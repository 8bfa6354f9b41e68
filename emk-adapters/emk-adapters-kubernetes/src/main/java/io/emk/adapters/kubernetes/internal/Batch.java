package io.emk.adapters.kubernetes.internal;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Consumer;

/** Sends many independent requests, eight at a time. No thread outlives the call. */
public final class Batch {
    private static final int CONCURRENCY = 8;

    private Batch() {}

    /**
     * Runs the action for every item, starting them in order, and returns when all have ended.
     *
     * @throws RuntimeException the first that an action threw, once all have ended
     * @throws CancellationException if the thread is interrupted, which drops the items not yet started
     */
    public static <T> void forEach(Collection<T> items, Consumer<? super T> action) {
        List<Callable<Object>> tasks = new ArrayList<>();
        items.forEach(item -> tasks.add(Executors.callable(() -> action.accept(item))));
        ExecutorService threads = Executors.newFixedThreadPool(CONCURRENCY, task -> new Thread(task, "emk-batch"));
        try {
            for (Future<Object> task : threads.invokeAll(tasks)) {
                task.get();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("The batch was interrupted.");
        } catch (ExecutionException e) {
            throw e.getCause() instanceof RuntimeException unchecked ? unchecked : new IllegalStateException(e);
        } finally {
            threads.shutdownNow();
        }
    }
}
