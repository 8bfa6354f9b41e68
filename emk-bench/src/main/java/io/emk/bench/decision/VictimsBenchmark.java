package io.emk.bench.decision;

import io.emk.bench.Microbenchmark;
import io.emk.model.policy.quota.QuotaPlan;
import io.emk.model.policy.quota.QuotaPlanner;
import io.emk.model.policy.quota.QuotaSettings;
import io.emk.model.policy.quota.QuotaSnapshot;
import io.emk.model.types.Resources;
import io.emk.model.types.tenant.Tenant;
import io.emk.model.types.tenant.TenantObservation;
import io.emk.model.types.tenant.TenantObservation.RunningPod;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/**
 * A full pool with fifteen running pods for each tenant, to which the owner of an idle floor returns with ten pods. What
 * {@link #evicting} takes beyond {@link #waiting} is the choice of the victims.
 */
public class VictimsBenchmark extends Microbenchmark {
    private static final Resources POD = Resources.parse("cpu=500m,memory=1Gi");
    private static final Instant NOW = Instant.parse("2026-01-01T00:00:00Z");
    private static final int CLAIMED = 10;
    private static final QuotaSettings EVICT = QuotaSettings.DEFAULT.toBuilder()
            .reclaim(QuotaSettings.Reclaim.EVICT)
            .build();

    @Param("10000")
    public int tenants;

    private QuotaSnapshot snapshot;

    @Setup
    public void setUp() {
        SplittableRandom random = new SplittableRandom(7);
        QuotaSnapshot.Builder pool =
                QuotaSnapshot.builder(NOW, POD.times(15L * tenants)).raisesOnAdmission(true);
        for (int i = 0; i < tenants; i++) {
            List<RunningPod> pods = IntStream.range(0, i % 2 == 0 ? 10 : 20)
                    .mapToObj(pod -> RunningPod.of("pod-" + pod, POD, NOW.minusSeconds(random.nextInt(86_400))))
                    .toList();
            Resources used = POD.times(pods.size());
            pool.add(
                    Tenant.builder("t" + i).priority(random.nextInt(11)).build(),
                    TenantObservation.builder()
                            .used(used)
                            .quota(used)
                            .pods(pods, Map.of())
                            .build());
        }
        snapshot = pool.add(
                        Tenant.builder("owner").min(POD.times(CLAIMED)).build(),
                        TenantObservation.builder()
                                .quota(POD.times(0))
                                .blocked(POD, CLAIMED)
                                .build())
                .build();
        if (evicting().size() != CLAIMED) {
            throw new IllegalStateException("The claim for %d pods evicts %d."
                    .formatted(CLAIMED, evicting().size()));
        }
    }

    @Benchmark
    public List<QuotaPlan.Eviction> evicting() {
        return new QuotaPlanner(EVICT).plan(snapshot).evictions();
    }

    @Benchmark
    public List<QuotaPlan.Eviction> waiting() {
        return BusyPool.newPlanner().plan(snapshot).evictions();
    }
}
