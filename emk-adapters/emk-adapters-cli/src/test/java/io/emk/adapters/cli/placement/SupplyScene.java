package io.emk.adapters.cli.placement;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The nodes of a {@link NeighbourScene}, some volumes or devices, and a pod {@code web} that at most one node can take. Both
 * {@code emk place} and kube-scheduler are held to these. In the manifests, {@code $} stands for the scene's name.
 */
record SupplyScene(String name, String objects, String spec, String expected) {
    private static final String MOUNTS = "volumes: [{name: v, persistentVolumeClaim: {claimName: data}}]";
    private static final String CLAIMS = "resourceClaims: [{name: c, resourceClaimName: gpu}]";
    private static final String GPU_CLASS = object(
            "resource.k8s.io/v1",
            "DeviceClass",
            "name: $",
            "spec: {selectors: [{cel: {expression: \"device.driver == '$.example.com'\"}}]}");

    static List<SupplyScene> all() {
        return Stream.concat(volumes(), devices()).toList();
    }

    private static Stream<SupplyScene> volumes() {
        String inZoneTwo = ", allowedTopologies: [{matchLabelExpressions: [{key: zone, values: [two]}]}]";
        String local = storageClass("kubernetes.io/no-provisioner", "");
        String reporting = object("storage.k8s.io/v1", "CSIDriver", "name: $", "spec: {storageCapacity: true}");
        String anywhere = volume("any", "1Gi", "");
        return Stream.of(
                new SupplyScene("bound", bound("data", "b") + volume("b", "1Gi", at("b")), MOUNTS, "b"),
                new SupplyScene("no-claim", anywhere, MOUNTS, ""),
                new SupplyScene("no-volume", bound("data", "lost"), MOUNTS, ""),
                new SupplyScene(
                        "immediate",
                        storageClass("$", "").replace("WaitForFirstConsumer", "Immediate") + claim("data", "1Gi"),
                        MOUNTS,
                        ""),
                new SupplyScene("allowed", storageClass("$", inZoneTwo) + claim("data", "1Gi"), MOUNTS, "c"),
                new SupplyScene(
                        "local",
                        local
                                + claim("data", "5Gi")
                                + volume("a", "1Gi", at("a"))
                                + volume("b", "9Gi", at("b"))
                                + volume("c", "9Gi", at("c") + ", volumeMode: Block"),
                        MOUNTS,
                        "b"),
                new SupplyScene(
                        "local-twice",
                        local
                                + claim("data", "1Gi")
                                + claim("logs", "1Gi")
                                + volume("a", "9Gi", at("a"))
                                + volume("c", "1Gi", at("c"))
                                + volume("c2", "1Gi", at("c")),
                        MOUNTS.replace("]", ", {name: w, persistentVolumeClaim: {claimName: logs}}]"),
                        "c"),
                new SupplyScene(
                        "capacity",
                        reporting
                                + storageClass("$", "")
                                + claim("data", "5Gi")
                                + capacity("a", "1Gi")
                                + capacity("b", "9Gi"),
                        MOUNTS,
                        "b"),
                new SupplyScene(
                        "once-pod",
                        (bound("data", "any") + anywhere).replace("ReadWriteOnce", "ReadWriteOncePod")
                                + running("a", "data"),
                        MOUNTS,
                        ""),
                new SupplyScene(
                        "attach-limit",
                        bound("data", "any")
                                + anywhere
                                + bound("logs", "old")
                                + volume("old", "1Gi", "")
                                + running("a", "logs")
                                + running("b", "logs")
                                + limit("a", 1)
                                + limit("b", 2)
                                + limit("c", 0),
                        MOUNTS,
                        "b"),
                new SupplyScene("gated", "", "schedulingGates: [{name: later}]", ""));
    }

    private static Stream<SupplyScene> devices() {
        String small =
                "{name: %s, attributes: {numa: {int: %d}, firmware: {version: 1.9.0}}, capacity: {memory: {value: 16Gi}}}";
        String large = small.replace("16Gi", "80Gi").replace("1.9.0", "1.10.0");
        String slices = GPU_CLASS
                + slice("a", small.formatted("x", 0))
                + slice("b", large.formatted("x", 0) + ", " + small.formatted("z", 1))
                + slice("c", small.formatted("x", 0) + ", " + small.formatted("z", 0));
        String isLarge = selector("device.capacity['$.example.com'].memory.compareTo(quantity('40Gi')) >= 0");
        return Stream.of(
                new SupplyScene(
                        "one-gpu",
                        GPU_CLASS
                                + slice("b", "{name: x}")
                                + slice("c", "{name: x}").replace("driver: $", "driver: other")
                                + wants(exactly("r", "")),
                        CLAIMS,
                        "b"),
                new SupplyScene("large-gpu", slices + wants(exactly("r", isLarge)), CLAIMS, "b"),
                new SupplyScene(
                        "new-firmware",
                        slices
                                + wants(
                                        exactly(
                                                "r",
                                                selector(
                                                        "cel.bind(own, device.attributes['$.example.com'], own.firmware.isGreaterThan(semver('1.9.5')) && own.firmware.minor() == 10)"))),
                        CLAIMS,
                        "b"),
                new SupplyScene(
                        "other-domain",
                        slices
                                + wants(
                                        exactly(
                                                "r",
                                                selector(
                                                        "!has(device.attributes['other.example.com'].model) && device.attributes['$.example.com'].?numa.orValue(0) == 1"))),
                        CLAIMS,
                        "b"),
                new SupplyScene("three-gpus", slices + wants(exactly("r", "count: 3")), CLAIMS, ""),
                new SupplyScene(
                        "same-numa",
                        slices
                                + wants(exactly("r", "count: 2"))
                                        .replace(
                                                "requests:",
                                                "constraints: [{matchAttribute: $.example.com/numa}], requests:"),
                        CLAIMS,
                        "c"),
                new SupplyScene(
                        "second-choice", slices + wants(exactly("r", "") + ", " + exactly("s", isLarge)), CLAIMS, "b"),
                new SupplyScene(
                        "fall-back",
                        slices
                                + wants(
                                        "{name: r, firstAvailable: [{name: many, deviceClassName: $, count: 8}, {name: one, deviceClassName: $, %s}]}"
                                                .formatted(isLarge)),
                        CLAIMS,
                        "b"),
                new SupplyScene(
                        "all-large", slices + wants(exactly("r", "allocationMode: All, " + isLarge)), CLAIMS, "b"));
    }

    private static String object(String apiVersion, String kind, String metadata, String rest) {
        return "---\n{apiVersion: %s, kind: %s, metadata: {%s}, %s}\n".formatted(apiVersion, kind, metadata, rest);
    }

    private static String storageClass(String provisioner, String more) {
        return object(
                "storage.k8s.io/v1",
                "StorageClass",
                "name: $",
                "volumeBindingMode: WaitForFirstConsumer, provisioner: " + provisioner + more);
    }

    private static String claim(String claim, String size) {
        return object(
                "v1",
                "PersistentVolumeClaim",
                "namespace: $, name: " + claim,
                "spec: {storageClassName: $, accessModes: [ReadWriteOnce], resources: {requests: {storage: %s}}}"
                        .formatted(size));
    }

    private static String bound(String claim, String volume) {
        return claim(claim + ", annotations: {pv.kubernetes.io/bind-completed: 'yes'}", "1Gi")
                .replace("spec: {", "spec: {volumeName: $-%s, ".formatted(volume));
    }

    /** One that a single node can reach is named after it. */
    private static String volume(String volume, String size, String more) {
        return object(
                "v1",
                "PersistentVolume",
                "name: $-" + volume,
                "spec: {storageClassName: $, accessModes: [ReadWriteOnce], capacity: {storage: %s}, csi: {driver: $, volumeHandle: %s}%s}"
                        .formatted(size, volume, more));
    }

    private static String at(String node) {
        return ", nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [$-%s]}]}]}}"
                .formatted(node);
    }

    private static String capacity(String node, String size) {
        return object(
                "storage.k8s.io/v1",
                "CSIStorageCapacity",
                "namespace: $, name: " + node,
                "storageClassName: $, nodeTopology: {matchLabels: {kubernetes.io/hostname: $-%s}}, capacity: %s"
                        .formatted(node, size));
    }

    private static String limit(String node, int volumes) {
        return object(
                "storage.k8s.io/v1",
                "CSINode",
                "name: $-" + node,
                "spec: {drivers: [{name: $, nodeID: id, allocatable: {count: %d}}]}".formatted(volumes));
    }

    private static String running(String node, String claim) {
        return pod("on-" + node, "nodeName: $-" + node + ", " + MOUNTS.replace("data", claim));
    }

    private static String pod(String pod, String spec) {
        return object(
                "v1",
                "Pod",
                "namespace: $, name: " + pod,
                "spec: {containers: [{name: c, image: c}], %s}".formatted(spec));
    }

    private static String slice(String node, String devices) {
        return object(
                "resource.k8s.io/v1",
                "ResourceSlice",
                "name: $-" + node,
                "spec: {driver: $.example.com, nodeName: $-%1$s, pool: {name: %1$s, generation: 1, resourceSliceCount: 1}, devices: [%2$s]}"
                        .formatted(node, devices));
    }

    private static String wants(String requests) {
        return object(
                "resource.k8s.io/v1",
                "ResourceClaim",
                "namespace: $, name: gpu",
                "spec: {devices: {requests: [%s]}}".formatted(requests));
    }

    private static String exactly(String request, String more) {
        return "{name: %s, exactly: {deviceClassName: $, %s}}".formatted(request, more);
    }

    private static String selector(String expression) {
        return "selectors: [{cel: {expression: \"%s\"}}]".formatted(expression);
    }

    static SupplyScene named(String name) {
        return all().stream().filter(it -> it.name.equals(name)).findFirst().orElseThrow();
    }

    String surroundings() {
        return NeighbourScene.nodesOf(name) + objects.replace("$", name);
    }

    String waitingPod(String pod) {
        return pod(pod, "nodeSelector: {pool: $}, " + spec).replace("$", name);
    }

    Optional<String> expectedNode() {
        return expected.isEmpty() ? Optional.empty() : Optional.of(name + "-" + expected);
    }

    @Override
    public String toString() {
        return name;
    }
}
