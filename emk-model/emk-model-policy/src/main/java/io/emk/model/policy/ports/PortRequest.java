package io.emk.model.policy.ports;

import io.emk.model.types.port.PortService;
import io.emk.model.types.port.ServiceId;
import java.util.Collection;
import java.util.List;

/**
 * A write that is about to ask the API server for node ports.
 *
 * @param service the Service that asks
 * @param type the type that it will have
 * @param ports ascending, and each once
 * @param creates whether the write is a create
 */
public record PortRequest(ServiceId service, PortService.Type type, List<Integer> ports, boolean creates) {
    /** Takes the ports in any order. */
    public PortRequest {
        ports = ports.stream().distinct().sorted().toList();
    }

    /** Returns the request of a new Service that names these ports, any health-check port included. */
    public static PortRequest create(ServiceId service, PortService.Type type, Collection<Integer> ports) {
        return new PortRequest(service, type, List.copyOf(ports), true);
    }

    /** Returns the request of an existing Service that is to have these ports, those that it keeps included. */
    public static PortRequest update(ServiceId service, PortService.Type type, Collection<Integer> ports) {
        return new PortRequest(service, type, List.copyOf(ports), false);
    }

    @Override
    public String toString() {
        return (creates ? "create " : "update ") + service + ports;
    }
}
