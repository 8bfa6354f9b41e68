package io.emk.adapters.kubernetes.quota;

import io.emk.adapters.kubernetes.Informers;
import io.emk.adapters.kubernetes.internal.EmkApi;
import io.emk.adapters.kubernetes.internal.Events;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.time.Clock;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the quotas of pools that a host declares: it reads, plans, writes safely, remembers usage, admits pods and takes room back. None
 * of EMK's CRDs is needed. Thread-safe.
 *
 * <pre>{@code
 * QuotaKeeper keeper = QuotaKeeper.builder(client).quotaName("team").namespace("team-system").build();
 * QuotaCycle cycle = keeper.cycle(QuotaPool.builder("teams").mode(Mode.ENFORCE).tenants(tenants).build());
 * }</pre>
 *
 * <p>Run a pool's cycle when its declaration changes, and when {@link #onDue} says so. Only one process may run cycles, so
 * a host with several replicas needs leader election.
 */
public final class QuotaKeeper implements AutoCloseable {
    private final KubernetesClient client;
    private final Informers informers;
    private final Authorship author;
    private final String namespace;
    private final @Nullable LeaderFence fence;
    private final Duration period;
    private final Clock clock;
    private final MetricsPoller metrics;
    private final Events events;
    private final Map<String, PoolLoop> loops = new ConcurrentHashMap<>();
    private final List<Consumer<String>> listeners = new CopyOnWriteArrayList<>();
    private final Map<String, CompletableFuture<Void>> timers = new ConcurrentHashMap<>();
    private volatile boolean admitting;

    private QuotaKeeper(Builder builder) {
        client = builder.client;
        informers = builder.informers == null ? new Informers(client) : builder.informers.borrow();
        author = new Authorship(builder.quotaName, builder.fieldManager, builder.leader);
        namespace = builder.namespace;
        fence = builder.leader.isEmpty() ? null : new LeaderFence(client, author, namespace, builder.lease);
        period = builder.period;
        clock = builder.clock;
        metrics = new MetricsPoller(builder.metrics, clock);
        events = new Events(client, clock);
    }

    /** Starts a keeper on a client that stays the caller's to close. */
    public static Builder builder(KubernetesClient client) {
        return new Builder(client);
    }

    /**
     * Reads and plans a pool. Under {@code ENFORCE} it applies the plan with its evictions, and otherwise lifts the quotas that it wrote before.
     *
     * @throws IllegalArgumentException if the pool states no capacity and has no usable node. No quota changes
     * @throws KubernetesClientException if the cluster cannot be read, as while a watch is disconnected. Try again
     */
    public QuotaCycle cycle(QuotaPool pool) {
        ClusterView.of(informers);
        PoolLoop loop = loop(pool);
        Duration rest = Collections.min(List.of(period, PoolLoop.SOON));
        try {
            // A cache that has lost its watch may be minutes old.
            if (!informers.areWatching()) {
                throw new KubernetesClientException("The watches are not connected.");
            }
            if (fence != null) {
                fence.secure(pool);
            }
            loop.memory.arrivals().setSeen(admitting);
            QuotaCycle cycle = loop.cycle(pool, metrics.latest());
            rest = loop.restAfter(pool, cycle, period);
            return cycle;
        } finally {
            CompletableFuture<Void> timer = new CompletableFuture<>();
            Optional.ofNullable(timers.put(pool.name(), timer)).ifPresent(earlier -> earlier.cancel(false));
            var unused = timer.completeOnTimeout(null, Math.max(0, rest.toMillis()), TimeUnit.MILLISECONDS)
                    .thenRun(() -> due(pool.name()));
        }
    }

    /** Leaves a pool's quotas as they are until its next cycle, as when its declaration cannot be read. */
    public void suspend(String pool) {
        Optional.ofNullable(loops.get(pool)).ifPresent(it -> it.gate.close());
    }

    /** Removes the quotas of a pool that has been deleted, and forgets it. Only its name and owner matter. */
    public void release(QuotaPool pool) {
        PoolLoop loop = loop(pool);
        loops.remove(pool.name());
        loop.applier.release(pool);
    }

    /**
     * Tells a listener the name of each pool that needs a cycle, because the cluster has changed or its time has come. It
     * is called often, on the watches' threads, and must return at once. This starts the watches, and waits until they are
     * full.
     *
     * @return what removes the listener
     * @throws KubernetesClientException if the rights in {@code deploy/quotas} are missing
     */
    public Runnable onDue(Consumer<String> listener) {
        Runnable stop = ClusterView.of(informers)
                .listen(changed -> loops.forEach((name, loop) -> {
                    if (loop.dependsOn(changed)) {
                        listener.accept(name);
                    }
                }));
        listeners.add(listener);
        return () -> {
            stop.run();
            listeners.remove(listener);
        };
    }

    /**
     * Makes room for a pod or PersistentVolumeClaim that is being created or enlarged, for a validating webhook. It returns
     * within a few seconds. What gets no room counts as demand for a minute, and leaves an Event in its namespace.
     *
     * @param before the stored object, if this is an update
     * @param dryRun whether to change nothing
     * @return why the quota will refuse it, in words for the tenant; empty if it will not, or is not this keeper's
     */
    public Optional<String> admit(HasMetadata object, @Nullable HasMetadata before, boolean dryRun)
            throws InterruptedException {
        Arrival arrival = Arrival.of(object, before).orElse(null);
        for (Map.Entry<String, PoolLoop> pool : loops.entrySet()) {
            if (arrival != null && pool.getValue().gate.serves(arrival.namespace())) {
                Optional<Gate.Blocked> blocked = pool.getValue().gate.admit(arrival, dryRun);
                if (blocked.isPresent() && blocked.get().isNew()) {
                    due(pool.getKey());
                    events.warning(
                            arrival.subject().asSubject(arrival.namespace()),
                            "QuotaBlocked",
                            blocked.get().message());
                }
                return blocked.map(Gate.Blocked::message);
            }
        }
        return Optional.empty();
    }

    /** Says whether a webhook calls {@link #admit}. If so, plans leave headroom where it is until a pod needs it. */
    public void setAdmitting(boolean admitting) {
        this.admitting = admitting;
    }

    /** Returns whether this keeper runs the cycles of any pool. On a standby replica it does not. */
    public boolean isActive() {
        return !loops.isEmpty();
    }

    /** Returns the name of its quotas. */
    public String quotaName() {
        return author.quotaName();
    }

    /** Saves the usage histories, and stops the informers unless they were handed in. */
    @Override
    public void close() {
        timers.values().forEach(it -> it.cancel(false));
        loops.values().forEach(it -> it.history.saveLatest());
        loops.clear();
        informers.close();
    }

    private void due(String pool) {
        if (loops.containsKey(pool)) {
            listeners.forEach(it -> it.accept(pool));
        }
    }

    private PoolLoop loop(QuotaPool pool) {
        return loops.compute(
                pool.name(),
                (name, loop) -> loop != null && loop.identity.equals(pool.identity())
                        ? loop
                        : new PoolLoop(pool, client, informers, author, namespace, events, clock));
    }

    /** Collects the settings. Each method throws {@link IllegalArgumentException} for a value that it refuses. */
    public static final class Builder {
        private static final Pattern NAME = Pattern.compile("[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?");

        private final KubernetesClient client;
        private @Nullable Informers informers;
        private String quotaName = EmkApi.MANAGER;
        private String fieldManager = EmkApi.MANAGER;
        private String lease = "";
        private String leader = "";
        private String namespace = "emk-system";
        private LiveMetrics metrics = LiveMetrics.NONE;
        private Duration period = Duration.ofSeconds(30);
        private Clock clock = Clock.systemUTC();

        private Builder(KubernetesClient client) {
            this.client = client;
        }

        /** Names the ResourceQuota of each namespace. The default is {@code emk}. */
        public Builder quotaName(String name) {
            quotaName = named("quota", name);
            return this;
        }

        /** Sets the field manager of its writes, and their label {@code app.kubernetes.io/managed-by}. The default is {@code emk}. */
        public Builder fieldManager(String name) {
            fieldManager = named("field manager", name);
            return this;
        }

        /** Sets the namespace that holds usage history, and that no tenant may claim. The default is {@code emk-system}. */
        public Builder namespace(String name) {
            namespace = named("namespace", name);
            return this;
        }

        /**
         * Signs each write with this process's identity in the leader election. A policy like {@code deploy/quotas/fence.yaml},
         * named {@code <quotaName>-leader-fence}, then refuses the writes of a leader that has been replaced.
         *
         * @param lease the election's Lease, in this keeper's {@link #namespace}
         */
        public Builder leader(String lease, String identity) {
            this.lease = lease;
            leader = identity;
            return this;
        }

        /** Sets the live metrics, which are read in the background about twice a minute. The default is none. */
        public Builder metrics(LiveMetrics metrics) {
            this.metrics = metrics;
            return this;
        }

        /** Sets the pause between cycles when nothing changes, from 10 ms to a minute. The default is 30 seconds. */
        public Builder period(Duration period) {
            if (period.compareTo(Duration.ofMillis(10)) < 0 || period.compareTo(Duration.ofMinutes(1)) > 0) {
                throw new IllegalArgumentException("The period is %s. Use 10 ms to a minute.".formatted(period));
            }
            this.period = period;
            return this;
        }

        /** Shares informers, which stay the caller's to close. By default the keeper has its own. */
        public Builder informers(Informers informers) {
            this.informers = informers;
            return this;
        }

        /** Sets the clock. The default is the system's. */
        public Builder clock(Clock clock) {
            this.clock = clock;
            return this;
        }

        /** Returns the keeper, which watches nothing yet. */
        public QuotaKeeper build() {
            return new QuotaKeeper(this);
        }

        private static String named(String what, String name) {
            if (!NAME.matcher(name).matches()) {
                throw new IllegalArgumentException(
                        "The name of the %s is '%s'. Use up to 63 lower-case letters, digits and hyphens."
                                .formatted(what, name));
            }
            return name;
        }
    }
}
