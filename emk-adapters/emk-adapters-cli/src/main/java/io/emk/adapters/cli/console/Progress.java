package io.emk.adapters.cli.console;

import java.time.Duration;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import java.util.function.LongSupplier;

/** Prints how far a job is, on a line of its own every two seconds, so a short job prints nothing. Thread-safe. */
public final class Progress implements DoubleConsumer {
    private static final long INTERVAL = Duration.ofSeconds(2).toNanos();

    private final String job;
    private final Consumer<String> lines;
    private final LongSupplier nanoTime;
    private long lastPrinted;

    Progress(String job, Consumer<String> lines, LongSupplier nanoTime) {
        this.job = job;
        this.lines = lines;
        this.nanoTime = nanoTime;
        this.lastPrinted = nanoTime.getAsLong();
    }

    /** Takes the fraction that is done, from 0 to 1. Cheap enough to call at every step. */
    @Override
    public synchronized void accept(double done) {
        long now = nanoTime.getAsLong();
        if (now - lastPrinted >= INTERVAL) {
            lastPrinted = now;
            lines.accept(job + ": " + (int) (100 * done) + "%");
        }
    }
}
