package io.emk.model.policy.quota;

import io.emk.model.policy.internal.Amounts;
import io.emk.model.types.Quantities;
import io.emk.model.types.tenant.TenantObservation;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;

/** Finds what an operator should know about an allocation. Their number does not grow with the pool. */
final class QuotaWarnings {
    private static final int TENANTS_NAMED = 3;

    private final Allocation allocation;
    private final QuotaSnapshot snapshot;
    private final List<String> warnings = new ArrayList<>();

    private QuotaWarnings(Allocation allocation) {
        this.allocation = allocation;
        snapshot = allocation.snapshot;
    }

    static List<String> of(Allocation allocation) {
        QuotaWarnings found = new QuotaWarnings(allocation);
        if (allocation.demands.length == 0) {
            found.warnings.add("The pool names no resource, so nothing is divided. State its capacity.");
        }
        for (int r = 0; r < allocation.demands.length; r++) {
            if (allocation.isFairShare()) {
                found.checkFit(allocation.demands[r], allocation.shares[r]);
            } else {
                found.checkOvercommitment(allocation.demands[r].resource, allocation.shares[r]);
            }
        }
        found.checkTenants();
        return List.copyOf(found.warnings);
    }

    private void checkFit(Demands demands, Shares shares) {
        String resource = demands.resource;
        long used = Amounts.sum(demands.used);
        if (used > demands.capacity) {
            warnings.add("%s: the use of %s is above the capacity of %s. Nobody gets more until it falls."
                    .formatted(
                            resource,
                            Quantities.format(resource, used),
                            Quantities.format(resource, demands.capacity)));
        }
        warnAbout(
                snapshot.tree.leaves,
                i -> shares.target[i] < demands.min[i],
                resource + ": the floors (min) do not fit beside what is in use, and are shrunk for ",
                "Add capacity or lower the floors.");
    }

    private void checkOvercommitment(String resource, Shares shares) {
        long total = Amounts.sum(shares.target);
        long capacity = snapshot.capacity().getOrDefault(resource, Long.MAX_VALUE);
        if (total > capacity) {
            warnings.add("%s: the quotas add up to %s, above the capacity of %s. FairShare keeps within it."
                    .formatted(resource, Quantities.format(resource, total), Quantities.format(resource, capacity)));
        }
    }

    private void checkTenants() {
        warnAbout(snapshot.tree.leaves, this::hasStaleMetrics, "Metrics are stale for ", "Declared values are used.");
        if (snapshot.expectsMetrics()) {
            warnAbout(
                    snapshot.tree.leaves, this::lacksMetrics, "Metrics are missing for ", "Declared values are used.");
        }
        warnAbout(
                snapshot.tree.groups,
                i -> !snapshot.tenants[i].requests().isEmpty()
                        || !snapshot.observations[i].used().isEmpty(),
                "A parent only groups its children, so the requests and use are ignored of ",
                "Move them to a child.");
    }

    private boolean hasStaleMetrics(int i) {
        return snapshot.observations[i]
                .metrics()
                .filter(metrics -> TenantScores.isStale(metrics, snapshot.now(), allocation.settings))
                .isPresent();
    }

    private boolean lacksMetrics(int i) {
        TenantObservation seen = snapshot.observations[i];
        return seen.metrics().isEmpty() && Arrays.stream(allocation.demands).anyMatch(each -> each.used[i] > 0);
    }

    private void warnAbout(int[] candidates, IntPredicate affected, String subject, String wayOut) {
        int[] found = Arrays.stream(candidates).filter(affected).toArray();
        if (found.length > 0) {
            String named = Arrays.stream(found)
                    .limit(TENANTS_NAMED)
                    .mapToObj(i -> "'" + snapshot.ids[i] + "'")
                    .collect(Collectors.joining(", "));
            String rest = found.length > TENANTS_NAMED ? " and " + (found.length - TENANTS_NAMED) + " more" : "";
            warnings.add(subject + named + rest + ". " + wayOut);
        }
    }
}
