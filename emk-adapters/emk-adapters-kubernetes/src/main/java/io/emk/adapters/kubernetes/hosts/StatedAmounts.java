package io.emk.adapters.kubernetes.hosts;

import io.emk.adapters.kubernetes.internal.NodeViews;
import io.emk.adapters.kubernetes.internal.hosts.BareMetalHost;
import io.emk.adapters.kubernetes.internal.scheduling.StatedStorage;
import io.emk.model.types.Resources;
import io.emk.model.types.node.ClusterNode;
import io.fabric8.kubernetes.api.model.Node;
import java.time.Instant;

/**
 * Gives a pool's nodes the devices of a DeviceClass and the storage of a StorageClass, which no node lists as allocatable. Their
 * owners' word counts until drivers have had {@code settleTime} to report, and after that no further than the reports go.
 */
final class StatedAmounts {
    private final WorkloadObjects workload;
    private final HostReading seen;
    private final StatedStorage storage;

    StatedAmounts(WorkloadObjects workload, HostReading seen) {
        this.workload = workload;
        this.seen = seen;
        storage = new StatedStorage(workload.storage());
    }

    /** Takes the size of the node's host, or no resources if it is not the pool's. */
    ClusterNode view(Node whole, Resources size) {
        ClusterNode node = NodeViews.node(whole);
        Resources room = node.allocatable();
        for (String resource : size.names()) {
            if (room.get(resource) == 0
                    && (StatedStorage.isNamedBy(resource) || workload.devices().comesFromAClass(resource))) {
                long stated = size.get(resource);
                long found = hasSettled(whole) ? reported(node, resource) : stated;
                room = room.with(resource, Math.min(stated, found));
                if (found == 0 && stated > 0) {
                    seen.warnings.add(
                            "Node %s has none of the %s that its host states. Check the driver, or correct %s."
                                    .formatted(node.name(), resource, BareMetalHost.RESOURCES));
                }
            }
        }
        return new ClusterNode(
                node.name(), room, node.labels(), node.taints(), node.ready(), node.cordoned(), node.measures());
    }

    private long reported(ClusterNode node, String resource) {
        return StatedStorage.isNamedBy(resource)
                ? storage.measure(node, resource)
                : workload.devices().countOn(node.name());
    }

    private boolean hasSettled(Node node) {
        String created = node.getMetadata().getCreationTimestamp();
        return created != null
                && !seen.now.isBefore(
                        Instant.parse(created).plus(seen.settings().settleTime()));
    }
}
