package io.emk.adapters.kubernetes.placement;

import static org.assertj.core.api.Assertions.assertThat;

import io.emk.model.policy.placement.PlacementProfile;
import io.emk.model.policy.placement.PlacementSettings;
import io.emk.model.policy.placement.Placer;
import io.emk.model.types.Resources;
import io.emk.model.types.node.ClusterNode;
import io.emk.model.types.node.PodRequest;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodBuilder;
import java.time.Instant;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class AssumptionsTest {
    private static final PodRequest WEB =
            PodRequest.builder("shop", "web").requests(Resources.parse("cpu=3")).build();

    private final Placer placer = new Placer(PlacementSettings.of(PlacementProfile.SPREAD));
    private Instant now = Instant.EPOCH;
    private final Assumptions assumptions = new Assumptions(placer, () -> now);

    private static Pod web(String uid) {
        return new PodBuilder()
                .withNewMetadata()
                .withNamespace("shop")
                .withName("web")
                .withUid(uid)
                .endMetadata()
                .build();
    }

    @BeforeEach
    void addNode() {
        placer.putNode(
                ClusterNode.builder("a").allocatable(Resources.parse("cpu=4")).build());
    }

    @Test
    void aBindingThatNeverHappensStopsCounting() {
        assumptions.assume(web("1"), WEB, "a");
        now = now.plusSeconds(29);
        assertThat(assumptions.expire()).isOne();
        assertThat(placer.choose(WEB)).isEmpty();
        now = now.plusSeconds(1);
        assertThat(assumptions.expire()).isZero();
        assertThat(placer.choose(WEB)).contains("a");
    }

    @Test
    void theEndOfAnEarlierPodOfTheSameNameChangesNothing() {
        placer.bind(WEB, "a");
        assumptions.assume(web("2"), WEB, "a");
        placer.unbind("shop", "web");
        assumptions.forget(web("1"));
        assertThat(placer.choose(WEB)).isEmpty();
        assumptions.forget(web("2"));
        assertThat(placer.choose(WEB)).contains("a");
    }
}
