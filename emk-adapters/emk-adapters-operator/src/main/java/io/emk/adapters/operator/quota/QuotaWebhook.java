package io.emk.adapters.operator.quota;

import io.emk.adapters.kubernetes.internal.Json;
import io.emk.adapters.kubernetes.internal.Requests;
import io.emk.adapters.kubernetes.quota.QuotaKeeper;
import io.emk.adapters.operator.WebhookServer;
import io.emk.adapters.operator.internal.Review;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaim;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.composite.CompositeMeterRegistry;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The validating webhook that raises a quota while a pod that needs it is being created. It never denies and fails open,
 * so the ResourceQuota stays the only thing that refuses a pod.
 *
 * <p>Every replica may start one. The one whose keeper runs the cycles has the API server call it, through the
 * ValidatingWebhookConfiguration {@code <quota name>-quotas}, and checks every ten seconds that it still does.
 */
public final class QuotaWebhook {
    private static final Logger LOG = LoggerFactory.getLogger(QuotaWebhook.class);

    private static final String REVIEWS = "emk.admission.reviews";

    private record Answers(Counter passed, Counter blocked, Counter failed) {}

    private QuotaWebhook() {}

    /** Serves a keeper's pools for as long as the server runs. All three arguments stay the caller's to close. */
    public static void start(KubernetesClient client, QuotaKeeper keeper, WebhookServer server) {
        start(client, keeper, server, new CompositeMeterRegistry());
    }

    /** Does the same, and counts its answers in a registry. */
    public static void start(KubernetesClient client, QuotaKeeper keeper, WebhookServer server, MeterRegistry meters) {
        Answers answers = new Answers(
                meters.counter(REVIEWS, "outcome", "passed"),
                meters.counter(REVIEWS, "outcome", "blocked"),
                meters.counter(REVIEWS, "outcome", "failed"));
        AtomicBoolean isRegistered = new AtomicBoolean();
        Gauge.builder("emk.admission.registered", () -> isRegistered.get() ? 1 : 0)
                .register(meters);
        PodWebhookConfiguration configuration = new PodWebhookConfiguration(
                Requests.once(client, Duration.ofSeconds(10)),
                keeper.quotaName() + "-quotas",
                server,
                body -> Review.answer(body, request -> review(keeper, request, answers)));
        keeper.setAdmitting(true);
        server.keepRegistered(keeper::isActive, () -> {
            boolean registered = false;
            try {
                configuration.register();
                registered = true;
            } finally {
                keeper.setAdmitting(registered);
                isRegistered.set(registered);
            }
        });
    }

    private static void review(QuotaKeeper keeper, Review request, Answers answers) {
        Class<? extends HasMetadata> kind =
                request.get("kind", "kind").text().equals("Pod") ? Pod.class : PersistentVolumeClaim.class;
        try {
            Json stored = request.get("oldObject");
            Optional<String> warning = keeper.admit(
                    request.object(kind),
                    stored.isObject() ? stored.as(kind) : null,
                    request.get("dryRun").isTrue());
            warning.ifPresent(request::warn);
            (warning.isPresent() ? answers.blocked() : answers.passed()).increment();
            return;
        } catch (InterruptedException stopping) {
            Thread.currentThread().interrupt();
        } catch (RuntimeException e) {
            LOG.error(
                    "A request in namespace {} is left to its quota",
                    request.get("namespace").text(),
                    e);
        }
        answers.failed().increment();
    }
}
