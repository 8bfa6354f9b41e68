package io.emk.model.policy.placement;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import io.emk.model.policy.placement.enclave.EnclaveScheduler;
import io.emk.model.types.Resources;
import io.emk.model.types.node.ClusterNode;
import io.emk.model.types.node.PodRequest;
import io.emk.model.types.node.Taint;
import io.emk.topsis.Criterion;
import io.emk.topsis.Explanation;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlacementPlannerTest {
    private static final String SIZE = "cpu=8,memory=32Gi,ephemeral-storage=100Gi";
    private static final PlacementSettings SPREAD = PlacementSettings.of(PlacementProfile.SPREAD);

    private static ClusterNode.Builder node(String name, String size) {
        return ClusterNode.builder(name).allocatable(Resources.parse(size));
    }

    private static PodRequest.Builder pod(String namespace, String name, String requests) {
        return PodRequest.builder(namespace, name).requests(Resources.parse(requests));
    }

    private static PlacementSnapshot.Builder cluster(String size, String... names) {
        PlacementSnapshot.Builder snapshot = PlacementSnapshot.builder();
        List.of(names).forEach(name -> snapshot.node(node(name, size).build()));
        return snapshot;
    }

    private static PlacementPlan plan(PlacementSettings settings, PlacementSnapshot.Builder snapshot) {
        return new PlacementPlanner(settings).plan(snapshot.build());
    }

    private static String nodes(PlacementSettings settings, PlacementSnapshot.Builder snapshot) {
        return String.join(
                " ",
                plan(settings, snapshot).placements().stream()
                        .map(it -> it instanceof Placement.Chosen chosen ? chosen.node() : "-")
                        .toList());
    }

    @Test
    void aPlanInWhichNothingFitsHasNoChangesAndSaysWhy() {
        PlacementPlan plan = plan(
                PlacementSettings.DEFAULT,
                cluster(SIZE, "a").pending(pod("shop", "big", "cpu=9").build()));
        assertThat(plan.hasChanges()).isFalse();
        assertThat(plan.reasons()).containsExactly("Pod shop/big: 0 of 1 nodes fit: 1 insufficient cpu.");
    }

    @Test
    void everyCriterionOfOneNodeOnPaper() {
        PlacementSnapshot.Builder snapshot = PlacementSnapshot.builder()
                .node(node("a", SIZE).measure(ClusterNode.LATENCY, 1).build())
                .fences("bank", EnumSet.allOf(PlacementSnapshot.Fence.class))
                .fences("ads", Set.of(PlacementSnapshot.Fence.QUOTA))
                .running(pod("bank", "1", "cpu=1").build(), "a")
                .running(pod("ads", "1", "").build(), "a")
                .running(pod("ads", "2", "").sharesStorage(true).build(), "a")
                .running(pod("lab", "1", "ephemeral-storage=50Gi").build(), "a")
                .running(pod("shop", "1", "cpu=2,memory=4Gi").build(), "a")
                .running(
                        pod("kube-system", "agent", "cpu=1,memory=4Gi")
                                .nodeAgent(true)
                                .build(),
                        "a")
                .pending(pod("shop", "2", "cpu=2").build());

        Explanation a = ((Placement.Chosen) plan(SPREAD, snapshot).placements().get(0))
                .ranking()
                .get(0);

        // After placing, 3/4 of the CPU and 1/4 of the memory are in use; the shop holds 1/4 of the CPU.
        double fairness = (1.0 / 3 + 0.5 + 0.75) / 3;
        double[] values = {4000, 24L << 30, 50L << 30, 0.75, 0.25, 0.25, 0.75 / 4, 0.75, 1.0 / 3, fairness, 1};
        assertThat(a.parts().stream().mapToDouble(Explanation.Part::value).toArray())
                .containsExactly(values, within(1e-12));
        double[] scaled = {0.5, 0.75, 0.5, 0.75, 0.25, 0.25, 0.75 / 4, 0.75, 1.0 / 3, fairness, 1};
        double[] weights = {3, 3, 1, 1, 1, 1, 1, 1, 1, 1, 3};
        double above = 0;
        double below = 0;
        for (int i = 0; i < scaled.length; i++) {
            above = Math.hypot(above, weights[i] * scaled[i]);
            below = Math.hypot(below, weights[i] * (1 - scaled[i]));
        }
        assertThat(a.score()).isCloseTo(above / (above + below), within(1e-12));
    }

    @ParameterizedTest
    @CsvSource({
        "SPREAD, x x x y y y, 'cpu=1,memory=4Gi', a b c a b c",
        "SPREAD, x x x x x x, 'cpu=50m,memory=64Mi', a b c a b c",
        "PACK, x y z x y z, 'cpu=2,memory=1Gi', a a a a b b",
        "PACK, x y z x y z, 'cpu=50m,memory=64Mi', a a a a a a",
        "ISOLATE, x x y y z z, 'cpu=1,memory=4Gi', a a b b c c",
        "ISOLATE, x y z x y z, 'cpu=50m', a b c a b c",
        "PACK, x x x x, 'cpu=5', a b c -"
    })
    void eachChoiceSeesTheOnesBefore(PlacementProfile profile, String tenants, String requests, String expected) {
        PlacementSnapshot.Builder snapshot = cluster(SIZE, "c", "a", "b");
        int count = 0;
        for (String tenant : tenants.split(" ", -1)) {
            snapshot.pending(pod(tenant, "p" + count++, requests).build());
        }
        assertThat(nodes(PlacementSettings.of(profile), snapshot)).isEqualTo(expected);
    }

    @Test
    void aDedicatedNodeDrawsItsTenantAndRepelsOthers() {
        PlacementSnapshot.Builder snapshot = cluster(SIZE, "b")
                .node(node("a", SIZE)
                        .labels(Map.of(Placer.DEDICATED_LABEL, "ads"))
                        .build())
                .node(node("c", SIZE)
                        .labels(Map.of(Placer.DEDICATED_LABEL, "shop"))
                        .build())
                .pending(pod("shop", "1", "cpu=1").build())
                .pending(pod("lab", "1", "cpu=1").build());
        assertThat(nodes(PlacementSettings.of(PlacementProfile.ISOLATE), snapshot))
                .isEqualTo("c b");
    }

    @Test
    void aPodThatNeedsNoDeviceLeavesThemToOthers() {
        for (PlacementProfile profile : PlacementProfile.values()) {
            PlacementSnapshot.Builder snapshot = cluster(SIZE + ",nvidia.com/gpu=8", "a")
                    .node(node("b", SIZE).build())
                    .pending(pod("shop", "web", "cpu=1").build())
                    .pending(pod("shop", "train", "nvidia.com/gpu=1").build());
            assertThat(nodes(PlacementSettings.of(profile), snapshot)).isEqualTo("b a");
        }
    }

    @Test
    void saysWhyNoNodeFits() {
        PlacementSnapshot.Builder snapshot = cluster("cpu=1", "small")
                .node(node("down", SIZE).ready(false).build())
                .node(node("gpu", "cpu=1")
                        .taint(new Taint("gpu", "", Taint.Effect.NO_SCHEDULE))
                        .build())
                .pending(pod("shop", "1", "cpu=2").build());
        Placement placement = plan(PlacementSettings.builder().listedNodes(2).build(), snapshot)
                .placements()
                .get(0);
        assertThat(placement).isInstanceOf(Placement.NoFit.class);
        assertThat(placement.reasons())
                .containsExactly("0 of 3 nodes fit: 2 insufficient cpu, 1 not ready, 1 untolerated taint.");
        assertThat(placement.rejected())
                .hasToString(
                        "{down=[not ready], gpu=[untolerated taint (gpu:NoSchedule), insufficient cpu (needs 2, 1 free)]}");
    }

    @Test
    void aPriceFunctionOverridesTheNodesOwnAndAMissingPriceIsTheWorst() {
        PlacementSnapshot.Builder snapshot = cluster(SIZE, "a")
                .node(node("b", SIZE).measure(ClusterNode.HOURLY_PRICE, 0.2).build())
                .node(node("c", SIZE).measure(ClusterNode.HOURLY_PRICE, 0.4).build())
                .pending(pod("shop", "1", "cpu=1").build());
        PlacementSettings own =
                PlacementSettings.builder().weight("hourly-price", 2).build();
        PlacementSettings fed = PlacementSettings.builder()
                .criterion(NodeCriterion.price(
                        2, it -> it.name().equals("c") ? OptionalDouble.of(0.1) : OptionalDouble.empty()))
                .build();
        assertThat(nodes(own, snapshot)).isEqualTo("b");
        assertThat(nodes(fed, snapshot)).isEqualTo("c");
        assertThat(plan(own, snapshot).warnings())
                .containsExactly("Nodes with no 'hourly-price' count as the worst on it: a.");
    }

    @Test
    void aUsersCriterionSeesTheNodeAndThePod() {
        NodeCriterion namesake = new NodeCriterion(
                Criterion.benefit("namesake", 9).within(0, 1),
                (node, used, pod) -> OptionalDouble.of(node.name().equals(pod.name()) ? 1 : 0));
        PlacementSnapshot.Builder snapshot = cluster(SIZE, "a", "b", "c")
                .pending(pod("shop", "c", "cpu=1").build())
                .pending(pod("shop", "b", "cpu=1").build());
        assertThat(nodes(PlacementSettings.builder().criterion(namesake).build(), snapshot))
                .isEqualTo("c b");
    }

    @Test
    void anEnclaveSchedulerPlacesOnlyPodsWithEpcAndPlanningTwiceIsHarmless() {
        PlacementSnapshot.Builder snapshot = cluster(SIZE + ",sgx.intel.com/epc=90Mi", "a", "b", "c");
        for (int i = 0; i < 2; i++) {
            snapshot.pending(
                    pod("bank", "vault-" + i, "cpu=1,sgx.intel.com/epc=10Mi").build());
        }
        snapshot.pending(
                pod("bank", "web", "cpu=1").nodeSelector(Map.of("none", "such")).build());
        PlacementSettings inTurn = PlacementSettings.builder()
                .profile(PlacementProfile.PACK)
                .enclaveScheduler(EnclaveScheduler::roundRobin)
                .build();
        assertThat(nodes(inTurn, snapshot)).isEqualTo("a b -").isEqualTo(nodes(inTurn, snapshot));
        assertThat(nodes(
                        PlacementSettings.builder()
                                .enclaveScheduler(EnclaveScheduler::topsis)
                                .build(),
                        snapshot))
                .isEqualTo("a a -");
    }

    @Test
    void refusesBadSettingsAndRepeatedNames() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> PlacementSettings.builder().weight("ram", 1))
                .withMessageStartingWith("There is no criterion 'ram'. Use cpu, memory, disk,");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> PlacementSettings.builder().weight("cpu", -1))
                .withMessageContaining("weight -1.0");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> cluster(SIZE, "a", "a"))
                .withMessage("Node 'a' appears twice. Keep one.");
    }

    @Test
    void aCriterionWithThresholdsIsRefusedAtOnceAndNotAtTheFirstPod() {
        NodeCriterion further =
                NodeCriterion.ofMeasure(Criterion.cost("carbon", 1).withThresholds(1, 2));

        assertThatIllegalArgumentException()
                .isThrownBy(() -> PlacementSettings.builder().criterion(further))
                .withMessage("Criterion 'carbon' has thresholds, which placement has no use for. Drop them.");
    }
}
