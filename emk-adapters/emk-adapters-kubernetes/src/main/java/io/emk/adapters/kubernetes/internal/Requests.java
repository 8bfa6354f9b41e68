package io.emk.adapters.kubernetes.internal;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.KubernetesResourceList;
import io.fabric8.kubernetes.api.model.ListOptionsBuilder;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.RequestConfigBuilder;
import io.fabric8.kubernetes.client.dsl.Listable;
import java.time.Duration;
import java.util.Collection;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** How requests are sent to an API server, and what their failures mean. */
public final class Requests {
    private static final long PAGE = 500;
    private static final ThreadPoolExecutor SENDERS = new ThreadPoolExecutor(
            8, 8, 10, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), task -> Daemons.named("emk-requests", task));

    static {
        SENDERS.allowCoreThreadTimeOut(true);
    }

    private Requests() {}

    /** Returns a view of the client that sends each request once. It shares the connections, so do not close it. */
    public static KubernetesClient once(KubernetesClient client) {
        return once(client, Duration.ofMillis(client.getConfiguration().getRequestTimeout()));
    }

    /** Returns the same view with a time-out of its own. */
    public static KubernetesClient once(KubernetesClient client, Duration timeout) {
        return view(client, timeout, 0);
    }

    /** Returns a view that repeats a request four times, over 1.5 seconds, after a 429, a 5xx or no reply. */
    public static KubernetesClient repeating(KubernetesClient client, Duration timeout) {
        return view(client, timeout, 4);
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

    /** Names a blank object, which is then enough to address a request to the stored one. */
    public static <T extends HasMetadata> T named(T blank, String namespace, String name) {
        blank.setMetadata(
                new ObjectMetaBuilder().withNamespace(namespace).withName(name).build());
        return blank;
    }

    /** Lists objects as they are now, a page at a time, so that they are never all in memory. */
    public static <T extends HasMetadata> void forEachListed(
            Listable<? extends KubernetesResourceList<T>> objects, Consumer<T> action) {
        String next = null;
        do {
            KubernetesResourceList<T> page = objects.list(
                    new ListOptionsBuilder().withLimit(PAGE).withContinue(next).build());
            page.getItems().forEach(action);
            next = page.getMetadata().getContinue();
        } while (next != null && !next.isEmpty());
    }

    /** Sends a request for each item, eight at a time. If one throws, so does this call, once all have ended. */
    public static <T> void inParallel(Collection<T> items, Consumer<? super T> request) {
        CompletableFuture.allOf(items.stream()
                        .map(item -> CompletableFuture.runAsync(() -> request.accept(item), SENDERS))
                        .toArray(CompletableFuture<?>[]::new))
                .join();
    }

    private static KubernetesClient view(KubernetesClient client, Duration timeout, int repeats) {
        return client.newClient(
                        new RequestConfigBuilder(client.getConfiguration().getRequestConfig())
                                .withRequestRetryBackoffLimit(repeats)
                                .withRequestRetryBackoffInterval(100)
                                .withRequestTimeout(Math.toIntExact(timeout.toMillis()))
                                .build())
                .adapt(KubernetesClient.class);
    }
}
