package io.emk.adapters.kubernetes.internal;

import io.emk.adapters.spec.Problem;

/** No plan can be made for one of EMK's resources until somebody mends it or the cluster. Nothing is changed meanwhile. */
public final class UnusableResourceException extends IllegalArgumentException {
    private final String reason;

    /** Takes the two parts of a {@link Problem}. */
    public UnusableResourceException(String reason, String message) {
        super(message);
        this.reason = reason;
    }

    /** Returns the cause in the form of a condition. */
    public Problem problem() {
        return new Problem(reason, String.valueOf(getMessage()));
    }
}
