package io.emk.adapters.kubernetes.internal.hosts;

import io.emk.adapters.kubernetes.internal.Json;
import io.emk.adapters.kubernetes.internal.Patches;
import io.emk.adapters.kubernetes.internal.Untyped;
import io.emk.model.types.Resources;
import io.emk.model.types.host.LendingHours;
import io.emk.model.types.node.PodRequest;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.dsl.base.ResourceDefinitionContext;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One version of a Metal3 BareMetalHost, with what its owner has stated in annotations. */
public final class BareMetalHost extends Untyped {
    /** The kind, for a client or an informer. */
    public static final ResourceDefinitionContext KIND = kind("metal3.io", "v1alpha1", "BareMetalHost");

    /** The annotation that names who lends the host. */
    public static final String OWNER = "emk.io/owner";

    /** The annotation with the text of the {@link LendingHours}. Without it the host is always lent. */
    public static final String LENDING_HOURS = "emk.io/lending-hours";

    /** The annotation with the time zone of the lending hours. */
    public static final String TIME_ZONE = "emk.io/time-zone";

    /** The annotation with amounts that add to or replace what Metal3 has found, such as {@code nvidia.com/gpu=1}. */
    public static final String RESOURCES = "emk.io/resources";

    /** The annotation by which the owner takes the host back, with any value but {@code false}. */
    public static final String RECLAIMED = "emk.io/reclaimed";

    /** The label, with a pool's name as its value, that the pool's Metal3MachineTemplate must select. */
    public static final String CHOSEN_FOR = "emk.io/chosen-for";

    private static final int KUBELET_MAX_PODS = 110;

    public BareMetalHost(GenericKubernetesResource resource) {
        super(resource);
    }

    /** Lists the hosts of one namespace, or with null of all, from the API server. */
    public static List<BareMetalHost> list(KubernetesClient management, @Nullable String namespace) {
        var hosts = management.genericKubernetesResources(KIND);
        return sorted((namespace == null ? hosts.inAnyNamespace() : hosts.inNamespace(namespace))
                .list()
                .getItems());
    }

    /** Views hosts, by namespace and name. */
    public static List<BareMetalHost> sorted(List<GenericKubernetesResource> resources) {
        return resources.stream()
                .map(BareMetalHost::new)
                .sorted(Comparator.comparing(BareMetalHost::namespace).thenComparing(BareMetalHost::name))
                .toList();
    }

    /** Returns the {@link #OWNER}: empty if none is stated. */
    public String owner() {
        return annotations().getOrDefault(OWNER, "");
    }

    /**
     * Returns the lending hours.
     *
     * @throws IllegalArgumentException if the annotations are malformed
     */
    public LendingHours hours() {
        return LendingHours.parse(
                annotations().getOrDefault(LENDING_HOURS, "always"),
                annotations().get(TIME_ZONE));
    }

    /** Returns whether the owner has taken the host back, or is deleting it. */
    public boolean reclaimed() {
        return !annotations().getOrDefault(RECLAIMED, "false").equalsIgnoreCase("false")
                || deletingSince().isPresent();
    }

    /** Takes the host back, or lends it again. Only a running operator drains and releases it. */
    public void setReclaimed(KubernetesClient management, boolean reclaimed) {
        Patches.setMetadata(in(management, KIND), "annotations", RECLAIMED, reclaimed ? "true" : null);
    }

    /** Returns Metal3's provisioning state, such as {@code available}: empty before Metal3 has seen the host. */
    public String state() {
        return get("status", "provisioning", "state").text();
    }

    /** Returns the name of the Metal3Machine that holds the host. */
    public Optional<String> consumer() {
        return get("spec", "consumerRef", "name").optionalText();
    }

    /** Returns whether it has the label of a pool. */
    public boolean isChosenFor(String pool) {
        return pool.equals(labels().get(CHOSEN_FOR));
    }

    /** Sets or clears the label. The server refuses on a changed host, which another pool or leader may have chosen. */
    public void setChosenFor(KubernetesClient management, @Nullable String pool) {
        Patches.mergeMetadata(in(management, KIND), metadata(), Map.of("labels", Patches.entry(CHOSEN_FOR, pool)));
    }

    public Optional<String> error() {
        return get("status", "errorMessage").optionalText();
    }

    /** Why Metal3 would not give the host to a machine, apart from an error or a selector. */
    public Optional<String> obstacle() {
        if (consumer().isPresent()) {
            return consumer().map(consumer -> "it is held by " + consumer);
        }
        if (!state().equals("available") && !state().equals("ready")) {
            return Optional.of(state().isEmpty() ? "Metal3 has not seen it yet" : "its state is " + state());
        }
        return Stream.of(
                        "baremetalhost.metal3.io/paused",
                        "baremetalhost.metal3.io/detached",
                        "capm3.metal3.io/unhealthy",
                        "capi.metal3.io/unhealthy")
                .filter(annotations()::containsKey)
                .findFirst()
                .map(annotation -> "it has the annotation " + annotation);
    }

    /** The hardware that Metal3 has inspected, overlaid with {@link #RESOURCES}, which may be refused. */
    public Resources size() {
        Json hardware = get("status", "hardware");
        // Which disk takes the system is not known yet, and the kubelet keeps a tenth of it free.
        long disk = hardware.get("storage").elements().stream()
                .mapToLong(drive -> drive.get("sizeBytes").number(0))
                .min()
                .orElse(0);
        Resources size = Resources.of(
                        Resources.CPU, 1000 * hardware.get("cpu", "count").number(0))
                .with(Resources.MEMORY, hardware.get("ramMebibytes").number(0) << 20)
                .with("ephemeral-storage", disk / 10 * 9)
                .with(PodRequest.PODS, KUBELET_MAX_PODS);
        Resources stated = Resources.parse(annotations().getOrDefault(RESOURCES, ""));
        for (String name : stated.names()) {
            size = size.with(name, stated.get(name));
        }
        return size;
    }

    /** The value of {@code kubernetes.io/arch}. */
    public String architecture() {
        String arch = get("status", "hardware", "cpu", "arch")
                .optionalText()
                .or(() -> get("spec", "architecture").optionalText())
                .orElse("x86_64");
        return Map.of("x86_64", "amd64", "aarch64", "arm64").getOrDefault(arch, arch);
    }
}
