package io.emk.adapters.kubernetes.quota;

import io.emk.adapters.kubernetes.internal.Amounts;
import io.emk.adapters.kubernetes.internal.SlimNode;
import io.emk.adapters.kubernetes.internal.SlimPod;
import io.emk.adapters.kubernetes.internal.UnusableResourceException;
import io.emk.model.types.Resources;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The capacity of a pool that states none. */
final class NodeCapacity {
    private final Set<String> usable = new HashSet<>();
    private Resources total = Resources.NONE;
    private Resources taken = Resources.NONE;

    /** Adds up the nodes, and throws {@link UnusableResourceException} if none can be used. */
    NodeCapacity(List<SlimNode> nodes) {
        for (SlimNode node : nodes) {
            total = total.plus(node.divisible().times(node.usable() ? 1 : 0));
            if (node.usable()) {
                usable.add(node.name());
            }
        }
        if (usable.isEmpty() || total.isEmpty()) {
            throw new UnusableResourceException(
                    "NoNodes", "The pool has no ready, schedulable node. Check nodeSelector, or state a capacity.");
        }
    }

    /** Goes on dividing the devices that a quota limits. Their limits would otherwise be lifted when the last node went. */
    void keepDevicesOf(SlimQuota quota) {
        quota.written().names().stream()
                .filter(it -> SlimNode.isDevice(it) && !total.has(it))
                .forEach(it -> total = total.with(it, 0));
    }

    /** Allows for a pod that is in no namespace of the pool. */
    void allowFor(SlimPod pod) {
        taken = usable.contains(pod.node()) ? taken.plus(pod.request()) : taken;
    }

    Resources amounts() {
        return Amounts.only(total.minus(taken), total.names());
    }
}
