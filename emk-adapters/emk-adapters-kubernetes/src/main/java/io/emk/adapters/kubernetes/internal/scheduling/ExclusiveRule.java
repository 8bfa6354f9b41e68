package io.emk.adapters.kubernetes.internal.scheduling;

import io.emk.adapters.kubernetes.internal.PodTies;
import io.emk.model.types.node.ClusterNode;
import io.emk.model.types.node.ClusterNode.Rejection;
import io.emk.model.types.node.ClusterNode.Rejection.Cause;
import io.emk.model.types.node.PodRequest;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What two pods on one node cannot share: a host port, or a disk that they name without a claim. */
final class ExclusiveRule implements Rule {
    private static final Rejection PORT_TAKEN = new Rejection(Cause.CONFLICT, "host port taken", "");
    private static final Rejection DISK_TAKEN = new Rejection(Cause.CONFLICT, "disk taken", "");

    private record Clash(ExclusiveRule rule, List<PodTies.HostPort> ports, List<PodTies.Disk> disks) implements Check {
        @Override
        public @Nullable Rejection against(ClusterNode node) {
            for (PodTies other : rule.holdersByNode.getOrDefault(node.name(), List.of())) {
                if (ports.stream().anyMatch(port -> other.hostPorts().stream().anyMatch(port::clashesWith))) {
                    return PORT_TAKEN;
                }
                if (disks.stream().anyMatch(disk -> other.disks().stream().anyMatch(disk::clashesWith))) {
                    return DISK_TAKEN;
                }
            }
            return null;
        }
    }

    private final Map<String, List<PodTies>> holdersByNode = new HashMap<>();

    @Override
    public List<Check> checksFor(PaperPod pod, PodRequest request) {
        PodTies ties = pod.rules.ties();
        return holdsAny(ties) ? List.of(new Clash(this, ties.hostPorts(), ties.disks())) : List.of();
    }

    @Override
    public void moved(PaperPod pod, ClusterNode node, int change) {
        PodTies ties = pod.rules.ties();
        if (holdsAny(ties)) {
            List<PodTies> holders = holdersByNode.computeIfAbsent(node.name(), first -> new ArrayList<>());
            if (change > 0) {
                holders.add(ties);
            } else {
                holders.remove(ties);
            }
        }
    }

    private static boolean holdsAny(PodTies ties) {
        return !ties.hostPorts().isEmpty() || !ties.disks().isEmpty();
    }
}
