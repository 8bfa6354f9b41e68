package io.emk.adapters.operator;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.emk.adapters.kubernetes.internal.Daemons;
import io.emk.adapters.operator.internal.WebServer;
import io.fabric8.kubernetes.api.model.admissionregistration.v1.ServiceReference;
import io.fabric8.kubernetes.api.model.admissionregistration.v1.WebhookClientConfig;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.UnknownHostException;
import java.security.SecureRandom;
import java.security.cert.Certificate;
import java.time.Duration;
import java.util.Base64;
import java.util.Collection;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The HTTPS server that the webhooks of quotas and ports share. Thread-safe.
 *
 * <p>It makes its own certificate, and serves each webhook only on a path with a random token. Both go into the webhook's
 * configuration, which is also how replicas share: each takes over the token that it finds there, and adds its certificate
 * to the others'.
 */
public final class WebhookServer implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(WebhookServer.class);
    private static final long CHECK_NANOS = Duration.ofSeconds(10).toNanos();
    // An update's review holds two objects, each within the API server's own limit of 3 MiB.
    private static final int MAX_BODY_BYTES = 7 << 20;
    private static final int MOST_CERTIFICATES = 8;
    private static final Pattern CERTIFICATE =
            Pattern.compile("-----BEGIN CERTIFICATE-----[^-]+-----END CERTIFICATE-----\n");
    private static final SecureRandom RANDOM = new SecureRandom();

    private final @Nullable URI url;
    private final String namespace;
    private final InetAddress bound;
    private final ServingCertificate certificate;
    private final WebServer server;
    private final Map<String, String> paths = new ConcurrentHashMap<>();
    private final ScheduledExecutorService checks =
            Executors.newSingleThreadScheduledExecutor(task -> Daemons.named("emk-webhooks", task));

    private WebhookServer(Builder builder, InetSocketAddress address) throws IOException {
        url = builder.url;
        namespace = builder.namespace;
        bound = address.getAddress();
        String host = url == null ? "*." + namespace + ".svc" : url.getHost();
        certificate = ServingCertificate.create(host, builder.clientAuthorities);
        server = WebServer.https(address, certificate.tls(), !builder.clientAuthorities.isEmpty());
    }

    /** Starts to build a server behind Services in {@code emk-system}. */
    public static Builder builder() {
        return new Builder();
    }

    /** Returns the URL by which the API server calls, unless it goes through a Service. */
    public Optional<URI> url() {
        return Optional.ofNullable(url);
    }

    /** Returns the operator's own namespace. */
    public String namespace() {
        return namespace;
    }

    /** Returns the port on which it listens. */
    public int port() {
        return server.port();
    }

    /** Returns the address on which it listens, or if that is all of them, the one that this host's name has. */
    public InetAddress address() {
        try {
            return bound.isAnyLocalAddress() ? InetAddress.getLocalHost() : bound;
        } catch (UnknownHostException e) {
            throw new UncheckedIOException(
                    "This host's name has no address. Listen on one address, or state a URL.", e);
        }
    }

    /**
     * Serves a webhook, and returns the {@code clientConfig} that leads to it.
     *
     * @param service the Service whose port 443 leads here, if there is no URL
     * @param prefix the first part of the secret path
     * @param stored what the configuration holds now
     * @param review answers an AdmissionReview
     */
    public WebhookClientConfig route(
            String service, String prefix, WebhookClientConfig stored, Function<byte[], String> review) {
        String path = secretPath(prefix, stored);
        if (!path.equals(paths.put(prefix, path))) {
            server.post(
                    path,
                    MAX_BODY_BYTES,
                    body -> path.equals(paths.get(prefix))
                            ? WebServer.Reply.json(review.apply(body))
                            : WebServer.Reply.text(404, "This token has been replaced.\n"));
        }
        return new WebhookClientConfig(
                bundle(stored),
                url == null ? new ServiceReference(service, namespace, path, 443) : null,
                url == null ? null : "https://" + url.getRawAuthority() + path);
    }

    /** Runs a registration as soon as it is wanted, and then every ten seconds. Its failures are logged. */
    public void keepRegistered(BooleanSupplier wanted, Runnable register) {
        Runnable check = new Runnable() {
            private long due = System.nanoTime();
            private boolean failed;

            @Override
            public void run() {
                if (wanted.getAsBoolean() && System.nanoTime() - due >= 0) {
                    due = System.nanoTime() + CHECK_NANOS;
                    try {
                        register.run();
                        failed = false;
                    } catch (RuntimeException e) {
                        if (!failed) {
                            LOG.warn("The API server may not reach the webhook: {}", e.getMessage());
                        }
                        failed = true;
                    }
                }
            }
        };
        var unused = checks.scheduleWithFixedDelay(check, 0, 100, TimeUnit.MILLISECONDS);
    }

    /** Stops serving. The configurations stay, and fail open. */
    @Override
    public void close() {
        checks.shutdownNow();
        server.close();
    }

    private static String secretPath(String prefix, WebhookClientConfig stored) {
        String address = stored.getService() == null
                ? stored.getUrl()
                : stored.getService().getPath();
        Matcher found =
                Pattern.compile("/" + Pattern.quote(prefix) + "/[0-9a-f]{64}$").matcher(Objects.toString(address, ""));
        byte[] token = new byte[32];
        RANDOM.nextBytes(token);
        return found.find()
                ? found.group()
                : "/" + prefix + "/" + HexFormat.of().formatHex(token);
    }

    // Newest first. A running replica whose certificate has been pushed out puts it back at its next check.
    private String bundle(WebhookClientConfig stored) {
        String found = new String(Base64.getDecoder().decode(Objects.toString(stored.getCaBundle(), "")), US_ASCII);
        String bundle = found.contains(certificate.pem())
                ? found
                : CERTIFICATE
                        .matcher(certificate.pem() + found)
                        .results()
                        .limit(MOST_CERTIFICATES)
                        .map(MatchResult::group)
                        .collect(Collectors.joining());
        return Base64.getEncoder().encodeToString(bundle.getBytes(US_ASCII));
    }

    /** Builds a server. Each method throws {@link IllegalArgumentException} for a value that it refuses. */
    public static final class Builder {
        private @Nullable URI url;
        private String namespace = "emk-system";
        private List<Certificate> clientAuthorities = List.of();

        private Builder() {}

        /** Sets the operator's own namespace, which holds the Services that lead here. */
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

        /**
         * Listens on an address.
         *
         * @throws IOException if the address cannot be used
         */
        public WebhookServer start(InetSocketAddress address) throws IOException {
            return new WebhookServer(this, address);
        }
    }
}
