package io.emk.adapters.kubernetes.internal;

import io.fabric8.kubernetes.api.model.Condition;
import io.fabric8.kubernetes.api.model.Event;
import io.fabric8.kubernetes.api.model.EventBuilder;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Records Events, which {@code kubectl describe} shows. Thread-safe.
 *
 * <p>An Event is a courtesy: each gets one request of at most two seconds, and a failure is logged, not thrown. An
 * Event that repeats the last one of its object and reason is left out for ten minutes. The Events of cluster-scoped
 * objects go to the namespace {@code default}, as Kubernetes requires.
 */
public final class Events {
    private static final Logger LOG = LoggerFactory.getLogger(Events.class);
    private static final int MAX_MESSAGE = 1024;
    private static final int MAX_REMEMBERED = 4096;
    private static final Duration QUIET_TIME = Duration.ofMinutes(10);

    private record Sent(String message, Instant at) {}

    private final KubernetesClient client;
    private final Clock clock;
    private final Map<List<String>, Sent> recent = new LinkedHashMap<>();

    /** Records Events through a client that stays the caller's to close. */
    public Events(KubernetesClient client, Clock clock) {
        this.client = Requests.once(client, Duration.ofSeconds(2));
        this.clock = clock;
    }

    /** Records that something happened as intended. The reason is one CamelCase word. */
    public void normal(HasMetadata subject, String reason, String message) {
        record(subject, "Normal", reason, message);
    }

    /** Records that something needs attention. The reason is one CamelCase word. */
    public void warning(HasMetadata subject, String reason, String message) {
        record(subject, "Warning", reason, message);
    }

    /** Warns of each condition that has a new reason to be false, unless that reason is one of the harmless. */
    public void warnOfNew(
            HasMetadata subject,
            @Nullable List<Condition> before,
            @Nullable List<Condition> after,
            String... harmless) {
        Set<String> known = new HashSet<>(List.of(harmless));
        Objects.requireNonNullElse(before, List.<Condition>of()).forEach(it -> known.add(it.getReason()));
        for (Condition condition : Objects.requireNonNullElse(after, List.<Condition>of())) {
            if (condition.getStatus().equals("False") && !known.contains(condition.getReason())) {
                warning(subject, condition.getReason(), condition.getMessage());
            }
        }
    }

    static String shortened(String message) {
        return message.length() <= MAX_MESSAGE ? message : message.substring(0, MAX_MESSAGE - 3) + "...";
    }

    private void record(HasMetadata subject, String type, String reason, String message) {
        ObjectMeta meta = subject.getMetadata();
        String namespace = Objects.requireNonNullElse(meta.getNamespace(), "default");
        List<String> key = List.of(subject.getKind(), namespace, meta.getName(), String.valueOf(meta.getUid()), reason);
        Instant now = clock.instant().truncatedTo(ChronoUnit.SECONDS);
        if (!isNews(key, new Sent(message, now))) {
            return;
        }
        Event event = new EventBuilder()
                .withNewMetadata()
                .withGenerateName(meta.getName() + "-")
                .withNamespace(namespace)
                .endMetadata()
                .withNewInvolvedObject()
                .withApiVersion(subject.getApiVersion())
                .withKind(subject.getKind())
                .withNamespace(meta.getNamespace())
                .withName(meta.getName())
                .withUid(meta.getUid())
                .endInvolvedObject()
                .withNewSource(EmkApi.MANAGER, null)
                .withType(type)
                .withReason(reason)
                .withMessage(shortened(message))
                .withFirstTimestamp(now.toString())
                .withLastTimestamp(now.toString())
                .withCount(1)
                .build();
        try {
            client.resource(event).create();
        } catch (KubernetesClientException e) {
            LOG.warn("The Event {} of {} was not recorded: {}", reason, meta.getName(), Requests.describe(e));
        }
    }

    private synchronized boolean isNews(List<String> key, Sent next) {
        Sent last = recent.get(key);
        if (last != null
                && last.message().equals(next.message())
                && next.at().isBefore(last.at().plus(QUIET_TIME))) {
            return false;
        }
        recent.remove(key);
        recent.put(key, next);
        if (recent.size() > MAX_REMEMBERED) {
            recent.remove(recent.keySet().iterator().next());
        }
        return true;
    }
}
