package io.emk.model.policy.quota.internal.claim;

import io.emk.model.policy.internal.Amounts;
import io.emk.model.policy.quota.internal.Column;
import io.emk.model.policy.quota.internal.Pool;
import io.emk.model.types.tenant.TenantObservation;

/** The columns of a {@link Claim} that come straight from what is seen of each namespace's workloads and other quotas. */
@SuppressWarnings("ArrayRecordComponent") // Columns are shared, and never compared.
record Details(long[] ceiling, long[] service, long[] wantedService, long[] beforePods) {
    static Details read(Pool pool, Column column) {
        if (pool.detailed.isEmpty()) {
            return new Details(column.max, column.used, column.used, column.used);
        }
        Details details =
                new Details(column.max.clone(), column.used.clone(), column.used.clone(), column.used.clone());
        String resource = column.resource;
        pool.detailed.stream().filter(leaf -> !pool.frozen[leaf]).forEach(leaf -> {
            TenantObservation seen = pool.rows.own(leaf);
            long passing =
                    Amounts.add(seen.batch().get(resource), seen.surgeInUse().get(resource));
            long expected = seen.expected().get(resource);
            details.ceiling[leaf] =
                    Math.min(column.max[leaf], seen.otherQuota().getOrDefault(resource, Column.NO_CEILING));
            details.service[leaf] = Math.max(0, column.used[leaf] - passing);
            details.wantedService[leaf] = Amounts.add(details.service[leaf], expected);
            details.beforePods[leaf] = Amounts.add(column.used[leaf], expected);
        });
        pool.tree.sumUp(details.service);
        pool.tree.sumUp(details.wantedService);
        return details;
    }
}
