package io.emk.adapters.kubernetes.hosts;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.emk.adapters.kubernetes.internal.DeviceClasses;
import io.emk.adapters.kubernetes.internal.SlimPod;
import io.emk.model.types.Resources;
import io.emk.model.types.node.PodRequest;
import io.fabric8.kubernetes.api.model.resource.v1.DeviceClaim;
import io.fabric8.kubernetes.api.model.resource.v1.DeviceClass;
import io.fabric8.kubernetes.api.model.resource.v1.DeviceRequest;
import io.fabric8.kubernetes.api.model.resource.v1.ExactDeviceRequest;
import io.fabric8.kubernetes.api.model.resource.v1.ResourceClaim;
import io.fabric8.kubernetes.api.model.resource.v1.ResourceSlice;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * Counts the devices that pods get by dynamic resource allocation as plain resources. A host's driver reports its devices only
 * once the host is a node, so all that is known before is its owner's count for each DeviceClass.
 */
final class DeviceCounts {
    /** How many devices a ResourceSlice has, and on which node, if on any one. */
    record Slice(String node, int devices) {
        static Slice of(ResourceSlice slice) {
            return new Slice(
                    SlimPod.shared(slice.getSpec().getNodeName()),
                    slice.getSpec().getDevices().size());
        }
    }

    private final Map<String, Integer> devicesByNode = new HashMap<>();
    private final Map<String, DeviceClass> classByResource;
    private final Map<String, ResourceClaim> claims = new HashMap<>();
    private final Map<String, Integer> usersByClaim = new HashMap<>();

    DeviceCounts(
            Collection<DeviceClass> classes,
            Collection<ResourceClaim> allClaims,
            Collection<Slice> slices,
            Map<String, List<SlimPod>> pods) {
        classByResource = DeviceClasses.byResource(classes);
        slices.forEach(it -> devicesByNode.merge(it.node(), it.devices(), Integer::sum));
        allClaims.forEach(it -> claims.put(
                it.getMetadata().getNamespace() + "/" + it.getMetadata().getName(), it));
        pods.forEach((namespace, all) -> all.stream()
                .filter(SlimPod::hasDeviceClaims)
                .flatMap(pod -> claimIds(namespace, pod))
                .forEach(id -> usersByClaim.merge(id, 1, Integer::sum)));
    }

    /** Returns whether a resource stands for the devices of a class, which no node lists as allocatable. */
    boolean comesFromAClass(String resource) {
        return classByResource.containsKey(resource);
    }

    /** Returns how many devices, of whatever class, drivers have reported on a node. */
    int countOn(String node) {
        return devicesByNode.getOrDefault(node, 0);
    }

    /** Adds a pod's claimed devices to its requests, and names what a count cannot say. */
    void addTo(PodRequest.Builder request, String namespace, SlimPod pod) {
        Resources amounts = pod.request();
        Set<String> unchecked = new TreeSet<>();
        for (String id : claimIds(namespace, pod).toList()) {
            ResourceClaim claim = claims.get(id);
            DeviceClaim devices = claim == null || claim.getSpec() == null
                    ? null
                    : claim.getSpec().getDevices();
            if (claim == null || devices == null) {
                unchecked.add("resource claim, which has not been made");
                continue;
            }
            // A node's other devices are not counted, so a running pod is never known to fit elsewhere.
            if (claim.getStatus() != null && claim.getStatus().getAllocation() != null) {
                unchecked.add("allocated resource claim");
            } else if (usersByClaim.getOrDefault(id, 0) > 1) {
                unchecked.add("shared resource claim");
            } else if (!devices.getConstraints().isEmpty()
                    || !devices.getRequests().stream().allMatch(DeviceCounts::isPlain)) {
                unchecked.add("resource claim, which asks for more than a count of a DeviceClass");
            }
            for (DeviceRequest each : devices.getRequests()) {
                ExactDeviceRequest exactly = each.getExactly();
                if (exactly != null) {
                    amounts = amounts.plus(Resources.of(
                            DeviceClasses.resourceOf(exactly.getDeviceClassName()),
                            requireNonNullElse(exactly.getCount(), 1L)));
                }
            }
        }
        request.requests(amounts);
        unchecked.forEach(request::uncheckedConstraint);
    }

    private static boolean isPlain(DeviceRequest request) {
        ExactDeviceRequest exactly = request.getExactly();
        return exactly != null
                && exactly.getSelectors().isEmpty()
                && exactly.getCapacity() == null
                && !"All".equals(exactly.getAllocationMode());
    }

    private static Stream<String> claimIds(String namespace, SlimPod pod) {
        return requireNonNull(pod.rules()).ties().deviceClaims().stream()
                .map(it -> namespace + "/" + requireNonNullElse(it.getResourceClaimName(), ""));
    }
}
