package io.emk.model.types.node;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.emk.model.types.Resources;
import io.emk.model.types.node.ClusterNode.Rejection;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ClusterNodeTest {
    private static ClusterNode.Builder node() {
        return ClusterNode.builder("n1")
                .allocatable(Resources.parse("cpu=4,memory=8Gi,pods=2"))
                .labels(Map.of("zone", "a", "cores", "4"));
    }

    private static PodRequest.Builder pod(String requests) {
        return PodRequest.builder("shop", "web").requests(Resources.parse(requests));
    }

    private static List<String> reasons(ClusterNode.Builder node, PodRequest.Builder pod, String used) {
        List<Rejection> rejections = node.build().rejections(pod.build(), Resources.parse(used));
        assertThat(node.build().fits(pod.build(), Resources.parse(used))).isEqualTo(rejections.isEmpty());
        return rejections.stream().map(Rejection::toString).toList();
    }

    @Test
    void namesEachResourceThatIsShort() {
        assertThat(reasons(node(), pod("cpu=1"), "cpu=3,pods=1")).isEmpty();
        assertThat(reasons(node(), pod("cpu=1001m,nvidia.com/gpu=1"), "cpu=3,pods=2"))
                .containsExactly(
                        "insufficient cpu (needs 1001m, 1 free)",
                        "insufficient nvidia.com/gpu (needs 1, 0 free)",
                        "insufficient pods (needs 1, 0 free)");
    }

    @Test
    void anOvercommittedResourceStopsOnlyThoseWhoAskForIt() {
        assertThat(reasons(node(), pod("cpu=0,memory=1Gi"), "cpu=9")).isEmpty();
    }

    @Test
    void aNodeThatNamesNoPodLimitHasNone() {
        assertThat(reasons(ClusterNode.builder("n1"), pod(""), "pods=100000")).isEmpty();
    }

    @Test
    void unreadyAndCordonedNodesTakeOnlyPodsThatTolerateIt() {
        ClusterNode.Builder down = node().ready(false).cordoned(true);
        Taint.Toleration everyPodHas =
                Taint.Toleration.parse("node.kubernetes.io/not-ready", "Exists", null, "NoExecute");
        assertThat(reasons(down, pod("").toleration(everyPodHas), "")).containsExactly("not ready", "cordoned");
        assertThat(reasons(down, pod("").toleration(Taint.Toleration.parse(null, "Exists", null, null)), ""))
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "team, Equal, shop, NoSchedule, true",
        "team, , shop, , true",
        "team, Exists, , , true",
        "team, Equal, , , false",
        "team, Equal, ads, NoSchedule, false",
        "team, Exists, , NoExecute, false",
        "other, Exists, , , false"
    })
    void tolerationsMatchKeyValueAndEffect(String key, String operator, String value, String effect, boolean fits) {
        ClusterNode.Builder tainted = node().taint(new Taint("team", "shop", Taint.Effect.NO_SCHEDULE))
                .taint(new Taint("soft", "", Taint.Effect.PREFER_NO_SCHEDULE));
        assertThat(reasons(tainted, pod("").toleration(Taint.Toleration.parse(key, operator, value, effect)), ""))
                .isEqualTo(fits ? List.of() : List.of("untolerated taint (team=shop:NoSchedule)"));
    }

    @ParameterizedTest
    @CsvSource({
        "zone, In, a, true",
        "rack, In, a, false",
        "zone, NotIn, a, false",
        "rack, NotIn, a, true",
        "zone, Exists, , true",
        "zone, DoesNotExist, , false",
        "cores, Gt, 3, true",
        "cores, Gt, 4, false",
        "cores, Lt, 10, true",
        "zone, Lt, 10, false",
        "(node name), In, n1, true"
    })
    void affinityOperators(String key, String operator, String value, boolean fits) {
        List<String> values = value == null ? List.of() : List.of(value);
        Requirement condition = new Requirement(key, Requirement.Operator.parse(operator), values);
        assertThat(reasons(node(), pod("").affinityTerm(List.of(condition)), ""))
                .hasSize(fits ? 0 : 1);
    }

    @Test
    void oneAffinityTermIsEnoughButTheSelectorMustHoldToo() {
        Requirement zoned = new Requirement("zone", Requirement.Operator.EXISTS, List.of());
        assertThat(reasons(node(), pod("").affinityTerm(List.of()), "")).hasSize(1);
        PodRequest.Builder either = pod("").affinityTerm(List.of()).affinityTerm(List.of(zoned));
        assertThat(reasons(node(), either, "")).isEmpty();
        assertThat(reasons(node(), either.nodeSelector(Map.of("zone", "b")), ""))
                .containsExactly("node selector not matched (zone In [b])");
    }

    @Test
    void refusesImpossibleMeasuresAndUnknownSpellings() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> node().measure(ClusterNode.AVAILABILITY, 999))
                .withMessage("The availability of node 'n1' is 999.0. Use 0 to 100.");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Taint.Effect.parse("Never"))
                .withMessage("The taint effect is 'Never'. Use one of [NoSchedule, PreferNoSchedule, NoExecute].");
    }
}
