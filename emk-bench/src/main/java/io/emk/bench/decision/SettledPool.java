package io.emk.bench.decision;

import io.emk.model.policy.quota.QuotaPlan;
import io.emk.model.policy.quota.QuotaSnapshot;
import io.emk.model.policy.quota.QuotaState;
import io.emk.model.policy.quota.TenantQuota;
import io.emk.model.types.Resources;
import io.emk.model.types.tenant.Tenant;
import io.emk.model.types.tenant.TenantObservation;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.IntFunction;

/** A {@link BusyPool} behind the webhook, once its writes are done and it has no blocked pods. */
final class SettledPool {
    final List<Tenant> tenants = new ArrayList<>();
    final List<TenantObservation> seen = new ArrayList<>();
    private final Resources capacity;
    private Instant now;
    QuotaState state;

    SettledPool(int count) {
        // A host does not make its tenants in the order of their ids.
        IntFunction<String> idOf = index -> "team-" + Integer.toHexString(index * 0x9E3779B1);
        BusyPool busy = new BusyPool(count, idOf);
        QuotaPlan plan = BusyPool.newPlanner().plan(busy.snapshot, busy.state);
        for (int index = 0; index < count; index++) {
            TenantQuota part = plan.tenant(idOf.apply(index));
            tenants.add(part.tenant());
            seen.add(TenantObservation.builder()
                    .used(part.observation().used())
                    .quota(part.target())
                    .build());
        }
        capacity = busy.snapshot.capacity();
        now = busy.snapshot.now();
        state = plan.state();
    }

    QuotaSnapshot build() {
        QuotaSnapshot.Builder builder = QuotaSnapshot.builder(now, capacity).raisesOnAdmission(true);
        for (int i = 0; i < tenants.size(); i++) {
            builder.add(tenants.get(i), seen.get(i));
        }
        return builder.build();
    }

    /** Lets a second pass, in which one tenant's use of CPU moves within its quota. */
    QuotaSnapshot changeOne(QuotaSnapshot snapshot, SplittableRandom random) {
        int i = random.nextInt(tenants.size());
        TenantObservation before = seen.get(i);
        long cpu = random.nextLong(1 + before.quota().orElseThrow().get(Resources.CPU) / 2);
        seen.set(
                i,
                before.toBuilder().used(before.used().with(Resources.CPU, cpu)).build());
        now = now.plusSeconds(1);
        return snapshot.next(now, Map.of(tenants.get(i).namespace(), seen.get(i)));
    }
}
