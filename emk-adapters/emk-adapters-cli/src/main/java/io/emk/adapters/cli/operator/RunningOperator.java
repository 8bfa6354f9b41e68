package io.emk.adapters.cli.operator;

import io.emk.adapters.kubernetes.Informers;
import io.emk.adapters.kubernetes.internal.EmkApi;
import io.emk.adapters.kubernetes.internal.Requests;
import io.emk.adapters.operator.WebhookServer;
import io.emk.adapters.operator.internal.WebServer;
import io.emk.adapters.operator.internal.WebServer.Reply;
import io.emk.adapters.queues.Prometheus;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.extended.leaderelection.LeaderCallbacks;
import io.javaoperatorsdk.operator.Operator;
import io.javaoperatorsdk.operator.OperatorException;
import io.javaoperatorsdk.operator.api.config.ConfigurationServiceOverrider;
import io.javaoperatorsdk.operator.api.config.LeaderElectionConfigurationBuilder;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.Collection;
import java.util.Deque;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedDeque;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The process behind {@code emk operator}: the client, leader election, probes and metrics around its features. */
public final class RunningOperator implements OperatorContext {
    private static final Logger LOG = LoggerFactory.getLogger(RunningOperator.class);

    private final OperatorOptions options;
    private final Deque<AutoCloseable> resources = new ConcurrentLinkedDeque<>();
    private final PrometheusMeterRegistry meters = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    // Why the operator cannot go on. Empty for an orderly stop.
    private final CompletableFuture<String> fatal = new CompletableFuture<>();
    private final KubernetesClient client;
    private final Informers informers;
    private final Optional<Prometheus> prometheus;
    private final WebServer web;
    private final Operator operator;
    private final Leadership leadership = new Leadership();
    private final Health health;
    private @Nullable WebhookServer webhooks;
    private volatile boolean ready;

    private RunningOperator(OperatorOptions options) throws IOException {
        this.options = options;

        prometheus = options.prometheus();
        client = connect(options.cluster.builder());
        informers = closeOnStop(new Informers(client));

        health = new Health(informers::hasStopped, informers::areWatching, System::nanoTime);
        web = closeOnStop(WebServer.http(new InetSocketAddress(options.bindAddress, options.httpPort)));
        operator = new Operator(this::configure);
    }

    /**
     * Runs the features until the process is stopped.
     *
     * @throws IllegalArgumentException if an option is wrong
     * @throws IOException if the operator cannot start, or cannot go on
     */
    public static void run(OperatorOptions options, Collection<Feature> features) throws IOException {
        // The JDK's server waits for ever on a slow client, and without nodelay adds 40 ms to each reply.
        System.getProperties().putIfAbsent("sun.net.httpserver.maxReqTime", "30");
        System.getProperties().putIfAbsent("sun.net.httpserver.nodelay", "true");
        OutOfMemory.endsTheProcess();
        RunningOperator running = new RunningOperator(options);
        Runtime.getRuntime().addShutdownHook(new Thread(running::stop, "emk-stop"));
        try {
            running.start(features);
            String failure = running.fatal.join();
            if (!failure.isEmpty()) {
                throw new IOException(failure);
            }
        } catch (KubernetesClientException | OperatorException e) {
            throw new IOException(running.explain(e), e);
        } finally {
            running.stop();
        }
    }

    private void configure(ConfigurationServiceOverrider settings) {
        settings.withKubernetesClient(client)
                .withCloseClientOnStop(false)
                .withMetrics(health)
                .withReconciliationTerminationTimeout(Duration.ofSeconds(3))
                .withInformerStoppedHandler((informer, failure) -> {
                    if (failure != null) {
                        fatal.complete("The watch on %s has ended: %s"
                                .formatted(informer.getApiTypeClass().getSimpleName(), failure));
                    }
                });
        if (options.leaderElect) {
            settings.withLeaderElectionConfiguration(
                    LeaderElectionConfigurationBuilder.aLeaderElectionConfiguration(EmkApi.MANAGER)
                            .withLeaseNamespace(options.namespace)
                            .withIdentity(leadership.identity)
                            .withExitOnStopLeading(false)
                            .withLeaderCallbacks(new LeaderCallbacks(leadership::begin, leadership::lose, unused -> {}))
                            .build());
        }
    }

    private KubernetesClient connect(KubernetesClientBuilder builder) {
        return closeOnStop(builder.withHttpClientBuilderConsumer(
                        http -> http.addOrReplaceInterceptor("emk-leadership", leadership))
                .build());
    }

    private void start(Collection<Feature> features) throws IOException {
        new JvmMemoryMetrics().bindTo(meters);
        Gauge.builder("emk.leader", () -> !options.leaderElect || leadership.isLeading() ? 1 : 0)
                .register(meters);
        web.get(
                        "/healthz",
                        () -> health.problem()
                                .map(it -> Reply.text(503, it + "\n"))
                                .orElse(probe(!fatal.isDone())))
                .get("/readyz", () -> probe(ready && informers.areWatching()))
                .get("/metrics", () -> new Reply(200, "text/plain; version=0.0.4; charset=utf-8", meters.scrape()));
        LOG.info("Probes and metrics are on http://{}:{}", options.bindAddress.getHostAddress(), web.port());
        // Fails in seconds on a wrong address, where an informer would retry for minutes.
        Requests.repeating(client, Duration.ofSeconds(10)).getKubernetesVersion();
        for (Feature feature : features) {
            feature.start(this);
        }
        if (operator.getRegisteredControllersNumber() > 0) {
            operator.start();
        }
        ready = true;
        LOG.info("ready");
    }

    private static Reply probe(boolean good) {
        return good ? Reply.text(200, "ok\n") : Reply.text(503, "unavailable\n");
    }

    private String explain(RuntimeException failure) {
        KubernetesClientException refusal = null;
        Throwable root = failure;
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            root = cause;
            if (cause instanceof KubernetesClientException found && (refusal == null || found.getCode() > 0)) {
                refusal = found;
            }
        }
        if (refusal == null) {
            return "The operator cannot start: " + root.getMessage();
        }
        String wayOut = switch (refusal.getCode()) {
            case 403 -> "Apply the feature's folder in deploy/, which grants its rights.";
            case 404 -> "Install the CRDs: kubectl apply --server-side -f deploy/crds";
            default -> "Check the kubeconfig, and that the API server is up.";
        };
        return "The operator cannot start on %s: %s. %s"
                .formatted(client.getMasterUrl(), Requests.describe(refusal), wayOut);
    }

    private synchronized void stop() {
        // First, so that giving up the Lease below does not count as losing it.
        leadership.resign();
        fatal.complete("");
        ready = false;
        if (!resources.isEmpty()) {
            operator.stop();
        }
        while (!resources.isEmpty()) {
            try {
                resources.pop().close();
            } catch (Exception e) {
                LOG.warn("A part of the operator did not stop cleanly", e);
            }
        }
    }

    @Override
    public KubernetesClient client() {
        return client;
    }

    @Override
    public KubernetesClient connect(Path kubeconfig) {
        return connect(ClusterOption.builder(kubeconfig));
    }

    @Override
    public Optional<String> identity() {
        return Optional.of(leadership.identity).filter(unused -> options.leaderElect);
    }

    @Override
    public Optional<WebhookServer> webhooks() throws IOException {
        if (webhooks == null) {
            webhooks = options.webhooks
                    .start(options.bindAddress, options.namespace)
                    .map(this::closeOnStop)
                    .orElse(null);
        }
        return Optional.ofNullable(webhooks);
    }

    @Override
    public Operator operator() {
        return operator;
    }

    @Override
    public Informers informers() {
        return informers;
    }

    @Override
    public Optional<Prometheus> prometheus() {
        return prometheus;
    }

    @Override
    public Clock clock() {
        return Clock.systemUTC();
    }

    @Override
    public MeterRegistry meters() {
        return meters;
    }

    @Override
    public WebServer web() {
        return web;
    }

    @Override
    public InetAddress bindAddress() {
        return options.bindAddress;
    }

    @Override
    public String namespace() {
        return options.namespace;
    }

    @Override
    public <T extends AutoCloseable> T closeOnStop(T resource) {
        resources.push(resource);
        return resource;
    }
}
