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

    /** Adds up the nodes, and throws {@link UnusableResourceException} if none can be used and the pool cannot grow one. */
    NodeCapacity(List<SlimNode> nodes, Resources growth) {
        for (SlimNode node : nodes) {
            total = total.plus(node.divisible().times(node.usable() ? 1 : 0));
            if (node.usable()) {
                usable.add(node.name());
            }
        }
        boolean growsFromZero = growth.has(Resources.CPU) && growth.has(Resources.MEMORY);
        if (!growsFromZero && (usable.isEmpty() || total.isEmpty())) {
            throw new UnusableResourceException(
                    "NoNodes", "The pool has no ready, schedulable node. Check nodeSelector, or state a capacity.");
        }
        // The first node with a device may be yet to come.
        total = total.plus(growth.times(0));
    }

    /** Goes on dividing the devices that a quota limits. Their limits would otherwise be lifted when the last node went. */
    void keepDevicesOf(SlimQuota quota) {
        quota.written().names().stream()
                .filter(it -> SlimNode.isDevice(it) && !total.has(it))
                .forEach(it -> total = total.with(it, 0));
    }

    /** Allows for a pod that is in no namespace of the pool, if it is on one of the nodes or can go nowhere else. */
    void allowFor(SlimPod pod) {
        taken = usable.contains(pod.node().isEmpty() ? pod.pinnedTo() : pod.node()) ? taken.plus(pod.request()) : taken;
    }

    Resources amounts() {
        return Amounts.only(total.minus(taken), total.names());
    }
}
