package io.emk.model.policy.placement.enclave;

import java.util.ArrayList;
import java.util.List;

/**
 * All that an enclave scheduler knows when it places one container.
 *
 * @param plainBacklog the summed minima of the other waiting containers that need no enclave
 * @param enclaveBacklog the summed minima of the other waiting containers that need one
 */
public record EnclaveSnapshot(EnclaveRequest request, List<Server> servers, Slice plainBacklog, Slice enclaveBacklog) {
    private static final double[] LEVELS = {1, 0.5, 0};

    public EnclaveSnapshot {
        servers = List.copyOf(servers);
    }

    /** Returns the servers and slices that fit: the maximum, the midpoint and the minimum on each server in turn. */
    public List<Assignment> feasible() {
        int levels = request.minimum().equals(request.maximum()) ? 1 : LEVELS.length;
        List<Assignment> feasible = new ArrayList<>();
        for (int server = 0; server < servers.size(); server++) {
            for (int i = 0; i < levels; i++) {
                if (servers.get(server).hasRoomFor(request.slice(LEVELS[i]))) {
                    feasible.add(new Assignment(server, LEVELS[i]));
                }
            }
        }
        return feasible;
    }

    /**
     * Returns the consolidation that choosing an idle server earns: 1/(1 + k), where k active servers have room for the
     * minimum. Choosing an active server earns 1.
     */
    public double consolidationIfIdle() {
        int passedOver = 0;
        for (Server server : servers) {
            if (server.active() && server.hasRoomFor(request.minimum())) {
                passedOver++;
            }
        }
        return 1.0 / (1 + passedOver);
    }

    /** Returns the summed capacity of all servers, or of those with SGX. */
    public Slice capacity(boolean enclaveServersOnly) {
        Slice sum = Slice.NONE;
        for (Server server : servers) {
            if (!enclaveServersOnly || server.hasEnclaves()) {
                sum = sum.plus(server.capacity());
            }
        }
        return sum;
    }

    /** Returns the dominant share in use of all servers, or of those with SGX. */
    public double load(boolean enclaveServersOnly) {
        Slice used = Slice.NONE;
        for (Server server : servers) {
            if (!enclaveServersOnly || server.hasEnclaves()) {
                used = used.plus(server.used());
            }
        }
        Slice capacity = capacity(enclaveServersOnly);
        // A full EPC says nothing of the room for containers that need none.
        return used.dominantShareOf(enclaveServersOnly ? capacity : new Slice(capacity.cpu(), capacity.memory(), 0));
    }
}
