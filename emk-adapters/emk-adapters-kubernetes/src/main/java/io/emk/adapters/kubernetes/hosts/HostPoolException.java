package io.emk.adapters.kubernetes.hosts;

/** Says why no plan can be made for a pool until somebody mends the cluster. */
public final class HostPoolException extends RuntimeException {
    private final String reason;

    /** Takes one CamelCase word for a condition, and a message with a way out. */
    public HostPoolException(String reason, String message) {
        super(message);
        this.reason = reason;
    }

    /** Returns the word for a condition, such as {@code NotSteered}. */
    public String reason() {
        return reason;
    }
}
