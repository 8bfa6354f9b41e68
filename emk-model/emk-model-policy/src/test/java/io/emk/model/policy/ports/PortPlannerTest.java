package io.emk.model.policy.ports;

import static io.emk.model.policy.ports.Rig.id;
import static io.emk.model.types.port.PortService.Type.LOAD_BALANCER;
import static io.emk.model.types.port.PortService.Type.NODE_PORT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.emk.model.policy.ports.PortPlan.Outcome;
import io.emk.model.policy.ports.PortSettings.RestoreOrder;
import io.emk.model.types.port.PortRange;
import io.emk.model.types.port.PortService;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class PortPlannerTest {
    private Rig rig = new Rig(PortSettings.DEFAULT);

    private void claimInTurn(String... names) {
        for (String name : names) {
            assertThat(rig.create(name, 31000)).isTrue();
        }
    }

    private void assertChangesNothing(PortPlan plan, Outcome outcome, String reason) {
        assertThat(plan.outcome()).isEqualTo(outcome);
        assertThat(plan.moves()).isEmpty();
        assertThat(plan.after()).isEqualTo(plan.before());
        assertThat(plan.reasons()).singleElement().asString().contains(reason);
    }

    @Test
    void aClaimRecordsItsIntentWithTheMove() {
        claimInTurn("a");
        PortPlan plan = rig.planCreate("b", 31000);
        assertThat(plan.after()).hasToString("lab[31000 #1 lab/a holding -> [32767], 31000 #2 lab/b pending]");
        assertThat(plan.reasons())
                .containsExactly("Service lab/a moves from nodePort 31000 to 32767, and gets 31000 back in its turn.");
        assertThat(plan.repairAt()).contains(rig.now.plusSeconds(10));
    }

    @Test
    void deletingFromTheTopRestoresInTurn() {
        claimInTurn("a", "b", "c");
        assertThat(rig.claims())
                .containsExactly(
                        "31000 #1 lab/a waiting on 32767", "31000 #2 lab/b waiting on 32766", "31000 #3 lab/c holding");
        rig.delete("c");
        assertThat(rig.claims()).containsExactly("31000 #1 lab/a waiting on 32767", "31000 #2 lab/b holding");
        rig.delete("b");
        assertThat(rig.ports("a")).containsExactly(31000);
        rig.delete("a");
        assertThat(rig.claims()).isEmpty();
    }

    @Test
    void deletingFromTheMiddleLeavesTheHolder() {
        claimInTurn("a", "b", "c");
        rig.delete("b");
        assertThat(rig.claims()).containsExactly("31000 #1 lab/a waiting on 32767", "31000 #3 lab/c holding");
        rig.delete("c");
        assertThat(rig.ports("a")).containsExactly(31000);
    }

    @Test
    void theOldestCanBeRestoredFirstYetAFailedCreateIsUndone() {
        rig = new Rig(PortSettings.builder().restoreOrder(RestoreOrder.OLDEST).build());
        claimInTurn("a", "b", "c");
        rig.apply(rig.planCreate("fails", 31000));
        rig.expire();
        assertThat(rig.ports("c")).containsExactly(31000);
        rig.delete("c");
        assertThat(rig.ports("a")).containsExactly(31000);
    }

    @Test
    void thePortStaysFreeUntilThePendingClaimExpiresOrIsReleased() {
        claimInTurn("a");
        rig.apply(rig.planCreate("b", 31000));
        rig.now = rig.now.plusSeconds(9);
        rig.repair();
        assertThat(rig.claims()).containsExactly("31000 #1 lab/a yielded on 32767", "31000 #2 lab/b pending");
        assertChangesNothing(rig.planCreate("c", 31000), Outcome.BUSY, "changing hands");
        assertThat(rig.planCreate("b", 31000).outcome()).isEqualTo(Outcome.GRANTED);

        rig.apply(rig.planner.release(rig.snapshot("lab").build(), id("b")));
        assertThat(rig.ports("a")).containsExactly(31000);
    }

    @Test
    void aServiceThatCameAndWentUnseenCountsAsDeleted() {
        rig = new Rig(PortSettings.builder().restoreOrder(RestoreOrder.OLDEST).build());
        claimInTurn("a", "b");
        rig.apply(rig.planCreate("brief", 31000));
        PortPlan early =
                rig.planner.plan(rig.snapshot("lab").usedBriefly(List.of(31000)).build());
        assertThat(early.moves()).isEmpty();
        rig.now = rig.now.plusSeconds(1);
        assertThat(early.repairAt()).contains(rig.now);
        rig.apply(
                rig.planner.plan(rig.snapshot("lab").usedBriefly(List.of(31000)).build()));
        assertThat(rig.ports("a")).containsExactly(31000);
    }

    @Test
    void aPendingClaimFromTheFutureExpiresToo() {
        claimInTurn("a");
        rig.apply(rig.planCreate("b", 31000));
        rig.now = rig.now.minusSeconds(3600);
        rig.repair();
        assertThat(rig.claims()).containsExactly("31000 #1 lab/a holding");
    }

    @Test
    void severalPortsAreFreedTogetherAndGoBackOneByOne() {
        rig.create("a", 31000, 31001, 31002);
        rig.create("b", 31003);
        assertThat(rig.create("c", 31000, 31001, 31003)).isTrue();
        assertThat(rig.ports("a")).containsExactly(32767, 32766, 31002);
        assertThat(rig.ports("b")).containsExactly(32765);
        rig.cluster.update(id("c"), List.of(31000, 31003));
        rig.repair();
        assertThat(rig.ports("a")).containsExactly(32767, 31001, 31002);
    }

    @Test
    void oneImmovableHolderMovesNobody() {
        rig.create("a", 31000);
        rig.create("b", 31001);
        rig.stored("b").pinned = true;
        assertChangesNothing(rig.planCreate("c", 31000, 31001), Outcome.REFUSED, "lab/b, which is pinned");
    }

    @Test
    void tcpAndUdpOnOneNumberAreOneClaim() {
        rig.create("dns", 31053, 31053);
        assertThat(rig.planCreate("b", 31053, 31053).moves()).hasSize(1);
        rig.create("b", 31053, 31053);
        assertThat(rig.ports("dns")).containsExactly(32767, 32767);
    }

    @Test
    void aLoadBalancerMovesButItsHealthCheckPortNeverDoes() {
        rig.create("lb", 31000);
        rig.stored("lb").type = LOAD_BALANCER;
        rig.stored("lb").healthCheckPort = 32767;
        assertChangesNothing(rig.planCreate("b", 32767), Outcome.REFUSED, "health-check port of Service lab/lb");
        claimInTurn("b");
        assertThat(rig.ports("lb")).containsExactly(32766);
        assertThat(rig.ledger("lab").waiting(31000).get(0).type()).isEqualTo(LOAD_BALANCER);
    }

    @Test
    void editingAMovedServiceOffItsSpareWithdrawsItsClaim() {
        claimInTurn("a", "b");
        rig.cluster.update(id("a"), List.of(30500));
        rig.delete("b");
        assertThat(rig.claims()).containsExactly("30500 #1 lab/a holding");
    }

    @Test
    void aUserWhoPicksTheTargetOfAMoveThatWasNeverMadeKeepsIt() {
        claimInTurn("a");
        rig.record(rig.planCreate("b", 31000));
        rig.cluster.update(id("a"), List.of(32767));
        rig.expire();
        assertThat(rig.claims()).containsExactly("32767 #1 lab/a holding");
    }

    @Test
    void applyingAMovedManifestAgainKeepsItsPlace() {
        claimInTurn("a", "b");
        PortPlan plan =
                rig.planner.claim(rig.snapshot("lab").build(), PortRequest.update(id("a"), NODE_PORT, List.of(31000)));
        assertThat(plan.substitutes()).isEqualTo(Map.of(31000, 32767));
        assertThat(plan.moves()).isEmpty();
        assertThat(plan.after()).isEqualTo(plan.before());
    }

    @Test
    void aNameUsedAgainInheritsNothing() {
        claimInTurn("a", "b");
        rig.cluster.services.remove(id("a"));
        rig.cluster.create(id("a"), List.of(32767));
        rig.delete("b");
        assertThat(rig.claims()).containsExactly("32767 #1 lab/a holding");
    }

    @Test
    void aParkedServiceMovesOnWhenItsSpareIsWanted() {
        claimInTurn("a", "b");
        assertThat(rig.create("c", 32767)).isTrue();
        assertThat(rig.claims())
                .containsExactly("31000 #1 lab/a waiting on 32766", "31000 #2 lab/b holding", "32767 #1 lab/c holding");
    }

    @Test
    void noFreePortIsARefusal() {
        rig = new Rig(PortSettings.builder().range(new PortRange(31000, 31001)).build());
        claimInTurn("a", "b");
        assertChangesNothing(rig.planCreate("c", 31000), Outcome.REFUSED, "31000-31001 has no free port");
        assertChangesNothing(rig.planCreate("c", 31000, 31002), Outcome.REFUSED, "no free port");
        assertChangesNothing(rig.planCreate("c", 29999), Outcome.REFUSED, "outside the range 31000-31001");
    }

    @Test
    void aSpareThatTheServerRefusedIsSkipped() {
        claimInTurn("a");
        PortPlan plan = rig.planner.claim(
                rig.snapshot("lab").badSpares(List.of(32767)).build(),
                PortRequest.create(id("b"), NODE_PORT, List.of(31000)));
        assertThat(plan.moves()).extracting(PortPlan.Move::to).containsExactly(32766);
    }

    @Test
    void aMoveThatLandsLongAfterItsClaimIsStillUndone() {
        claimInTurn("a");
        PortPlan stalled = rig.planCreate("b", 31000);
        rig.record(stalled);
        rig.expire();
        rig.create("squatter", 32767);
        rig.record(rig.planCreate("c", 31000));
        rig.delete("squatter");

        assertThat(rig.cluster.move(stalled.moves())).isTrue();
        rig.expire();
        assertThat(rig.ports("a")).containsExactly(31000);
    }

    @Test
    void anExistingNameMovesNothing() {
        rig.create("a", 31000);
        rig.create("b", 31001);
        assertChangesNothing(rig.planCreate("b", 31000), Outcome.REFUSED, "already exists");
    }

    @Test
    void anotherGroupIsNeitherMovedNorNamed() {
        rig.create("rival/secret", 31000);
        rig.cluster.create(id("none/secret"), List.of(31001));
        for (int port : List.of(31000, 31001)) {
            PortPlan plan = rig.planCreate("a", port);
            assertChangesNothing(plan, Outcome.REFUSED, "outside your group");
            assertThat(plan + " " + plan.warnings() + plan.after()).doesNotContain("secret", "rival");
        }
    }

    @Test
    void aPortOnItsWayBackIsKeptFromOtherGroups() {
        claimInTurn("a", "b");
        rig.cluster.services.remove(id("b"));
        assertChangesNothing(rig.planCreate("rival/x", 31000), Outcome.RESERVED, "outside your group");
    }

    @Test
    void onlyAnIdleHolderMovesIfSoSet() {
        rig = new Rig(PortSettings.builder().minIdle(Duration.ofDays(7)).build());
        claimInTurn("a");
        rig.stored("a").lastActive = rig.now.minus(Duration.ofDays(7)).plusSeconds(1);
        assertChangesNothing(rig.planCreate("b", 31000), Outcome.REFUSED, "not been idle for 604800 s");
        rig.now = rig.now.plusSeconds(1);
        claimInTurn("b");
    }

    @Test
    void aWaiterThatCannotMoveIsPassedOverAndKeepsItsClaim() {
        claimInTurn("a", "pinned", "left", "terminating", "top");
        rig.stored("pinned").pinned = true;
        rig.stored("left").group = null;
        rig.stored("terminating").terminating = true;
        rig.cluster.services.remove(id("top"));
        PortPlan plan = rig.apply(rig.planner.plan(rig.snapshot("lab").build()));
        assertThat(rig.ports("a")).containsExactly(31000);
        assertThat(plan.warnings()).hasSize(2);
        assertThat(plan.after().waiting(31000)).hasSize(4);
    }

    @Test
    void aPortSeenInTwoServicesIsLeftAlone() {
        claimInTurn("a");
        PortSnapshot torn = rig.snapshot("lab")
                .services(List.of(PortService.builder(id("b"), "other")
                        .group("lab")
                        .nodePorts(List.of(31000))
                        .build()))
                .build();
        assertThat(rig.planner.plan(torn).after()).isEqualTo(torn.ledger());
        assertChangesNothing(
                rig.planner.claim(torn, PortRequest.create(id("c"), NODE_PORT, List.of(31000))),
                Outcome.BUSY,
                "changing hands");
    }

    @Test
    void badSettingsAreRefused() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> PortSettings.builder()
                        .spareRange(new PortRange(39000, 39999))
                        .build())
                .withMessageContaining("within the node port range, 30000-32767");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> PortSettings.builder().minIdle(Duration.ofSeconds(-1)));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> PortSettings.builder().undoAfter(Duration.ZERO));
    }
}
