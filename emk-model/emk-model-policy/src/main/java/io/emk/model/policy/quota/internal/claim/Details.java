package io.emk.model.policy.quota.internal.claim;

import io.emk.model.policy.internal.Amounts;
import io.emk.model.policy.quota.internal.Column;
import io.emk.model.policy.quota.internal.Pool;

/** The columns of a {@link Claim} that come straight from what is seen of each namespace's workloads and other quotas. */
@SuppressWarnings("ArrayRecordComponent") // Columns are shared, and never compared.
record Details(long[] ceiling, long[] service, long[] wantedService, long[] beforePods) {
    static Details read(Pool pool, Column column) {
        if (pool.detailed.isEmpty()) {
            return new Details(column.max, column.used, column.used, column.used);
        }
        long[] service = new long[pool.size()];
        long[] wantedService = new long[service.length];
        for (int row = 0; row < service.length; row++) {
            service[row] = Math.max(0, column.used[row] - column.passing[row]);
            wantedService[row] = Amounts.add(service[row], column.expected[row]);
        }
        pool.tree.sumUp(service);
        pool.tree.sumUp(wantedService);
        return new Details(
                Amounts.atMost(column.max, column.otherQuota),
                service,
                wantedService,
                Amounts.plus(column.used, column.expected));
    }
}
