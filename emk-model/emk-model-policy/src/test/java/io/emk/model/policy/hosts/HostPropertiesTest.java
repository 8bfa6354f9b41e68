package io.emk.model.policy.hosts;

import static org.assertj.core.api.Assertions.assertThat;

import io.emk.model.policy.hosts.HostPlan.Change.Action;
import io.emk.model.types.host.Host;
import io.emk.model.types.host.LendingHours;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class HostPropertiesTest {
    private static final int HOSTS = 8;

    @Property(seed = "9", tries = 120)
    void replicasNeverPassTheBoundsOrTheUsableHosts(
            @ForAll long seed, @ForAll @IntRange(max = 4) int min, @ForAll @IntRange(max = 5) int span) {
        Random random = new Random(seed);
        SimulatedCluster cluster = cluster(random, min, min + span);
        for (int minute = 0; minute < 150; minute++) {
            disturb(cluster, random);
            boolean settled = isSettled(cluster);
            HostPlan plan = cluster.plan();

            assertThat(plan.replicasAfter()).isLessThanOrEqualTo(min + span);
            if (settled) {
                int free = freeHosts(cluster);
                assertThat(plan.replicasAfter())
                        .isBetween(Math.min(min, free + kept(cluster, plan)), free + kept(cluster, plan));
                assertThat(plan.replicasAfter() >= min || plan.tooFewHosts()).isTrue();
            } else {
                assertThat(plan.replicasAfter()).isEqualTo(plan.replicasBefore());
            }

            // One plan in five is cut short, as by a restart.
            List<HostPlan.Change> changes = plan.changes();
            int applied = random.nextInt(5) == 0 ? random.nextInt(changes.size() + 1) : changes.size();
            changes.subList(0, applied).forEach(cluster::apply);
            // Cluster API is sometimes late.
            if (random.nextInt(4) > 0) {
                cluster.step();
            }
            assertThat(cluster.wronglyDeleted).isEmpty();
        }
    }

    @Property(seed = "9", tries = 50)
    void steadyLoadCausesNoScaling(
            @ForAll long seed, @ForAll @IntRange(max = 3) int min, @ForAll @IntRange(max = 20) int pods) {
        Random random = new Random(seed);
        SimulatedCluster cluster = cluster(random, min, min + random.nextInt(HOSTS));
        cluster.overhead = SimulatedCluster.cpus(random.nextInt(2));
        for (int i = 0; i < pods; i++) {
            cluster.pod("p" + i, 1 + random.nextInt(9));
        }
        cluster.run(180).applied.clear();
        HostState settled = cluster.state;

        assertThat(cluster.run(120).log()).isEmpty();
        assertThat(cluster.state).isEqualTo(settled);
    }

    @Property(seed = "9", tries = 30)
    void everyOwnerGetsTheirMachineBackThoughThePlansAreCutShortAndTheStateIsLost(@ForAll long seed) {
        Random random = new Random(seed);
        SimulatedCluster cluster = cluster(random, random.nextInt(3), HOSTS);
        for (int i = 0; i < 12; i++) {
            cluster.pod("p" + i, 1 + random.nextInt(4), null, pod -> random.nextBoolean() ? pod.budget("shut") : pod);
        }
        cluster.run(1 + random.nextInt(12));
        List.copyOf(cluster.hosts.keySet()).forEach(name -> cluster.edit(name, host -> host.reclaimed(true)));
        for (int minute = 0; minute < 60; minute++) {
            cluster.state = HostState.EMPTY;
            List<HostPlan.Change> changes = cluster.plan().changes();
            changes.subList(0, minute % 2 == 0 ? changes.size() / 2 : changes.size())
                    .forEach(cluster::apply);
            cluster.step();
        }

        assertThat(cluster.machines).isEmpty();
        assertThat(cluster.hosts.values()).noneMatch(Host::chosen);
    }

    private static SimulatedCluster cluster(Random random, int min, int max) {
        SimulatedCluster cluster = new SimulatedCluster();
        cluster.settings.replicas(min, max).provisioningTimeout(Duration.ofMinutes(12));
        for (int i = 0; i < HOSTS; i++) {
            cluster.host("h" + i, 2 + random.nextInt(7));
        }
        return cluster;
    }

    private static void disturb(SimulatedCluster cluster, Random random) {
        String host = "h" + random.nextInt(HOSTS);
        String pod = "p" + random.nextInt(12);
        switch (random.nextInt(30)) {
            case 0, 1, 2, 3 -> cluster.pod(pod, 1 + random.nextInt(6));
            case 4, 5, 6 -> cluster.pods.remove("ns/" + pod);
            case 7, 8 -> cluster.edit(host, edit -> edit.reclaimed(random.nextBoolean()));
            case 9 -> cluster.edit(host, edit -> edit.error(random.nextBoolean() ? "broken" : null));
            case 10 -> cluster.edit(host, edit -> edit.hours(LendingHours.parse("08:00-13:30", "UTC")));
            case 11 -> cluster.switchOff(host);
            case 12 -> cluster.hosts.remove(random.nextInt(4) == 0 ? host : "");
            case 13 -> cluster.neverBoots.add(random.nextInt(4) == 0 ? host : "");
            case 14 ->
                cluster.machines.values().stream()
                        .filter(machine -> isSettled(cluster))
                        .findFirst()
                        .ifPresent(machine -> machine.marked = true);
            default -> {}
        }
    }

    private static boolean isSettled(SimulatedCluster cluster) {
        long alive = cluster.machines.values().stream()
                .filter(machine -> machine.deletingSince == null)
                .count();
        return alive <= cluster.replicas && cluster.replicas <= cluster.machines.size();
    }

    // Counted from the simulation, not taken from the plan.
    private static int freeHosts(SimulatedCluster cluster) {
        return (int) cluster.hosts.values().stream()
                .filter(host -> host.machine().isEmpty() && host.error().isEmpty() && !host.reclaimed())
                .filter(host -> host.hours().includes(cluster.now.plus(Duration.ofMinutes(75))))
                .filter(host -> !cluster.now.isBefore(
                        cluster.state.of(host.name()).failures().setAsideUntil()))
                .count();
    }

    private static int kept(SimulatedCluster cluster, HostPlan plan) {
        Set<String> going = plan.changes().stream()
                .filter(change -> change.action() == Action.MARK_MACHINE || change.action() == Action.DELETE_MACHINE)
                .map(HostPlan.Change::subject)
                .collect(Collectors.toSet());
        return (int) cluster.machines.entrySet().stream()
                .filter(entry -> entry.getValue().host != null && entry.getValue().deletingSince == null)
                .filter(entry -> !going.contains(entry.getKey()))
                .count();
    }
}
