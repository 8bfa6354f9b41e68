package io.emk.adapters.operator.quota;

import io.emk.adapters.kubernetes.Informers;
import io.emk.adapters.kubernetes.internal.Events;
import io.emk.adapters.kubernetes.internal.Retry;
import io.emk.adapters.kubernetes.quota.EmkResource;
import io.emk.adapters.kubernetes.quota.LiveMetrics;
import io.emk.adapters.kubernetes.quota.QuotaSnapshotReader;
import io.emk.adapters.operator.internal.FeatureBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.ControllerConfiguration;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.api.reconciler.MaxReconciliationInterval;
import io.javaoperatorsdk.operator.api.reconciler.Reconciler;
import io.javaoperatorsdk.operator.api.reconciler.UpdateControl;
import io.javaoperatorsdk.operator.processing.event.source.EventSource;
import java.time.Clock;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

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
    private static final Logger LOG = LoggerFactory.getLogger(QuotaReconciler.class);
    private static final Duration SHORT_WAIT = Duration.ofSeconds(3);

    private final Services services;

    private final Duration debounce;
    private final Duration period;
    private final Map<String, PoolLoop> loops = new ConcurrentHashMap<>();

    private QuotaReconciler(Services services, Duration debounce, Duration period) {
        this.services = services;
        this.debounce = debounce;
        this.period = period;
    }

    /** Starts a reconciler on a client that stays the caller's to close. */
    public static Builder builder(KubernetesClient client) {
        return new Builder(client);
    }

    @Override
    public List<EventSource<?, EmkResource>> prepareEventSources(EventSourceContext<EmkResource> context) {
        ChangeTrigger<EmkResource> trigger = new ChangeTrigger<>(context, debounce);
        services.reader().subscribe(trigger::on);
        if (services.ownerRole() != null) {
            Fences.informers(services.informers()).forEach(trigger::on);
        }
        return List.of(trigger);
    }

    @Override
    public UpdateControl<EmkResource> reconcile(EmkResource pool, Context<EmkResource> context) {
        String name = pool.getMetadata().getName();
        if (context.isPrimaryResourceDeleted()) {
            loop(pool).release(pool);
            loops.remove(name);
            return UpdateControl.noUpdate();
        }
        // While Kubernetes deletes or orphans a pool's quotas, a cycle would put them back.
        if (pool.isMarkedForDeletion()) {
            return UpdateControl.noUpdate();
        }
        Duration wait = switch (cycle(pool)) {
            case AT_ONCE -> debounce;
            case SOON -> Collections.min(List.of(SHORT_WAIT, period));
            case ON_CHANGE -> period;
        };
        return UpdateControl.<EmkResource>noUpdate().rescheduleAfter(wait);
    }

    /** Saves the usage histories, and stops the informers unless they were handed in. */
    @Override
    public void close() {
        loops.values().forEach(PoolLoop::close);
        loops.clear();
        services.informers().close();
    }

    private PoolLoop.Next cycle(EmkResource pool) {
        // A cache that has lost its watch may be minutes old.
        if (!services.informers().areWatching()) {
            LOG.warn(
                    "Pool {} waits for the watches to reconnect.",
                    pool.getMetadata().getName());
            return PoolLoop.Next.SOON;
        }
        try {
            return loop(pool).cycle(newest(pool));
        } catch (KubernetesClientException e) {
            LOG.warn("Pool {} will be tried again: {}", pool.getMetadata().getName(), Retry.describe(e));
            return PoolLoop.Next.SOON;
        }
    }

    /** The SDK has a watch of its own, which after an outage can come back later than ours. */
    private EmkResource newest(EmkResource pool) {
        EmkResource cached =
                services.informers().of(EmkResource.class).getStore().get(pool);
        boolean newer = cached != null
                && cached.getMetadata().getUid().equals(pool.getMetadata().getUid())
                && !cached.isMarkedForDeletion()
                && cached.getMetadata().getGeneration() > pool.getMetadata().getGeneration();
        return newer ? cached : pool;
    }

    private PoolLoop loop(EmkResource pool) {
        String name = pool.getMetadata().getName();
        PoolLoop loop = loops.get(name);
        if (loop == null || !loop.isOf(pool)) {
            if (loop != null) {
                loop.forget();
            }
            loop = new PoolLoop(pool, services);
            loops.put(name, loop);
        }
        return loop;
    }

    /** Collects the settings. */
    public static final class Builder extends FeatureBuilder<Builder> {
        private String namespace = "emk-system";
        private @Nullable String ownerRole;
        private LiveMetrics metrics = LiveMetrics.NONE;
        private Duration debounce = Duration.ofMillis(500);
        private Duration period = Duration.ofSeconds(30);

        private Builder(KubernetesClient client) {
            super(client);
        }

        /** Sets the namespace that holds usage history, and that no tenant may claim. The default is emk-system. */
        public Builder namespace(String namespace) {
            this.namespace = named("namespace", namespace);
            return this;
        }

        /** Lets tenants opt in to isolation, with their owners bound to this ClusterRole. See deploy/isolation. */
        public Builder isolation(String ownerRole) {
            this.ownerRole = named("owners' ClusterRole", ownerRole);
            return this;
        }

        /** Sets the live metrics, which are read in the background about twice a minute. The default is none. */
        public Builder metrics(LiveMetrics metrics) {
            this.metrics = metrics;
            return this;
        }

        /** Sets how long changes are gathered before a cycle. The default is 500 ms. */
        public Builder debounce(Duration debounce) {
            this.debounce = upToAMinute("debounce", debounce);
            return this;
        }

        /** Sets the pause between cycles when nothing changes. The default is 30 seconds. */
        public Builder period(Duration period) {
            this.period = upToAMinute("period", period);
            return this;
        }

        /** Returns the reconciler, which does nothing until it is registered. */
        public QuotaReconciler build() {
            Informers informers = openInformers();
            Clock clock = chosenClock();
            KubernetesClient once = Retry.singleAttempt(client());
            Services services = new Services(
                    once,
                    informers,
                    clock,
                    chosenMeters(),
                    namespace,
                    ownerRole,
                    new QuotaSnapshotReader(informers, namespace),
                    new MetricsPoller(metrics, clock),
                    new StatusWriter(once, clock),
                    new Events(client(), clock));
            return new QuotaReconciler(services, debounce, period);
        }

        @Override
        protected Builder self() {
            return this;
        }

        private static String named(String what, String name) {
            if (name.isBlank()) {
                throw new IllegalArgumentException("The name of the %s is empty. Name one.".formatted(what));
            }
            return name;
        }

        private static Duration upToAMinute(String setting, Duration time) {
            if (time.compareTo(Duration.ofMillis(10)) < 0 || time.compareTo(Duration.ofMinutes(1)) > 0) {
                throw new IllegalArgumentException("The %s is %s. Use 10 ms to a minute.".formatted(setting, time));
            }
            return time;
        }
    }
}
