package io.emk.adapters.kubernetes.internal.scheduling;

import io.emk.adapters.kubernetes.internal.Amounts;
import io.emk.adapters.kubernetes.internal.SlimClaim;
import io.emk.model.types.Resources;
import io.emk.model.types.node.ClusterNode;
import io.fabric8.kubernetes.api.model.storage.CSIStorageCapacity;
import io.fabric8.kubernetes.api.model.storage.StorageClass;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;

/** A host's own storage of some class, which its owner states under the name that a ResourceQuota has for it. */
public final class StatedStorage {
    private static final String SUFFIX = ".storageclass.storage.k8s.io/requests.storage";

    private final Storage storage;
    private final Map<String, NavigableSet<Long>> openSizesByClass = new HashMap<>();

    /** Takes the cluster in which to measure it. */
    public StatedStorage(Storage storage) {
        this.storage = storage;
        for (SlimClaim claim : storage.claims.values()) {
            StorageClass storageClass = storage.classOf(claim);
            if (storageClass != null && claim.volume().isEmpty()) {
                openSizesByClass
                        .computeIfAbsent(storageClass.getMetadata().getName(), first -> new TreeSet<>())
                        .add(claim.request().get(Resources.DISK));
            }
        }
    }

    /** Returns whether a resource is such storage. */
    public static boolean isNamedBy(String resource) {
        return resource.endsWith(SUFFIX);
    }

    static long of(ClusterNode node, String storageClass) {
        return node.allocatable().get(storageClass + SUFFIX);
    }

    /**
     * Returns how much of it a node has turned out to have. While a claim waits that is too large for any one of its volumes,
     * only the largest counts, or the host would be called for that claim again and again.
     */
    public long measure(ClusterNode node, String resource) {
        String storageClass = resource.substring(0, resource.length() - SUFFIX.length());
        List<SlimVolume> volumes = storage.volumesAt(node, storageClass);
        List<CSIStorageCapacity> reports = storage.capacitiesAt(node, storageClass);
        long total = volumes.stream().mapToLong(SlimVolume::bytes).sum()
                + reports.stream()
                        .mapToLong(it -> Amounts.read(
                                Resources.DISK,
                                it.getCapacity() == null ? it.getMaximumVolumeSize() : it.getCapacity()))
                        .sum();
        long largest = reports.isEmpty()
                ? volumes.stream().mapToLong(SlimVolume::bytes).max().orElse(0)
                : reports.stream()
                        .mapToLong(it -> it.getMaximumVolumeSize() == null
                                ? total
                                : Amounts.read(Resources.DISK, it.getMaximumVolumeSize()))
                        .max()
                        .orElse(0);
        Long tooLarge =
                openSizesByClass.getOrDefault(storageClass, new TreeSet<>()).higher(largest);
        return tooLarge != null && tooLarge <= total ? largest : total;
    }
}
