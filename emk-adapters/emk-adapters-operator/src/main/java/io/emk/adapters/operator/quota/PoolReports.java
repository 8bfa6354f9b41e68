package io.emk.adapters.operator.quota;

import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** All that follows a cycle of one {@code EMK} resource: its fences, meters and statuses. */
final class PoolReports {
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

    final PoolMeters meters;
    final StatusPublisher publisher;

    private final Fences fences;
    private final Preflight preflight;
    private @Nullable Instant floodBegan;

    PoolReports(String pool, Services services) {
        fences = new Fences(services);
        preflight = new Preflight(services);
        meters = new PoolMeters(services.meters(), pool);
        publisher = new StatusPublisher(services, meters);
    }

    Next report(Cycle cycle) {
        int writeBudget = cycle.reading().settings().writeBudget();
        if (cycle.pool().enforces()) {
            fences.apply(cycle, writeBudget);
        } else {
            cycle.findings().addAll(preflight.findings(cycle));
        }
        meters.count(cycle.quotas());
        // A flood of quotas, as when a large pool starts, goes first. Reports would compete with it for the API
        // server, and be stale at once.
        if (cycle.pendingChanges() <= FLOOD) {
            floodBegan = null;
        } else if (floodBegan == null) {
            floodBegan = cycle.now();
        }
        if (floodBegan != null && cycle.now().isBefore(floodBegan.plus(LONGEST_SILENCE))) {
            return Next.SOON;
        }
        meters.record(cycle);
        return publisher.publish(cycle, writeBudget);
    }
}
