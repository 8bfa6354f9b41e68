package io.emk.adapters.kubernetes.hosts;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.emk.adapters.kubernetes.internal.hosts.HostPoolStatus;
import io.emk.model.policy.hosts.HostHistory;
import io.emk.model.policy.hosts.HostPlan.Standing.Phase;
import io.emk.model.policy.hosts.HostPlanner;
import io.emk.model.policy.hosts.HostSnapshot;
import io.emk.model.policy.hosts.HostState;
import io.emk.model.policy.hosts.PoolMachine;
import io.emk.model.types.Resources;
import io.emk.model.types.host.Host;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class StoredHostPoolTest {
    private static final KubernetesSerialization JSON = new KubernetesSerialization();
    private static final Instant NOW = Instant.parse("2026-01-05T21:00:00Z");

    private final HostPoolResource pool =
            JSON.unmarshal(getClass().getResourceAsStream("/hosts/host-pool-v1alpha1.yaml"), HostPoolResource.class);

    @Test
    void theKeptSampleOpens() {
        HostState state = pool.getStatus().state();

        assertThat(state.of("lab-07").lent(NOW)).isEqualTo(Duration.ofHours(12));
        assertThat(state.of("lab-07").stage()).isEqualTo(HostHistory.Stage.BUSY);
        assertThat(state.of("lab-07").measure().orElseThrow().room().get("cpu")).isEqualTo(7800);
        assertThat(state.of("lab-08").failures().setAsideUntil()).isEqualTo(NOW.plusSeconds(300));
        assertThat(pool.getSpec().settings())
                .hasFieldOrPropertyWithValue("maxReplicas", 20)
                .hasFieldOrPropertyWithValue("provisioningTimeout", Duration.ofMinutes(90))
                .hasFieldOrPropertyWithValue("unreadyTimeout", Duration.ofMinutes(5));
    }

    @Test
    void theStateSurvivesTheStatus() {
        Resources size = Resources.parse("cpu=8,memory=16Gi");
        HostSnapshot snapshot = HostSnapshot.builder(NOW, 1)
                .host(Host.builder("lab-07", size).machine("workers-x7k2p").build())
                .host(Host.builder("lab-08", size).build())
                .host(Host.builder("lab-09", size).build())
                .machine(new PoolMachine("workers-x7k2p", null, false, false, null))
                .build();
        var plan = new HostPlanner(pool.getSpec().settings())
                .plan(snapshot, pool.getStatus().state());

        HostPoolStatus stored = JSON.clone(HostPoolStatus.of(plan, List.of()));

        assertThat(plan.hosts().get("lab-08").phase()).isEqualTo(Phase.SET_ASIDE);
        assertThat(stored.state()).isEqualTo(plan.state());
    }

    @Test
    void aDamagedEntryIsNamed() {
        pool.getStatus().hosts.get(0).lentSince = "yesterday";

        assertThatIllegalArgumentException()
                .isThrownBy(pool.getStatus()::state)
                .withMessageContainingAll("lab-07", "yesterday", "remove it");
    }
}
