package io.emk.adapters.operator.quota;

import io.emk.adapters.kubernetes.Informers;
import io.emk.adapters.kubernetes.internal.Changes;
import io.emk.adapters.kubernetes.internal.Events;
import io.emk.adapters.kubernetes.internal.Requests;
import io.emk.adapters.kubernetes.internal.UnusableResourceException;
import io.emk.adapters.kubernetes.quota.EmkResource;
import io.emk.adapters.kubernetes.quota.LiveMetrics;
import io.emk.adapters.kubernetes.quota.QuotaKeeper;
import io.emk.adapters.kubernetes.quota.QuotaPool;
import io.emk.adapters.kubernetes.quota.QuotaSnapshotReader;
import io.emk.adapters.kubernetes.quota.TenantResource;
import io.emk.adapters.operator.internal.FeatureBuilder;
import io.emk.adapters.operator.internal.Wakeups;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.informers.SharedIndexInformer;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.ControllerConfiguration;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.api.reconciler.MaxReconciliationInterval;
import io.javaoperatorsdk.operator.api.reconciler.Reconciler;
import io.javaoperatorsdk.operator.api.reconciler.UpdateControl;
import io.javaoperatorsdk.operator.processing.event.source.EventSource;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Keeps each {@code EMK} pool's quotas and statuses up to date, in any Java Operator SDK operator.
 *
 * <pre>{@code
 * operator.register(QuotaReconciler.builder(client).build());
 * }</pre>
 *
 * <p>Registering starts its watches, and throws {@link KubernetesClientException} if the CRDs or the rights in {@code
 * deploy/quotas} are missing. A pool is reconciled shortly after any change that bears on it, and on a timer. Only one
 * process may run it for a cluster, so a host with several replicas needs leader election. Close it after the operator
 * has stopped.
 */
@ControllerConfiguration(
        name = "emk-quotas",
        // Deletions too, without a finalizer that would block them once the operator is uninstalled.
        triggerReconcilerOnAllEvents = true,
        maxReconciliationInterval = @MaxReconciliationInterval(interval = 1, timeUnit = TimeUnit.MINUTES))
public final class QuotaReconciler implements Reconciler<EmkResource>, AutoCloseable {
    private static final Duration SHORT_WAIT = Duration.ofSeconds(3);

    private final QuotaKeeper keeper;
    private final Services services;
    private final Informers informers;

    private final Duration debounce;
    private final Map<String, PoolReports> reports = new ConcurrentHashMap<>();

    private QuotaReconciler(QuotaKeeper keeper, Services services, Duration debounce) {
        this.keeper = keeper;
        this.services = services;
        this.informers = services.informers();

        this.debounce = debounce;
    }

    /** Starts a reconciler on a client that stays the caller's to close. */
    public static Builder builder(KubernetesClient client) {
        return new Builder(client);
    }

    /** Returns the keeper behind it, for a {@link QuotaWebhook}. */
    public QuotaKeeper keeper() {
        return keeper;
    }

    @Override
    public List<EventSource<?, EmkResource>> prepareEventSources(EventSourceContext<EmkResource> context) {
        QuotaEvents<EmkResource> events = new QuotaEvents<>(keeper, context, debounce);
        // Any declaration can settle or start a conflict with any pool.
        events.also(informers.of(EmkResource.class), it -> it.getMetadata().getGeneration(), informers);
        events.also(
                informers.of(TenantResource.class),
                it -> List.of(it.getMetadata().getGeneration(), it.getMetadata().getLabels()),
                informers);
        if (services.ownerRole() != null) {
            for (SharedIndexInformer<? extends HasMetadata> fences : Fences.informers(informers)) {
                events.also(fences, it -> it.getMetadata().getResourceVersion(), informers);
            }
        }
        return List.of(events);
    }

    @Override
    public UpdateControl<EmkResource> reconcile(EmkResource pool, Context<EmkResource> context) {
        String name = pool.getMetadata().getName();
        PoolReports report = reports.computeIfAbsent(name, unused -> new PoolReports(name, services));
        UpdateControl<EmkResource> control = UpdateControl.noUpdate();
        if (context.isPrimaryResourceDeleted()) {
            // What fails here, Kubernetes' garbage collector does later.
            keeper.release(QuotaPool.builder(name).owner(pool).build());
            report.publisher.publishUnpooled(Integer.MAX_VALUE);
            report.meters.close();
            reports.remove(name);
            return control;
        }
        // While Kubernetes deletes or orphans a pool's quotas, a cycle would put them back.
        if (pool.isMarkedForDeletion()) {
            keeper.suspend(name);
            return control;
        }
        if (!informers.areWatching()) {
            return control.rescheduleAfter(SHORT_WAIT);
        }
        return switch (report.meters.timeCycle(() -> cycle(newest(pool), report))) {
            case AT_ONCE -> control.rescheduleAfter(debounce);
            case SOON -> control.rescheduleAfter(SHORT_WAIT);
            case ON_CHANGE -> control;
        };
    }

    /** Saves the usage histories, and stops the informers unless they were handed in. */
    @Override
    public void close() {
        keeper.close();
        reports.values().forEach(it -> it.meters.close());
        reports.clear();
        informers.close();
    }

    private PoolReports.Next cycle(EmkResource resource, PoolReports report) {
        try {
            return report.report(
                    Cycle.of(resource, keeper.cycle(services.reader().pool(resource))));
        } catch (UnusableResourceException e) {
            keeper.suspend(resource.getMetadata().getName());
            report.meters.unusable();
            return report.publisher.publishUnusable(resource, e.problem());
        }
    }

    /** The SDK has a watch of its own, which after an outage can come back later than ours. */
    private EmkResource newest(EmkResource pool) {
        EmkResource cached = informers.of(EmkResource.class).getStore().get(pool);
        boolean newer = cached != null
                && cached.getMetadata().getUid().equals(pool.getMetadata().getUid())
                && !cached.isMarkedForDeletion()
                && cached.getMetadata().getGeneration() > pool.getMetadata().getGeneration();
        return newer ? cached : pool;
    }

    /** Collects the settings. */
    public static final class Builder extends FeatureBuilder<Builder> {
        private final QuotaKeeper.Builder keeper;
        private String namespace = "emk-system";
        private @Nullable String ownerRole;
        private Duration debounce = QuotaEvents.DEBOUNCE;

        private Builder(KubernetesClient client) {
            super(client);
            keeper = QuotaKeeper.builder(client);
        }

        /** Sets the namespace that holds usage history, and that no tenant may claim. The default is emk-system. */
        public Builder namespace(String namespace) {
            keeper.namespace(namespace);
            this.namespace = namespace;
            return this;
        }

        /** Lets tenants opt in to isolation, with their owners bound to this ClusterRole. See deploy/isolation. */
        public Builder isolation(String ownerRole) {
            if (ownerRole.isBlank()) {
                throw new IllegalArgumentException("The name of the owners' ClusterRole is empty. Name one.");
            }
            this.ownerRole = ownerRole;
            return this;
        }

        /** Sets the live metrics, which are read in the background about twice a minute. The default is none. */
        public Builder metrics(LiveMetrics metrics) {
            keeper.metrics(metrics);
            return this;
        }

        /** Sets how long changes are gathered before a cycle. The default is 500 ms. */
        public Builder debounce(Duration debounce) {
            if (debounce.compareTo(Duration.ofMillis(10)) < 0 || debounce.compareTo(Duration.ofMinutes(1)) > 0) {
                throw new IllegalArgumentException("The debounce is %s. Use 10 ms to a minute.".formatted(debounce));
            }
            this.debounce = debounce;
            return this;
        }

        /** Sets the pause between cycles when nothing changes. The default is 30 seconds. */
        public Builder period(Duration period) {
            keeper.period(period);
            return this;
        }

        /** Signs each write with this process's identity in the leader election, as {@link QuotaKeeper.Builder#leader} does. */
        public Builder leader(String lease, String identity) {
            keeper.leader(lease, identity);
            return this;
        }

        /** Returns the reconciler, which does nothing until it is registered. */
        public QuotaReconciler build() {
            Informers informers = openInformers();

            KubernetesClient once = Requests.once(client);
            Services services = new Services(
                    once,
                    informers,
                    clock,
                    meters,
                    ownerRole,
                    new QuotaSnapshotReader(informers, namespace),
                    new StatusWriter(once, clock),
                    new Events(client, clock));
            return new QuotaReconciler(keeper.informers(informers).clock(clock).build(), services, debounce);
        }
    }

    /**
     * Has Java Operator SDK call a reconciler when one of a keeper's pools needs a cycle. Return it from {@code
     * prepareEventSources}.
     *
     * <p>It wakes the resource that has the pool's name, or if there is none, any one of the reconciler's resources. The first
     * change starts a short delay, and further changes join it, so a cluster that never rests is still reconciled.
     *
     * @param <P> the kind that is reconciled
     */
    public static final class QuotaEvents<P extends HasMetadata> extends Wakeups<P> {
        static final Duration DEBOUNCE = Duration.ofMillis(500);

        private final EventSourceContext<P> context;
        private final Executor delayed;
        private final Set<String> pending = ConcurrentHashMap.newKeySet();

        /**
         * Starts the keeper's watches, and waits until they are full.
         *
         * @throws KubernetesClientException if the rights in {@code deploy/quotas} are missing
         */
        public QuotaEvents(QuotaKeeper keeper, EventSourceContext<P> context) {
            this(keeper, context, DEBOUNCE);
        }

        QuotaEvents(QuotaKeeper keeper, EventSourceContext<P> context, Duration debounce) {
            super("emk-quotas");
            this.context = context;
            this.delayed = CompletableFuture.delayedExecutor(debounce.toMillis(), TimeUnit.MILLISECONDS);
            untilStopped(keeper.onDue(this::wakeSoon));
        }

        /** Also wakes every pool when the relevant part of an informer's object changes. */
        <T> void also(SharedIndexInformer<T> informer, Function<T, ?> relevant, Informers pools) {
            untilStopped(Changes.listen(
                    informer,
                    relevant,
                    changed -> pools.list(EmkResource.class)
                            .forEach(it -> wakeSoon(it.getMetadata().getName()))));
        }

        private void wakeSoon(String pool) {
            if (isRunning() && pending.add(pool)) {
                delayed.execute(() -> {
                    pending.remove(pool);
                    context.getPrimaryCache()
                            .keys()
                            .min(Comparator.comparing(id -> !id.getName().equals(pool)))
                            .ifPresent(this::wake);
                });
            }
        }
    }
}
