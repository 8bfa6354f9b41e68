package io.emk.model.policy.shares;

/**
 * One party's claim on what {@link FairShares} divides. Start from {@link #of}. A bad value throws {@link
 * IllegalArgumentException} at the call that gives it.
 *
 * @param id who claims
 * @param weight its part of what is left after the floors, against the others' weights; 0 gets only what nobody else
 *     wants
 * @param floor what is set aside for it first, whatever its demand
 * @param ceiling the most that it may get, or {@link #UNLIMITED}
 * @param demand the most that it has a use for, or {@link #UNLIMITED}
 */
public record Claim(String id, double weight, long floor, long ceiling, long demand) {
    /** No ceiling, or a demand for all there is. */
    public static final long UNLIMITED = Long.MAX_VALUE;

    public Claim {
        if (id.isBlank()) {
            throw new IllegalArgumentException("A claim's id is '%s'. Give it a name.".formatted(id));
        }
        if (!Double.isFinite(weight) || weight < 0) {
            throw new IllegalArgumentException(
                    "Claim '%s' has weight %s. Supply a finite weight of 0 or more.".formatted(id, weight));
        }
        requireAmount(id, "floor", floor);
        requireAmount(id, "ceiling", ceiling);
        requireAmount(id, "demand", demand);
        if (floor > ceiling) {
            throw new IllegalArgumentException(
                    "Claim '%s' has a floor of %d, above its ceiling of %d. Lower the one or raise the other."
                            .formatted(id, floor, ceiling));
        }
    }

    /** Returns a claim of weight 1, with no floor or ceiling, that takes all it can get. */
    public static Claim of(String id) {
        return new Claim(id, 1, 0, UNLIMITED, UNLIMITED);
    }

    public Claim withWeight(double weight) {
        return new Claim(id, weight, floor, ceiling, demand);
    }

    public Claim withFloor(long floor) {
        return new Claim(id, weight, floor, ceiling, demand);
    }

    public Claim withCeiling(long ceiling) {
        return new Claim(id, weight, floor, ceiling, demand);
    }

    public Claim withDemand(long demand) {
        return new Claim(id, weight, floor, ceiling, demand);
    }

    /** Returns what it gets if there is enough for all. */
    long wanted() {
        return Math.max(floor, Math.min(ceiling, demand));
    }

    private static void requireAmount(String id, String what, long amount) {
        if (amount < 0) {
            throw new IllegalArgumentException(
                    "Claim '%s' has a %s of %d. Use zero or more.".formatted(id, what, amount));
        }
    }
}
