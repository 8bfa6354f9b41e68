package io.emk.adapters.kubernetes.internal.ports;

import io.emk.model.policy.ports.PortRequest;
import io.emk.model.types.port.PortService;
import io.emk.model.types.port.ServiceId;
import io.fabric8.kubernetes.api.model.ManagedFieldsEntry;
import io.fabric8.kubernetes.api.model.Namespace;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.ServicePort;
import io.fabric8.kubernetes.api.model.ServiceSpec;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Reads fabric8's Services and namespaces in the ledger's terms. */
public final class PortServices {
    /** The label by which a namespace takes part. Its value is the group. */
    public static final String GROUP = "emk.io/ports";

    /** The annotation, or label, that pins a Service against moves. Any value but {@code false} does. */
    public static final String PINNED = "emk.io/pinned";

    /** The annotation that says when a Service was last in use, in RFC 3339. The default is its creation. */
    public static final String LAST_ACTIVE = "emk.io/last-active";

    /** The field manager of every move, by which the webhook knows to let it pass. */
    public static final String FIELD_MANAGER = "emk-ports";

    private PortServices() {}

    /** Returns a namespace's group; none if it is null or its label is missing or empty. */
    public static Optional<String> groupOf(@Nullable Namespace namespace) {
        return Optional.ofNullable(namespace)
                .map(it -> it.getMetadata().getLabels().get(GROUP))
                .filter(group -> !group.isEmpty());
    }

    /** Returns the node ports that a Service has or asks for, with any health-check port last. */
    public static List<Integer> portsOf(Service service) {
        List<Integer> ports = new ArrayList<>(nodePorts(service));
        if (healthCheckPort(service) != 0) {
            ports.add(healthCheckPort(service));
        }
        return ports;
    }

    /**
     * Returns what creating a Service would ask for. One with {@code generateName} gets a made-up name.
     *
     * @throws IllegalArgumentException if its namespace or name is missing or invalid
     */
    public static PortRequest toCreate(Service service) {
        ObjectMeta meta = service.getMetadata();
        boolean generated = meta != null && meta.getName() == null && meta.getGenerateName() != null;
        ServiceId id = generated
                ? new ServiceId(Objects.toString(meta.getNamespace(), ""), "generated-" + UUID.randomUUID())
                : idOf(service);
        return PortRequest.create(id, type(service), portsOf(service));
    }

    /**
     * Returns what updating a Service to this state would ask for.
     *
     * @throws IllegalArgumentException if its namespace or name is missing or invalid
     */
    public static PortRequest toUpdate(Service service) {
        return PortRequest.update(idOf(service), type(service), portsOf(service));
    }

    public static ServiceId idOf(Service service) {
        ObjectMeta meta = Objects.requireNonNullElseGet(service.getMetadata(), ObjectMeta::new);
        return new ServiceId(Objects.toString(meta.getNamespace(), ""), Objects.toString(meta.getName(), ""));
    }

    public static PortService read(Service service, Optional<String> group, Instant now) {
        ObjectMeta meta = service.getMetadata();
        return PortService.builder(idOf(service), meta.getUid())
                .version(meta.getResourceVersion())
                .group(group.orElse(null))
                .type(type(service))
                .nodePorts(nodePorts(service))
                .chosenByUser(chosenByUser(service))
                .healthCheckPort(healthCheckPort(service))
                .pinned(pins(meta.getAnnotations().get(PINNED))
                        || pins(meta.getLabels().get(PINNED)))
                .terminating(meta.getDeletionTimestamp() != null)
                .lastActive(lastActive(meta, now))
                .build();
    }

    /** The API server records who last set each field. A cached Service comes without that record, and gives no ports. */
    private static List<Integer> chosenByUser(Service service) {
        List<ManagedFieldsEntry> owners = service.getMetadata().getManagedFields();
        if (owners.isEmpty()) {
            return List.of();
        }
        return nodePorts(service).stream()
                .filter(port -> service.getSpec().getPorts().stream()
                        .filter(entry -> port.equals(entry.getNodePort()))
                        .noneMatch(entry -> owners.stream().anyMatch(owner -> isMoveOf(entry, owner))))
                .toList();
    }

    // A move sets nothing but node ports, so to own any field of an entry is to own its node port.
    private static boolean isMoveOf(ServicePort entry, ManagedFieldsEntry owner) {
        return FIELD_MANAGER.equals(owner.getManager())
                && owner.getFieldsV1().getAdditionalProperties().get("f:spec") instanceof Map<?, ?> spec
                && spec.get("f:ports") instanceof Map<?, ?> entries
                && entries.containsKey(
                        "k:{\"port\":%s,\"protocol\":\"%s\"}".formatted(entry.getPort(), entry.getProtocol()));
    }

    // A misspelt value, here and in lastActive, leaves the Service where it is.
    private static boolean pins(@Nullable String value) {
        return value != null && !value.strip().equalsIgnoreCase("false");
    }

    private static Instant lastActive(ObjectMeta meta, Instant now) {
        try {
            return Instant.parse(meta.getAnnotations()
                    .getOrDefault(LAST_ACTIVE, Objects.toString(meta.getCreationTimestamp(), ""))
                    .strip());
        } catch (DateTimeParseException e) {
            return now;
        }
    }

    private static PortService.Type type(Service service) {
        return isOfType(service, PortService.Type.LOAD_BALANCER)
                ? PortService.Type.LOAD_BALANCER
                : PortService.Type.NODE_PORT;
    }

    private static boolean isOfType(Service service, PortService.Type type) {
        return service.getSpec() != null
                && type.toString().equals(service.getSpec().getType());
    }

    // An update to another type may still name its old ports, which the API server then drops.
    private static List<Integer> nodePorts(Service service) {
        if (!isOfType(service, type(service))) {
            return List.of();
        }
        return service.getSpec().getPorts().stream()
                .map(ServicePort::getNodePort)
                .filter(port -> port != null && port != 0)
                .toList();
    }

    private static int healthCheckPort(Service service) {
        ServiceSpec spec = service.getSpec();
        return isOfType(service, PortService.Type.LOAD_BALANCER) && "Local".equals(spec.getExternalTrafficPolicy())
                ? Objects.requireNonNullElse(spec.getHealthCheckNodePort(), 0)
                : 0;
    }
}
