package io.emk.adapters.kubernetes.internal;

import io.emk.adapters.kubernetes.Informers;
import io.emk.model.types.Resources;
import io.fabric8.kubernetes.api.model.Node;
import io.fabric8.kubernetes.api.model.NodeSpec;
import io.fabric8.kubernetes.client.readiness.Readiness;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * What a pool's capacity and the spot scaler need of a node.
 *
 * @param usable whether it is ready and takes tenants' pods
 * @param divisible its CPU, memory and devices
 * @param noticed whether its provider is about to take it back
 */
public record SlimNode(String name, Map<String, String> labels, boolean usable, Resources divisible, boolean noticed) {
    private static final String CONTROL_PLANE = "node-role.kubernetes.io/control-plane";

    /** The taints of AWS's termination handler, GKE and AKS. AWS's rebalance recommendation is only a raised risk. */
    private static final Set<String> NOTICES = Set.of(
            "aws-node-termination-handler/spot-itn",
            "cloud.google.com/impending-node-termination",
            "remediator.kubernetes.azure.com/unschedulable");

    /** Returns the cluster's nodes. */
    public static Index<SlimNode> index(Informers informers) {
        return Index.of(informers, Node.class, SlimNode::of);
    }

    /** Returns whether a resource is a device, such as a GPU. */
    public static boolean isDevice(String resource) {
        return resource.contains("/") && !resource.contains("kubernetes.io/");
    }

    /** Strips a node. */
    public static SlimNode of(Node node) {
        var status = node.getStatus();
        NodeSpec spec = Objects.requireNonNullElseGet(node.getSpec(), NodeSpec::new);
        // Other taints, such as that of GPU nodes, are there to be tolerated by tenants.
        boolean closed = Boolean.TRUE.equals(spec.getUnschedulable())
                || spec.getTaints().stream()
                        .anyMatch(it -> CONTROL_PLANE.equals(it.getKey()) && "NoSchedule".equals(it.getEffect()));
        Resources allocatable = Amounts.read(status == null ? null : status.getAllocatable());
        List<String> divisible = allocatable.names().stream()
                .filter(it -> isDevice(it) || it.equals(Resources.CPU) || it.equals(Resources.MEMORY))
                .toList();
        return new SlimNode(
                node.getMetadata().getName(),
                Map.copyOf(node.getMetadata().getLabels()),
                Readiness.isNodeReady(node) && !closed,
                Amounts.only(allocatable, divisible),
                spec.getTaints().stream().anyMatch(it -> NOTICES.contains(it.getKey())));
    }
}
