package io.emk.adapters.kubernetes.quota;

import io.emk.adapters.kubernetes.Informers;
import io.emk.adapters.kubernetes.internal.Events;
import io.emk.adapters.kubernetes.internal.Requests;
import io.emk.adapters.spec.Problem;
import io.emk.model.policy.quota.QuotaPlan;
import io.emk.model.policy.quota.QuotaPlanner;
import io.emk.model.policy.quota.QuotaSettings;
import io.emk.model.policy.quota.QuotaState;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One pool's cycle, and all that it remembers from one to the next. */
final class PoolLoop {
    private static final Logger LOG = LoggerFactory.getLogger(PoolLoop.class);
    private static final int QUOTAS_NAMED = 5;
    static final Duration SOON = Duration.ofSeconds(3);

    final String identity;
    final PoolMemory memory = new PoolMemory();
    final QuotaApplier applier;
    final UsageHistory history;
    final Gate gate;

    private final PoolReader reader;
    private final QuotaRequests requests;
    private final Evictor evictor;
    private final EvictionRight right;
    private final Events events;
    private final Clock clock;

    /** The namespaces whose changes bear on the pool. Null for all, as while a reading is under way. */
    private volatile @Nullable Set<String> watched;

    /** A planner remembers its last cycle, so one serves for as long as the settings stay. */
    private record Planning(QuotaSettings declared, boolean lendsNothing, QuotaPlanner planner) {}

    private @Nullable Planning planning;

    PoolLoop(
            QuotaPool pool,
            KubernetesClient client,
            Informers informers,
            Authorship author,
            String namespace,
            Events events,
            Clock clock) {
        ClusterView cluster = ClusterView.of(informers);
        this.identity = pool.identity();
        this.events = events;
        this.clock = clock;
        reader = new PoolReader(cluster, namespace, author, memory);
        applier = new QuotaApplier(client, cluster, clock, author, memory.arrivals());
        history = new UsageHistory(Requests.repeating(client, Duration.ofSeconds(10)), author, pool, namespace, clock);
        gate = new Gate(
                new QuotaRequests(Requests.once(client, Gate.PATIENCE), cluster, author),
                applier.writer,
                memory.arrivals(),
                clock);
        requests = new QuotaRequests(Requests.once(client, Duration.ofSeconds(10)), cluster, author);
        evictor = new Evictor(requests, memory, history, events, clock);
        right = new EvictionRight(new Rights(requests.client(), namespace, null));
    }

    boolean dependsOn(String namespace) {
        Set<String> known = watched;
        return known == null || known.contains(namespace);
    }

    synchronized QuotaCycle cycle(QuotaPool pool, LiveMetrics.Reading metrics) {
        QuotaState state = history.state();
        watched = null;
        if (!pool.enforces()) {
            gate.close();
        }
        Optional<Problem> cannotEvict = whyItCannotEvict(pool);
        QuotaReading reading = reader.read(
                pool, clock.instant(), metrics.byNamespace(), pool.enforces() ? applier.refusals() : Map.of());
        watched = reading.lineup.dependsOnAllNamespaces ? null : reading.namespaces;
        memory.arrivals().keepOnly(reading.namespaces);
        QuotaPlan plan = planner(pool.settings(), pool.enforces() && cannotEvict.isPresent())
                .plan(reading.snapshot(), state);
        QuotaApplier.Report applied;
        Evictor.Report evictions = new Evictor.Report();

        if (pool.enforces()) {
            applier.catchUp();
            gate.open(reading, plan);
            applied = applier.apply(reading, plan);
            evictions = evictor.evict(reading, plan, applied);
            evictions.unsettled |= memory.complaints().followUp(reading, requests, memory.arrivals(), clock.instant());
        } else {
            applied = applier.lift(reading);
        }
        history.advance(plan.stateAfterEvicting(evictions.sent.get()));
        announce(pool, applied);

        List<String> warnings = new ArrayList<>();
        reading.leftovers.problems.values().forEach(it -> warnings.add(it.message()));
        warnings.addAll(plan.warnings());
        warnings.addAll(metrics.warnings());
        history.warning().ifPresent(warnings::add);
        Map<String, List<String>> obstacles = memory.reprieves().obstaclesByClaimant();
        Optional<Problem> problem = cannotEvict.or(() -> historyProblem(pool));
        return new QuotaCycle(reading, plan, applied, evictions, obstacles, problem, warnings, gate.takeTally());
    }

    private Optional<Problem> whyItCannotEvict(QuotaPool pool) {
        if (pool.settings().reclaim() == QuotaSettings.Reclaim.EVICT && !right.isGranted(clock.instant())) {
            return Optional.of(new Problem(
                    "EvictionForbidden",
                    "The operator may not evict pods, so no floor is lent or taken back. Apply deploy/evict."));
        }
        return history.isLoaded() ? Optional.empty() : historyProblem(pool);
    }

    private Optional<Problem> historyProblem(QuotaPool pool) {
        return history.warning()
                .filter(unused -> pool.settings().reclaim() == QuotaSettings.Reclaim.EVICT)
                .map(it -> new Problem("HistoryUnavailable", "No pod is evicted until claims can be stored. " + it));
    }

    /** A floor that could not be taken back must not be lent. */
    @SuppressWarnings("ReferenceEquality")
    private QuotaPlanner planner(QuotaSettings settings, boolean lendsNothing) {
        if (planning == null || planning.declared() != settings || planning.lendsNothing() != lendsNothing) {
            QuotaSettings used = lendsNothing
                    ? settings.toBuilder()
                            .reclaim(QuotaSettings.Reclaim.ATTRITION)
                            .build()
                    : settings;
            planning = new Planning(settings, lendsNothing, new QuotaPlanner(used));
        }
        return planning.planner();
    }

    /** Returns how long the pool can rest if nothing changes. Its own writes are changes, and bring the next cycle. */
    Duration restAfter(QuotaPool pool, QuotaCycle cycle, Duration period) {
        List<Duration> limits = new ArrayList<>(List.of(period));
        QuotaApplier.Report applied = cycle.applied();
        boolean heldUp = pool.enforces() && !applier.refusals().isEmpty();
        if (heldUp
                || cycle.evictions.unsettled
                || cycle.pendingChanges() > 0
                || !applied.deferred.isEmpty()
                || !applied.failed.isEmpty()) {
            limits.add(SOON);
        }
        cycle.plan().replanAt().ifPresent(at -> limits.add(Duration.between(clock.instant(), at)));
        memory.reprieves().nextEnd().ifPresent(at -> limits.add(Duration.between(clock.instant(), at)));
        return Collections.min(limits);
    }

    /** One Event for a whole cycle: one for each quota would double the writes. */
    private void announce(QuotaPool pool, QuotaApplier.Report applied) {
        if (applied.writes.get() > 0) {
            Map<String, String> changes = new TreeMap<>();
            applied.written.forEach((namespace, quota) -> changes.put(namespace, quota.toString()));
            applied.removed.forEach(namespace -> changes.put(namespace, "removed"));
            String message = changes.entrySet().stream()
                            .limit(QUOTAS_NAMED)
                            .map(change -> change.getKey() + ": " + change.getValue())
                            .collect(Collectors.joining("; "))
                    + (changes.size() > QUOTAS_NAMED ? "; and " + (changes.size() - QUOTAS_NAMED) + " more" : "");
            LOG.info("Pool {} changed quotas. {}", pool.name(), message);
            if (pool.owner != null) {
                events.normal(pool.owner, "QuotasChanged", message);
            }
        }
    }
}
