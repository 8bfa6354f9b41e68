package io.emk.adapters.kubernetes.internal;

import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.RequestConfigBuilder;
import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Supplier;

/**
 * Repeats a step after a transient failure, with exponential back-off and jitter. Immutable.
 *
 * <p>fabric8 itself repeats a failed request as it stands, for many seconds. A step given to this class is run from its
 * start, so it can read afresh before it writes; pair it with {@link #singleAttempt(KubernetesClient)}.
 */
public final class Retry {
    /** Five attempts over about 1.5 seconds. */
    public static final Retry DEFAULT = of(5, Duration.ofMillis(100));

    private static final long LONGEST_PAUSE_MILLIS = 30_000;

    private final int attempts;
    private final long firstPauseMillis;

    private Retry(int attempts, long firstPauseMillis) {
        this.attempts = attempts;
        this.firstPauseMillis = firstPauseMillis;
    }

    /**
     * Returns a policy whose pause doubles after each attempt, up to 30 seconds.
     *
     * @throws IllegalArgumentException if there is no attempt or the pause is negative
     */
    public static Retry of(int attempts, Duration firstPause) {
        if (attempts < 1 || firstPause.isNegative()) {
            throw new IllegalArgumentException(
                    "A retry has %d attempts, %s apart. Use one or more, and no negative pause."
                            .formatted(attempts, firstPause));
        }
        return new Retry(attempts, firstPause.toMillis());
    }

    /** Returns a view of the client that sends each request once. It shares the connections, so do not close it. */
    public static KubernetesClient singleAttempt(KubernetesClient client) {
        return singleAttempt(client, Duration.ofMillis(client.getConfiguration().getRequestTimeout()));
    }

    /** Returns the same view with a time-out of its own. */
    public static KubernetesClient singleAttempt(KubernetesClient client, Duration timeout) {
        return client.newClient(
                        new RequestConfigBuilder(client.getConfiguration().getRequestConfig())
                                .withRequestRetryBackoffLimit(0)
                                .withRequestTimeout(Math.toIntExact(timeout.toMillis()))
                                .build())
                .adapt(KubernetesClient.class);
    }

    /** Returns whether the failure may pass by itself: 408, 409, 429, any 5xx, or no reply at all. */
    public static boolean isTransient(KubernetesClientException failure) {
        int code = failure.getCode();
        return code <= 0 || code == 408 || code == 409 || code == 429 || code >= 500;
    }

    /** Returns the API server's own words for a failure, without the URL and the dump that fabric8 adds. */
    public static String describe(KubernetesClientException failure) {
        if (failure.getStatus() != null && failure.getStatus().getMessage() != null) {
            return failure.getStatus().getMessage();
        }
        Throwable cause = failure;
        while (cause.getCause() != null && cause.getCause().getMessage() != null) {
            cause = cause.getCause();
        }
        return String.valueOf(cause.getMessage());
    }

    /**
     * Runs the step until it returns.
     *
     * @throws KubernetesClientException the last failure: one that is not {@linkplain #isTransient transient}, or any
     *     once the attempts are spent or the thread is interrupted
     */
    public <T> T call(Supplier<T> step) {
        long pause = firstPauseMillis;
        for (int attempt = 1; ; attempt++) {
            try {
                return step.get();
            } catch (KubernetesClientException e) {
                if (attempt == attempts || !isTransient(e) || !sleep(pause)) {
                    throw e;
                }
                pause = Math.min(2 * pause, LONGEST_PAUSE_MILLIS);
            }
        }
    }

    /** Does as {@link #call} for a step with no result. */
    public void run(Runnable step) {
        call(() -> {
            step.run();
            return true;
        });
    }

    private static boolean sleep(long millis) {
        try {
            Thread.sleep(millis + ThreadLocalRandom.current().nextLong(millis / 4 + 1));
            return true;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }
}
