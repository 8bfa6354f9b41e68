package io.emk.model.policy.hosts;

import static org.assertj.core.api.Assertions.assertThat;

import io.emk.model.policy.hosts.HostPlan.Standing.Phase;
import io.emk.model.types.host.LendingHours;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReturningHostsTest {
    private final SimulatedCluster cluster =
            new SimulatedCluster().member("a", 4).host("b", 4).pod("p", 3, "a");

    private SimulatedCluster reclaim(String name) {
        return cluster.edit(name, host -> host.reclaimed(true));
    }

    @Test
    void aReclaimedHostIsDrainedAndReplaced() {
        assertThat(reclaim("a").run(10).log())
                .containsExactly(
                        "CHOOSE_HOST b",
                        "START_DRAIN a",
                        "SET_REPLICAS 2",
                        "WITHDRAW_HOST b",
                        "EVICT_POD ns/p",
                        "MARK_MACHINE on-a",
                        "SET_REPLICAS 1");
        assertThat(cluster.pods.get("ns/p").node).isEqualTo("b");
        assertThat(cluster.last.hosts().get("a").phase()).isEqualTo(Phase.RECLAIMED);
        assertThat(cluster.state.of("a").failures().failures()).isZero();
    }

    @Test
    void noReplacementComesIfThePodsFitElsewhere() {
        cluster.member("c", 16).pod("q", 9, "c");

        assertThat(reclaim("a").run(10).nodes).containsOnlyKeys("c");
        assertThat(cluster.log()).doesNotContain("CHOOSE_HOST b");
    }

    @Test
    void aPoolOfFixedSizeSwapsTheMachine() {
        cluster.settings.replicas(1, 1);

        assertThat(reclaim("a").run(12).log())
                .containsExactly(
                        "START_DRAIN a", "EVICT_POD ns/p", "CHOOSE_HOST b", "DELETE_MACHINE on-a", "WITHDRAW_HOST b");
        assertThat(cluster.nodes).containsOnlyKeys("b");
    }

    @ParameterizedTest
    @CsvSource({"true, false", "false, true"})
    void aHostGoesBackWithoutLoweringInARolloutOrWhenSteering(boolean rollingOut, boolean steerOnly) {
        cluster.settings.steerOnly(steerOnly).replicas(0, 1);
        cluster.rollingOut = rollingOut;

        assertThat(reclaim("a").run(12).nodes).containsOnlyKeys("b");
        assertThat(cluster.log()).noneMatch(change -> change.startsWith("SET_") || change.startsWith("MARK_"));
    }

    @Test
    void aBudgetDelaysTheOwnerOnlyUntilTheDrainTimesOut() {
        cluster.pod("p", 3, "a", pod -> pod.budget("ns/web"));

        assertThat(reclaim("a").run(15).nodes).containsKey("a");
        assertThat(cluster.last.blockedDrains())
                .containsEntry("a", "pod ns/p is protected by disruption budget ns/web");

        assertThat(cluster.run(1).log()).endsWith("SKIP_DRAIN on-a", "MARK_MACHINE on-a", "SET_REPLICAS 1");
        assertThat(cluster.log()).doesNotContain("EVICT_POD ns/p");
        assertThat(cluster.last.warnings()).anyMatch(warning -> warning.contains("pods still on it"));
    }

    @Test
    void drainsShareABudget() {
        cluster.member("c", 4).pod("q", 3, "c", pod -> pod.budget("ns/web"));
        cluster.pod("p", 3, "a", pod -> pod.budget("ns/web")).budgets.put("ns/web", 1);
        reclaim("a");

        assertThat(reclaim("c").run(2).log()).contains("EVICT_POD ns/p").doesNotContain("EVICT_POD ns/q");
    }

    @Test
    void anOwnerCanChangeTheirMind() {
        cluster.hosts.remove("b");
        reclaim("a").run(1).edit("a", host -> host.reclaimed(false));

        assertThat(cluster.run(5).log()).containsExactly("START_DRAIN a", "CANCEL_DRAIN a");
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource({
        "an ordinary night, 2026-01-05T23:00+01:00, 2026-01-06T05:45+01:00",
        "the clocks go forward, 2026-03-28T23:00+01:00, 2026-03-29T05:45+02:00",
        "the clocks go back, 2026-10-24T23:00+02:00, 2026-10-25T05:45+01:00"
    })
    void theDrainStartsBeforeTheOwnersMorning(String name, OffsetDateTime evening, OffsetDateTime drainStart) {
        cluster.now = evening.toInstant();
        cluster.edit("a", host -> host.hours(LendingHours.parse("22:00-06:00", "Europe/Berlin")));

        assertThat(cluster.run((int) Duration.between(evening, drainStart).toMinutes())
                        .log())
                .isEmpty();
        assertThat(cluster.run(1).log()).contains("START_DRAIN a");
        assertThat(cluster.run(14).nodes).containsOnlyKeys("b");
        assertThat(cluster.last.hosts().get("a").phase()).isEqualTo(Phase.OUTSIDE_HOURS);
    }

    @Test
    void aHostWhoseHoursEndSoonIsNotChosen() {
        cluster.edit("b", host -> host.hours(LendingHours.parse("08:00-13:00", "UTC")));

        assertThat(cluster.pod("q", 3).plan().changes()).isEmpty();
        assertThat(cluster.last.hosts().get("b").detail()).isEqualTo("its lending hours end too soon");
    }

    @Test
    void aHostThatFailsIsSetAsideAndAnotherIsTried() {
        cluster.host("c", 4).pod("q", 3).run(2).edit("b", host -> host.error("no disk"));

        assertThat(cluster.run(9).nodes).containsOnlyKeys("a", "c");
        assertThat(cluster.last.hosts().get("b").phase()).isEqualTo(Phase.SET_ASIDE);
        assertThat(cluster.state.of("b").failures().failures()).isEqualTo(1);
    }

    @Test
    void aHostThatTimesOutWaitsLongerEachTime() {
        cluster.pod("q", 3).neverBoots.add("b");
        for (int minutes : List.of(10, 20, 40)) {
            int failures = cluster.state.of("b").failures().failures();
            for (int i = 0; i < 200 && cluster.state.of("b").failures().failures() == failures; i++) {
                cluster.run(1);
            }
            Instant failedAt = cluster.now.minusSeconds(60);

            assertThat(cluster.state.of("b").failures().setAsideUntil())
                    .isEqualTo(failedAt.plus(Duration.ofMinutes(minutes)));
        }
        assertThat(cluster.nodes).containsOnlyKeys("a");
    }

    @Test
    void aDryRunCountsAFailureOnce() {
        cluster.pod("q", 3).run(2).edit("b", host -> host.error("no disk"));
        cluster.plan();

        assertThat(cluster.plan().state().of("b").failures().failures()).isEqualTo(1);
    }

    @Test
    void aHostThatNoMachineTakesIsSetAside() {
        cluster.host("c", 4).edit("b", host -> host.chosen(true)).replicas = 2;
        cluster.machines.put("waiting", new SimulatedCluster.Machine());
        cluster.plan();
        cluster.now = cluster.now.plus(Duration.ofMinutes(45));

        assertThat(SimulatedCluster.describe(cluster.plan().changes()))
                .containsExactly("WITHDRAW_HOST b", "CHOOSE_HOST c");
    }

    @Test
    void aHostThatVanishesIsReplaced() {
        cluster.run(1).hosts.remove("a");
        cluster.switchOff("a");

        assertThat(cluster.run(10).nodes).containsOnlyKeys("b");
        assertThat(cluster.state.of("a").failures().failures()).isEqualTo(1);
        assertThat(cluster.state.of("a").stage()).isEqualTo(HostHistory.Stage.GONE);
    }

    @Test
    void aNodeThatIsSwitchedOffGetsTimeToComeBack() {
        cluster.run(1).switchOff("a");

        assertThat(cluster.run(10).log()).isEmpty();
        assertThat(cluster.run(9).nodes).containsOnlyKeys("b");
        assertThat(cluster.log()).contains("SKIP_DRAIN on-a");
    }

    @Test
    void aPartitionThatHidesMostNodesWipesNone() {
        cluster.member("c", 4).member("d", 4).member("e", 4).run(1);
        List.of("a", "c", "d", "e").forEach(cluster::switchOff);

        assertThat(cluster.run(60).log()).isEmpty();
        assertThat(cluster.last.warnings()).anyMatch(warning -> warning.contains("unready at once"));
    }
}
