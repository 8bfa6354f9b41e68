package io.emk.model.policy.placement.enclave;

import io.emk.model.types.Resources;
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

    /**
     * A server as an enclave scheduler sees it.
     *
     * @param containers how many run here; a server with none could be switched off
     */
    public record Server(String name, Slice capacity, Slice used, int containers) {
        /** Returns a server that runs nothing. */
        public static Server idle(String name, Slice capacity) {
            return new Server(name, capacity, Slice.NONE, 0);
        }

        /** Returns whether the server runs anything. */
        public boolean active() {
            return containers > 0;
        }

        /** Returns whether the server has SGX. */
        public boolean hasEnclaves() {
            return capacity.epc() > 0;
        }

        /** Returns whether the slice fits in what is free. */
        public boolean hasRoomFor(Slice slice) {
            return slice.cpu() <= Math.max(0, capacity.cpu() - used.cpu())
                    && slice.memory() <= Math.max(0, capacity.memory() - used.memory())
                    && slice.epc() <= Math.max(0, capacity.epc() - used.epc());
        }
    }

    /**
     * Non-negative amounts of the three resources that an enclave scheduler weighs.
     *
     * @param cpu millicores
     * @param memory bytes
     * @param epc bytes of enclave page cache
     */
    public record Slice(long cpu, long memory, long epc) {
        /** Nothing of any resource. */
        public static final Slice NONE = new Slice(0, 0, 0);

        public Slice {
            if (cpu < 0 || memory < 0 || epc < 0) {
                throw new IllegalArgumentException(
                        "A slice has cpu %d, memory %d and EPC %d. Use zero or more.".formatted(cpu, memory, epc));
            }
        }

        /** Returns the CPU, memory and EPC among the amounts. */
        public static Slice of(Resources amounts) {
            return new Slice(amounts.get(Resources.CPU), amounts.get(Resources.MEMORY), amounts.get(Resources.EPC));
        }

        /** Returns the sum, which stops at {@link Long#MAX_VALUE}. */
        public Slice plus(Slice other) {
            return new Slice(sum(cpu, other.cpu), sum(memory, other.memory), sum(epc, other.epc));
        }

        /** Returns the difference, no less than zero. */
        public Slice minus(Slice other) {
            return new Slice(
                    Math.max(0, cpu - other.cpu), Math.max(0, memory - other.memory), Math.max(0, epc - other.epc));
        }

        /** Returns whether no amount is above that in {@code room}. */
        public boolean fitsIn(Slice room) {
            return cpu <= room.cpu && memory <= room.memory && epc <= room.epc;
        }

        /** Returns the largest share that this is of a resource that {@code whole} has. It may exceed 1. */
        public double dominantShareOf(Slice whole) {
            return Math.max(share(cpu, whole.cpu), Math.max(share(memory, whole.memory), share(epc, whole.epc)));
        }

        private static double share(long part, long whole) {
            return whole == 0 ? 0 : (double) part / whole;
        }

        private static long sum(long a, long b) {
            return a + b < 0 ? Long.MAX_VALUE : a + b;
        }
    }
}
