package io.emk.adapters.cli.operator;

import io.emk.adapters.kubernetes.internal.Daemons;
import io.emk.adapters.kubernetes.internal.EmkApi;
import io.fabric8.kubernetes.client.http.AsyncBody;
import io.fabric8.kubernetes.client.http.BasicBuilder;
import io.fabric8.kubernetes.client.http.HttpRequest;
import io.fabric8.kubernetes.client.http.HttpResponse;
import io.fabric8.kubernetes.client.http.Interceptor;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.locks.LockSupport;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Ends the process of a leader that has not renewed its Lease in time, before a standby can take over. It sees every
 * request of the operator's clients, so a leader that wakes from a pause sends none.
 *
 * <p>The client's own elector is not enough: it first tries to give the Lease up, which hangs when the API server cannot
 * be reached.
 */
final class Leadership implements Interceptor {
    private static final Logger LOG = LoggerFactory.getLogger(Leadership.class);
    // A standby waits for the Lease's 15 seconds. The elector renews it every two, and tries for ten.
    private static final long GOOD_FOR_NANOS = Duration.ofSeconds(12).toNanos();

    /** The host name alone would let two operators on one machine both lead. */
    final String identity = System.getenv().getOrDefault("HOSTNAME", EmkApi.MANAGER) + "_" + UUID.randomUUID();

    private volatile long renewalSent;
    private volatile long renewed;
    private volatile boolean leading;

    boolean isLeading() {
        return leading;
    }

    void begin() {
        leading = true;
        Daemons.named("emk-leadership", () -> {
                    while (leading) {
                        check();
                        LockSupport.parkNanos(Duration.ofMillis(250).toNanos());
                    }
                })
                .start();
    }

    /** For an orderly stop, in which giving up the Lease is no loss. */
    void resign() {
        leading = false;
    }

    /** Halts without tidying up, since that would write. */
    void lose() {
        if (leading) {
            LOG.error("The Lease was lost, and another replica may be leading. Start the operator again.");
            Runtime.getRuntime().halt(1);
        }
    }

    @Override
    public void before(BasicBuilder builder, HttpRequest request, RequestTags tags) {
        check();
        if (isRenewal(request)) {
            renewalSent = System.nanoTime();
        }
    }

    @Override
    public void after(HttpRequest request, HttpResponse<?> response, AsyncBody.Consumer<List<ByteBuffer>> body) {
        if (isRenewal(request) && response.isSuccessful()) {
            renewed = renewalSent;
        }
    }

    private void check() {
        if (leading && System.nanoTime() - renewed > GOOD_FOR_NANOS) {
            lose();
        }
    }

    private static boolean isRenewal(HttpRequest request) {
        return !request.method().equals("GET") && request.uri().getPath().contains("/coordination.k8s.io/");
    }
}
