package io.emk.adapters.cli.ports;

import io.emk.adapters.cli.operator.Feature;
import io.emk.adapters.cli.operator.OperatorContext;
import io.emk.adapters.operator.ports.PortReconciler;
import io.emk.adapters.operator.ports.PortWebhook;
import io.emk.model.policy.ports.PortSettings;
import io.emk.model.policy.ports.PortSettings.RestoreOrder;
import io.emk.model.types.port.PortRange;
import java.io.IOException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code emk operator --enable ports}. */
@Command
public final class PortsFeature implements Feature {
    private static final Logger LOG = LoggerFactory.getLogger(PortsFeature.class);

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

        context.webhooks()
                .ifPresentOrElse(
                        PortWebhook.builder(context.client(), reconciler.keeper())
                                .meters(context.meters())::startOn,
                        () -> LOG.warn(
                                "Ports are given back, but no holder is moved aside: set --webhook-url or --webhook-port."));
    }

    private PortSettings settings() {
        return PortSettings.builder()
                .range(PortRange.parse(range))
                .spareRange(PortRange.parse(spareRange == null ? range : spareRange))
                .restoreOrder(restoreOrder)
                .minIdle(minIdle)
                .build();
    }
}
