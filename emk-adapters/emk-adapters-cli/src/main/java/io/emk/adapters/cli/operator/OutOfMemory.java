package io.emk.adapters.cli.operator;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.emk.adapters.kubernetes.internal.Daemons;
import java.io.PrintStream;
import java.lang.ref.SoftReference;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/**
 * Ends the process once its heap has run out, whatever the JVM's flags. The error itself is no sign to go by: it strikes any
 * thread, and the client's futures swallow it, which leaves a process that answers probes and does nothing.
 */
final class OutOfMemory {
    private static final Duration CHECK_EVERY = Duration.ofMillis(200);

    private OutOfMemory() {}

    static void endsTheProcess() {
        // Nothing can be allocated once the heap is full, not even to load a class, so all is made ready here.
        byte[] message = "error: The operator has run out of memory. Give it a larger heap.\n".getBytes(UTF_8);
        long pause = CHECK_EVERY.toNanos();
        PrintStream err = System.err;
        err.write(message, 0, 0);
        Runtime runtime = Runtime.getRuntime();
        Thread loadsTheShutdownClasses = new Thread(() -> {});
        runtime.addShutdownHook(loadsTheShutdownClasses);
        runtime.removeShutdownHook(loadsTheShutdownClasses);
        // The JVM clears every soft reference before it gives up, and otherwise only those that have gone unused.
        SoftReference<Object> canary = new SoftReference<>(new Object());
        Daemons.named("emk-memory", () -> {
                    try {
                        while (canary.get() != null) {
                            LockSupport.parkNanos(pause);
                        }
                        err.write(message, 0, message.length);
                    } finally {
                        runtime.halt(1);
                    }
                })
                .start();
    }
}
