package io.emk.adapters.kubernetes.internal.scheduling;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.emk.adapters.kubernetes.Informers;
import io.emk.adapters.kubernetes.internal.Index;
import io.emk.adapters.kubernetes.internal.Selectors;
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
import java.util.HashSet;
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

    /** The CSI drivers that have taken over from the provisioners that Kubernetes once had built in. */
    private static final Map<String, String> MIGRATED = Map.of(
            "kubernetes.io/aws-ebs",
            "ebs.csi.aws.com",
            "kubernetes.io/gce-pd",
            "pd.csi.storage.gke.io",
            "kubernetes.io/azure-disk",
            "disk.csi.azure.com",
            "kubernetes.io/cinder",
            "cinder.csi.openstack.org");

    static final String NO_PROVISIONER = "kubernetes.io/no-provisioner";

    /** By {@code namespace/name}. */
    final Map<String, SlimClaim> claims;

    final Map<String, SlimVolume> volumes;
    /** By the {@code namespace/name} of the claim that each is kept for. */
    final Map<String, SlimVolume> reserved = new HashMap<>();
    /** The drivers that report where they have room. */
    final Set<String> reportingDrivers;
    /** How many volumes a node can attach, by node and driver. */
    final Map<List<String>, Integer> attachLimits = new HashMap<>();

    private final Map<String, NodeIndex<SlimVolume>> volumesByClass = new HashMap<>();
    private final Map<String, NodeIndex<CSIStorageCapacity>> capacitiesByClass = new HashMap<>();
    /** The drivers whose volumes only some nodes can reach. */
    private final Set<String> topologyDrivers = new HashSet<>();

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
        volumes.values()
                .forEach(it -> volumesByClass
                        .computeIfAbsent(it.storageClass(), first -> new NodeIndex<>())
                        .add(it, it.affinity().tellingLabels()));
        all(others, CSIStorageCapacity.class)
                .filter(it -> it.getNodeTopology() != null)
                .forEach(it -> capacitiesByClass
                        .computeIfAbsent(String.valueOf(it.getStorageClassName()), first -> new NodeIndex<>())
                        .add(
                                it,
                                it.getNodeTopology().getMatchLabels().entrySet().stream()
                                        .limit(1)
                                        .map(Map.Entry::copyOf)
                                        .toList()));
        reportingDrivers = all(others, CSIDriver.class)
                .filter(it ->
                        it.getSpec() != null && Boolean.TRUE.equals(it.getSpec().getStorageCapacity()))
                .map(it -> it.getMetadata().getName())
                .collect(Collectors.toSet());
        all(others, CSINode.class).filter(it -> it.getSpec() != null).forEach(this::addDrivers);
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

    private void addDrivers(CSINode node) {
        for (var driver : node.getSpec().getDrivers()) {
            String name = String.valueOf(driver.getName());
            if (driver.getAllocatable() != null && driver.getAllocatable().getCount() != null) {
                attachLimits.put(
                        List.of(node.getMetadata().getName(), name),
                        driver.getAllocatable().getCount());
            }
            if (!driver.getTopologyKeys().isEmpty()) {
                topologyDrivers.add(name);
            }
        }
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

    /** Returns the claim of that name, if there is one. */
    public @Nullable SlimClaim claim(String namespace, String name) {
        return claims.get(namespace + "/" + name);
    }

    /** Returns whether a pod has a claim. */
    public static boolean isNeededBy(SlimPod pod) {
        return !pod.claims().isEmpty()
                || !requireNonNull(pod.rules()).ties().ephemeralClaims().isEmpty();
    }

    /** Returns whether it was saved with no volume and no class, and so says nothing of a claim that is not bound. */
    public boolean isLeftOut() {
        return isLeftOut;
    }

    /** Returns the volumes of a class that a node can reach, the smallest first. */
    List<SlimVolume> volumesAt(ClusterNode node, String storageClass) {
        return volumesByClass
                .getOrDefault(storageClass, new NodeIndex<>())
                .candidatesFor(node)
                .filter(it -> it.isReachableFrom(node))
                .sorted(Comparator.comparingLong(SlimVolume::bytes).thenComparing(SlimVolume::name))
                .toList();
    }

    List<CSIStorageCapacity> capacitiesAt(ClusterNode node, String storageClass) {
        return capacitiesByClass
                .getOrDefault(storageClass, new NodeIndex<>())
                .candidatesFor(node)
                .filter(it -> Selectors.matches(it.getNodeTopology(), node.labels()))
                .toList();
    }

    static String driverOf(StorageClass storageClass) {
        String provisioner = String.valueOf(storageClass.getProvisioner());
        return MIGRATED.getOrDefault(provisioner, provisioner);
    }

    /** Returns whether a class makes volumes, and every node can reach each of them. */
    boolean provisionsForAllNodes(StorageClass storageClass) {
        String driver = driverOf(storageClass);
        return !driver.equals(NO_PROVISIONER)
                && !topologyDrivers.contains(driver)
                && storageClass.getAllowedTopologies().isEmpty();
    }

    @Nullable
    StorageClass classOf(SlimClaim claim) {
        return classes.get(requireNonNullElse(claim.terms().storageClass(), defaultClass));
    }

    private static <T> Stream<T> all(Collection<? extends HasMetadata> objects, Class<T> kind) {
        return objects.stream().filter(kind::isInstance).map(kind::cast);
    }
}
