package io.emk.model.policy.shares;

import io.emk.model.policy.internal.Amounts;
import io.emk.model.policy.internal.WaterFill;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A capacity divided among claims, in whole units, by the rule that divides quotas. Immutable.
 *
 * <pre>{@code
 * FairShares shares = FairShares.divide(1000, List.of(Claim.of("paid").withWeight(3), Claim.of("free")));
 * long limit = shares.get("paid").amount(); // 750
 * }</pre>
 *
 * <p>Floors come first. The rest goes out by weight, and what one claim cannot take goes to the others. The shares never
 * add up to more than the capacity, and to less only if every claim is met. A claim's k-th unit above its floor goes
 * out in the order of (k − ½)/weight, ties by id, so more capacity never lowers a share. Those levels are
 * compared to 12 digits, so a share above 10¹¹ can be off in its last places; the sum never is.
 */
public final class FairShares {
    /** Claims this much lighter than the heaviest could not win one unit of the largest long, so they wait a round. */
    private static final double NEGLIGIBLE = 1e-100;

    private static final int SHOWN = 5;

    private final long capacity;
    private final long unused;
    private final Map<String, Share> shares;

    private FairShares(long capacity, long unused, Map<String, Share> shares) {
        this.capacity = capacity;
        this.unused = unused;
        this.shares = shares;
    }

    /**
     * Divides the capacity. If the floors do not fit in it, they all shrink by one factor.
     *
     * @throws IllegalArgumentException if the capacity is negative or an id repeats
     */
    public static FairShares divide(long capacity, Collection<Claim> claims) {
        if (capacity < 0) {
            throw new IllegalArgumentException("The capacity is %d. Use zero or more.".formatted(capacity));
        }
        List<Claim> byId =
                claims.stream().sorted(Comparator.comparing(Claim::id)).toList();
        long[] floors = byId.stream().mapToLong(Claim::floor).toArray();
        long[] given = new long[floors.length];
        double[] bySize = Arrays.stream(floors).asDoubleStream().toArray();
        boolean floorsFit =
                WaterFill.fill(capacity, 1, bySize, new long[floors.length], floors, given) == WaterFill.ALL_MET;
        if (floorsFit) {
            fillByWeight(capacity, byId, floors, given);
        }
        Map<String, Share> shares = new LinkedHashMap<>();
        for (int i = 0; i < given.length; i++) {
            Claim claim = byId.get(i);
            Bound bound = floorsFit ? boundOf(claim, given[i]) : Bound.CAPACITY;
            if (shares.put(claim.id(), new Share(claim, given[i], bound)) != null) {
                throw new IllegalArgumentException(
                        "Claim '%s' appears twice. Give each its own id.".formatted(claim.id()));
            }
        }
        return new FairShares(capacity, capacity - Amounts.sum(given), shares);
    }

    /** Fills in rounds, each among the heaviest that still want more. Claims of weight 0 are equals in the last. */
    private static void fillByWeight(long capacity, List<Claim> claims, long[] floors, long[] given) {
        double[] weights = new double[given.length];
        long[] demands = new long[given.length];
        double heaviest;
        do {
            heaviest = IntStream.range(0, given.length)
                    .filter(i -> given[i] < claims.get(i).wanted())
                    .mapToDouble(i -> claims.get(i).weight())
                    .max()
                    .orElse(0);
            for (int i = 0; i < given.length; i++) {
                weights[i] = heaviest == 0 ? 1 : Math.min(1, claims.get(i).weight() / heaviest);
                demands[i] = weights[i] < NEGLIGIBLE ? 0 : claims.get(i).wanted();
            }
        } while (WaterFill.fill(capacity, 1, weights, floors, demands, given) == WaterFill.ALL_MET && heaviest > 0);
    }

    private static Bound boundOf(Claim claim, long amount) {
        if (amount < claim.wanted()) {
            return Bound.WEIGHT;
        }
        return amount > claim.demand() ? Bound.FLOOR : amount == claim.demand() ? Bound.DEMAND : Bound.CEILING;
    }

    /**
     * Returns one claim's share.
     *
     * @throws IllegalArgumentException if no claim has this id
     */
    public Share get(String id) {
        Share share = shares.get(id);
        if (share == null) {
            throw new IllegalArgumentException(
                    "There is no claim '%s'. Use the id of one that was given.".formatted(id));
        }
        return share;
    }

    /** Returns every share, in order of id. */
    public List<Share> all() {
        return List.copyOf(shares.values());
    }

    /** Returns each amount by id, in order of id. */
    public Map<String, Long> amounts() {
        Map<String, Long> amounts = new LinkedHashMap<>();
        shares.forEach((id, share) -> amounts.put(id, share.amount));
        return Collections.unmodifiableMap(amounts);
    }

    /** Returns what no claim can take. */
    public long unused() {
        return unused;
    }

    /** Returns one line, with the first few shares. */
    @Override
    public String toString() {
        String first = shares.values().stream()
                .limit(SHOWN)
                .map(share -> share.claim.id() + " " + share.amount)
                .collect(Collectors.joining(", "));
        return (capacity - unused) + " of " + capacity + " shared" + (first.isEmpty() ? "" : ": " + first)
                + (shares.size() > SHOWN ? " and " + (shares.size() - SHOWN) + " more" : "");
    }

    /**
     * One party's claim on what is divided. Start from {@link #of}. A bad value throws {@link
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
        private long wanted() {
            return Math.max(floor, Math.min(ceiling, demand));
        }

        private static void requireAmount(String id, String what, long amount) {
            if (amount < 0) {
                throw new IllegalArgumentException(
                        "Claim '%s' has a %s of %d. Use zero or more.".formatted(id, what, amount));
            }
        }
    }

    /** What decided a share. */
    public enum Bound {
        /** It got all that it asked for. */
        DEMAND,
        /** It asked for less than its floor, and got the floor. */
        FLOOR,
        /** It asked for more than its ceiling, and got the ceiling. */
        CEILING,
        /** It wants more, and got its floor and its part by weight of the rest. */
        WEIGHT,
        /** The floors do not fit in the capacity. */
        CAPACITY
    }

    /**
     * What one claim gets.
     *
     * @param claim the claim
     * @param amount in the unit of the capacity
     * @param boundBy what decided the amount
     */
    public record Share(Claim claim, long amount, Bound boundBy) {
        /** Returns why, as a sentence. */
        public String reason() {
            return claim.id() + " gets " + amount + ": " + why() + ".";
        }

        private String why() {
            return switch (boundBy) {
                case DEMAND -> "all that it asks for";
                case FLOOR -> "its floor, though it asks for only " + claim.demand();
                case CEILING -> "its ceiling";
                case WEIGHT -> (claim.floor() > 0 ? "its floor of " + claim.floor() + ", and " : "") + byWeight();
                case CAPACITY ->
                    "the floors add up to more than the capacity, which is shared in proportion to them; its own is "
                            + claim.floor();
            };
        }

        private String byWeight() {
            String weight =
                    BigDecimal.valueOf(claim.weight()).stripTrailingZeros().toPlainString();
            return claim.weight() == 0
                    ? "only what nobody else wants, since its weight is 0"
                    : "what a weight of " + weight + " earns when there is too little for all";
        }

        @Override
        public String toString() {
            return reason();
        }
    }
}
