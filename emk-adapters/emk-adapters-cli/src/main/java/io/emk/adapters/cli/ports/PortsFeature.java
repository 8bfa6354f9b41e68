package io.emk.adapters.cli.ports;

import io.emk.adapters.cli.operator.Feature;
import io.emk.adapters.cli.operator.OperatorContext;
import io.emk.adapters.operator.ports.PortReconciler;
import io.emk.adapters.operator.ports.PortWebhook;
import io.emk.model.policy.ports.PortSettings;
import io.emk.model.policy.ports.PortSettings.RestoreOrder;
import io.emk.model.types.port.PortRange;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.time.Duration;
import java.util.Collection;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code emk operator --enable ports}. */
@Command
public final class PortsFeature implements Feature {
    private static final Logger LOG = LoggerFactory.getLogger(PortsFeature.class);
    private static final int HTTPS_PORT = 443;

    @Option(
            names = "--webhook-url",
            paramLabel = "URL",
            description = "Where the API server reaches the webhook from outside, like https://127.0.0.1:9443.")
    private @Nullable URI webhookUrl;

    @Option(
            names = "--webhook-port",
            paramLabel = "PORT",
            description = "Where the webhook listens. Default: the URL's port. With neither, it is off.")
    private @Nullable Integer webhookPort;

    @Option(
            names = "--webhook-client-ca",
            paramLabel = "FILE",
            description = "Serve only callers with a client certificate from an authority in this PEM file.")
    private @Nullable Path clientAuthorities;

    @Option(
            names = "--ports-range",
            paramLabel = "FROM-TO",
            description = "The API server's node port range. Default: ${DEFAULT-VALUE}.")
    private String range = PortRange.KUBERNETES_DEFAULT.toString();

    @Option(
            names = "--ports-spare-range",
            paramLabel = "FROM-TO",
            description = "Where moved Services park, from the top down. Default: the whole range.")
    private @Nullable String spareRange;

    @Option(
            names = "--ports-restore",
            paramLabel = "ORDER",
            description = "Who gets a port back first, newest (the default) or oldest.")
    private RestoreOrder restoreOrder = RestoreOrder.NEWEST;

    @Option(
            names = "--ports-min-idle",
            paramLabel = "TIME",
            description = "Move only a holder that has been idle this long, such as 7d. Default: any holder.")
    private Duration minIdle = Duration.ZERO;

    @Override
    public void start(OperatorContext context) throws IOException {
        PortReconciler reconciler = context.closeOnStop(context.wire(PortReconciler.builder(context.client()))
                .settings(settings())
                .build());
        context.operator().register(reconciler);

        PortWebhook.Builder webhook = PortWebhook.builder(context.client(), reconciler.keeper())
                .namespace(context.namespace())
                .meters(context.meters());
        Integer port = webhookPort;
        if (webhookUrl != null) {
            webhook.url(webhookUrl);
            if (port == null) {
                port = webhookUrl.getPort() < 0 ? HTTPS_PORT : webhookUrl.getPort();
            }
        }
        if (port == null) {
            LOG.warn("Ports are given back, but no holder is moved aside: set --webhook-url or --webhook-port.");
            return;
        }
        if (port < 1 || port > 65535) {
            throw new IllegalArgumentException("--webhook-port is %d. Use 1 to 65535.".formatted(port));
        }
        if (clientAuthorities != null) {
            webhook.requireClientCertificate(readCertificates(clientAuthorities));
        }
        context.closeOnStop(webhook.start(new InetSocketAddress(context.bindAddress(), port)));
        LOG.info("The webhook listens on {}:{}", context.bindAddress().getHostAddress(), port);
    }

    private PortSettings settings() {
        return PortSettings.builder()
                .range(PortRange.parse(range))
                .spareRange(PortRange.parse(spareRange == null ? range : spareRange))
                .restoreOrder(restoreOrder)
                .minIdle(minIdle)
                .build();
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
