package io.emk.adapters.kubernetes.internal;

/** Threads that do not keep the host's process alive. */
public final class Daemons {
    private Daemons() {}

    /** Returns a thread that has not been started. */
    public static Thread named(String name, Runnable task) {
        Thread thread = new Thread(task, name);
        thread.setDaemon(true);
        return thread;
    }
}
