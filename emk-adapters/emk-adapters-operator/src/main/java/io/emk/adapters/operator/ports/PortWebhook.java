package io.emk.adapters.operator.ports;

import io.emk.adapters.kubernetes.internal.Retry;
import io.emk.adapters.kubernetes.ports.PortKeeper;
import io.emk.adapters.operator.internal.WebServer;
import io.emk.adapters.operator.internal.WebServer.Reply;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.composite.CompositeMeterRegistry;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.security.cert.Certificate;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The mutating webhook, which frees a port while the write that asks for it is in flight. Every replica may run one.
 *
 * <p>It makes its own certificate, and answers only on a path with a random token. It puts both in the
 * MutatingWebhookConfiguration {@code emk-ports}, and checks every ten seconds that they are still there.
 */
public final class PortWebhook implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(PortWebhook.class);
    private static final long CHECK_SECONDS = 10;

    // An update's review holds two objects, each within the API server's own limit of 3 MiB.
    private static final int MAX_BODY_BYTES = 7 << 20;

    private final PortAdmission admission;
    private final WebhookConfiguration configuration;
    private final ServingCertificate certificate;
    private final WebServer server;
    private final ScheduledExecutorService checks =
            Executors.newSingleThreadScheduledExecutor(task -> Daemons.named("emk-port-webhook", task));
    private volatile String secretPath = "";
    private boolean lastCheckFailed;

    private PortWebhook(Builder builder, InetSocketAddress address) throws IOException {
        admission = new PortAdmission(builder.keeper, builder.meters);
        configuration = new WebhookConfiguration(
                Retry.singleAttempt(builder.client, Duration.ofSeconds(10)), builder.url, builder.namespace);
        certificate = ServingCertificate.create(configuration.host(), builder.clientAuthorities);
        server = WebServer.https(address, certificate.tls(), !builder.clientAuthorities.isEmpty());
    }

    /** Starts to build a webhook behind the Service {@code emk-system/emk-ports}. The client stays the caller's. */
    public static Builder builder(KubernetesClient client, PortKeeper keeper) {
        return new Builder(client, keeper);
    }

    /** Returns the port on which it listens. */
    public int port() {
        return server.port();
    }

    /** Stops serving. The configuration stays, and fails open. */
    @Override
    public void close() {
        checks.shutdownNow();
        server.close();
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The check reports its own failure.
    private void register(boolean mayCreate) {
        Retry.DEFAULT.run(() -> configuration.register(certificate.pem(), this::serve, mayCreate));
        checks.scheduleWithFixedDelay(this::check, CHECK_SECONDS, CHECK_SECONDS, TimeUnit.SECONDS);
    }

    private void check() {
        try {
            configuration.register(certificate.pem(), this::serve, false);
            lastCheckFailed = false;
        } catch (RuntimeException e) {
            if (!lastCheckFailed) {
                LOG.warn("The API server may not reach the webhook: {}", e.getMessage());
            }
            lastCheckFailed = true;
        }
    }

    private void serve(String path) {
        if (!path.equals(secretPath)) {
            secretPath = path;
            server.post(
                    path,
                    MAX_BODY_BYTES,
                    body -> path.equals(secretPath)
                            ? Reply.json(admission.review(body))
                            : Reply.text(404, "This token has been replaced.\n"));
        }
    }

    /** Builds a webhook. Each method throws {@link IllegalArgumentException} for a value that it refuses. */
    public static final class Builder {
        private final KubernetesClient client;
        private final PortKeeper keeper;
        private @Nullable URI url;
        private String namespace = "emk-system";
        private List<Certificate> clientAuthorities = List.of();
        private MeterRegistry meters = new CompositeMeterRegistry();

        private Builder(KubernetesClient client, PortKeeper keeper) {
            this.client = client;
            this.keeper = keeper;
        }

        /** Sets the namespace of the Service {@code emk-ports}, whose port 443 leads to this webhook. */
        public Builder namespace(String namespace) {
            this.namespace = namespace;
            return this;
        }

        /** Has the API server call {@code https://HOST:PORT} instead. A missing configuration is then created. */
        public Builder url(URI url) {
            if (!"https".equalsIgnoreCase(url.getScheme())
                    || url.getHost() == null
                    || url.getPort() == 0
                    || url.getPort() > 65535
                    || url.getUserInfo() != null
                    || url.getQuery() != null
                    || url.getFragment() != null
                    || url.getPath().length() > 1) {
                throw new IllegalArgumentException(
                        "The webhook's URL is '%s'. Write it like https://127.0.0.1:9443, with no path."
                                .formatted(url));
            }
            this.url = url;
            return this;
        }

        /** Serves only callers with a client certificate from one of these authorities. */
        public Builder requireClientCertificate(Collection<? extends Certificate> authorities) {
            if (authorities.isEmpty()) {
                throw new IllegalArgumentException("No authority is given for client certificates. Give one or more.");
            }
            clientAuthorities = List.copyOf(authorities);
            return this;
        }

        /** Counts claims by outcome, as {@code emk.ports.claims}. */
        public Builder meters(MeterRegistry meters) {
            this.meters = meters;
            return this;
        }

        /**
         * Listens on an address, and points the configuration here.
         *
         * @throws IOException if the address cannot be used
         * @throws IllegalArgumentException if the configuration is missing and no URL was set
         * @throws io.fabric8.kubernetes.client.KubernetesClientException if it may not be patched or created
         */
        public PortWebhook start(InetSocketAddress address) throws IOException {
            PortWebhook webhook = new PortWebhook(this, address);
            try {
                webhook.register(url != null);
                return webhook;
            } catch (RuntimeException e) {
                webhook.close();
                throw e;
            }
        }
    }
}
