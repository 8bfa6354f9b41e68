package io.emk.model.policy.spot;

/** A {@link JobQueue} gave no usable answer. The message holds no password, so it may be shown in a status. */
public final class JobQueueException extends RuntimeException {
    /** Takes no cause, since an HTTP client's own exception may quote a secret. */
    public JobQueueException(String message) {
        super(message);
    }
}
