package io.emk.adapters.operator.hosts;

import io.emk.adapters.kubernetes.Events;
import io.emk.adapters.kubernetes.Retry;
import io.emk.adapters.kubernetes.hosts.HostApplier;
import io.emk.adapters.kubernetes.hosts.HostObservation;
import io.emk.adapters.kubernetes.hosts.HostPoolException;
import io.emk.adapters.kubernetes.hosts.HostPoolResource;
import io.emk.adapters.kubernetes.hosts.HostPoolSpec.Mode;
import io.emk.adapters.kubernetes.hosts.HostSnapshotReader;
import io.emk.model.policy.hosts.HostChange;
import io.emk.model.policy.hosts.HostPlan;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.ControllerConfiguration;
import io.javaoperatorsdk.operator.api.reconciler.Reconciler;
import io.javaoperatorsdk.operator.api.reconciler.UpdateControl;
import java.time.Clock;
import java.time.Duration;
import java.util.Comparator;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Plans for each {@code HostPool} at a fixed interval, and applies the plan unless the pool only recommends. It keeps
 * nothing in memory, so it can be stopped at any moment.
 */
@ControllerConfiguration(name = "emk-hosts")
public final class HostReconciler implements Reconciler<HostPoolResource> {
    private static final Logger LOG = LoggerFactory.getLogger(HostReconciler.class);
    private static final int CONFLICT = 409;

    private final HostSnapshotReader reader;
    private final HostApplier applier;
    private final Events events;
    private final Clock clock;
    private final Duration interval;

    /**
     * Creates the reconciler. Ten seconds suit the interval, as a host takes minutes to provision.
     *
     * @throws IllegalArgumentException if the interval is not positive
     */
    public HostReconciler(
            HostSnapshotReader reader, HostApplier applier, Events events, Clock clock, Duration interval) {
        if (interval.toMillis() <= 0) {
            throw new IllegalArgumentException(
                    "The scan interval of hosts is %s. Use 1ms or more.".formatted(interval));
        }
        this.reader = reader;
        this.applier = applier;
        this.events = events;
        this.clock = clock;
        this.interval = interval;
    }

    @Override
    public UpdateControl<HostPoolResource> reconcile(HostPoolResource pool, Context<HostPoolResource> context) {
        try {
            scan(new PoolStatusWriter(context.getClient(), pool, clock), context);
        } catch (KubernetesClientException e) {
            if (e.getCode() != CONFLICT) {
                LOG.warn(
                        "The status of HostPool {} was not written: {}",
                        pool.getMetadata().getName(),
                        Retry.describe(e));
            }
        }
        return UpdateControl.<HostPoolResource>noUpdate().rescheduleAfter(interval);
    }

    private void scan(PoolStatusWriter status, Context<HostPoolResource> context) {
        HostObservation seen;
        HostPlan plan;
        try {
            requireSoleScaler(status.pool(), context.getPrimaryCache().list());
            seen = reader.read(status.pool());
            plan = seen.plan();
            if (acts(status.pool(), plan) || !plan.state().equals(seen.state())) {
                if (isOutdated(status.pool(), context.getClient())) {
                    return;
                }
                seen = reader.readAfresh(status.pool());
                plan = seen.plan();
            }
        } catch (HostPoolException | IllegalArgumentException | KubernetesClientException e) {
            status.refuse(e).ifPresent(problem -> events.warning(status.pool(), "NoPlan", problem));
            return;
        }
        if (!acts(status.pool(), plan)) {
            status.publish(seen, plan);
            return;
        }
        // The state goes first: once a failed host's machine is deleted, nothing else shows that it failed.
        if (!plan.state().equals(seen.state())) {
            status.publish(seen, plan);
        }
        HostApplier.Report report = applier.apply(seen, plan);
        report.applied().forEach(change -> announce(status.pool(), change));
        status.publish(seen, plan, report);
    }

    private static boolean acts(HostPoolResource pool, HostPlan plan) {
        return pool.getSpec().mode != Mode.RECOMMEND && !plan.changes().isEmpty();
    }

    // The cache can lag behind our own last status, or behind a switch back to Recommend.
    private static boolean isOutdated(HostPoolResource pool, KubernetesClient client) {
        HostPoolResource live = client.resource(pool).get();
        return live == null
                || !live.getMetadata()
                        .getResourceVersion()
                        .equals(pool.getMetadata().getResourceVersion());
    }

    private static void requireSoleScaler(HostPoolResource pool, Stream<HostPoolResource> pools) {
        String deployment = String.valueOf(pool.getSpec().machineDeployment);
        pools.filter(other -> pool.getSpec().mode != Mode.RECOMMEND && other.getSpec().mode != Mode.RECOMMEND)
                .filter(other -> deployment.equals(String.valueOf(other.getSpec().machineDeployment)))
                .map(HostPoolResource::getMetadata)
                .min(Comparator.comparing(meta -> meta.getCreationTimestamp() + meta.getName()))
                .filter(oldest -> !oldest.getName().equals(pool.getMetadata().getName()))
                .ifPresent(oldest -> {
                    throw new HostPoolException(
                            "Conflict",
                            "HostPool %s already manages MachineDeployment %s. Delete one of the pools."
                                    .formatted(oldest.getName(), deployment));
                });
    }

    private void announce(HostPoolResource pool, HostChange change) {
        LOG.info("HostPool {}: {}", pool.getMetadata().getName(), change);
        switch (change.action()) {
            case CHOOSE_HOST -> events.normal(pool, "HostChosen", change.toString());
            case START_DRAIN -> events.normal(pool, "DrainStarted", change.toString());
            case CANCEL_DRAIN -> events.normal(pool, "DrainCancelled", change.toString());
            case SKIP_DRAIN -> events.warning(pool, "DrainSkipped", change.toString());
            case MARK_MACHINE, DELETE_MACHINE -> events.normal(pool, "MachineRemoved", change.toString());
            case SET_REPLICAS -> events.normal(pool, "Scaled", change.toString());
            case WITHDRAW_HOST, UNMARK_MACHINE, EVICT_POD -> {}
        }
    }
}
