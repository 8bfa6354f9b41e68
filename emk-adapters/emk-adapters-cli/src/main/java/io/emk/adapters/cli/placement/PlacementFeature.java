package io.emk.adapters.cli.placement;

import io.emk.adapters.cli.operator.Feature;
import io.emk.adapters.cli.operator.OperatorContext;
import io.emk.adapters.files.Input;
import io.emk.adapters.operator.placement.SchedulerExtender;
import io.emk.model.policy.placement.PlacementSettings;
import io.emk.model.types.node.ClusterNode;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;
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

    private Function<OperatorContext, Optional<Function<ClusterNode, OptionalDouble>>> prices =
            context -> Optional.empty();

    /** Takes the criterion {@code hourly-price} from a feed, where one is configured, and returns this feature. */
    public PlacementFeature pricedBy(Function<OperatorContext, Optional<Function<ClusterNode, OptionalDouble>>> feed) {
        prices = feed;
        return this;
    }

    @Override
    public void start(OperatorContext context) throws IOException {
        PlacementSettings settings = ranking.settings(
                        path -> Input.read(path, LOG::warn),
                        () -> prices.apply(context).orElse(RankingOptions.NO_FEED))
                .build();
        SchedulerExtender server = context.closeOnStop(context.wire(SchedulerExtender.builder(context.client()))
                .settings(settings)
                .start(new InetSocketAddress(context.bindAddress(), port)));
        LOG.info(
                "The scheduler extender listens on {}:{}", context.bindAddress().getHostAddress(), server.port());
    }
}
