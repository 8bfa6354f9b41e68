package io.emk.adapters.operator.spot;

import io.emk.adapters.kubernetes.Informers;
import io.emk.adapters.kubernetes.internal.Events;
import io.emk.adapters.kubernetes.internal.Index;
import io.emk.adapters.kubernetes.internal.Requests;
import io.emk.adapters.kubernetes.internal.Seniority;
import io.emk.adapters.kubernetes.internal.SlimNode;
import io.emk.adapters.kubernetes.spot.SpotApplier;
import io.emk.adapters.kubernetes.spot.SpotReading;
import io.emk.adapters.kubernetes.spot.SpotScalerResource;
import io.emk.adapters.kubernetes.spot.SpotSnapshotReader;
import io.emk.adapters.operator.internal.FeatureBuilder;
import io.emk.adapters.spec.QueueSpec;
import io.emk.model.policy.spot.JobQueue;
import io.emk.model.policy.spot.JobQueueException;
import io.emk.model.policy.spot.SpotPlan;
import io.emk.model.policy.spot.SpotPlanner;
import io.emk.model.types.offering.PriceFeed;
import io.emk.model.types.offering.PriceFeedException;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.ControllerConfiguration;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.api.reconciler.Reconciler;
import io.javaoperatorsdk.operator.api.reconciler.UpdateControl;
import io.javaoperatorsdk.operator.processing.event.source.EventSource;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Plans for each {@code SpotScaler} once a cycle, when its spec changes and when one of its nodes has an interruption
 * notice, and applies the plan under {@code Enforce}. What it must remember is in the status, so it can be stopped at any moment. It needs the rights in {@code deploy/spot}.
 *
 * <pre>{@code
 * operator.register(SpotReconciler.builder(client).prices(feed).queues(queue -> jobs).build());
 * }</pre>
 */
@ControllerConfiguration(name = "emk-spot")
public final class SpotReconciler implements Reconciler<SpotScalerResource>, AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(SpotReconciler.class);
    private static final Duration AFTER_FAILURE = Duration.ofSeconds(10);

    private final SpotSnapshotReader reader;
    private final SpotApplier applier;
    private final Events events;
    private final Clock clock;
    private final Informers informers;
    private final SpotAnswers answers;
    private final Index<SlimNode> nodes;
    private final Set<String> wokenByNotice = ConcurrentHashMap.newKeySet();

    private SpotReconciler(
            KubernetesClient client,
            Informers informers,
            SpotSnapshotReader reader,
            Clock clock,
            MeterRegistry meters) {
        this.informers = informers;
        this.reader = reader;
        this.clock = clock;
        applier = new SpotApplier(client);
        events = new Events(client, clock);
        answers = new SpotAnswers(informers, meters);
        nodes = SlimNode.index(informers);
    }

    /** Starts a reconciler on a client that stays the caller's to close. */
    public static Builder builder(KubernetesClient client) {
        return new Builder(client);
    }

    /** Returns the JobMonitor's last answers, as a JSON object keyed by scaler. A replica that does not lead has them too. */
    public String jobMonitorJson() {
        return answers.json(status -> status.jobMonitor);
    }

    /** Returns the SpotSaver's last answers, as {@link #jobMonitorJson} does the JobMonitor's. */
    public String spotSaverJson() {
        return answers.json(status -> status.spotSaver);
    }

    @Override
    public List<EventSource<?, SpotScalerResource>> prepareEventSources(
            EventSourceContext<SpotScalerResource> context) {
        return List.of(new NoticeEvents(nodes, context, wokenByNotice::add));
    }

    @Override
    public UpdateControl<SpotScalerResource> reconcile(SpotScalerResource cached, Context<SpotScalerResource> context) {
        Duration pause = AFTER_FAILURE;
        try {
            // The cache can lag behind our own last status, or behind a switch back to Recommend.
            SpotScalerResource resource = context.getClient().resource(cached).get();
            if (resource != null && !resource.isMarkedForDeletion()) {
                pause = runCycle(resource, context);
            }
        } catch (KubernetesClientException e) {
            LOG.warn(
                    "SpotScaler {} will be tried again: {}",
                    cached.getMetadata().getName(),
                    Requests.describe(e));
        }
        return UpdateControl.<SpotScalerResource>noUpdate().rescheduleAfter(pause);
    }

    /** Stops the informers, unless they were handed in. */
    @Override
    public void close() {
        answers.close();
        informers.close();
    }

    // Returns the time until the next decision.
    private Duration runCycle(SpotScalerResource resource, Context<SpotScalerResource> context) {
        Instant started = clock.instant();
        SpotStatusWriter status = new SpotStatusWriter(context.getClient(), resource, events, started);
        boolean woken = wokenByNotice.remove(resource.getMetadata().getName());
        SpotReading reading;
        try {
            Seniority.requireSoleScaler(
                    resource, context.getPrimaryCache().list(), it -> it.enforces() ? it.targets() : Set.of());
            reading = reader.read(resource);
        } catch (IllegalArgumentException | KubernetesClientException e) {
            status.refuse(e);
            return AFTER_FAILURE;
        }

        Duration restOfCycle = status.restOfCycle(reading.settings().cycle(), started);
        if (woken && !reading.hasNotices() && restOfCycle.toMillis() > 0) {
            return restOfCycle; // the node was somebody else's
        }
        SpotPlan plan = new SpotPlanner(reading.settings()).plan(reading.snapshot(), reading.state());
        SpotApplier.Report report = resource.enforces() ? applier.apply(reading, plan) : SpotApplier.Report.empty();
        if (!report.applied().isEmpty()) {
            String change =
                    String.join(" ", report.applied()) + " " + plan.reasons().get(0);
            LOG.info("SpotScaler {}: {}", resource.getMetadata().getName(), change);
            events.normal(resource, "Scaled", change);
        }
        Set<String> targets = new HashSet<>(resource.targets());
        // The cache may still show this scaler's earlier spec.
        context.getPrimaryCache()
                .list(it ->
                        !it.getMetadata().getUid().equals(resource.getMetadata().getUid()))
                .forEach(it -> targets.addAll(it.targets()));
        BoughtMachines machines = new BoughtMachines(context.getClient(), resource, events);
        status.publish(reading, plan, report, resource.enforces() ? machines.after(plan, report, targets) : Map.of());
        // The deadline counts on the next decision coming within a cycle of this one's start.
        Duration left = Duration.between(
                clock.instant(), started.plus(reading.settings().cycle()));
        Duration pause = report.failed().isEmpty() ? left : Collections.min(List.of(left, AFTER_FAILURE));
        return Duration.ofMillis(Math.max(1, pause.toMillis()));
    }

    /** Collects the settings. */
    public static final class Builder extends FeatureBuilder<Builder> {
        private PriceFeed prices = types -> {
            throw new PriceFeedException("The operator has no price feed. Give it one.");
        };
        private Function<QueueSpec, JobQueue> queues = queue -> {
            throw new JobQueueException("The operator does not know where queues are. Give it their service.");
        };

        private Builder(KubernetesClient client) {
            super(client);
        }

        /** Sets a feed that answers promptly, such as a cached one. With none, no spot is ever used. */
        public Builder prices(PriceFeed prices) {
            this.prices = prices;
            return this;
        }

        /** Sets how the queue that a spec names is found. It throws {@link JobQueueException} for one it does not know. */
        public Builder queues(Function<QueueSpec, JobQueue> queues) {
            this.queues = queues;
            return this;
        }

        /**
         * Returns the reconciler, which watches the scalers and nodes from now on and changes nothing until it is registered.
         *
         * @throws KubernetesClientException if the CRD or a right in {@code deploy/spot} is missing
         */
        public SpotReconciler build() {
            SpotSnapshotReader reader = new SpotSnapshotReader(client, prices, queues, clock);
            return new SpotReconciler(client, openInformers(), reader, clock, meters);
        }
    }
}
