package io.emk.examples.placement;

import io.emk.adapters.files.Input;
import io.emk.adapters.kubernetes.placement.LivePlacer;
import io.emk.adapters.operator.WebServer;
import io.emk.adapters.operator.placement.SchedulerExtender;
import io.emk.examples.operator.Feature;
import io.emk.examples.operator.OperatorContext;
import io.emk.model.policy.placement.PlacementSettings;
import java.io.IOException;
import java.net.InetSocketAddress;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code emk operator --enable placement}. The extender writes nothing, so every replica serves it, leader or not. */
@Command
public final class PlacementFeature implements Feature {
    private static final Logger LOG = LoggerFactory.getLogger(PlacementFeature.class);

    @Option(
            names = "--extender-port",
            paramLabel = "PORT",
            description = "The port of the scheduler extender. Default: any free one, which is logged.")
    private int port;

    @Mixin
    private RankingOptions ranking;

    @Override
    public void start(OperatorContext context) throws IOException {
        PlacementSettings settings =
                ranking.settings(path -> Input.read(path, LOG::warn)).build();
        LivePlacer placer = context.closeOnStop(LivePlacer.start(context.informers(), settings, context.clock()));
        WebServer server = context.closeOnStop(WebServer.http(new InetSocketAddress(context.bindAddress(), port)));
        new SchedulerExtender(placer, context.meters()).serveOn(server);
        LOG.info(
                "The scheduler extender listens on {}:{}", context.bindAddress().getHostAddress(), server.port());
    }
}
