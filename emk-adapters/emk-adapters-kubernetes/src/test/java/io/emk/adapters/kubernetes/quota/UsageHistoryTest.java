package io.emk.adapters.kubernetes.quota;

import static io.emk.adapters.kubernetes.quota.FakeCluster.cpus;
import static io.emk.adapters.kubernetes.quota.FakeCluster.pool;
import static org.assertj.core.api.Assertions.assertThat;

import io.emk.model.policy.quota.QuotaPlanner;
import io.emk.model.policy.quota.QuotaSettings;
import io.emk.model.policy.quota.QuotaSnapshot;
import io.emk.model.policy.quota.QuotaState;
import io.emk.model.types.Resources;
import io.emk.model.types.tenant.Tenant;
import io.emk.model.types.tenant.TenantObservation;
import io.fabric8.kubernetes.api.model.ConfigMap;
import java.io.IOException;
import java.util.Base64;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class UsageHistoryTest {
    private final FakeCluster cluster = new FakeCluster();
    private final FakeApiServer server = cluster.server;

    UsageHistoryTest() throws IOException {}

    @AfterEach
    void stop() {
        cluster.close();
    }

    @Test
    void aHistoryTooLargeForOneConfigMapIsKeptWholeAlsoWhenASaveIsCutOff() {
        QuotaState large = stateOf(40_000, 1);
        UsageHistory history = open();
        assertThat(history.saveNow(large)).isTrue();
        List<ConfigMap> parts = server.all(ConfigMap.class);
        assertThat(parts)
                .hasSizeGreaterThan(1)
                .allMatch(it -> Base64.getDecoder().decode(it.getBinaryData().get("history.txt.gz")).length < 1 << 20);
        assertThat(open().state().format().equals(large.format())).isTrue();

        // The first ConfigMap is written last, so putting it back is a save that was cut off just before.
        assertThat(history.saveNow(stateOf(40_000, 2))).isTrue();
        server.put(parts.get(0));

        assertThat(open().state().format().equals(large.format())).isTrue();
    }

    private UsageHistory open() {
        UsageHistory history = new UsageHistory(server.client, Authorship.EMK, pool().build(), "ops", cluster.clock);
        history.state();
        assertThat(history.warning()).isEmpty();
        return history;
    }

    /** Random ids do not compress. */
    private QuotaState stateOf(int tenants, long seed) {
        Random random = new Random(seed);
        QuotaSnapshot.Builder snapshot = QuotaSnapshot.builder(cluster.now, cpus(10 * tenants));
        for (int i = 0; i < tenants; i++) {
            String id = random.longs(3).mapToObj(Long::toHexString).collect(Collectors.joining());
            snapshot.add(
                    Tenant.builder(id).build(),
                    TenantObservation.builder()
                            .used(Resources.of("cpu", random.nextInt(9000)))
                            .build());
        }
        return new QuotaPlanner(QuotaSettings.DEFAULT).plan(snapshot.build()).state();
    }
}
