package io.emk.model.policy.hosts;

import io.emk.model.policy.hosts.HostChooser.Choice;
import io.emk.model.policy.hosts.HostPlan.Change.Action;
import io.emk.model.policy.hosts.HostPlan.Standing;
import io.emk.model.policy.hosts.Member.Progress;
import io.emk.model.types.host.Host;
import io.emk.model.types.node.ClusterNode;
import io.emk.model.types.node.ClusterNode.Rejection;
import io.emk.model.types.node.Taint;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Chooses the hosts that the pool's next machines take. */
final class Growth {
    private final Pool pool;
    private final Map<String, String> chosen = new LinkedHashMap<>();
    private final List<Bin> staying = new ArrayList<>();
    /** The machines that exist, or that Cluster API will make without being asked, and that have no host. */
    private final int slots;
    /** The most hosts that may be chosen. */
    private final int limit;

    Growth(Pool pool) {
        this.pool = pool;
        int held = pool.count(Member::holdsHost);
        int hostless = pool.count(member -> member.progress == Progress.HOSTLESS);
        int kept = pool.snapshot.replicas - (pool.mayLower() ? pool.count(member -> member.goesNow) : 0);
        this.slots = Math.max(hostless, kept - held);
        int room = Math.max(0, pool.settings.maxReplicas - held);
        if (pool.mayLower()) {
            this.limit = room;
        } else {
            // These machines are not ours to call off: a rollout's surge may even pass the maximum.
            this.limit = pool.isSettled() || pool.settings.steerOnly ? Math.max(room, slots) : slots;
        }
    }

    /** Chooses, notes the changes of labels, and returns the reason for each chosen host by its name. */
    Map<String, String> choose() {
        List<Host> onTheirWay = pool.free.stream()
                .filter(Host::chosen)
                .limit(Math.min(slots, limit))
                .toList();
        onTheirWay.forEach(host -> chosen.put(host.name(), "a machine is about to take it"));
        Demand demand = packOntoWhatThereIs(onTheirWay);

        List<Host> others = pool.free.stream()
                .filter(host -> !chosen.containsKey(host.name()))
                .toList();
        HostChooser chooser = new HostChooser(pool, others);
        chooseUpTo(limit, () -> demand.isEmpty() ? Optional.empty() : chooser.chooseFor(demand));
        chooseUpTo(slots, () -> chooser.chooseAny("for a machine that has no host"));
        if (!pool.settings.steerOnly) {
            int min = pool.settings.minReplicas;
            chooseUpTo(min - pool.count(Member::stays), () -> chooser.chooseAny("for the minimum of " + min));
        }
        List<ClusterNode> unused = chooser.remaining();
        for (List<WorkloadPod> alike : demand.groups()) {
            String reason = whyUnplaced(alike.get(0), unused);
            alike.forEach(pod -> pool.notes.unplacedPods.put(pod.id(), reason));
        }
        relabel();
        return chosen;
    }

    /** The nodes that stay, with the pods that {@link #choose} packed onto them. */
    List<Bin> stayingNodes() {
        return staying;
    }

    /** How many of the chosen hosts need a replica that is not there yet. */
    int beyondSlots() {
        return Math.max(0, chosen.size() - slots);
    }

    private Demand packOntoWhatThereIs(List<Host> onTheirWay) {
        List<WorkloadPod> pods = new ArrayList<>(pool.unschedulable);
        List<Host> expected = new ArrayList<>();
        Set<String> passedOver = new HashSet<>();
        for (Member member : pool.members.values()) {
            if (member.cause != null) {
                pods.addAll(member.movingPods());
            } else if (member.progress == Progress.JOINING) {
                expected.add(member.host());
            }
            if (member.node != null && !(member.stays() && member.progress == Progress.READY)) {
                passedOver.add(member.node.name());
                // The pods of a node that is only unready still count for the scheduler.
                if (!(member.stays() && member.progress == Progress.UNREADY)) {
                    pool.layout.remove(member.node);
                }
            }
        }
        expected.addAll(onTheirWay);
        for (ClusterNode node : pool.snapshot.nodes.values()) {
            if (!passedOver.contains(node.name())) {
                // An idle node that is being drained comes back sooner than any host could.
                ClusterNode open = pool.snapshot.drains.containsKey(node.name()) ? uncordoned(node) : node;
                staying.add(new Bin(open, pool.podsOn(node.name()), pool.layout));
            }
        }
        List<Bin> bins = new ArrayList<>(staying);
        expected.forEach(host -> bins.add(pool.expect(pool.expectedNode(host))));

        pool.unschedulable.forEach(this::noteIfUnchecked);
        pods.removeIf(pod -> !pod.unchecked.isEmpty());
        Demand demand = pool.demand(pods);
        demand.packOnto(bins);
        return demand;
    }

    static ClusterNode uncordoned(ClusterNode node) {
        List<Taint> others = new ArrayList<>(node.taints());
        others.removeIf(taint -> taint.key().equals("node.kubernetes.io/unschedulable"));
        return new ClusterNode(node.name(), node.allocatable(), node.labels(), others, node.ready(), false, Map.of());
    }

    private void noteIfUnchecked(WorkloadPod pod) {
        if (!pod.unchecked.isEmpty()) {
            pool.notes.unplacedPods.put(
                    pod.id(), "EMK cannot tell whether a new host would meet its " + String.join(", ", pod.unchecked));
        }
    }

    private void chooseUpTo(int count, Supplier<Optional<Choice>> next) {
        while (chosen.size() < Math.min(count, limit)) {
            Optional<Choice> choice = next.get();
            if (choice.isEmpty()) {
                return;
            }
            chosen.put(choice.get().host().name(), choice.get().reason());
        }
    }

    private String whyUnplaced(WorkloadPod pod, List<ClusterNode> unused) {
        if (unused.isEmpty()) {
            return "no host is free";
        }
        List<List<Rejection>> byHost = unused.stream()
                .map(node -> pool.tryOn(node, bin -> bin.rejections(pod)))
                .toList();
        if (byHost.stream().anyMatch(List::isEmpty)) {
            return pool.isSettled() || pool.settings.steerOnly
                    ? "the pool is at its maximum of " + pool.settings.maxReplicas
                    : "the replicas cannot change yet";
        }
        Map<String, Integer> hostsByCause = new TreeMap<>();
        for (List<Rejection> rejections : byHost) {
            rejections.stream()
                    .map(Rejection::summary)
                    .distinct()
                    .forEach(cause -> hostsByCause.merge(cause, 1, Integer::sum));
        }
        return hostsByCause.entrySet().stream()
                .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
                .map(cause -> "%s on %d".formatted(cause.getKey(), cause.getValue()))
                .collect(Collectors.joining(", ", "it fits no free host: ", ""));
    }

    // A host loses the label once it is taken, or it would be offered again the moment that it came back.
    private void relabel() {
        for (Host host : pool.snapshot.hosts.values()) {
            String reason = chosen.get(host.name());
            Standing standing = pool.spare.get(host.name());
            if (reason != null && !host.chosen()) {
                pool.notes.change(Action.CHOOSE_HOST, host.name(), reason);
            } else if (reason == null && host.chosen()) {
                String why = standing == null ? "a machine has taken it" : standing.detail();
                pool.notes.change(Action.WITHDRAW_HOST, host.name(), why.isEmpty() ? "it is not needed" : why);
            }
        }
    }
}
