package io.emk.adapters.operator.ports;

/** Threads that do not keep the host's process alive. */
final class Daemons {
    private Daemons() {}

    static Thread named(String name, Runnable task) {
        Thread thread = new Thread(task, name);
        thread.setDaemon(true);
        return thread;
    }
}
