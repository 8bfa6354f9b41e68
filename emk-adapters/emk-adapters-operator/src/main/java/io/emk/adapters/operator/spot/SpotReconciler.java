package io.emk.adapters.operator.spot;

import io.emk.adapters.kubernetes.Events;
import io.emk.adapters.kubernetes.Mode;
import io.emk.adapters.kubernetes.Retry;
import io.emk.adapters.kubernetes.spot.SpotApplier;
import io.emk.adapters.kubernetes.spot.SpotScaler;
import io.emk.adapters.kubernetes.spot.SpotScalerResource;
import io.emk.adapters.kubernetes.spot.SpotSnapshotReader;
import io.emk.model.policy.spot.SpotPlan;
import io.emk.model.policy.spot.SpotPlanner;
import io.emk.model.policy.spot.SpotState;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.ControllerConfiguration;
import io.javaoperatorsdk.operator.api.reconciler.Reconciler;
import io.javaoperatorsdk.operator.api.reconciler.UpdateControl;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Plans for each {@code SpotScaler} once a cycle and when its spec changes, and applies the plan under {@code Enforce}.
 * What it must remember is in the status, so it can be stopped at any moment.
 */
@ControllerConfiguration(name = "emk-spot")
public final class SpotReconciler implements Reconciler<SpotScalerResource> {
    private static final Logger LOG = LoggerFactory.getLogger(SpotReconciler.class);
    private static final Duration AFTER_FAILURE = Duration.ofSeconds(10);

    private final SpotSnapshotReader reader;
    private final SpotApplier applier;
    private final Events events;
    private final Clock clock;

    /** Creates the reconciler. */
    public SpotReconciler(SpotSnapshotReader reader, SpotApplier applier, Events events, Clock clock) {
        this.reader = reader;
        this.applier = applier;
        this.events = events;
        this.clock = clock;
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
                    Retry.describe(e));
        }
        return UpdateControl.<SpotScalerResource>noUpdate().rescheduleAfter(pause);
    }

    // Returns the time until the next decision.
    private Duration runCycle(SpotScalerResource resource, Context<SpotScalerResource> context) {
        Instant started = clock.instant();
        SpotStatusWriter status = new SpotStatusWriter(context.getClient(), resource, events, started);
        SpotState state = status.state();
        SpotScaler scaler;
        SpotSnapshotReader.Reading reading;
        try {
            scaler = SpotScaler.of(resource.getSpec());
            requireSoleScaler(resource, scaler, context.getPrimaryCache().list().toList());
            reading = reader.read(scaler, state);
        } catch (IllegalArgumentException e) {
            status.refuse("Invalid", String.valueOf(e.getMessage()));
            return AFTER_FAILURE;
        } catch (KubernetesClientException e) {
            status.refuse("ReadFailed", Retry.describe(e));
            return AFTER_FAILURE;
        }
        SpotPlan plan = new SpotPlanner(scaler.settings()).plan(reading.snapshot(), state);
        SpotApplier.Report report = enforces(resource) ? applier.apply(scaler, plan) : SpotApplier.Report.NOTHING;
        if (!report.applied().isEmpty()) {
            String change =
                    String.join(" ", report.applied()) + " " + plan.reasons().get(0);
            LOG.info("SpotScaler {}: {}", resource.getMetadata().getName(), change);
            events.normal(resource, "Scaled", change);
        }
        status.publish(reading, plan, report);
        // The deadline counts on the next decision coming within a cycle of this one's start.
        Duration left =
                Duration.between(clock.instant(), started.plus(scaler.settings().cycle()));
        Duration pause = report.failed().isEmpty() ? left : Collections.min(List.of(left, AFTER_FAILURE));
        return Duration.ofMillis(Math.max(1, pause.toMillis()));
    }

    // Two scalers would undo each other's work, so the younger stands back.
    private static void requireSoleScaler(
            SpotScalerResource resource, SpotScaler scaler, List<SpotScalerResource> all) {
        for (SpotScalerResource other : all) {
            if (enforces(resource) && enforces(other) && seniority(other).compareTo(seniority(resource)) < 0) {
                for (String target : targets(other)) {
                    if (scaler.targets().contains(target)) {
                        throw new IllegalArgumentException("SpotScaler %s already scales %s. Delete one of the two."
                                .formatted(other.getMetadata().getName(), target));
                    }
                }
            }
        }
    }

    private static Set<String> targets(SpotScalerResource resource) {
        try {
            return SpotScaler.of(resource.getSpec()).targets();
        } catch (IllegalArgumentException scalesNothing) {
            return Set.of();
        }
    }

    private static String seniority(SpotScalerResource resource) {
        return resource.getMetadata().getCreationTimestamp()
                + resource.getMetadata().getName();
    }

    private static boolean enforces(SpotScalerResource resource) {
        return resource.getSpec().mode == Mode.ENFORCE;
    }
}
