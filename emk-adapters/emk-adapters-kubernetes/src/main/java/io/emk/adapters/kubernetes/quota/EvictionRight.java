package io.emk.adapters.kubernetes.quota;

import io.fabric8.kubernetes.client.KubernetesClientException;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Finds out whether this process may evict pods. The right is granted on its own, and can come and go at any time. */
final class EvictionRight {
    private static final Duration ANSWER_GOOD_FOR = Duration.ofSeconds(10);

    private final Rights rights;
    private @Nullable Boolean granted;
    private Instant askAgain = Instant.MIN;

    EvictionRight(Rights rights) {
        this.rights = rights;
    }

    /** Throws {@link KubernetesClientException} if the API server has never answered. After that, the last answer stands in. */
    boolean isGranted(Instant now) {
        if (granted == null || !now.isBefore(askAgain)) {
            askAgain = now.plus(ANSWER_GOOD_FOR);
            try {
                granted = rights.mayEvict();
            } catch (KubernetesClientException e) {
                if (granted == null) {
                    throw e;
                }
            }
        }
        return Boolean.TRUE.equals(granted);
    }
}
