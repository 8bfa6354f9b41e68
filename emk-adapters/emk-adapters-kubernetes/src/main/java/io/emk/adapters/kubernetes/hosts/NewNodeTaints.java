package io.emk.adapters.kubernetes.hosts;

import io.emk.adapters.kubernetes.internal.NodeViews;
import io.emk.adapters.kubernetes.internal.clusterapi.Machine;
import io.emk.adapters.kubernetes.internal.hosts.HostPoolStatus;
import io.emk.model.types.node.ClusterNode;
import io.emk.model.types.node.Taint;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Learns which taints a pool's new nodes come with, where its spec does not say. It would otherwise call host after host for
 * a pod that none of them can take.
 *
 * <p>They are the taints that a node has when it joins, less any that some ready node of the pool lacks. So a taint that is
 * added later, as for maintenance, never counts, and one that is lifted after start-up counts only until then.
 */
final class NewNodeTaints {
    /**
     * Kubernetes, Cluster API, the Cluster Autoscaler and agents such as Cilium's set these for a while, and lift them again.
     * If one were learnt from a node that never finished starting, a pool with no other node would never grow again.
     */
    private static final Pattern PASSING = Pattern.compile(
            "node\\.(cloudprovider\\.)?kubernetes\\.io/.*|node\\.cluster\\.x-k8s\\.io/.*|.*ClusterAutoscaler"
                    + "|.*-taint\\.cluster-autoscaler\\.kubernetes\\.io/.*|.*not-ready");

    private static final Pattern TAINT = Pattern.compile("([^=:]+)=?([^:]*):(\\w+)");

    private NewNodeTaints() {}

    /** Returns them, and notes them in a reading that has its machines and nodes. */
    static List<Taint> learn(HostPoolResource pool, HostReading seen) {
        if (pool.getSpec().nodeTaints != null) {
            return List.of();
        }
        HostPoolStatus before = Objects.requireNonNullElseGet(pool.getStatus(), HostPoolStatus::new);
        Set<String> joined = before.hosts.stream()
                .filter(it -> !it.joinedAt.isEmpty())
                .map(it -> it.machine)
                .collect(Collectors.toSet());
        // Taints come from the bootstrap configuration, so what was seen under another one is forgotten.
        String bootstrap = seen.deployment
                .get("spec", "template", "spec", "bootstrap", "configRef", "name")
                .optionalText()
                .orElse("unnamed");
        Set<String> taints = new TreeSet<>(before.seenTaints.getOrDefault(bootstrap, List.of()));
        List<List<String>> ofReadyNodes = new ArrayList<>();
        for (Machine machine : seen.machines.values()) {
            machine.nodeName()
                    .map(seen.nodes::get)
                    .map(NodeViews::node)
                    .filter(ClusterNode::ready)
                    .ifPresent(node -> {
                        List<String> lasting = node.taints().stream()
                                .filter(it -> !PASSING.matcher(it.key()).matches())
                                .map(Taint::toString)
                                .toList();
                        boolean isJoining = !joined.contains(machine.name()) && !predates(machine, pool);
                        taints.addAll(isJoining ? lasting : List.of());
                        ofReadyNodes.add(lasting);
                    });
        }
        ofReadyNodes.forEach(taints::retainAll);
        seen.seenTaints = taints.isEmpty() ? Map.of() : Map.of(bootstrap, List.copyOf(taints));
        return taints.stream()
                .map(TAINT::matcher)
                .filter(Matcher::matches)
                .map(it -> new Taint(it.group(1), it.group(2), Taint.Effect.parse(it.group(3))))
                .toList();
    }

    /** Nobody saw such a machine join, so its taints may have come at any time. */
    private static boolean predates(Machine machine, HostPoolResource pool) {
        String created = machine.metadata().getCreationTimestamp();
        String poolCreated = pool.getMetadata().getCreationTimestamp();
        return created != null && poolCreated != null && Instant.parse(created).isBefore(Instant.parse(poolCreated));
    }
}
