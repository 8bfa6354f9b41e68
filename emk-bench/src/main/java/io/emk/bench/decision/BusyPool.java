package io.emk.bench.decision;

import io.emk.model.policy.quota.QuotaPlan;
import io.emk.model.policy.quota.QuotaPlanner;
import io.emk.model.policy.quota.QuotaSettings;
import io.emk.model.policy.quota.QuotaSnapshot;
import io.emk.model.policy.quota.QuotaState;
import io.emk.model.types.Resources;
import io.emk.model.types.tenant.Qos;
import io.emk.model.types.tenant.Tenant;
import io.emk.model.types.tenant.TenantObservation;
import java.time.Instant;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.function.IntToLongFunction;

/**
 * A pool in mid-life, made from {@link Claims}. Every tenant has QoS targets, some use, a history and the quota of the
 * last plan. Since that plan, one tenant in ten has changed its use and one in a hundred has blocked pods.
 */
final class BusyPool {
    private static final Instant LAST_PLAN = Instant.parse("2026-01-01T00:00:00Z");
    private static final String[] RESOURCES = {Resources.CPU, Resources.MEMORY, Resources.DISK};
    private static final long[] STEPS = {1, 1 << 20, 1 << 20};
    private static final Resources NAMES = Resources.parse("cpu=1,memory=1Gi,disk=1Gi");
    private static final Resources POD = Resources.parse("cpu=500m,memory=1Gi");

    final QuotaSnapshot snapshot;
    final QuotaState state;

    private final IntFunction<String> idOf;
    private final SplittableRandom random = new SplittableRandom(4);

    BusyPool(int count) {
        // Ids of one length, which come in their own order.
        this(count, index -> "t" + (10_000_000 + index));
    }

    BusyPool(int count, IntFunction<String> idOf) {
        this.idOf = idOf;
        Tenant[] tenants = new Tenant[count];
        Resources capacity = declare(tenants);
        Resources[] used = new Resources[count];
        Arrays.setAll(used, index -> someUse(tenants[index]));
        Resources[] quotas = new Resources[count];
        state = lastPlan(capacity, tenants, used, quotas);

        QuotaSnapshot.Builder now = QuotaSnapshot.builder(LAST_PLAN.plusSeconds(30), capacity);
        for (int index = 0; index < count; index++) {
            Resources use = random.nextInt(10) == 0 ? someUse(tenants[index]) : used[index];
            TenantObservation.Builder seen =
                    TenantObservation.builder().used(use).quota(quotas[index]).enforced(quotas[index]);
            if (random.nextInt(100) == 0) {
                seen.blocked(POD, 1 + random.nextInt(8));
            }
            now.add(tenants[index], seen.build());
        }
        snapshot = now.build();
    }

    /** A planner that has seen a snapshot before reads only what has changed, so a whole decision needs a new one. */
    static QuotaPlanner newPlanner() {
        return new QuotaPlanner(QuotaSettings.DEFAULT);
    }

    /** Fills in the tenants and returns the capacity. The claims end here, so that they take none of the heap. */
    private Resources declare(Tenant[] tenants) {
        Claims claims = new Claims(tenants.length);
        Arrays.setAll(tenants, index -> tenant(claims, index));
        return amounts(resource -> claims.capacity[resource]);
    }

    /** Fills in the quotas of a first plan, and keeps nothing else of it but its state. */
    private QuotaState lastPlan(Resources capacity, Tenant[] tenants, Resources[] used, Resources[] quotas) {
        QuotaPlan plan = newPlanner().plan(withoutQuotas(capacity, tenants, used));
        Arrays.setAll(quotas, index -> plan.tenant(tenants[index].id()).target());
        return plan.state();
    }

    private static QuotaSnapshot withoutQuotas(Resources capacity, Tenant[] tenants, Resources[] used) {
        QuotaSnapshot.Builder then = QuotaSnapshot.builder(LAST_PLAN, capacity);
        for (int index = 0; index < tenants.length; index++) {
            then.add(
                    tenants[index],
                    TenantObservation.builder().used(used[index]).build());
        }
        return then.build();
    }

    private Tenant tenant(Claims claims, int index) {
        Tenant.Builder tenant = Tenant.builder(idOf.apply(index))
                .requests(amounts(resource -> claims.requests[resource][index]))
                .priority(random.nextInt(11))
                .qos(Qos.of(random.nextInt(5, 500), random.nextInt(10, 10_000), 100 - random.nextDouble(0.01, 1)));
        if (claims.floors[0][index] > 0) {
            tenant.min(amounts(resource -> claims.floors[resource][index]));
        }
        return tenant.build();
    }

    private Resources someUse(Tenant tenant) {
        double fraction = random.nextDouble(0.5);
        return amounts(resource -> (long) (fraction * tenant.requests().get(RESOURCES[resource])) / STEPS[resource]);
    }

    private static Resources amounts(IntToLongFunction steps) {
        Resources amounts = NAMES;
        for (int resource = 0; resource < RESOURCES.length; resource++) {
            amounts = amounts.with(RESOURCES[resource], steps.applyAsLong(resource) * STEPS[resource]);
        }
        return amounts;
    }
}
