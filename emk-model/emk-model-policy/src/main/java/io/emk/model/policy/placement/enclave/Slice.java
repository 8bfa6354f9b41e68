package io.emk.model.policy.placement.enclave;

import io.emk.model.types.Resources;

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
