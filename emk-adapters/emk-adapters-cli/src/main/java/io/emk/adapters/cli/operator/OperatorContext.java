package io.emk.adapters.cli.operator;

import io.emk.adapters.kubernetes.Informers;
import io.emk.adapters.operator.WebhookServer;
import io.emk.adapters.operator.internal.FeatureBuilder;
import io.emk.adapters.operator.internal.WebServer;
import io.emk.adapters.queues.Prometheus;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.javaoperatorsdk.operator.Operator;
import io.micrometer.core.instrument.MeterRegistry;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Optional;

/** What a running {@code emk operator} lends to its features. It closes all of these itself. */
public interface OperatorContext {
    /** Returns the client. */
    KubernetesClient client();

    /** Returns the operator with which to register reconcilers. Only the leader runs them. */
    Operator operator();

    /** Returns a client of another cluster. Like the first, it sends nothing once the Lease may be lost. */
    KubernetesClient connect(Path kubeconfig);

    /** Returns this process's identity in the leader election, if there is one. */
    Optional<String> identity();

    /** Returns the server of webhooks, unless they are off. The first call starts it. */
    Optional<WebhookServer> webhooks() throws IOException;

    /** Returns the informers that all features share. */
    Informers informers();

    /** Returns the server that {@code --prometheus-url} names. */
    Optional<Prometheus> prometheus();

    /** Returns the clock. */
    Clock clock();

    /** Returns the registry behind {@code /metrics}. */
    MeterRegistry meters();

    /** Returns the server of probes and metrics, to which a feature may add paths. */
    WebServer web();

    /** Returns the address on which a feature's own servers should listen. */
    InetAddress bindAddress();

    /** Returns the operator's own namespace. */
    String namespace();

    /** Hands a builder the informers, clock and meters, and returns it. */
    default <B extends FeatureBuilder<B>> B wire(B builder) {
        return builder.informers(informers()).clock(clock()).meters(meters());
    }

    /** Closes a resource when the operator stops, after the reconcilers have ended, and returns it. */
    <T extends AutoCloseable> T closeOnStop(T resource);
}
