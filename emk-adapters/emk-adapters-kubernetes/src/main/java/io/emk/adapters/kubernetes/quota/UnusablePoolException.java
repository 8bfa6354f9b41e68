package io.emk.adapters.kubernetes.quota;

/** A pool cannot be planned as it is declared. Its quotas stay as they are. */
public final class UnusablePoolException extends IllegalArgumentException {
    private final String reason;

    UnusablePoolException(String reason, String message) {
        super(message);
        this.reason = reason;
    }

    /** Returns the cause in the form of a condition. */
    public Problem problem() {
        return new Problem(reason, String.valueOf(getMessage()));
    }
}
