package io.emk.adapters.kubernetes.spot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.emk.adapters.kubernetes.internal.spot.SpotMemory;
import io.emk.adapters.spec.QueueSpec;
import io.emk.adapters.spec.internal.Reference;
import io.emk.adapters.spec.internal.ScalerSetup;
import io.emk.adapters.spec.internal.SpotScalerSpec;
import io.emk.model.policy.spot.SpotSettings;
import io.emk.model.policy.spot.SpotState;
import io.emk.model.types.offering.Offering;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.math.BigDecimal;
import java.util.List;
import org.junit.jupiter.api.Test;

class SpotScalerTest {
    private final SpotScalerResource stored = new KubernetesSerialization()
            .unmarshal(getClass().getResourceAsStream("stored-v1alpha1.yaml"), SpotScalerResource.class);
    private final SpotScalerSpec spec = stored.getSpec();

    @Test
    void theKeptSampleOpens() {
        SpotSettings settings = ScalerSetup.of(spec).settings();
        SpotState state = stored.getStatus().memory.toState().orElseThrow();

        assertThat(List.of(settings.timePerJob(), settings.tolerance(), settings.startUp())
                        .toString())
                .isEqualTo("[PT1.5S, PT2H30M, PT4M0.5S]");
        assertThat(settings.hourlyBudget()).contains(new BigDecimal("12.5"));
        assertThat(state.queue().backlog()).extracting(SpotState.Batch::count).containsExactly(12_000L, 11_000L);
        assertThat(state.offerings().get(Offering.spot("large", "a")).failures())
                .isEqualTo(1.5);
        assertThat(SpotMemory.of(state)).isEqualTo(stored.getStatus().memory);
    }

    @Test
    void damagedMemoryIsDropped() {
        assertThat(new SpotMemory(null, null).toState()).isEmpty();
    }

    @Test
    void machineDeploymentsAreForEveryOfferingOrNone() {
        spec.onDemand.machineDeployment = new Reference("jobs", "nodes");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> ScalerSetup.of(spec))
                .withMessageContaining("to every offering");

        spec.spot.get(0).machineDeployment = spec.onDemand.machineDeployment;
        assertThatIllegalArgumentException()
                .isThrownBy(() -> ScalerSetup.of(spec))
                .withMessageContaining("jobs/nodes is named twice");
    }

    @Test
    void thereIsOneQueue() {
        spec.queue.rabbitmq = new QueueSpec.RabbitMqQueue();

        assertThatIllegalArgumentException()
                .isThrownBy(() -> ScalerSetup.of(spec))
                .withMessageContaining("exactly one");
    }
}
