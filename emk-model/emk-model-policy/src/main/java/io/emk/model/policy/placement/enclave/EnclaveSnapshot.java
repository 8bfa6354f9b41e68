package io.emk.model.policy.placement.enclave;

import io.emk.model.policy.internal.Amounts;
import io.emk.model.types.Resources;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * All that an enclave scheduler knows when it places one container.
 *
 * @param plainBacklog the summed minima of the other waiting containers that need no enclave
 * @param enclaveBacklog the summed minima of the other waiting containers that need one
 */
public record EnclaveSnapshot(Request request, List<Server> servers, Slice plainBacklog, Slice enclaveBacklog) {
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
        return sum(Server::capacity, enclaveServersOnly);
    }

    /** Returns the dominant share in use of all servers, or of those with SGX. */
    public double load(boolean enclaveServersOnly) {
        Slice all = capacity(enclaveServersOnly);
        // A full EPC says nothing of the room for containers that need none.
        Slice counted = enclaveServersOnly ? all : new Slice(all.cpu(), all.memory(), 0);
        return sum(Server::used, enclaveServersOnly).dominantShareOf(counted);
    }

    private Slice sum(Function<Server, Slice> part, boolean enclaveServersOnly) {
        Slice sum = Slice.NONE;
        for (Server server : servers) {
            sum = !enclaveServersOnly || server.hasEnclaves() ? sum.plus(part.apply(server)) : sum;
        }
        return sum;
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
            return new Slice(
                    Amounts.add(cpu, other.cpu), Amounts.add(memory, other.memory), Amounts.add(epc, other.epc));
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
    }

    /**
     * A container that runs for a time on any slice between a minimum and a maximum.
     *
     * <p>Slices are named by a level: 0 is the minimum, 1 the maximum, and all three resources move together.
     */
    public record Request(Slice minimum, Slice maximum, Duration duration) {
        public Request {
            if (!minimum.fitsIn(maximum)) {
                throw new IllegalArgumentException(
                        "The minimum %s is above the maximum %s. Lower it.".formatted(minimum, maximum));
            }
            if (minimum.epc() == 0 && maximum.epc() > 0) {
                throw new IllegalArgumentException(
                        "The request is for 0 to %d bytes of EPC. An enclave needs some: raise the minimum."
                                .formatted(maximum.epc()));
            }
            if (duration.isNegative() || duration.isZero()) {
                throw new IllegalArgumentException("The duration is %s. Use a positive one.".formatted(duration));
            }
        }

        /** Returns whether only a server with SGX can run the container. */
        public boolean needsEnclave() {
            return maximum.epc() > 0;
        }

        /**
         * Returns the slice at a level, rounded down.
         *
         * @throws IllegalArgumentException if the level is outside 0 to 1
         */
        public Slice slice(double level) {
            if (!(level >= 0 && level <= 1)) {
                throw new IllegalArgumentException("The level is %s. Use 0 to 1.".formatted(level));
            }
            if (level == 0 || level == 1) {
                return level == 0 ? minimum : maximum;
            }
            Slice span = maximum.minus(minimum);
            return minimum.plus(new Slice(
                    (long) (span.cpu() * level), (long) (span.memory() * level), (long) (span.epc() * level)));
        }

        /**
         * Returns ¼ CPU + ¼ memory + ½ EPC, each granted over maximum, for the slice at a level. A resource that is not
         * asked for counts as granted in full.
         */
        public double utility(double level) {
            Slice granted = slice(level);
            return met(granted.cpu(), maximum.cpu()) / 4
                    + met(granted.memory(), maximum.memory()) / 4
                    + met(granted.epc(), maximum.epc()) / 2;
        }

        private static double met(long granted, long most) {
            return most == 0 ? 1 : (double) granted / most;
        }
    }
}
