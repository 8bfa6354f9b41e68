package io.emk.model.policy.hosts;

import io.emk.model.policy.hosts.HostHistory.Stage;
import io.emk.model.policy.hosts.HostPlan.Standing;
import io.emk.model.policy.hosts.HostPlan.Standing.Phase;
import io.emk.model.policy.hosts.Member.Progress;
import io.emk.model.types.Resources;
import io.emk.model.types.host.Host;
import io.emk.model.types.node.ClusterNode;
import io.emk.model.types.node.ClusterNode.Layout;
import io.emk.model.types.node.Taint;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;

/** A snapshot joined up by machine: what the steps of one plan work on. */
final class Pool {
    final HostSnapshot snapshot;
    final HostSettings settings;
    final Instant now;
    final Histories histories;
    /** The cluster on paper, with all that this plan has packed so far. */
    final Layout layout;

    final Notes notes = new Notes();
    final Map<String, Member> members = new TreeMap<>();
    /** The machines that are not being deleted. */
    final int machinesAlive;

    final List<WorkloadPod> unschedulable = new ArrayList<>();
    /** The hosts that a new machine could take now. */
    final List<Host> free = new ArrayList<>();
    /** Where each host stands that no machine holds. */
    final Map<String, Standing> spare = new TreeMap<>();

    private final Set<Taint> taints = new LinkedHashSet<>();
    private final Map<String, List<WorkloadPod>> podsByNode = new HashMap<>();

    Pool(HostSnapshot snapshot, HostState state, HostSettings settings) {
        this.snapshot = snapshot;
        this.settings = settings;
        this.now = snapshot.now;
        this.layout = snapshot.layouts.get();
        this.histories = new Histories(state, settings, now);
        this.machinesAlive = (int) snapshot.machines.stream()
                .filter(machine -> machine.deletingSince() == null)
                .count();
        for (WorkloadPod pod : snapshot.pods) {
            if (pod.node != null) {
                podsByNode.computeIfAbsent(pod.node, node -> new ArrayList<>()).add(pod);
            } else if (pod.moves()) {
                unschedulable.add(pod);
            }
        }
        snapshot.nodes.values().forEach(node -> taints.addAll(node.taints()));
        snapshot.hosts.values().forEach(host -> taints.addAll(host.node().taints()));
        Map<String, Host> hostByMachine = new HashMap<>();
        snapshot.hosts.values().forEach(host -> host.machine().ifPresent(name -> hostByMachine.put(name, host)));
        for (PoolMachine machine : snapshot.machines) {
            members.put(machine.name(), new Member(machine, hostByMachine.get(machine.name()), snapshot, podsByNode));
        }
    }

    /** Sorts the hosts that no machine holds into those that are free and those that are not. */
    void findFreeHosts() {
        boolean machineWaits = !snapshot.paused && count(member -> member.progress == Progress.HOSTLESS) > 0;
        for (Host host : snapshot.hosts.values()) {
            if (host.machine().filter(members::containsKey).isEmpty()) {
                histories.update(host.name(), history -> history.returned(now));
                timeOffer(host, machineWaits);
                Standing standing = standingOfSpare(host);
                spare.put(host.name(), standing);
                if (standing.phase() == Phase.AVAILABLE) {
                    free.add(host);
                }
            }
        }
        histories.retireAbsent(snapshot, members);
    }

    private void timeOffer(Host host, boolean machineWaits) {
        boolean offered = host.chosen() && machineWaits && standingOfSpare(host).phase() == Phase.AVAILABLE;
        HostHistory history = histories.moveTo(host.name(), offered ? Stage.OFFERED : Stage.FREE);
        if (offered && history.hasLasted(settings.provisioningTimeout, now)) {
            histories.fail(host.name());
            notes.warnings.add("No machine took host %s in time, so it is set aside.".formatted(host.name()));
        }
    }

    private Standing standingOfSpare(Host host) {
        Instant setAsideUntil = histories.of(host.name()).failures().setAsideUntil();
        if (host.reclaimed()) {
            return new Standing(Phase.RECLAIMED, "its owner has taken it back");
        }
        if (now.isBefore(setAsideUntil)) {
            return new Standing(Phase.SET_ASIDE, "it failed, and waits until " + setAsideUntil);
        }
        Optional<String> holder = host.machine().map(machine -> "it is still held by " + machine);
        Optional<String> obstacle = host.error().or(host::obstacle).or(() -> holder);
        if (obstacle.isPresent()) {
            return new Standing(Phase.UNAVAILABLE, obstacle.get());
        }
        if (endsWithin(host, settings.drainTimeout.plus(settings.minLendingTime))) {
            String detail = host.hours().includes(now) ? "its lending hours end too soon" : "it is not lent now";
            return new Standing(Phase.OUTSIDE_HOURS, detail);
        }
        return new Standing(Phase.AVAILABLE, "");
    }

    boolean endsWithin(Host host, Duration time) {
        return host.hours()
                .nextEnd(now)
                .filter(end -> !end.isAfter(now.plus(time)))
                .isPresent();
    }

    /** The node that a host is expected to become. A measure of it beats the estimate, which would repeat its error. */
    ClusterNode expectedNode(Host host) {
        Resources room = histories
                .of(host.name())
                .measure()
                .filter(measure -> measure.size().equals(host.size()))
                .map(HostHistory.Measure::room)
                .orElseGet(() -> host.size().minus(settings.reserved));
        // Its name is not known yet, and a pod that is tied to some node by name must not match the host's by chance.
        String name = "(new) " + host.name();
        Map<String, String> labels = new HashMap<>(host.node().labels());
        labels.put("kubernetes.io/hostname", name);
        return new ClusterNode(name, room, labels, host.node().taints(), true, false, Map.of());
    }

    /** Adds an expected node to the layout. */
    Bin expect(ClusterNode node) {
        layout.add(node);
        return new Bin(node, List.of(), layout);
    }

    /** Returns what a trial on an expected node finds, and leaves the layout as it was. */
    <T> T tryOn(ClusterNode node, Function<Bin, T> trial) {
        T found = trial.apply(expect(node));
        layout.remove(node);
        return found;
    }

    Demand demand(List<WorkloadPod> pods) {
        return new Demand(pods, taints, layout);
    }

    List<WorkloadPod> podsOn(String node) {
        return podsByNode.getOrDefault(node, List.of());
    }

    List<Member> select(Predicate<Member> test) {
        return members.values().stream().filter(test).toList();
    }

    int count(Predicate<Member> test) {
        return select(test).size();
    }

    /** Whether Cluster API has acted on the last change of replicas. It counts machines that are being deleted. */
    boolean isSettled() {
        boolean countsAgree = machinesAlive <= snapshot.replicas && snapshot.replicas <= snapshot.machines.size();
        return !snapshot.paused && snapshot.observed && (countsAgree || snapshot.rollingOut);
    }

    boolean mayRaise() {
        return isSettled() && !settings.steerOnly;
    }

    boolean mayLower() {
        return mayRaise() && !snapshot.rollingOut;
    }

    int usableHosts() {
        return count(Member::holdsHost) + free.size();
    }

    boolean hasTooFewHosts() {
        return count(Member::stays) + free.size() < settings.minReplicas;
    }
}
