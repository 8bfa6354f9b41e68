package io.emk.adapters.kubernetes.placement;

import static java.util.Objects.requireNonNullElse;

import io.emk.adapters.kubernetes.internal.DeviceClasses;
import io.emk.adapters.kubernetes.internal.NodeTerms;
import io.emk.model.types.node.ClusterNode;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.api.model.resource.v1.AllocationResult;
import io.fabric8.kubernetes.api.model.resource.v1.Device;
import io.fabric8.kubernetes.api.model.resource.v1.DeviceAttribute;
import io.fabric8.kubernetes.api.model.resource.v1.DeviceCapacity;
import io.fabric8.kubernetes.api.model.resource.v1.DeviceClass;
import io.fabric8.kubernetes.api.model.resource.v1.ResourceClaim;
import io.fabric8.kubernetes.api.model.resource.v1.ResourceClaimSpec;
import io.fabric8.kubernetes.api.model.resource.v1.ResourceClaimTemplate;
import io.fabric8.kubernetes.api.model.resource.v1.ResourceSlice;
import io.fabric8.kubernetes.api.model.resource.v1.ResourceSliceSpec;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A saved cluster's devices, and the claims, templates and classes through which pods get them. Nobody changes it. */
final class Devices {
    static final List<Class<? extends HasMetadata>> KINDS =
            List.of(DeviceClass.class, ResourceSlice.class, ResourceClaim.class, ResourceClaimTemplate.class);

    /**
     * One device of a slice.
     *
     * @param id its driver, pool and name
     * @param node the one node that can reach it, or else null, and {@code reach} says which can
     */
    record Offer(
            String id,
            String driver,
            Device device,
            @Nullable String node,
            NodeTerms reach) {
        /** Returns whether a claim can take part of it, or it takes part of a larger one. */
        boolean isDivisible() {
            return Boolean.TRUE.equals(device.getAllowMultipleAllocations())
                    || !device.getConsumesCounters().isEmpty();
        }

        @Nullable
        DeviceAttribute attribute(String name) {
            return find(device.getAttributes(), name);
        }

        boolean has(String capacity, Quantity amount) {
            DeviceCapacity own = find(device.getCapacity(), capacity);
            return own != null && own.getValue() != null && own.getValue().compareTo(amount) >= 0;
        }

        /** A driver may leave its own domain out of a name. */
        private <T> @Nullable T find(Map<String, T> named, String name) {
            String own = driver + "/";
            T found = named.get(name);
            return found != null ? found : named.get(name.startsWith(own) ? name.substring(own.length()) : own + name);
        }
    }

    final Map<String, DeviceClass> classByResource;
    /** By {@code namespace/name}, as are the templates. */
    final Map<String, ResourceClaim> claims = new HashMap<>();

    final Map<String, ResourceClaimSpec> templates = new HashMap<>();
    /** The ids of the devices that claims have. */
    final Set<String> allocated = new HashSet<>();

    private final Map<String, List<Offer>> offersByNode = new HashMap<>();
    private final List<Offer> networked = new ArrayList<>();

    Devices(Collection<? extends HasMetadata> objects) {
        List<DeviceClass> classes = new ArrayList<>();
        Map<String, List<ResourceSliceSpec>> slicesByPool = new TreeMap<>();
        for (HasMetadata object : objects) {
            String id = Surroundings.namespaceOf(object) + "/"
                    + object.getMetadata().getName();
            if (object instanceof DeviceClass deviceClass) {
                classes.add(deviceClass);
            } else if (object instanceof ResourceClaim claim) {
                claims.put(id, claim);
                Stream.ofNullable(allocationOf(claim))
                        .flatMap(it -> Stream.ofNullable(it.getDevices()))
                        .flatMap(it -> it.getResults().stream())
                        .filter(it -> !Boolean.TRUE.equals(it.getAdminAccess()))
                        .forEach(it -> allocated.add(it.getDriver() + "/" + it.getPool() + "/" + it.getDevice()));
            } else if (object instanceof ResourceClaimTemplate template && template.getSpec() != null) {
                templates.put(id, template.getSpec().getSpec());
            } else if (object instanceof ResourceSlice slice) {
                ResourceSliceSpec spec = slice.getSpec();
                if (spec == null || spec.getDriver() == null || spec.getPool() == null) {
                    throw new IllegalArgumentException(
                            "ResourceSlice '%s' needs spec.driver and spec.pool. Add them, or check the indentation."
                                    .formatted(slice.getMetadata().getName()));
                }
                slicesByPool
                        .computeIfAbsent(spec.getDriver() + "/" + spec.getPool().getName(), first -> new ArrayList<>())
                        .add(spec);
            }
        }
        classByResource = DeviceClasses.byResource(classes);
        slicesByPool.forEach(this::addPool);
    }

    static @Nullable AllocationResult allocationOf(ResourceClaim claim) {
        return claim.getStatus() == null ? null : claim.getStatus().getAllocation();
    }

    boolean isEmpty() {
        return offersByNode.isEmpty() && networked.isEmpty();
    }

    List<Offer> reachableFrom(ClusterNode node) {
        return Stream.concat(
                        offersByNode.getOrDefault(node.name(), List.of()).stream(),
                        networked.stream().filter(it -> it.reach().matches(node)))
                .toList();
    }

    /** A driver that publishes a pool anew raises its generation, and the older slices no longer count. */
    private void addPool(String pool, List<ResourceSliceSpec> slices) {
        ToLongFunction<ResourceSliceSpec> generation =
                it -> requireNonNullElse(it.getPool().getGeneration(), 0L);
        long newest = slices.stream().mapToLong(generation).max().orElse(0);
        for (ResourceSliceSpec slice : slices) {
            for (Device device : generation.applyAsLong(slice) == newest ? slice.getDevices() : List.<Device>of()) {
                boolean byDevice = Boolean.TRUE.equals(slice.getPerDeviceNodeSelection());
                String node = byDevice ? device.getNodeName() : slice.getNodeName();
                Offer offer = new Offer(
                        pool + "/" + device.getName(),
                        slice.getDriver(),
                        device,
                        node,
                        NodeTerms.of(byDevice ? device.getNodeSelector() : slice.getNodeSelector()));
                (node == null ? networked : offersByNode.computeIfAbsent(node, first -> new ArrayList<>())).add(offer);
            }
        }
    }
}
