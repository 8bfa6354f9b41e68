package io.emk.model.policy.quota;

import io.emk.model.policy.quota.QuotaSettings.Reclaim;
import io.emk.model.policy.quota.QuotaSettings.Sharing;
import io.emk.model.types.Resources;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;

/** Makes pools of three resources, from roomy to overfull, with memory amounts that are not whole steps. */
final class RandomPools {
    enum Feature {
        PARENTS,
        BLOCKED_PODS,
        DOMINANT,
        ATTRITION,
        QUOTAS
    }

    final SplittableRandom random;

    RandomPools(long seed) {
        random = new SplittableRandom(seed);
    }

    Pool next(Set<Feature> features) {
        int count = random.nextInt(1, 9);
        Pool pool = new Pool("0");
        pool.capacity = amounts(count * random.nextInt(1, 25));
        pool.settings
                .scoring(Scoring.DEFAULT)
                .sharing(features.contains(Feature.DOMINANT) ? Sharing.DOMINANT : Sharing.PER_RESOURCE)
                .reclaim(features.contains(Feature.ATTRITION) ? Reclaim.ATTRITION : Reclaim.HOLD)
                .writeBudget(random.nextBoolean() ? 500 : random.nextInt(1, 4));
        List<String> groups = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            if (features.contains(Feature.PARENTS) && random.nextInt(3) == 0) {
                declare(pool.tenant("g" + i), groups);
                groups.add("g" + i);
                declare(pool.tenant("t" + i), List.of()).parent("g" + i);
            } else {
                declare(pool.tenant("t" + i), groups);
            }
            pool.declare(tenant -> tenant.requests(amounts(30)));
            pool.observe(seen -> seen.used(sometimes(10)).rolloutRoom(sometimes(2)));
            if (features.contains(Feature.BLOCKED_PODS) && random.nextBoolean()) {
                pool.observe(seen -> seen.blocked(amounts(6), random.nextInt(1, 5)));
            }
            if (features.contains(Feature.QUOTAS) && random.nextInt(5) > 0) {
                Resources quota = amounts(12);
                pool.observe(seen -> seen.quota(quota).enforced(quota.plus(sometimes(2))));
            }
        }
        return pool;
    }

    private Pool declare(Pool pool, List<String> groups) {
        Resources min = sometimes(8);
        pool.declare(tenant -> tenant.min(min)
                .max(random.nextInt(3) == 0 ? min.plus(amounts(15)) : Resources.NONE)
                .priority(random.nextInt(11))
                .weight(random.nextInt(8) == 0 ? Math.pow(10, random.nextInt(-300, 300)) : random.nextInt(1, 5)));
        return groups.isEmpty() || random.nextBoolean() ? pool : pool.parent(groups.get(random.nextInt(groups.size())));
    }

    private Resources sometimes(int most) {
        return random.nextBoolean() ? amounts(most) : Resources.NONE;
    }

    Resources amounts(int most) {
        return Resources.of("cpu", random.nextLong(most * 1000L))
                .with("memory", random.nextLong(most * (4L << 20)))
                .with("nvidia.com/gpu", random.nextLong(most));
    }
}
