package io.emk.adapters.kubernetes.internal.scheduling;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.emk.adapters.kubernetes.Informers;
import io.emk.adapters.kubernetes.internal.Index;
import io.emk.adapters.kubernetes.internal.SlimClaim;
import io.emk.adapters.kubernetes.internal.SlimPod;
import io.emk.model.types.node.ClusterNode;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.PersistentVolume;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaim;
import io.fabric8.kubernetes.api.model.storage.CSIDriver;
import io.fabric8.kubernetes.api.model.storage.CSINode;
import io.fabric8.kubernetes.api.model.storage.CSIStorageCapacity;
import io.fabric8.kubernetes.api.model.storage.StorageClass;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A cluster's claims, volumes and storage drivers at one moment. Immutable. */
public final class Storage {
    /** The kinds that it is read from. */
    public static final List<Class<? extends HasMetadata>> KINDS = List.of(
            PersistentVolumeClaim.class,
            PersistentVolume.class,
            StorageClass.class,
            CSIDriver.class,
            CSINode.class,
            CSIStorageCapacity.class);

    /** That of a cluster in which no pod has a claim. */
    public static final Storage NONE = of(List.of());

    private static final String STATED_SUFFIX = ".storageclass.storage.k8s.io/requests.storage";

    /** By {@code namespace/name}. */
    final Map<String, SlimClaim> claims;

    final Map<String, SlimVolume> volumes;
    /** By the {@code namespace/name} of the claim that each is kept for. */
    final Map<String, SlimVolume> reserved = new HashMap<>();
    /** The smallest first. */
    final Map<String, List<SlimVolume>> volumesByClass;

    final Map<String, List<CSIStorageCapacity>> capacitiesByClass;
    /** The drivers that report where they have room. */
    final Set<String> reportingDrivers;
    /** How many volumes a node can attach, by node and driver. */
    final Map<List<String>, Integer> attachLimits = new HashMap<>();

    private final Map<String, StorageClass> classes = new HashMap<>();
    private final String defaultClass;
    private final boolean isLeftOut;

    private Storage(
            Map<String, SlimClaim> claims,
            Collection<SlimVolume> allVolumes,
            Collection<? extends HasMetadata> others,
            boolean isSaved) {
        this.claims = claims;
        volumes = allVolumes.stream().collect(Collectors.toMap(SlimVolume::name, it -> it, (first, second) -> first));
        volumes.values().stream()
                .filter(it -> it.usable() && !it.reservedFor().isEmpty())
                .forEach(it -> reserved.put(it.reservedFor(), it));
        volumesByClass = volumes.values().stream()
                .sorted(Comparator.comparingLong(SlimVolume::bytes).thenComparing(SlimVolume::name))
                .collect(Collectors.groupingBy(SlimVolume::storageClass));
        capacitiesByClass = all(others, CSIStorageCapacity.class)
                .collect(Collectors.groupingBy(it -> String.valueOf(it.getStorageClassName())));
        reportingDrivers = all(others, CSIDriver.class)
                .filter(it ->
                        it.getSpec() != null && Boolean.TRUE.equals(it.getSpec().getStorageCapacity()))
                .map(it -> it.getMetadata().getName())
                .collect(Collectors.toSet());
        all(others, CSINode.class)
                .filter(it -> it.getSpec() != null)
                .forEach(node -> node.getSpec().getDrivers().stream()
                        .filter(driver -> driver.getAllocatable() != null
                                && driver.getAllocatable().getCount() != null)
                        .forEach(driver -> attachLimits.put(
                                List.of(node.getMetadata().getName(), String.valueOf(driver.getName())),
                                driver.getAllocatable().getCount())));
        all(others, StorageClass.class)
                .forEach(it -> classes.put(it.getMetadata().getName(), it));
        isLeftOut = isSaved && volumes.isEmpty() && classes.isEmpty();
        defaultClass = classes.values().stream()
                .map(StorageClass::getMetadata)
                .filter(it -> "true".equals(it.getAnnotations().get("storageclass.kubernetes.io/is-default-class")))
                .max(Comparator.comparing(it -> requireNonNullElse(it.getCreationTimestamp(), "")))
                .map(ObjectMeta::getName)
                .orElse("");
    }

    /** Reads saved objects, and ignores those of other kinds. */
    public static Storage of(Collection<? extends HasMetadata> objects) {
        Map<String, SlimClaim> claims = new HashMap<>();
        all(objects, PersistentVolumeClaim.class)
                .forEach(it -> claims.put(
                        requireNonNullElse(it.getMetadata().getNamespace(), "default") + "/"
                                + it.getMetadata().getName(),
                        SlimClaim.of(it)));
        return new Storage(
                claims, all(objects, PersistentVolume.class).map(SlimVolume::of).toList(), objects, true);
    }

    /** Copies what the informers hold, and starts their watches if need be. */
    public static Storage read(Informers informers) {
        Index<SlimClaim> index = SlimClaim.index(informers);
        Map<String, SlimClaim> claims = new HashMap<>();
        index.namespaces()
                .forEach(namespace -> index.in(namespace).forEach(it -> claims.put(namespace + "/" + it.name(), it)));
        List<HasMetadata> others = new ArrayList<>(informers.list(StorageClass.class));
        others.addAll(informers.list(CSIDriver.class));
        others.addAll(informers.list(CSINode.class));
        others.addAll(informers.list(CSIStorageCapacity.class));
        return new Storage(
                claims,
                Index.of(informers, PersistentVolume.class, SlimVolume::of).in(""),
                others,
                false);
    }

    /** Returns whether a pod has a claim. */
    public static boolean isNeededBy(SlimPod pod) {
        return !pod.claims().isEmpty()
                || !requireNonNull(pod.rules()).ties().ephemeralClaims().isEmpty();
    }

    /** Returns whether a resource is a host's own storage of some class, under the name that a ResourceQuota has for it. */
    public static boolean isStated(String resource) {
        return resource.endsWith(STATED_SUFFIX);
    }

    static long statedFor(ClusterNode node, String storageClass) {
        return node.allocatable().get(storageClass + STATED_SUFFIX);
    }

    /** Returns whether it was saved with no volume and no class, and so says nothing of a claim that is not bound. */
    public boolean isLeftOut() {
        return isLeftOut;
    }

    @Nullable
    StorageClass classOf(SlimClaim claim) {
        return classes.get(requireNonNullElse(claim.terms().storageClass(), defaultClass));
    }

    private static <T> Stream<T> all(Collection<? extends HasMetadata> objects, Class<T> kind) {
        return objects.stream().filter(kind::isInstance).map(kind::cast);
    }
}
