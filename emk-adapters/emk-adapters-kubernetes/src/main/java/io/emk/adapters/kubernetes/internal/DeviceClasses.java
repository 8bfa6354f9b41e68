package io.emk.adapters.kubernetes.internal;

import io.emk.adapters.kubernetes.Informers;
import io.fabric8.kubernetes.api.model.resource.v1.DeviceClass;
import io.fabric8.kubernetes.api.model.resource.v1.DeviceClassSpec;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reads the DeviceClasses of dynamic resource allocation. */
public final class DeviceClasses {
    private static final Logger LOG = LoggerFactory.getLogger(DeviceClasses.class);

    private DeviceClasses() {}

    /** Returns the resource that stands for the devices of a class, whatever other name the class gives them. */
    public static String resourceOf(String deviceClass) {
        return "deviceclass.resource.kubernetes.io/" + deviceClass;
    }

    /** Returns the classes by each resource that a pod may request in order to get their devices. */
    public static Map<String, DeviceClass> byResource(Collection<DeviceClass> classes) {
        Map<String, DeviceClass> byResource = new HashMap<>();
        for (DeviceClass each : classes) {
            byResource.put(resourceOf(each.getMetadata().getName()), each);
            Optional.ofNullable(each.getSpec())
                    .map(DeviceClassSpec::getExtendedResourceName)
                    .ifPresent(name -> byResource.put(name, each));
        }
        return byResource;
    }

    /** Returns what gives the cluster's classes as they are at the time. The first call starts their watch. */
    public static Supplier<List<DeviceClass>> watch(Informers informers) {
        return informers.shared(DeviceClasses.class, () -> start(informers));
    }

    private static Supplier<List<DeviceClass>> start(Informers informers) {
        try {
            return informers.of(DeviceClass.class).getStore()::list;
        } catch (KubernetesClientException e) {
            // Kubernetes before 1.34 has none, and a cluster that uses none need not grant the right.
            if (e.getCode() != 404 && e.getCode() != 403) {
                throw e;
            }
            LOG.info(
                    "DeviceClasses cannot be listed ({}), so only the devices in a node's allocatable count.",
                    e.getCode());
            return List::of;
        }
    }
}
