package io.emk.adapters.kubernetes.internal.scheduling;

import io.emk.adapters.kubernetes.internal.Amounts;
import io.emk.adapters.kubernetes.internal.SlimClaim;
import io.emk.model.types.Resources;
import io.emk.model.types.node.ClusterNode;
import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.api.model.storage.CSIStorageCapacity;
import io.fabric8.kubernetes.api.model.storage.StorageClass;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds volumes for the claims that wait for their first pod's node, and remembers what a plan has used up. */
final class VolumeSupply {

    /**
     * How much of a source a claim takes.
     *
     * @param source a volume, a driver's report of its room, or a node's stated storage
     * @param volume the volume, if it exists already
     */
    record Share(String source, long bytes, @Nullable SlimVolume volume) {}

    /** What a node can reach of one class. */
    private record Reach(List<SlimVolume> volumes, List<CSIStorageCapacity> capacities) {}

    private final Storage storage;
    private final Map<List<String>, Reach> reachByNodeAndClass = new HashMap<>();
    private final Map<String, Long> takenBySource = new HashMap<>();

    VolumeSupply(Storage storage) {
        this.storage = storage;
    }

    /** Returns where a claim would get its volume on a node, or null if it would get none. */
    @Nullable
    Share find(String claimId, SlimClaim claim, StorageClass storageClass, ClusterNode node) {
        String name = storageClass.getMetadata().getName();
        Reach reach = reachByNodeAndClass.computeIfAbsent(
                List.of(node.name(), name),
                first -> new Reach(storage.volumesAt(node, name), storage.capacitiesAt(node, name)));
        long bytes = claim.request().get(Resources.DISK);
        SlimVolume reserved = storage.reserved.get(claimId);
        if (reserved != null && reserved.suits(claim)) {
            return reserved.isReachableFrom(node) ? whole(reserved) : null;
        }
        for (SlimVolume volume : reach.volumes()) {
            if (volume.reservedFor().isEmpty() && volume.suits(claim) && fits(whole(volume), volume.bytes())) {
                return whole(volume);
            }
        }
        // Until a node has joined and its driver has reported, only its owner's word says what storage it has.
        Share stated = new Share("node " + node.name() + " " + name, bytes, null);
        Share byOwnersWord = fits(stated, StatedStorage.of(node, name)) ? stated : null;
        if (Storage.NO_PROVISIONER.equals(storageClass.getProvisioner())) {
            return reach.volumes().isEmpty() ? byOwnersWord : null;
        }
        if (!isAllowed(storageClass, node)) {
            return null;
        }
        if (!storage.reportingDrivers.contains(Storage.driverOf(storageClass))) {
            return new Share("unlimited", 0, null);
        }
        return reach.capacities().isEmpty() ? byOwnersWord : fromReports(reach.capacities(), bytes);
    }

    /** Takes a share (+1) or gives it back (-1). */
    void take(Share share, int change) {
        takenBySource.merge(share.source(), change * share.bytes(), Long::sum);
    }

    private @Nullable Share fromReports(List<CSIStorageCapacity> reports, long bytes) {
        for (CSIStorageCapacity report : reports) {
            Share share = new Share(
                    "report " + report.getMetadata().getNamespace() + "/"
                            + report.getMetadata().getName(),
                    bytes,
                    null);
            Quantity largest = report.getMaximumVolumeSize();
            boolean isSmallEnough = largest == null || bytes <= Amounts.read(Resources.DISK, largest);
            // A driver may report only the size of the largest volume that it can make.
            boolean hasRoom = report.getCapacity() == null
                    ? largest != null
                    : fits(share, Amounts.read(Resources.DISK, report.getCapacity()));
            if (isSmallEnough && hasRoom) {
                return share;
            }
        }
        return null;
    }

    private static Share whole(SlimVolume volume) {
        return new Share("volume " + volume.name(), volume.bytes(), volume);
    }

    private boolean fits(Share share, long size) {
        return size > 0 && share.bytes() <= size - takenBySource.getOrDefault(share.source(), 0L);
    }

    static boolean isAllowed(StorageClass storageClass, ClusterNode node) {
        return storageClass.getAllowedTopologies().isEmpty()
                || storageClass.getAllowedTopologies().stream()
                        .anyMatch(term -> term.getMatchLabelExpressions().stream()
                                .allMatch(it ->
                                        it.getValues().contains(node.labels().get(String.valueOf(it.getKey())))));
    }
}
