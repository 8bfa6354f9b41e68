package io.emk.model.policy.hosts;

import io.emk.model.types.Resources;
import io.emk.model.types.host.Host;
import io.emk.model.types.node.ClusterNode;
import io.emk.model.types.node.PodRequest;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;

/** Cluster API, Metal3 and a scheduler in memory, a minute to a step. A node is named after its host. */
final class SimulatedCluster {
    private static final int STEPS_TO_PROVISION = 3;
    private static final int STEPS_TO_DELETE = 2;

    static final class Machine {
        String host;
        String node;
        boolean marked;
        Instant deletingSince;
        int steps;
    }

    static final class Pod {
        PodRequest request;
        String node;
        UnaryOperator<WorkloadPod.Builder> traits;
    }

    // A Monday.
    Instant now = Instant.parse("2026-01-05T12:00:00Z");
    int replicas;
    boolean rollingOut;
    boolean paused;
    /** What a host's node really lacks of its size. */
    Resources overhead = Resources.NONE;

    final Map<String, Host> hosts = new TreeMap<>();
    final Map<String, Machine> machines = new TreeMap<>();
    final Map<String, ClusterNode> nodes = new TreeMap<>();
    final Map<String, Pod> pods = new TreeMap<>();
    final Map<String, Instant> drains = new HashMap<>();
    final Map<String, Integer> budgets = new HashMap<>();
    final Set<String> neverBoots = new HashSet<>();
    final List<HostPlan.Change> applied = new ArrayList<>();
    /** Machines that lowering the replicas deleted though they were not marked. */
    final List<String> wronglyDeleted = new ArrayList<>();

    final HostSettings.Builder settings = HostSettings.builder().reserved(Resources.NONE);
    HostState state = HostState.EMPTY;
    HostPlan last;

    private final Random random = new Random(9);
    private int machinesMade;

    SimulatedCluster host(String name, int cpus) {
        hosts.put(name, Host.builder(name, cpus(cpus)).build());
        return this;
    }

    static ClusterNode.Builder builderOf(ClusterNode node) {
        ClusterNode.Builder copy =
                ClusterNode.builder(node.name()).allocatable(node.allocatable()).labels(node.labels());
        node.taints().forEach(copy::taint);
        return copy.ready(node.ready()).cordoned(node.cordoned());
    }

    private static Host.Builder builderOf(Host host) {
        return Host.builder(host.node())
                .owner(host.owner())
                .hours(host.hours())
                .reclaimed(host.reclaimed())
                .chosen(host.chosen())
                .machine(host.machine().orElse(null))
                .error(host.error().orElse(null))
                .obstacle(host.obstacle().orElse(null));
    }

    SimulatedCluster edit(String host, UnaryOperator<Host.Builder> change) {
        hosts.computeIfPresent(host, (name, old) -> change.apply(builderOf(old)).build());
        return this;
    }

    /** Adds a host that is a ready node already. */
    SimulatedCluster member(String name, int cpus) {
        Machine machine = new Machine();
        machine.host = name;
        machines.put("on-" + name, machine);
        host(name, cpus).edit(name, host -> host.machine("on-" + name));
        join(machine);
        replicas++;
        return this;
    }

    SimulatedCluster pod(String name, int cpus) {
        return pod(name, cpus, null, pod -> pod);
    }

    SimulatedCluster pod(String name, int cpus, String node) {
        return pod(name, cpus, node, pod -> pod);
    }

    SimulatedCluster pod(String name, int cpus, String node, UnaryOperator<WorkloadPod.Builder> traits) {
        return pod(PodRequest.builder("ns", name).requests(cpus(cpus)).build(), node, traits);
    }

    SimulatedCluster pod(PodRequest request, String node, UnaryOperator<WorkloadPod.Builder> traits) {
        Pod pod = new Pod();
        pod.request = request;
        pod.node = node;
        pod.traits = traits;
        pods.put(request.id(), pod);
        return this;
    }

    static Resources cpus(int count) {
        return Resources.of(Resources.CPU, 1000L * count);
    }

    void switchOff(String node) {
        nodes.computeIfPresent(node, (name, old) -> builderOf(old).ready(false).build());
    }

    HostSnapshot.Builder snapshot() {
        HostSnapshot.Builder snapshot =
                HostSnapshot.builder(now, replicas).rollingOut(rollingOut).paused(paused);
        hosts.values().forEach(snapshot::host);
        nodes.values().forEach(snapshot::node);
        drains.forEach(snapshot::draining);
        budgets.forEach(snapshot::budget);
        machines.forEach((name, machine) ->
                snapshot.machine(new PoolMachine(name, machine.node, false, machine.marked, machine.deletingSince)));
        for (Pod pod : pods.values()) {
            snapshot.pod(pod.traits
                    .apply(WorkloadPod.builder(pod.request).node(pod.node))
                    .build());
        }
        return snapshot;
    }

    HostPlan plan() {
        last = new HostPlanner(settings.build()).plan(snapshot().build(), state);
        state = last.state();
        return last;
    }

    SimulatedCluster run(int minutes) {
        for (int minute = 0; minute < minutes; minute++) {
            plan().changes().forEach(this::apply);
            step();
        }
        return this;
    }

    /** What was applied so far, such as {@code CHOOSE_HOST a}. */
    List<String> log() {
        return describe(applied);
    }

    static List<String> describe(List<HostPlan.Change> changes) {
        return changes.stream()
                .map(change -> change.action() + " " + change.subject())
                .toList();
    }

    void apply(HostPlan.Change change) {
        applied.add(change);
        String subject = change.subject();
        switch (change.action()) {
            case CHOOSE_HOST -> edit(subject, host -> host.chosen(true));
            case WITHDRAW_HOST -> edit(subject, host -> host.chosen(false));
            case START_DRAIN -> cordon(subject, now);
            case CANCEL_DRAIN -> cordon(subject, null);
            case EVICT_POD -> pods.get(subject).node = null;
            case MARK_MACHINE -> machines.get(subject).marked = true;
            case UNMARK_MACHINE -> machines.get(subject).marked = false;
            case DELETE_MACHINE -> delete(machines.get(subject));
            case SET_REPLICAS -> replicas = Integer.parseInt(subject);
            case SKIP_DRAIN -> {}
        }
    }

    void step() {
        now = now.plus(Duration.ofMinutes(1));
        syncReplicas();
        Map.copyOf(machines).keySet().stream().sorted().forEach(this::advance);
        pods.values().stream().filter(pod -> pod.node == null).forEach(this::schedule);
    }

    private void cordon(String node, Instant since) {
        drains.compute(node, (name, old) -> since);
        nodes.put(node, builderOf(nodes.get(node)).cordoned(since != null).build());
    }

    private void syncReplicas() {
        while (machines.size() < replicas) {
            machines.put("m" + machinesMade++, new Machine());
        }
        machines.entrySet().stream()
                .sorted(Comparator.comparing(
                                (Map.Entry<String, Machine> entry) -> entry.getValue().deletingSince == null)
                        .thenComparing(entry -> !entry.getValue().marked))
                .limit(machines.size() - replicas)
                .filter(entry -> entry.getValue().deletingSince == null)
                .forEach(entry -> {
                    if (!entry.getValue().marked) {
                        wronglyDeleted.add(entry.getKey());
                    }
                    delete(entry.getValue());
                });
    }

    private void delete(Machine machine) {
        machine.deletingSince = now;
        machine.steps = 0;
    }

    private void advance(String name) {
        Machine machine = machines.get(name);
        machine.steps++;
        if (machine.deletingSince != null) {
            if (machine.steps >= STEPS_TO_DELETE) {
                remove(name, machine);
            }
        } else if (machine.host == null) {
            List<Host> candidates = hosts.values().stream()
                    .filter(host -> host.chosen()
                            && host.machine().isEmpty()
                            && host.error().isEmpty())
                    .toList();
            if (!candidates.isEmpty()) {
                machine.host = candidates.get(random.nextInt(candidates.size())).name();
                machine.steps = 0;
                edit(machine.host, host -> host.machine(name));
            }
        } else if (machine.node == null && machine.steps >= STEPS_TO_PROVISION) {
            Host host = hosts.get(machine.host);
            if (host != null && host.error().isEmpty() && !neverBoots.contains(machine.host)) {
                join(machine);
            }
        }
    }

    private void join(Machine machine) {
        machine.node = machine.host;
        ClusterNode expected = hosts.get(machine.host).node();
        nodes.put(
                machine.node,
                builderOf(expected)
                        .allocatable(expected.allocatable().minus(overhead))
                        .build());
    }

    private void remove(String name, Machine machine) {
        machines.remove(name);
        if (machine.host != null) {
            edit(machine.host, host -> host.machine(null).error(null));
        }
        if (machine.node != null) {
            nodes.remove(machine.node);
            drains.remove(machine.node);
            pods.values().stream().filter(pod -> machine.node.equals(pod.node)).forEach(pod -> pod.node = null);
        }
    }

    private void schedule(Pod pod) {
        for (ClusterNode node : nodes.values()) {
            Resources used = pods.values().stream()
                    .filter(other -> node.name().equals(other.node))
                    .map(other -> other.request.footprint())
                    .reduce(Resources.NONE, Resources::plus);
            if (node.fits(pod.request, used)) {
                pod.node = node.name();
                return;
            }
        }
    }
}
