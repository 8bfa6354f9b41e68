package io.emk.adapters.cli.operator;

import io.emk.adapters.operator.WebhookServer;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.util.Collection;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import picocli.CommandLine.Option;

/** The options of the server that the webhooks of quotas and ports share. */
final class WebhookOptions {
    private static final Logger LOG = LoggerFactory.getLogger(WebhookOptions.class);
    private static final int HTTPS_PORT = 443;

    @Option(
            names = "--webhook-url",
            paramLabel = "URL",
            description = "Where the API server reaches the webhooks from outside, like https://127.0.0.1:9443.")
    private @Nullable URI url;

    @Option(
            names = "--webhook-port",
            paramLabel = "PORT",
            description = "Where the webhooks listen. Default: the URL's port. With neither, they are off.")
    private @Nullable Integer port;

    @Option(
            names = "--webhook-client-ca",
            paramLabel = "FILE",
            description = "Serve only callers with a client certificate from an authority in this PEM file.")
    private @Nullable Path clientAuthorities;

    /** Returns nothing if the webhooks are off. */
    Optional<WebhookServer> start(InetAddress address, String namespace) throws IOException {
        WebhookServer.Builder server = WebhookServer.builder().namespace(namespace);
        Integer chosen = port;
        if (url != null) {
            server.url(url);
            if (chosen == null) {
                chosen = url.getPort() < 0 ? HTTPS_PORT : url.getPort();
            }
        }
        if (chosen == null) {
            return Optional.empty();
        }
        if (chosen < 1 || chosen > 65535) {
            throw new IllegalArgumentException("--webhook-port is %d. Use 1 to 65535.".formatted(chosen));
        }
        if (clientAuthorities != null) {
            server.requireClientCertificate(readCertificates(clientAuthorities));
        }
        WebhookServer started = server.start(new InetSocketAddress(address, chosen));
        LOG.info("The webhooks listen on {}:{}", address.getHostAddress(), chosen);
        return Optional.of(started);
    }

    private static Collection<? extends Certificate> readCertificates(Path file) {
        try (InputStream pem = Files.newInputStream(file)) {
            return CertificateFactory.getInstance("X.509").generateCertificates(pem);
        } catch (IOException | CertificateException e) {
            throw new IllegalArgumentException(
                    "--webhook-client-ca is %s, from which no certificate can be read. Name a PEM file."
                            .formatted(file),
                    e);
        }
    }
}
