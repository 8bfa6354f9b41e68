package io.emk.adapters.cli.hosts;

import io.emk.adapters.kubernetes.internal.Patches;
import io.emk.adapters.kubernetes.internal.Untyped;
import io.emk.adapters.kubernetes.internal.hosts.BareMetalHost;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.api.model.Taint;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;

/** Plays Metal3's operator and its Cluster API provider, by their documented rules. A node is named after its host. */
final class Metal3Double {
    /** Hosts whose provisioning ends in an error. */
    final Set<String> failing = ConcurrentHashMap.newKeySet();

    /** The taints that the bootstrap configuration gives each new node. */
    volatile List<Taint> taints = List.of();

    /** Hosts that stay in provisioning for as long as they are here. */
    final Set<String> slow = ConcurrentHashMap.newKeySet();

    private final Map<String, List<String>> states = new ConcurrentHashMap<>();
    private final Random random = new Random(9);
    private final Scene scene;

    Metal3Double(Scene scene) {
        this.scene = scene;
    }

    /** Every state that a host has been in, in order. */
    List<String> statesOf(String host) {
        return states.getOrDefault(host, List.of());
    }

    void inspect(String host, int cpus) {
        setState(host, "available", "");
        scene.patchStatus(
                BareMetalHost.KIND,
                host,
                Map.of("hardware", Map.of("cpu", Map.of("count", cpus, "arch", "x86_64"), "ramMebibytes", 8192)));
    }

    /** Takes a Metal3Machine one step further, and returns its node once that has joined. */
    Optional<String> provision(String consumer) {
        GenericKubernetesResource host = heldBy(consumer).orElse(null);
        if (host == null) {
            associate(consumer);
            return Optional.empty();
        }
        String name = host.getMetadata().getName();
        if (failing.contains(name)) {
            setState(name, "provisioning", "Image provisioning failed: no disk");
        } else if (!slow.contains(name)) {
            setState(name, "provisioned", "");
            if (scene.workload.admin().nodes().withName(name).get() == null) {
                int cpus = host.<Integer>get("status", "hardware", "cpu", "count");
                scene.workload.createNode(name, "memory=7Gi,cpu=" + cpus, Map.of());
                if (!taints.isEmpty()) {
                    Patches.merge(
                            scene.workload.admin().nodes().withName(name), Map.of("spec", Map.of("taints", taints)));
                }
            }
            return Optional.of(name);
        }
        return Optional.empty();
    }

    /** Takes a deleted Metal3Machine one step further, and returns whether it no longer holds a host. */
    boolean release(String consumer) {
        heldBy(consumer).ifPresent(host -> {
            String name = host.getMetadata().getName();
            if (state(host).equals("deprovisioning")) {
                setState(name, "available", "");
                Patches.merge(
                        scene.object(BareMetalHost.KIND, name), Map.of("spec", Patches.entry("consumerRef", null)));
            } else {
                setState(name, "deprovisioning", "");
            }
        });
        return heldBy(consumer).isEmpty();
    }

    // Neither the size nor the lending hours are looked at: any host that matches the template may be taken.
    private void associate(String consumer) {
        Map<String, String> wanted = new Untyped(
                        scene.object(Scene.TEMPLATE, Scene.WORKERS).get())
                .get("spec", "template", "spec", "hostSelector", "matchLabels")
                .entries();
        List<GenericKubernetesResource> candidates = scene.list(BareMetalHost.KIND).stream()
                .filter(host -> host.getMetadata().getLabels().entrySet().containsAll(wanted.entrySet()))
                .filter(host -> host.get("spec", "consumerRef") == null && "available".equals(state(host)))
                .filter(host -> "".equals(host.get("status", "errorMessage")))
                .toList();
        if (!candidates.isEmpty()) {
            String name = candidates
                    .get(random.nextInt(candidates.size()))
                    .getMetadata()
                    .getName();
            Map<String, String> reference = Map.of("kind", "Metal3Machine", "namespace", scene.name, "name", consumer);
            Patches.merge(scene.object(BareMetalHost.KIND, name), Map.of("spec", Map.of("consumerRef", reference)));
            setState(name, "provisioning", "");
        }
    }

    private Optional<GenericKubernetesResource> heldBy(String consumer) {
        return scene.list(BareMetalHost.KIND).stream()
                .filter(host -> consumer.equals(host.get("spec", "consumerRef", "name")))
                .findFirst();
    }

    private static String state(GenericKubernetesResource host) {
        return host.get("status", "provisioning", "state");
    }

    private void setState(String host, String state, String error) {
        scene.patchStatus(
                BareMetalHost.KIND,
                host,
                Map.of(
                        "provisioning",
                        Map.of("ID", host, "state", state),
                        "errorMessage",
                        error,
                        "operationalStatus",
                        error.isEmpty() ? "OK" : "error",
                        "poweredOn",
                        true));
        List<String> seen = states.computeIfAbsent(host, name -> new CopyOnWriteArrayList<>());
        if (seen.isEmpty() || !seen.get(seen.size() - 1).equals(state)) {
            seen.add(state);
        }
    }
}
