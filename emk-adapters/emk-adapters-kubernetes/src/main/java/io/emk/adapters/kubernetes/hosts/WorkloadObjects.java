package io.emk.adapters.kubernetes.hosts;

import io.emk.adapters.kubernetes.Informers;
import io.emk.adapters.kubernetes.internal.DeviceClasses;
import io.emk.adapters.kubernetes.internal.Index;
import io.emk.adapters.kubernetes.internal.PodRules;
import io.emk.adapters.kubernetes.internal.SlimBudget;
import io.emk.adapters.kubernetes.internal.SlimPod;
import io.emk.adapters.kubernetes.internal.scheduling.StatedStorage;
import io.emk.adapters.kubernetes.internal.scheduling.Storage;
import io.emk.model.types.Resources;
import io.fabric8.kubernetes.api.model.Namespace;
import io.fabric8.kubernetes.api.model.Node;
import io.fabric8.kubernetes.api.model.resource.v1.DeviceClass;
import io.fabric8.kubernetes.api.model.resource.v1.ResourceClaim;
import io.fabric8.kubernetes.api.model.resource.v1.ResourceSlice;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * A copy of what the workload cluster holds, for one reading.
 *
 * @param pods those that take room or are unschedulable, with their rules, by namespace
 */
record WorkloadObjects(
        List<Node> nodes,
        Map<String, List<SlimPod>> pods,
        Function<String, Collection<SlimBudget>> budgetsIn,
        List<Namespace> namespaces,
        Storage storage,
        DeviceCounts devices) {
    /**
     * Of the pods that have no node, it takes only those whose {@code namespace/name} is {@code waiting}. Volumes and devices are
     * watched only where a pod or a host has any.
     */
    static WorkloadObjects read(Informers informers, Predicate<String> waiting, Collection<Resources> hostSizes) {
        Index<SlimPod> index = SlimPod.indexWithRules(informers);
        Map<String, List<SlimPod>> pods = new HashMap<>();
        for (String namespace : index.namespaces()) {
            pods.put(
                    namespace,
                    index.in(namespace).stream()
                            .filter(pod -> counts(pod)
                                    && (!pod.node().isEmpty() || waiting.test(namespace + "/" + pod.name())))
                            .toList());
        }
        boolean needsStorage = anyPod(pods, Storage::isNeededBy)
                || hostSizes.stream().flatMap(size -> size.names().stream()).anyMatch(StatedStorage::isNamedBy);
        return new WorkloadObjects(
                informers.list(Node.class),
                pods,
                SlimBudget.index(informers)::in,
                informers.list(Namespace.class),
                needsStorage ? Storage.read(informers) : Storage.NONE,
                readDevices(informers, pods));
    }

    private static DeviceCounts readDevices(Informers informers, Map<String, List<SlimPod>> pods) {
        List<DeviceClass> classes = DeviceClasses.watch(informers).get();
        if (classes.isEmpty()) {
            return new DeviceCounts(classes, List.of(), List.of(), pods);
        }
        List<ResourceClaim> claims =
                anyPod(pods, SlimPod::hasDeviceClaims) ? informers.list(ResourceClaim.class) : List.of();
        return new DeviceCounts(
                classes,
                claims,
                Index.of(informers, ResourceSlice.class, DeviceCounts.Slice::of).in(""),
                pods);
    }

    private static boolean anyPod(Map<String, List<SlimPod>> pods, Predicate<SlimPod> test) {
        return pods.values().stream().flatMap(List::stream).anyMatch(test);
    }

    /** Returns the {@code namespace/name} of each pod that has no node, in a new set. */
    static Set<String> waitingPods(Informers informers) {
        Index<SlimPod> pods = SlimPod.index(informers);
        return pods.namespaces().stream()
                .flatMap(namespace -> pods.in(namespace).stream()
                        .filter(pod -> pod.node().isEmpty())
                        .map(pod -> namespace + "/" + pod.name()))
                .collect(Collectors.toCollection(HashSet::new));
    }

    private static boolean counts(SlimPod pod) {
        PodRules rules = pod.rules();
        return rules != null && (!pod.node().isEmpty() || rules.unschedulable());
    }
}
