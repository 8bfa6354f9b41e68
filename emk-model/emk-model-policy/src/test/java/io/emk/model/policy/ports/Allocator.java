package io.emk.model.policy.ports;

import io.emk.model.types.port.PortRange;
import io.emk.model.types.port.PortService;
import io.emk.model.types.port.ServiceId;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** The API server's port allocator: one owner for each number, whole writes or none, and optimistic versions. */
final class Allocator {
    /** A stored Service. Its namespace is named after its group. */
    static final class Stored {
        String uid;
        int version;
        String group;
        List<Integer> ports;
        final Set<Integer> movedTo = new HashSet<>();
        PortService.Type type = PortService.Type.NODE_PORT;
        int healthCheckPort;
        boolean pinned;
        boolean terminating;
        Instant lastActive = Instant.EPOCH;
    }

    final Map<ServiceId, Stored> services = new TreeMap<>();

    private final PortRange range;
    private int created;

    Allocator(PortRange range) {
        this.range = range;
    }

    boolean create(ServiceId id, List<Integer> ports) {
        if (services.containsKey(id) || !canHave(id, ports)) {
            return false;
        }
        Stored stored = new Stored();
        stored.uid = "uid-" + ++created;
        stored.group = id.namespace().equals("none") ? null : id.namespace();
        stored.ports = List.copyOf(ports);
        services.put(id, stored);
        return true;
    }

    boolean update(ServiceId id, List<Integer> ports) {
        if (!services.containsKey(id) || !canHave(id, ports)) {
            return false;
        }
        services.get(id).ports = List.copyOf(ports);
        services.get(id).movedTo.retainAll(ports);
        services.get(id).version++;
        return true;
    }

    /** Makes the moves of one Service in one write. */
    boolean move(List<PortPlan.Move> moves) {
        PortService read = moves.get(0).service();
        Stored stored = services.get(read.id());
        if (stored == null || !stored.uid.equals(read.uid()) || !read.version().equals("v" + stored.version)) {
            return false;
        }
        List<Integer> ports = new ArrayList<>(stored.ports);
        ports.replaceAll(port -> moves.stream()
                .filter(move -> move.from() == port)
                .map(PortPlan.Move::to)
                .findFirst()
                .orElse(port));
        if (!update(read.id(), ports)) {
            return false;
        }
        moves.forEach(move -> stored.movedTo.add(move.to()));
        return true;
    }

    ServiceId ownerOf(int port) {
        return services.keySet().stream()
                .filter(id -> services.get(id).ports.contains(port) || services.get(id).healthCheckPort == port)
                .findFirst()
                .orElse(null);
    }

    List<PortService> list() {
        List<PortService> all = new ArrayList<>();
        services.forEach((id, stored) -> all.add(PortService.builder(id, stored.uid)
                .version("v" + stored.version)
                .group(stored.group)
                .type(stored.type)
                .nodePorts(stored.ports)
                .chosenByUser(stored.ports.stream()
                        .filter(port -> !stored.movedTo.contains(port))
                        .toList())
                .healthCheckPort(stored.healthCheckPort)
                .pinned(stored.pinned)
                .terminating(stored.terminating)
                .lastActive(stored.lastActive)
                .build()));
        return all;
    }

    private boolean canHave(ServiceId id, List<Integer> ports) {
        return ports.stream()
                .allMatch(port -> range.contains(port) && (ownerOf(port) == null || id.equals(ownerOf(port))));
    }
}
