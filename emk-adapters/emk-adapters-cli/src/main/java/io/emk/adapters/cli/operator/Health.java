package io.emk.adapters.cli.operator;

import io.javaoperatorsdk.operator.api.monitoring.Metrics;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import java.util.function.LongSupplier;

/** Finds what only a restart can mend, for {@code /healthz}. Java Operator SDK runs each reconciliation through it. */
final class Health implements Metrics {
    /** Far longer than a cycle of the largest pool, or a restart of the API server. */
    private static final Duration PATIENCE = Duration.ofMinutes(5);

    private record Run(String controller, long began) {}

    private final BooleanSupplier hasWatchStopped;
    private final BooleanSupplier isWatching;
    private final LongSupplier nanoTime;
    private final Map<Thread, Run> running = new ConcurrentHashMap<>();
    private volatile long lastWatching;

    Health(BooleanSupplier hasWatchStopped, BooleanSupplier isWatching, LongSupplier nanoTime) {
        this.hasWatchStopped = hasWatchStopped;
        this.isWatching = isWatching;
        this.nanoTime = nanoTime;
        lastWatching = nanoTime.getAsLong();
    }

    @Override
    public <T> T timeControllerExecution(ControllerExecution<T> execution) throws Exception {
        running.put(Thread.currentThread(), new Run(execution.controllerName(), nanoTime.getAsLong()));
        try {
            return execution.execute();
        } finally {
            running.remove(Thread.currentThread());
            noteWatches();
        }
    }

    /** Returns a sentence on what is wrong. */
    Optional<String> problem() {
        noteWatches();
        long tooLongAgo = nanoTime.getAsLong() - PATIENCE.toNanos();
        if (hasWatchStopped.getAsBoolean()) {
            return Optional.of("A watch has stopped for good.");
        } else if (lastWatching - tooLongAgo < 0) {
            return Optional.of("A watch has been disconnected for over %d minutes.".formatted(PATIENCE.toMinutes()));
        }
        return running.values().stream()
                .filter(it -> it.began() - tooLongAgo < 0)
                .map(it -> "A cycle of %s has been running for over %d minutes."
                        .formatted(it.controller(), PATIENCE.toMinutes()))
                .findFirst();
    }

    private void noteWatches() {
        if (isWatching.getAsBoolean()) {
            lastWatching = nanoTime.getAsLong();
        }
    }
}
