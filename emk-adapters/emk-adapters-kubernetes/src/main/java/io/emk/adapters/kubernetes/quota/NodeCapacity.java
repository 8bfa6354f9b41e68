package io.emk.adapters.kubernetes.quota;

import io.emk.adapters.kubernetes.internal.Amounts;
import io.emk.adapters.kubernetes.internal.Pods;
import io.emk.adapters.kubernetes.internal.UnusableResourceException;
import io.emk.model.types.Resources;
import io.fabric8.kubernetes.api.model.Node;
import io.fabric8.kubernetes.api.model.Pod;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The capacity of a pool that states none. */
final class NodeCapacity {
    private static final String CONTROL_PLANE = "node-role.kubernetes.io/control-plane";

    private NodeCapacity() {}

    /** Returns the CPU, memory and devices of the pool's usable nodes, less the pods of other namespaces on them. */
    static Resources of(EmkResource pool, List<Node> nodes, List<Pod> pods, Set<String> namespaces) {
        Resources total = Resources.NONE;
        Set<String> usable = new HashSet<>();
        for (Node node : nodes) {
            if (selects(pool, node)) {
                // A node that is down still names its devices, or their quotas would be lifted until it is back.
                total = total.plus(divisible(node).times(isUsable(node) ? 1 : 0));
                if (isUsable(node)) {
                    usable.add(node.getMetadata().getName());
                }
            }
        }
        if (usable.isEmpty() || total.isEmpty()) {
            throw new UnusableResourceException(
                    "NoNodes", "The pool has no ready, schedulable node. Check nodeSelector, or state a capacity.");
        }
        Resources outside = Resources.NONE;
        for (Pod pod : pods) {
            if (!namespaces.contains(pod.getMetadata().getNamespace())
                    && usable.contains(pod.getSpec().getNodeName())) {
                outside = outside.plus(Pods.request(pod));
            }
        }
        return Amounts.only(total.minus(outside), total.names());
    }

    /** Refuses a pool that would divide a node which a pool before it divides already. */
    static void checkNotShared(EmkResource pool, List<EmkResource> otherPools, List<Node> nodes) {
        otherPools.stream()
                .filter(other -> other.getSpec().capacity == null
                        || other.getSpec().capacity.isEmpty())
                .filter(other -> EmkResource.PRECEDENCE.compare(other, pool) < 0)
                .filter(other -> nodes.stream().anyMatch(node -> selects(pool, node) && rivalSelects(other, node)))
                .min(EmkResource.PRECEDENCE)
                .ifPresent(other -> {
                    throw new UnusableResourceException(
                            "NodesShared",
                            "Pool '%s' already divides these nodes. State a capacity, or pick others with nodeSelector."
                                    .formatted(other.getMetadata().getName()));
                });
    }

    static boolean isUsable(Node node) {
        boolean ready = node.getStatus() != null
                && node.getStatus().getConditions().stream()
                        .anyMatch(it -> "Ready".equals(it.getType()) && "True".equals(it.getStatus()));
        // Other taints, such as that of GPU nodes, are there to be tolerated by tenants.
        boolean closed = node.getSpec() != null
                && (Boolean.TRUE.equals(node.getSpec().getUnschedulable())
                        || node.getSpec().getTaints().stream()
                                .anyMatch(it ->
                                        CONTROL_PLANE.equals(it.getKey()) && "NoSchedule".equals(it.getEffect())));
        return ready && !closed;
    }

    static Resources divisible(Node node) {
        Resources allocatable =
                Amounts.read(node.getStatus() == null ? null : node.getStatus().getAllocatable());
        return Amounts.only(
                allocatable,
                allocatable.names().stream().filter(NodeCapacity::isDivisible).toList());
    }

    private static boolean isDivisible(String resource) {
        boolean device = resource.contains("/") && !resource.contains("kubernetes.io/");
        return device || resource.equals(Resources.CPU) || resource.equals(Resources.MEMORY);
    }

    private static boolean selects(EmkResource pool, Node node) {
        return pool.getSpec().selectsNode().test(node.getMetadata().getLabels());
    }

    private static boolean rivalSelects(EmkResource other, Node node) {
        try {
            return selects(other, node);
        } catch (IllegalArgumentException shownOnThatPool) {
            return false;
        }
    }
}
