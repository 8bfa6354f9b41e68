package io.emk.adapters.operator.quota;

import io.emk.adapters.kubernetes.internal.UnusableResourceException;
import io.emk.adapters.kubernetes.quota.EmkResource;
import io.emk.adapters.kubernetes.quota.LiveMetrics;
import io.emk.adapters.kubernetes.quota.QuotaApplier;
import io.emk.adapters.kubernetes.quota.QuotaReading;
import io.emk.model.policy.quota.QuotaPlan;
import io.emk.model.policy.quota.QuotaPlanner;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One pool's cycle, and all that it remembers from one to the next. */
final class PoolLoop {
    private static final Logger LOG = LoggerFactory.getLogger(PoolLoop.class);
    private static final int QUOTAS_NAMED = 5;
    private static final int FLOOD = 100;
    private static final Duration LONGEST_SILENCE = Duration.ofSeconds(20);

    /** When to run again if nothing changes. */
    enum Next {
        /** The budget cut the work short. */
        AT_ONCE,
        /** Something is held up. */
        SOON,
        ON_CHANGE
    }

    private final String uid;
    private final Services services;
    private final QuotaApplier applier;
    private final Fences fences;
    private final UsageHistory history;
    private final PoolMeters meters;
    private final StatusPublisher publisher;
    private @Nullable Instant floodBegan;

    PoolLoop(EmkResource pool, Services services) {
        this.uid = pool.getMetadata().getUid();
        this.services = services;
        applier = new QuotaApplier(services.client(), services.informers(), services.clock());
        fences = new Fences(services);
        history = new UsageHistory(services.client(), pool, services.namespace(), services.clock());
        meters = new PoolMeters(services.meters(), pool.getMetadata().getName());
        publisher = new StatusPublisher(services, meters);
    }

    boolean isOf(EmkResource pool) {
        return uid.equals(pool.getMetadata().getUid());
    }

    synchronized Next cycle(EmkResource pool) {
        return meters.timeCycle(() -> run(pool));
    }

    /** Tidies up after a deleted pool. What fails here, Kubernetes' garbage collector does later. */
    synchronized void release(EmkResource pool) {
        applier.release(pool);
        publisher.publishUnpooled(Integer.MAX_VALUE);
        forget();
    }

    void forget() {
        meters.close();
    }

    void close() {
        history.saveLatest();
        forget();
    }

    private Next run(EmkResource pool) {
        LiveMetrics.Reading metrics = services.metrics().latest();
        QuotaReading reading;
        try {
            reading = services.reader()
                    .read(
                            pool,
                            services.clock().instant(),
                            metrics.byNamespace(),
                            pool.enforces() ? applier.refusals() : Map.of());
        } catch (UnusableResourceException e) {
            meters.unusable();
            return publisher.publishUnusable(pool, e.problem());
        }
        QuotaPlan plan = new QuotaPlanner(reading.settings()).plan(reading.snapshot(), history.state());
        history.advance(plan.state());
        Fences.Report fenced = pool.enforces() ? fences.apply(reading) : Fences.Report.empty();
        QuotaApplier.Report applied = pool.enforces() ? applier.apply(reading, plan) : QuotaApplier.Report.empty();
        announce(pool, applied);

        List<String> warnings = new ArrayList<>(plan.warnings());
        warnings.addAll(metrics.warnings());
        history.warning().ifPresent(warnings::add);
        Cycle cycle = new Cycle(reading, plan, applied, fenced, warnings);
        meters.count(applied);
        Next forStatuses = report(cycle);
        boolean unfinished = cycle.pendingChanges() > 0 || !applied.deferred().isEmpty();
        if (forStatuses == Next.AT_ONCE || (unfinished && applied.writes() > 0)) {
            return Next.AT_ONCE;
        }
        return unfinished || (pool.enforces() && !applier.refusals().isEmpty()) ? Next.SOON : forStatuses;
    }

    /** A flood of quotas, as when a large pool starts, goes first: reports would compete with it, and be stale at once. */
    private Next report(Cycle cycle) {
        if (cycle.pendingChanges() <= FLOOD) {
            floodBegan = null;
        } else if (floodBegan == null) {
            floodBegan = cycle.now();
        }
        if (floodBegan != null && cycle.now().isBefore(floodBegan.plus(LONGEST_SILENCE))) {
            return Next.SOON;
        }
        meters.record(cycle);
        return publisher.publish(cycle);
    }

    /** One Event for a whole cycle: one for each quota would double the writes. */
    private void announce(EmkResource pool, QuotaApplier.Report applied) {
        if (applied.writes() > 0) {
            Map<String, String> changes = new TreeMap<>();
            applied.written().forEach((namespace, quota) -> changes.put(namespace, quota.toString()));
            applied.removed().forEach(namespace -> changes.put(namespace, "removed"));
            String message = changes.entrySet().stream()
                            .limit(QUOTAS_NAMED)
                            .map(change -> change.getKey() + ": " + change.getValue())
                            .collect(Collectors.joining("; "))
                    + (changes.size() > QUOTAS_NAMED ? "; and " + (changes.size() - QUOTAS_NAMED) + " more" : "");
            LOG.info("Pool {} changed quotas. {}", pool.getMetadata().getName(), message);
            services.events().normal(pool, "QuotasChanged", message);
        }
    }
}
