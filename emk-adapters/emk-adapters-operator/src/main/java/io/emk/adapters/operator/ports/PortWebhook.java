package io.emk.adapters.operator.ports;

import io.emk.adapters.kubernetes.internal.Requests;
import io.emk.adapters.kubernetes.ports.PortKeeper;
import io.emk.adapters.operator.WebhookServer;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.composite.CompositeMeterRegistry;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.security.cert.Certificate;
import java.time.Duration;
import java.util.Collection;

/**
 * The mutating webhook, which frees a port while the write that asks for it is in flight. Every replica may run one.
 *
 * <p>It runs on a {@link WebhookServer}, and checks every ten seconds that the MutatingWebhookConfiguration {@code
 * emk-ports} leads there.
 */
public final class PortWebhook implements AutoCloseable {
    private final WebhookServer server;

    private PortWebhook(WebhookServer server) {
        this.server = server;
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

        server.close();
    }

    /** Builds a webhook. Each method throws {@link IllegalArgumentException} for a value that it refuses. */
    public static final class Builder {
        private final KubernetesClient client;
        private final PortKeeper keeper;
        private final WebhookServer.Builder own = WebhookServer.builder();
        private MeterRegistry meters = new CompositeMeterRegistry();

        private Builder(KubernetesClient client, PortKeeper keeper) {
            this.client = client;
            this.keeper = keeper;
        }

        /** Sets the namespace of the Service {@code emk-ports}, whose port 443 leads to this webhook. */
        public Builder namespace(String namespace) {
            own.namespace(namespace);
            return this;
        }

        /** Has the API server call {@code https://HOST:PORT} instead. A missing configuration is then created. */
        public Builder url(URI url) {
            own.url(url);
            return this;
        }

        /** Serves only callers with a client certificate from one of these authorities. */
        public Builder requireClientCertificate(Collection<? extends Certificate> authorities) {
            own.requireClientCertificate(authorities);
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
            WebhookServer server = own.start(address);
            try {
                startOn(server);
                return new PortWebhook(server);
            } catch (RuntimeException e) {
                server.close();
                throw e;
            }
        }

        /** Does as {@link #start} on a server that other webhooks share, with that server's URL, namespace and authorities. */
        public void startOn(WebhookServer server) {
            WebhookConfiguration configuration = new WebhookConfiguration(
                    Requests.repeating(client, Duration.ofSeconds(10)), server, new PortAdmission(keeper, meters));
            try {
                configuration.register(server.url().isPresent());
            } catch (KubernetesClientException e) {
                // Another replica is starting too. The check that follows adds this one.
                if (e.getCode() != 409) {
                    throw e;
                }
            }
            server.keepRegistered(() -> true, () -> configuration.register(false));
        }
    }
}
