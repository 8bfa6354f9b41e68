package io.emk.examples.operator;

import java.net.InetAddress;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options of {@code emk operator} that belong to no feature. */
public final class OperatorOptions {
    @Mixin
    ClusterOption cluster;

    @Option(
            names = "--namespace",
            paramLabel = "NAME",
            defaultValue = "emk-system",
            description = "The operator's own namespace, which holds its Lease. Default: ${DEFAULT-VALUE}.")
    String namespace;

    @Option(names = "--leader-elect", description = "Reconcile only while holding the Lease 'emk'.")
    boolean leaderElect;

    @Option(
            names = "--bind-address",
            paramLabel = "ADDRESS",
            defaultValue = "127.0.0.1",
            description = "Where the operator's servers listen. Default: ${DEFAULT-VALUE}.")
    InetAddress bindAddress;

    @Option(
            names = "--http-port",
            paramLabel = "PORT",
            description = "The port of /healthz, /readyz and /metrics. Default: any free one, which is logged.")
    int httpPort;
}
