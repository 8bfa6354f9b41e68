package io.emk.model.policy.hosts;

import static io.emk.model.policy.hosts.SimulatedCluster.cpus;
import static io.emk.model.policy.hosts.SimulatedCluster.describe;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.entry;

import io.emk.model.types.host.Host;
import io.emk.model.types.host.LendingHours;
import io.emk.model.types.node.ClusterNode;
import io.emk.model.types.node.PodRequest;
import io.emk.model.types.node.Taint;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class GrowthTest {
    private final SimulatedCluster cluster = new SimulatedCluster();

    private List<String> changes() {
        return describe(cluster.plan().changes());
    }

    @Test
    void goesFromOneNodeToTwoAndBack() {
        cluster.settings.replicas(1, 2);
        cluster.member("a", 4).host("b", 4).pod("base", 3, "a").pod("extra", 3).run(30);
        assertThat(cluster.nodes).containsOnlyKeys("a", "b");

        cluster.pods.remove("ns/extra");
        cluster.run(30);

        assertThat(cluster.nodes).containsOnlyKeys("a");
        assertThat(cluster.log())
                .containsExactly(
                        "CHOOSE_HOST b",
                        "SET_REPLICAS 2",
                        "WITHDRAW_HOST b",
                        "START_DRAIN b",
                        "MARK_MACHINE m0",
                        "SET_REPLICAS 1");
        assertThat(cluster.state.of("b").lent(cluster.now)).isEqualTo(Duration.ofMinutes(42));
    }

    @Test
    void oneSmallPodTakesTheSnugHost() {
        cluster.host("large", 32).host("snug", 4).host("tiny", 2).pod("p", 3);

        assertThat(changes()).containsExactly("CHOOSE_HOST snug", "SET_REPLICAS 1");
        // On paper: weighted gaps to the ideal are 0.25, 0, 0.5, 0 and to the anti-ideal 1.75, 1, 0.5, 1.
        assertThat(cluster.last.changes().get(0).reason())
                .isEqualTo("for pod ns/p; it scores 0.80, the best of 2 "
                        + "(fit 0.88, always lent, reliability 0.50, its owner has given 0 h)");
    }

    @Test
    void manyPodsTakeTheLargeHostFirst() {
        cluster.host("large", 16).host("small1", 4).host("small2", 4).host("small3", 4);
        for (int i = 0; i < 9; i++) {
            cluster.pod("p" + i, 2);
        }

        assertThat(changes()).containsExactly("CHOOSE_HOST large", "CHOOSE_HOST small1", "SET_REPLICAS 2");
    }

    @Test
    void prefersTheHostWithMoreTimeLeft() {
        cluster.host("a", 4).host("b", 4).pod("p", 3);
        cluster.edit("a", host -> host.hours(LendingHours.parse("08:00-15:00", "UTC")));
        cluster.edit("b", host -> host.hours(LendingHours.parse("08:00-22:00", "UTC")));

        assertThat(changes()).startsWith("CHOOSE_HOST b");
    }

    private static HostHistory history(String owner, HostHistory.Failures failures, int hoursLent) {
        return new HostHistory(
                owner,
                failures,
                Duration.ofHours(hoursLent),
                HostHistory.Stage.FREE,
                Instant.EPOCH,
                Optional.empty(),
                Optional.empty());
    }

    @Test
    void prefersTheReliableHost() {
        cluster.host("a", 4).host("b", 4).pod("p", 3);
        HostHistory.Failures shaky = new HostHistory.Failures(1, 3, 0, Instant.EPOCH);
        cluster.state = new HostState(Map.of("a", history("", shaky, 0)));

        assertThat(changes()).startsWith("CHOOSE_HOST b");
    }

    @Test
    void prefersTheOwnerWhoHasGivenLessOnAnyHost() {
        cluster.host("a", 4).host("b", 4).pod("p", 3);
        cluster.edit("a", host -> host.owner("lab")).edit("b", host -> host.owner("library"));
        cluster.state = new HostState(Map.of(
                "retired", history("lab", HostHistory.Failures.NONE, 5040),
                "b", history("library", HostHistory.Failures.NONE, 5000)));

        assertThat(changes()).startsWith("CHOOSE_HOST b");
    }

    @Test
    void onePlanSpreadsItsChoicesOverOwners() {
        cluster.host("a", 4).host("b", 4).host("c", 4).pod("p", 3).pod("q", 3);
        cluster.edit("a", host -> host.owner("lab")).edit("b", host -> host.owner("lab"));

        assertThat(changes()).containsExactly("CHOOSE_HOST a", "CHOOSE_HOST c", "SET_REPLICAS 2");
    }

    @Test
    void countsHostsThatAreOnTheirWay() {
        cluster.host("a", 4).host("b", 4).pod("p", 3).neverBoots.add("a");

        assertThat(cluster.run(30).log()).containsExactly("CHOOSE_HOST a", "SET_REPLICAS 1", "WITHDRAW_HOST a");
    }

    @Test
    void aNodeThatIsStillStartingUpIsOnItsWay() {
        cluster.member("a", 4).host("b", 4).pod("p", 3);
        Taint taint = new Taint("node.cluster.x-k8s.io/uninitialized", "", Taint.Effect.NO_SCHEDULE);
        cluster.nodes.put(
                "a",
                SimulatedCluster.builderOf(cluster.nodes.get("a")).taint(taint).build());

        assertThat(changes()).isEmpty();
    }

    @Test
    void aPodThatFitsNoHostGetsAReasonAndNoHost() {
        PodRequest picky = PodRequest.builder("ns", "picky")
                .nodeSelector(Map.of("zone", "moon"))
                .build();
        cluster.host("a", 4).host("b", 8).pod("huge", 9).pod(picky, null, pod -> pod);

        assertThat(changes()).isEmpty();
        assertThat(cluster.last.unplacedPods())
                .containsOnlyKeys("ns/huge", "ns/picky")
                .containsEntry("ns/huge", "it fits no free host: insufficient cpu on 2");
    }

    @Test
    void aHostWithTwoTaintsCountsOnceInTheReason() {
        ClusterNode tainted = ClusterNode.builder("a")
                .allocatable(cpus(4))
                .taint(new Taint("lent", "", Taint.Effect.NO_SCHEDULE))
                .taint(new Taint("gpu", "", Taint.Effect.NO_SCHEDULE))
                .build();
        cluster.pod("p", 1).hosts.put("a", Host.builder(tainted).build());

        assertThat(changes()).isEmpty();
        assertThat(cluster.last.unplacedPods()).containsEntry("ns/p", "it fits no free host: untolerated taint on 1");
    }

    @Test
    void podsOfOneSizeAreToldApartByTheirTolerations() {
        Taint lent = new Taint("lent", "", Taint.Effect.NO_SCHEDULE);
        ClusterNode tainted =
                ClusterNode.builder("a").allocatable(cpus(4)).taint(lent).build();
        PodRequest willing = PodRequest.builder("ns", "willing")
                .requests(cpus(1))
                .toleration(Taint.Toleration.parse("lent", "Exists", null, null))
                .build();
        cluster.pod("unwilling", 1)
                .pod(willing, null, pod -> pod)
                .hosts
                .put("a", Host.builder(tainted).build());

        assertThat(changes()).containsExactly("CHOOSE_HOST a", "SET_REPLICAS 1");
        assertThat(cluster.last.unplacedPods()).containsOnlyKeys("ns/unwilling");
    }

    @Test
    void stopsAtTheMaximum() {
        cluster.settings.replicas(0, 1);
        cluster.host("a", 4).host("b", 4).pod("p", 3).pod("q", 3);

        assertThat(changes()).containsExactly("CHOOSE_HOST a", "SET_REPLICAS 1");
        assertThat(cluster.last.unplacedPods()).containsExactly(entry("ns/q", "the pool is at its maximum of 1"));
    }

    @Test
    void tooFewHostsOverrideTheMinimum() {
        cluster.settings.replicas(3, 5);
        cluster.host("a", 4).host("b", 4).host("c", 4).edit("c", host -> host.reclaimed(true));

        assertThat(cluster.plan().replicasAfter()).isEqualTo(2);
        assertThat(cluster.last.tooFewHosts()).isTrue();
    }

    @Test
    void machinesWithoutAHostGoBeforeWorkingOnes() {
        cluster.member("a", 4).pod("p", 3, "a").replicas = 3;
        cluster.step();

        assertThat(changes()).containsExactly("MARK_MACHINE m0", "MARK_MACHINE m1", "SET_REPLICAS 1");
    }

    @Test
    void noHostIsAddedForAPodThatIsNotKnownToFitIt() {
        PodRequest odd = PodRequest.builder("ns", "odd")
                .requests(cpus(1))
                .uncheckedConstraint("device")
                .build();

        HostPlan plan = cluster.host("a", 4).pod(odd, null, pod -> pod).plan();

        assertThat(plan.changes()).isEmpty();
        assertThat(plan.unplacedPods())
                .containsEntry("ns/odd", "EMK cannot tell whether a new host would meet its device");
    }

    @Test
    void aHostThatProvesSmallerThanExpectedIsNotCalledAgain() {
        cluster.overhead = cpus(1);
        cluster.host("a", 4).pod("p", 4).run(200);

        assertThat(cluster.log()).containsOnlyOnce("CHOOSE_HOST a");
        assertThat(cluster.replicas).isZero();
        assertThat(cluster.last.unplacedPods()).containsKey("ns/p");
    }

    @Test
    void steeringChoosesHostsAndLeavesTheReplicas() {
        cluster.settings.steerOnly(true);
        cluster.member("idle", 1).host("large", 32).host("snug", 4).pod("p", 3).run(30);
        assertThat(cluster.log()).containsExactly("CHOOSE_HOST snug");

        cluster.replicas = 2;

        assertThat(cluster.run(30).nodes).containsOnlyKeys("idle", "snug");
        assertThat(cluster.log()).containsExactly("CHOOSE_HOST snug", "WITHDRAW_HOST snug");
    }

    @Test
    void aRolloutGetsAHostForItsSurgeEvenAtTheMaximum() {
        cluster.settings.replicas(1, 1);
        cluster.member("a", 4).host("b", 4).rollingOut = true;
        cluster.machines.put("surge", new SimulatedCluster.Machine());

        assertThat(changes()).containsExactly("CHOOSE_HOST b");
    }

    @Test
    void refusesBadSettingsAtOnce() {
        HostSettings.Builder settings = HostSettings.builder();

        assertThatIllegalArgumentException()
                .isThrownBy(() -> settings.replicas(3, 2))
                .withMessageContaining("3 and 2");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> settings.idleBelow(50))
                .withMessageContaining("0 to 1");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> settings.weight("size", 1))
                .withMessageContaining("fit");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> settings.drainTimeout(Duration.ZERO))
                .withMessageContaining("drainTimeout");
    }
}
