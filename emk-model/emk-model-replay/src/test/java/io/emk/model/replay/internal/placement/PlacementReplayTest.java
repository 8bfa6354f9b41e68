package io.emk.model.replay.internal.placement;

import static org.assertj.core.api.Assertions.assertThat;

import io.emk.model.types.Resources;
import io.emk.model.types.node.ClusterNode;
import io.emk.model.types.node.PodRequest;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PlacementReplayTest {
    @Test
    void kubeSchedulersFormulasRoundDownAtEachStep() {
        Resources node = Resources.parse("cpu=4,memory=10000");
        Resources used = Resources.parse("cpu=1");
        Resources pod = Resources.parse("cpu=1500m,memory=5000");
        assertThat(new KubeScheduler(List.of(), false).score(node, used, pod)).isEqualTo((37 + 50) / 2);
        assertThat(new KubeScheduler(List.of(), true).score(node, used, pod)).isEqualTo((62 + 50) / 2);
    }

    @Test
    void packingKeepsRoomForALargePod() {
        List<ClusterNode> nodes = Stream.of("a", "b")
                .map(name -> ClusterNode.builder(name)
                        .allocatable(Resources.parse("cpu=4"))
                        .build())
                .toList();
        List<PodRequest> pods = new ArrayList<>();
        for (int cpu : new int[] {1, 1, 4, 2}) {
            pods.add(PodRequest.builder("shop", "p" + pods.size())
                    .requests(Resources.parse("cpu=" + cpu))
                    .build());
        }
        assertThat(PlacementReplay.compare(nodes, pods))
                .containsExactly(
                        new PlacementOutcome("emk-pack", List.of(), 2, Resources.parse("cpu=8")),
                        new PlacementOutcome("emk-spread", List.of(2), 2, Resources.parse("cpu=4")),
                        new PlacementOutcome("least-allocated", List.of(2), 2, Resources.parse("cpu=4")),
                        new PlacementOutcome("most-allocated", List.of(), 2, Resources.parse("cpu=8")));
    }
}
