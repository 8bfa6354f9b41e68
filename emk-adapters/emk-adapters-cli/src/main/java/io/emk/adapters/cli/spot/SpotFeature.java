package io.emk.adapters.cli.spot;

import io.emk.adapters.cli.operator.Feature;
import io.emk.adapters.cli.operator.OperatorContext;
import io.emk.adapters.files.Input;
import io.emk.adapters.files.spot.PriceFiles;
import io.emk.adapters.operator.internal.WebServer.Reply;
import io.emk.adapters.operator.spot.SpotReconciler;
import io.emk.adapters.prices.CachedPriceFeed;
import io.emk.adapters.prices.NodePrices;
import io.emk.adapters.queues.RabbitMq;
import io.emk.adapters.spec.QueueSpec;
import io.emk.model.policy.spot.JobQueue;
import io.emk.model.policy.spot.JobQueueException;
import io.emk.model.types.node.ClusterNode;
import io.emk.model.types.offering.PriceFeed;
import io.emk.model.types.offering.PriceFeedException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code emk operator --enable spot}, and the price feed that placement shares. */
@Command
public final class SpotFeature implements Feature {
    private static final Logger LOG = LoggerFactory.getLogger(SpotFeature.class);
    private static final Duration PATIENCE = Duration.ofSeconds(10);

    @Option(
            names = "--prices",
            paramLabel = "SOURCE",
            description = "Where spot and placement get prices: aws, azure, gcp or a file.")
    private @Nullable String source;

    @Mixin
    private PriceFeedOptions cloud;

    @Option(
            names = "--price-refresh",
            paramLabel = "TIME",
            defaultValue = "5m",
            description = "The least time between two readings of the prices. Default: ${DEFAULT-VALUE}.")
    private Duration refresh;

    @Option(names = "--spot-rabbitmq-url", paramLabel = "URL", description = "RabbitMQ's management API.")
    private @Nullable URI rabbitMqUrl;

    @Option(
            names = "--spot-rabbitmq-user",
            paramLabel = "NAME",
            defaultValue = "emk",
            description = "A RabbitMQ user with the tag monitoring. Default: ${DEFAULT-VALUE}.")
    private String rabbitMqUser;

    @Option(
            names = "--spot-rabbitmq-password-file",
            paramLabel = "FILE",
            description = "Holds the RabbitMQ user's password.")
    private @Nullable Path rabbitMqPassword;

    private @Nullable CachedPriceFeed cache;

    @Override
    public void start(OperatorContext context) {
        PriceFeed prices = feed(context).map(PriceFeed.class::cast).orElse(types -> {
            throw new PriceFeedException("The operator has no price feed. Start it with --prices.");
        });
        SpotReconciler reconciler = context.closeOnStop(context.wire(SpotReconciler.builder(context.client()))
                .prices(prices)
                .queues(queues(context))
                .build());
        context.web()
                .get("/spot/job-monitor", () -> Reply.json(reconciler.jobMonitorJson()))
                .get("/spot/spot-saver", () -> Reply.json(reconciler.spotSaverJson()));
        context.operator().register(reconciler);
    }

    /** Returns the price of a node by {@code --prices}, if that was given. Spot need not be enabled. */
    public Optional<Function<ClusterNode, OptionalDouble>> nodePrices(OperatorContext context) {
        return feed(context).map(NodePrices::new);
    }

    private Optional<CachedPriceFeed> feed(OperatorContext context) {
        if (cache == null && source != null) {
            cache = new CachedPriceFeed(open(source, context), refresh, PATIENCE, context.clock());
        }
        return Optional.ofNullable(cache);
    }

    private PriceFeed open(String name, OperatorContext context) {
        if (PriceFeedOptions.CLOUDS.contains(name)) {
            return cloud.open(name);
        }
        // A wrong file is refused now, and not ten minutes into the run.
        PriceFiles.read(Input.read(Path.of(name), LOG::warn), null);
        return PriceFiles.feed(Path.of(name), null, context.clock());
    }

    private Function<QueueSpec, JobQueue> queues(OperatorContext context) {
        Optional<RabbitMq> rabbitMq = Optional.ofNullable(rabbitMqUrl)
                .map(url -> new RabbitMq(
                        url, rabbitMqUser, PriceFeedOptions.secret(rabbitMqPassword, "--spot-rabbitmq-password-file")));
        return queue -> {
            if (queue.rabbitmq != null) {
                return rabbitMq.orElseThrow(() -> notConfigured("--spot-rabbitmq-url"))
                        .queue(queue.rabbitmq.vhost, queue.rabbitmq.name);
            }
            QueueSpec.PrometheusQueue queries = Objects.requireNonNull(queue.prometheus);
            return context.prometheus()
                    .orElseThrow(() -> notConfigured("--prometheus-url"))
                    .queue(queries.backlog, queries.oldestAge, queries.enqueued, context.clock());
        };
    }

    private static JobQueueException notConfigured(String option) {
        return new JobQueueException("The operator does not know where this queue is. Start it with " + option + ".");
    }
}
