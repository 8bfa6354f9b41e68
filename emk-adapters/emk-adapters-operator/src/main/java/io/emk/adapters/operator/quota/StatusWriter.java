package io.emk.adapters.operator.quota;

import io.emk.adapters.kubernetes.internal.Patches;
import io.emk.adapters.kubernetes.internal.Requests;
import io.fabric8.kubernetes.client.CustomResource;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Replaces statuses, and remembers each until the cache shows it, so that none is written twice. Thread-safe. */
final class StatusWriter {
    private static final Logger LOG = LoggerFactory.getLogger(StatusWriter.class);

    private static final Duration REMEMBERED_FOR = Duration.ofMinutes(1);

    private record Written(String overVersion, Object status, Instant at) {}

    private final KubernetesClient client;
    private final Clock clock;
    private final Map<String, Written> recent = new ConcurrentHashMap<>();
    private volatile Instant forgotAt = Instant.MIN;

    StatusWriter(KubernetesClient client, Clock clock) {
        this.client = client;
        this.clock = clock;
    }

    @SuppressWarnings("unchecked") // Only write() stores, and it takes the resource's own type of status.
    <S> @Nullable S current(CustomResource<?, S> resource) {
        Written written = recent.get(resource.getMetadata().getUid());
        return written != null
                        && written.overVersion().equals(resource.getMetadata().getResourceVersion())
                ? (S) written.status()
                : resource.getStatus();
    }

    /** Returns false if the write failed and the resource is still there. */
    <S> boolean write(CustomResource<?, S> resource, S status) {
        String uid = resource.getMetadata().getUid();
        try {
            Patches.replaceStatus(client, resource, status);
            recent.put(uid, new Written(resource.getMetadata().getResourceVersion(), status, clock.instant()));
            return true;
        } catch (KubernetesClientException e) {
            if (e.getCode() != 404) {
                LOG.warn(
                        "The status of {} {} was not written: {}",
                        resource.getKind(),
                        resource.getMetadata().getName(),
                        Requests.describe(e));
            }
            return e.getCode() == 404;
        }
    }

    /** It goes through them all, so it does that once a minute. */
    void forgetOldWrites() {
        Instant oldest = clock.instant().minus(REMEMBERED_FOR);
        if (oldest.isAfter(forgotAt)) {
            forgotAt = clock.instant();
            recent.values().removeIf(written -> written.at().isBefore(oldest));
        }
    }
}
