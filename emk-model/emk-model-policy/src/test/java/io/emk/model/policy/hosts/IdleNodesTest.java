package io.emk.model.policy.hosts;

import static io.emk.model.policy.hosts.SimulatedCluster.cpus;
import static io.emk.model.policy.hosts.SimulatedCluster.describe;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.emk.model.types.node.PodRequest;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class IdleNodesTest {
    private final SimulatedCluster cluster = new SimulatedCluster()
            .member("busy", 8)
            .member("idle", 8)
            .pod("big", 5, "busy")
            .pod("small", 1, "idle");

    @Test
    void anIdleNodeIsDrainedMarkedAndOnlyThenScaledAway() {
        assertThat(cluster.run(10).log()).isEmpty();

        assertThat(cluster.run(10).log())
                .containsExactly("START_DRAIN idle", "EVICT_POD ns/small", "MARK_MACHINE on-idle", "SET_REPLICAS 1");
        assertThat(cluster.nodes).containsOnlyKeys("busy");
    }

    static Stream<Arguments> obstacles() {
        PodRequest tied = PodRequest.builder("ns", "small")
                .requests(cpus(1))
                .uncheckedConstraint("its own device")
                .build();
        return Stream.of(
                row("the minimum is 2", cluster -> cluster.settings.replicas(2, 3)),
                row("a rollout is under way", cluster -> cluster.rollingOut = true),
                row("has not settled", cluster -> cluster.paused = true),
                row("ns/small fits no other node", cluster -> cluster.pod("big", 8, "busy")),
                row(
                        "has no controller",
                        cluster -> cluster.pod("small", 1, "idle", pod -> pod.pinned("has no controller"))),
                row("budget ns/web", cluster -> cluster.pod("small", 1, "idle", pod -> pod.budget("ns/web"))),
                row(
                        "several disruption",
                        cluster -> cluster.pod(
                                "small", 1, "idle", pod -> pod.budget("a").budget("b"))),
                row("its own device", cluster -> cluster.pod(tied, "idle", pod -> pod)));
    }

    private static Arguments row(String reason, Consumer<SimulatedCluster> setUp) {
        return arguments(reason, setUp);
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("obstacles")
    void staysWithAReason(String reason, Consumer<SimulatedCluster> setUp) {
        setUp.accept(cluster);

        assertThat(cluster.run(60).log()).isEmpty();
        assertThat(cluster.last.reasons()).anyMatch(line -> line.contains(reason));
    }

    @Test
    void aBusySpellRestartsTheWait() {
        cluster.run(8).pod("spike", 4, "idle").run(1).pods.remove("ns/spike");

        assertThat(cluster.run(10).log()).isEmpty();
        assertThat(cluster.run(1).log()).containsExactly("START_DRAIN idle");
    }

    @Test
    void oneNodeHasGoneBeforeTheNextIsDrained() {
        cluster.member("idle2", 8);
        for (int minute = 0; minute < 40; minute++) {
            assertThat(cluster.run(1).drains).hasSizeLessThan(2);
        }

        assertThat(cluster.nodes).containsOnlyKeys("busy");
    }

    @Test
    void aPendingPodCallsADrainOff() {
        cluster.host("spare", 8).run(11).pod("new", 6).run(5);

        assertThat(cluster.log()).containsExactly("START_DRAIN idle", "CANCEL_DRAIN idle");
    }

    @Test
    void aPodThatIsNotKnownToFitAnywhereKeepsNoIdleNode() {
        cluster.member("idle2", 8).member("idle3", 8).host("spare", 8);
        PodRequest stuck = PodRequest.builder("ns", "stuck")
                .requests(cpus(4))
                .uncheckedConstraint("device")
                .build();
        for (int minute = 0; minute < 120; minute++) {
            cluster.pod(stuck, null, pod -> pod).run(1);
        }

        assertThat(cluster.nodes).containsOnlyKeys("busy");
        assertThat(cluster.log()).noneMatch(change -> change.matches("(CHOOSE_HOST|CANCEL_DRAIN).*"));
    }

    @Test
    void anEvictedPodThatFindsNoOtherNodeCallsTheDrainOff() {
        PodRequest tied = PodRequest.builder("ns", "small")
                .requests(cpus(1))
                .uncheckedConstraint("device")
                .build();
        cluster.pod(tied, "idle", pod -> pod.safeToEvict(true)).run(12);

        cluster.pod(tied, null, pod -> pod.safeToEvict(true)).run(1);

        assertThat(cluster.log()).containsExactly("START_DRAIN idle", "EVICT_POD ns/small", "CANCEL_DRAIN idle");
    }

    @Test
    void aDrainThatSomebodyEndedByUncordoningIsForgotten() {
        cluster.run(11).pod("new", 5, "idle");
        cluster.nodes.compute(
                "idle",
                (name, node) -> SimulatedCluster.builderOf(node).cordoned(false).build());

        assertThat(cluster.run(1).drains).isEmpty();

        cluster.nodes.compute(
                "idle",
                (name, node) -> SimulatedCluster.builderOf(node).cordoned(true).build());
        assertThat(cluster.run(30).nodes.get("idle").cordoned()).isTrue();
    }

    @Test
    void aBudgetThatClosesInMidDrainKeepsTheNode() {
        cluster.pod("small", 1, "idle", pod -> pod.budget("ns/web")).budgets.put("ns/web", 1);
        cluster.run(11).budgets.put("ns/web", 0);

        assertThat(cluster.run(60).log()).containsExactly("START_DRAIN idle", "CANCEL_DRAIN idle");
    }

    @Test
    void aStaleMarkIsCleared() {
        cluster.machines.get("on-busy").marked = true;

        assertThat(describe(cluster.plan().changes())).containsExactly("UNMARK_MACHINE on-busy");
    }

    @Test
    void aMarkStaysUntilClusterApiHasActedOnIt() {
        cluster.machines.get("on-idle").marked = true;
        cluster.replicas = 1;

        assertThat(cluster.plan().changes()).isEmpty();
    }

    @Test
    void aLoweredMaximumTakesTheLeastUsedNode() {
        cluster.settings.replicas(0, 1);

        assertThat(cluster.run(6).nodes).containsOnlyKeys("busy");
    }
}
