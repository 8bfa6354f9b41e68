package io.emk.model.policy.ports;

import io.emk.model.types.port.PortService;
import io.emk.model.types.port.ServiceId;
import java.util.Collection;
import java.util.List;

/** A write that is about to ask the API server for node ports. Immutable. */
public final class PortRequest {
    private final ServiceId service;
    private final PortService.Type type;
    private final List<Integer> ports;
    private final boolean creates;

    private PortRequest(ServiceId service, PortService.Type type, Collection<Integer> ports, boolean creates) {
        this.service = service;
        this.type = type;
        this.ports = ports.stream().distinct().sorted().toList();
        this.creates = creates;
    }

    /** Returns the request of a new Service that names these ports, any health-check port included. */
    public static PortRequest create(ServiceId service, PortService.Type type, Collection<Integer> ports) {
        return new PortRequest(service, type, ports, true);
    }

    /** Returns the request of an existing Service that is to have these ports, those that it keeps included. */
    public static PortRequest update(ServiceId service, PortService.Type type, Collection<Integer> ports) {
        return new PortRequest(service, type, ports, false);
    }

    /** Returns the Service that asks. */
    public ServiceId service() {
        return service;
    }

    /** Returns the type that it will have. */
    public PortService.Type type() {
        return type;
    }

    /** Returns the ports, ascending and each once. */
    public List<Integer> ports() {
        return ports;
    }

    /** Returns whether the write is a create. */
    public boolean creates() {
        return creates;
    }

    @Override
    public String toString() {
        return (creates ? "create " : "update ") + service + ports;
    }
}
