package io.emk.examples.operator;

import io.emk.adapters.kubernetes.Events;
import io.emk.adapters.kubernetes.Informers;
import io.emk.adapters.operator.WebServer;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.javaoperatorsdk.operator.Operator;
import io.micrometer.core.instrument.MeterRegistry;
import java.net.InetAddress;
import java.time.Clock;

/** What a running {@code emk operator} lends to its features. It closes all of these itself. */
public interface OperatorContext {
    /** Returns the client. */
    KubernetesClient client();

    /** Returns the operator with which to register reconcilers. Only the leader runs them. */
    Operator operator();

    /** Returns the informers that all features share. */
    Informers informers();

    /** Returns the recorder of Events. */
    Events events();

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

    /** Returns whether this replica leads. Without leader election it always does. */
    boolean isLeader();

    /** Closes a resource when the operator stops, after the reconcilers have ended, and returns it. */
    <T extends AutoCloseable> T closeOnStop(T resource);
}
