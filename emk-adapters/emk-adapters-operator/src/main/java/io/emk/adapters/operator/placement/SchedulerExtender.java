package io.emk.adapters.operator.placement;

import io.emk.adapters.kubernetes.Informers;
import io.emk.adapters.kubernetes.internal.Json;
import io.emk.adapters.kubernetes.placement.LivePlacer;
import io.emk.adapters.operator.internal.FeatureBuilder;
import io.emk.adapters.operator.internal.WebServer;
import io.emk.adapters.operator.internal.WebServer.Reply;
import io.emk.model.policy.placement.PlacementSettings;
import io.emk.model.types.node.ClusterNode.Rejection;
import io.emk.topsis.Ranked;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Serves kube-scheduler's extender verbs {@code filter} and {@code prioritize}, with or without
 * {@code nodeCacheCapable}. The chosen node scores 10, and the others that fit score 0 to 5. Thread-safe. It writes nothing, so every
 * replica may run one, and it needs the rights in {@code deploy/placement}.
 *
 * <pre>{@code
 * SchedulerExtender extender = SchedulerExtender.builder(client).start(new InetSocketAddress(8888));
 * }</pre>
 */
public final class SchedulerExtender implements AutoCloseable {
    // The names of 5,000 nodes take well under 2 MiB.
    private static final int MAX_BODY_BYTES = 8 << 20;

    private static final int CHOSEN = 10;
    // Scores are whole numbers, so the choice needs a clear lead to outweigh what other plug-ins add.
    private static final int RUNNER_UP = 5;

    private final WebServer server;
    private final Informers informers;
    private final LivePlacer placer;
    private final MeterRegistry meters;

    private SchedulerExtender(WebServer server, Informers informers, LivePlacer placer, MeterRegistry meters) {
        this.server = server;
        this.informers = informers;
        this.placer = placer;
        this.meters = meters;
    }

    /** Starts to build an extender on a client that stays the caller's to close. */
    public static Builder builder(KubernetesClient client) {
        return new Builder(client);
    }

    /** Returns the port on which it listens. */
    public int port() {
        return server.port();
    }

    /** Stops serving, and stops the informers unless they were handed in. */
    @Override
    public void close() {
        server.close();
        placer.close();
        informers.close();
    }

    private void serve() {
        Gauge.builder("emk.placement.assumed.pods", placer, LivePlacer::assumedPods)
                .description("Pods counted on a node that are not yet seen bound")
                .register(meters);
        serve("filter", this::filter);
        serve("prioritize", this::prioritize);
    }

    private void serve(String verb, Function<ExtenderCall, Object> answer) {
        Timer timer = Timer.builder("emk.placement.calls")
                .description("Calls from kube-scheduler")
                .tag("verb", verb)
                .register(meters);
        server.post("/" + verb, MAX_BODY_BYTES, body -> {
            Timer.Sample sample = Timer.start(meters);
            Reply reply = Reply.json(Json.write(answer.apply(ExtenderCall.parse(body))));
            sample.stop(timer);
            return reply;
        });
    }

    private Map<String, Object> filter(ExtenderCall call) {
        LivePlacer.Filtered filtered = placer.filter(call.pod(), call.nodeNames());
        Map<String, Object> reply = new LinkedHashMap<>();
        if (call.nodeObjects().isEmpty()) {
            reply.put("NodeNames", filtered.passed());
        } else {
            List<?> items = IntStream.range(0, call.nodeNames().size())
                    .filter(i ->
                            !filtered.rejected().containsKey(call.nodeNames().get(i)))
                    .mapToObj(i -> call.nodeObjects().get(i).value())
                    .toList();
            reply.put("Nodes", Map.of("items", items));
        }
        Map<String, String> failed = new LinkedHashMap<>();
        reply.put("FailedNodes", failed);
        // The scheduler counts nodes by message in the pod's events, so messages carry no figures.
        filtered.rejected()
                .forEach((node, rejections) -> failed.put(
                        node,
                        rejections.stream().map(Rejection::summary).distinct().collect(Collectors.joining(", "))));
        // The scheduler offers only nodes that it thinks have room, so our view may be a moment behind. After an
        // error it goes on with all of them if the extender is ignorable, as in deploy/, and otherwise tries again.
        // A pod that we made unschedulable could wait five minutes for an event that has passed.
        if (filtered.passed().isEmpty() && filtered.onlyFull()) {
            reply.put("Error", "EMK sees no room on the offered nodes yet");
        }
        return reply;
    }

    private List<?> prioritize(ExtenderCall call) {
        Map<String, Integer> scores = scores(placer.rank(call.pod(), call.nodeNames()));
        return call.nodeNames().stream()
                .map(node -> new TreeMap<>(Map.of("Host", node, "Score", scores.getOrDefault(node, 0))))
                .toList();
    }

    private static Map<String, Integer> scores(List<Ranked> choiceFirst) {
        DoubleSummaryStatistics range =
                choiceFirst.stream().mapToDouble(Ranked::score).summaryStatistics();
        double span = range.getMax() - range.getMin();
        Map<String, Integer> scores = new HashMap<>();
        for (Ranked node : choiceFirst) {
            double position = span == 0 ? 1 : (node.score() - range.getMin()) / span;
            scores.put(node.id(), scores.isEmpty() ? CHOSEN : (int) Math.round(RUNNER_UP * position));
        }
        return scores;
    }

    /** Collects the settings. */
    public static final class Builder extends FeatureBuilder<Builder> {
        private PlacementSettings settings = PlacementSettings.DEFAULT;

        private Builder(KubernetesClient client) {
            super(client);
        }

        /** Sets how nodes are ranked. */
        public Builder settings(PlacementSettings settings) {
            this.settings = settings;
            return this;
        }

        /**
         * Reads the cluster, then serves {@code POST /filter} and {@code POST /prioritize}. They ask for no credentials,
         * so guard the port. A body over 8 MiB is refused.
         *
         * @throws IOException if the address cannot be used
         * @throws io.fabric8.kubernetes.client.KubernetesClientException if the rights to watch are missing
         */
        public SchedulerExtender start(InetSocketAddress address) throws IOException {
            Informers informers = openInformers();
            LivePlacer placer = null;
            try {
                placer = LivePlacer.start(informers, settings, clock);
                SchedulerExtender extender = new SchedulerExtender(WebServer.http(address), informers, placer, meters);
                extender.serve();
                return extender;
            } catch (IOException | RuntimeException e) {
                if (placer != null) {
                    placer.close();
                }
                informers.close();
                throw e;
            }
        }
    }
}
