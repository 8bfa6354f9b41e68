package io.emk.adapters.kubernetes.quota;

/** Stands for a namespace as it was when the stamp was taken. What was worked out after that holds until it is stale. */
final class Stamp {
    /** For what may change with no word from a watch. */
    static final Stamp STALE = new Stamp(true);

    private volatile boolean stale;

    Stamp(boolean stale) {
        this.stale = stale;
    }

    boolean isStale() {
        return stale;
    }

    void expire() {
        stale = true;
    }
}
