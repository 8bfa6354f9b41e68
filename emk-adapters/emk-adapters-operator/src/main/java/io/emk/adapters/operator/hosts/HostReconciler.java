package io.emk.adapters.operator.hosts;

import io.emk.adapters.kubernetes.Informers;
import io.emk.adapters.kubernetes.hosts.HostApplier;
import io.emk.adapters.kubernetes.hosts.HostPoolResource;
import io.emk.adapters.kubernetes.hosts.HostReading;
import io.emk.adapters.kubernetes.hosts.HostSnapshotReader;
import io.emk.adapters.kubernetes.internal.Events;
import io.emk.adapters.kubernetes.internal.Requests;
import io.emk.adapters.kubernetes.internal.Seniority;
import io.emk.adapters.kubernetes.internal.UnusableResourceException;
import io.emk.adapters.operator.internal.FeatureBuilder;
import io.emk.adapters.spec.internal.HostPoolSpec.Mode;
import io.emk.adapters.spec.internal.text.Spelling;
import io.emk.model.policy.hosts.HostPlan;
import io.emk.model.policy.hosts.HostPlanner;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.ControllerConfiguration;
import io.javaoperatorsdk.operator.api.reconciler.Reconciler;
import io.javaoperatorsdk.operator.api.reconciler.UpdateControl;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Plans for each {@code HostPool} at a fixed interval, and applies the plan unless the pool only recommends. It keeps
 * nothing in memory that matters, so it can be stopped at any moment. It needs the rights in {@code deploy/hosts}.
 *
 * <pre>{@code
 * operator.register(HostReconciler.builder(client).build());
 * }</pre>
 */
@ControllerConfiguration(name = "emk-hosts", triggerReconcilerOnAllEvents = true)
public final class HostReconciler implements Reconciler<HostPoolResource>, AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(HostReconciler.class);
    private static final int CONFLICT = 409;
    // The API server ends every watch after some minutes, and the client takes a second or so to open the next.
    private static final Duration RENEWAL = Duration.ofSeconds(15);

    private record Cluster(KubernetesClient client, Informers informers) {}

    private final List<Cluster> clusters;
    private final HostSnapshotReader reader;
    private final HostApplier applier;
    private final Events events;
    private final Clock clock;
    private final MeterRegistry meters;
    private final Duration period;
    private final AtomicReference<@Nullable Instant> notWatchingSince = new AtomicReference<>();

    private HostReconciler(
            Cluster management, Cluster workload, Events events, Clock clock, MeterRegistry meters, Duration period) {
        clusters = List.of(management, workload);
        reader = new HostSnapshotReader(management.client(), management.informers(), workload.informers(), clock);
        applier = new HostApplier(management.client(), workload.client());
        this.events = events;
        this.clock = clock;
        this.meters = meters;
        this.period = period;
    }

    /** Starts a reconciler on a client that stays the caller's to close. */
    public static Builder builder(KubernetesClient client) {
        return new Builder(client);
    }

    @Override
    public UpdateControl<HostPoolResource> reconcile(HostPoolResource pool, Context<HostPoolResource> context) {
        if (context.isPrimaryResourceDeleted()) {

            return UpdateControl.noUpdate();
        }
        try {
            scan(new PoolStatusWriter(context.getClient(), pool, events, clock), context);
        } catch (KubernetesClientException e) {
            if (e.getCode() != CONFLICT) {
                LOG.warn(
                        "The status of HostPool {} was not written: {}",
                        pool.getMetadata().getName(),
                        Requests.describe(e));
            }
        }
        return UpdateControl.<HostPoolResource>noUpdate().rescheduleAfter(period);
    }

    /** Stops the informers, unless they were handed in. */
    @Override
    public void close() {
        clusters.forEach(cluster -> cluster.informers().close());
    }

    private void scan(PoolStatusWriter status, Context<HostPoolResource> context) {
        HostPoolResource pool = status.pool();
        List<HostPoolResource> all = context.getPrimaryCache().list().toList();
        HostReading seen;
        HostPlan plan;
        try {
            status.held()
                    .filter(then -> !pool.acts() || !scaledBy(then).equals(scaledBy(pool)))
                    .ifPresent(then -> {
                        applier.letGo(then);
                        status.setHeld(false);
                    });
            if (pool.isMarkedForDeletion()) {
                return;
            }
            Seniority.requireSoleScaler(pool, all.stream(), HostReconciler::scaledBy);
            seen = reader.read(pool, all);
            // Replacing a pool whole, as kubectl replace does, also drops its finalizer.
            if (!pool.acts() && seen.isUnderWay() && !isScaledByAnother(pool, all)) {
                applier.letGo(pool);
            }
            plan = plan(seen);
            if ((pool.acts() && plan.hasChanges()) || !plan.state().equals(seen.state())) {
                if (isOutdated(status.pool(), context.getClient())) {
                    return;
                }
                seen = reader.readAfresh(pool, all);
                plan = plan(seen);
            }
        } catch (IllegalArgumentException | KubernetesClientException e) {
            if (!isRenewingAWatch(e)) {
                status.refuse(e);
            }
            return;
        }
        notWatchingSince.set(null);
        status.publish(seen, plan, pool.acts() ? apply(status, seen, plan) : HostApplier.Report.empty());
    }

    private HostApplier.Report apply(PoolStatusWriter status, HostReading seen, HostPlan plan) {
        try {
            status.setHeld(plan.hasChanges() || seen.isUnderWay());
        } catch (KubernetesClientException e) {
            return new HostApplier.Report(List.of(), List.of(), Optional.of(e));
        }
        // The state goes first: once a failed host's machine is deleted, nothing else shows that it failed.
        if (plan.hasChanges() && !plan.state().equals(seen.state())) {
            status.publish(seen, plan, HostApplier.Report.empty());
        }
        HostApplier.Report report = applier.apply(seen, plan);
        report.applied().forEach(change -> announce(status.pool(), change));
        return report;
    }

    private static Set<String> scaledBy(HostPoolResource pool) {
        return pool.getSpec().mode == Mode.RECOMMEND
                ? Set.of()
                : Set.of("MachineDeployment " + pool.getSpec().machineDeployment);
    }

    private static boolean isScaledByAnother(HostPoolResource pool, List<HostPoolResource> all) {
        return all.stream()
                .anyMatch(other -> other.acts()
                        && Objects.equals(other.getSpec().machineDeployment, pool.getSpec().machineDeployment));
    }

    private boolean isRenewingAWatch(RuntimeException e) {
        if (!(e instanceof UnusableResourceException unusable
                && unusable.problem().reason().equals("NotWatching"))) {
            return false;
        }
        Instant now = clock.instant();
        Instant since = notWatchingSince.compareAndExchange(null, now);
        return since == null || now.isBefore(since.plus(RENEWAL));
    }

    private static HostPlan plan(HostReading seen) {
        return new HostPlanner(seen.settings()).plan(seen.snapshot(), seen.state());
    }

    // The cache can lag behind our own last status, or behind a switch back to Recommend.
    private static boolean isOutdated(HostPoolResource pool, KubernetesClient client) {
        HostPoolResource live = client.resource(pool).get();
        return live == null
                || !live.getMetadata()
                        .getResourceVersion()
                        .equals(pool.getMetadata().getResourceVersion());
    }

    private void announce(HostPoolResource pool, HostPlan.Change change) {
        LOG.info("HostPool {}: {}", pool.getMetadata().getName(), change);
        Tags tags = Tags.of("pool", pool.getMetadata().getName(), "action", Spelling.of(change.action()));
        meters.counter("emk.hosts.changes", tags).increment();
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

    /** Collects the settings. */
    public static final class Builder extends FeatureBuilder<Builder> {
        private @Nullable KubernetesClient management;
        private @Nullable KubernetesClient workload;
        private Duration period = Duration.ofSeconds(10);

        private Builder(KubernetesClient client) {
            super(client);
        }

        /** Names the cluster that runs Cluster API and Metal3, if it is another. Its client stays the caller's to close. */
        public Builder management(KubernetesClient client) {
            management = client;
            return this;
        }

        /** Names the cluster that the hosts join, if it is another. Its client stays the caller's to close. */
        public Builder workload(KubernetesClient client) {
            workload = client;
            return this;
        }

        /** Sets how often each pool is planned. The default is 10 seconds, as a host takes minutes to provision. */
        public Builder period(Duration period) {
            if (period.toMillis() <= 0) {
                throw new IllegalArgumentException("The period is %s. Use 1 ms or more.".formatted(period));
            }
            this.period = period;
            return this;
        }

        /** Returns the reconciler, which does nothing until it is registered. */
        public HostReconciler build() {
            Cluster own = new Cluster(client, openInformers());
            return new HostReconciler(
                    management == null ? own : new Cluster(management, new Informers(management)),
                    workload == null ? own : new Cluster(workload, new Informers(workload)),
                    new Events(client, clock),
                    clock,
                    meters,
                    period);
        }
    }
}
