package io.emk.model.policy.quota.internal.takeback;

import io.emk.model.policy.quota.internal.History;
import io.emk.model.policy.quota.internal.History.Hold;
import io.emk.model.policy.quota.internal.Pool;
import io.emk.model.policy.quota.internal.WholePods;
import io.emk.model.policy.quota.internal.claim.Claim;
import io.emk.model.policy.quota.internal.divide.Division;
import io.emk.model.policy.quota.internal.settle.Settlement;
import io.emk.model.types.Resources;
import io.emk.model.types.tenant.TenantObservation.BlockedPods;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Goes through the blocked pods that fit within their shares, and finds each its room or evicts nothing for it. */
final class Claimants {
    /** Claims that agree in all this find the same pods in their way, so once one has failed the rest are not tried. */
    private record Attempt(Resources pod, int parent, boolean withinFloor) {}

    private final Settlement settlement;
    private final Division division;
    private final Pool pool;
    private final Borrowers borrowers;
    private final List<Victim> victims = new ArrayList<>();
    /** What each claimant is to have of each resource that it lacked. */
    private final Map<Integer, long[]> owed = new LinkedHashMap<>();

    private final Map<Attempt, Set<String>> failed = new HashMap<>();
    private final Map<Integer, Set<String>> obstacles = new HashMap<>();
    private final int allowance;
    private long dueAt = Long.MAX_VALUE;

    Claimants(Settlement settlement) {
        this.settlement = settlement;
        division = settlement.division();
        pool = division.pool();
        borrowers = new Borrowers(settlement);
        allowance = Math.max(
                0,
                pool.rules.evictionsPerMinute() - division.history().evictions().size());
    }

    TakeBacks serve() {
        // Room that is on its way goes to those for whom it was taken, and after them floors come first.
        division.claims().waiting().leaves().stream()
                .filter(leaf -> !pool.frozen[leaf])
                .sorted(Comparator.comparing((Integer leaf) ->
                                !any(r -> division.claims().of(r).takenBack()[leaf] > 0))
                        .thenComparing(leaf -> !isBelowFloor(leaf)))
                .forEach(this::serve);
        spareTheUnneeded();
        if (victims.size() >= allowance) {
            long oldest =
                    division.history().evictions().stream().min(Long::compare).orElse(pool.now);
            dueAt = Math.min(dueAt, oldest + History.MINUTE);
        }
        List<Hold> holds = new ArrayList<>();
        owed.forEach((leaf, levels) -> IntStream.range(0, levels.length)
                .filter(r -> levels[r] > 0)
                .forEach(r -> holds.add(new Hold(leaf, pool.columns[r].resource, levels[r], Hold.UNTIL_SERVED))));
        return new TakeBacks(
                settlement,
                List.copyOf(victims.subList(0, Math.min(allowance, victims.size()))),
                holds,
                holds.isEmpty() ? Map.of() : borrowers.leftToVictims(),
                obstacles,
                Math.min(dueAt, borrowers.dueAt()));
    }

    private void serve(int leaf) {
        long[] needed = pool.across(r -> division.claims().of(r).beforePods()[leaf]);
        long[] share = pool.across(r -> lastingShare(r, leaf));
        // A tenant that is above its own share of anything takes from nobody, so evictions never run both ways.
        if (any(r -> needed[r] > share[r])) {
            return;
        }
        for (BlockedPods alike : pool.waitingPods(leaf)) {
            long[] size = pool.sizeOf(alike.each());
            for (long left = Math.min(alike.count(), WholePods.fitting(size, needed, share)); left > 0; left--) {
                long[] withPod = pool.across(r -> needed[r] + size[r]);
                if (!claim(leaf, alike.each(), withPod)) {
                    break;
                }
                System.arraycopy(withPod, 0, needed, 0, needed.length);
            }
        }
    }

    /** Room that is held beyond the share justifies no further eviction: once the hold ends, the victim would evict in return. */
    private long lastingShare(int r, int leaf) {
        long share = division.of(r).share()[leaf];
        long steady = division.steadyShare(r, leaf);
        Claim claim = division.claims().of(r);
        // An update's extra pod is due to it beyond its share.
        long takenBack = pool.stalled.get(leaf) ? 0 : claim.takenBack()[leaf];
        return Math.max(claim.held()[leaf], takenBack) > steady ? Math.min(share, steady) : share;
    }

    /** Returns whether the leaf's use can grow to {@code withPod}, once the victims that this adds have gone. */
    private boolean claim(int leaf, Resources pod, long[] withPod) {
        int[] lacking = IntStream.range(0, withPod.length)
                .filter(r -> withPod[r] > division.of(r).granted()[leaf])
                .toArray();
        if (lacking.length == 0) {
            return true;
        }
        boolean withinFloor = Arrays.stream(lacking).allMatch(r -> isWithinFloor(r, leaf, withPod[r]));
        boolean begun = Arrays.stream(lacking)
                .allMatch(r -> withPod[r] <= division.claims().of(r).takenBack()[leaf]);
        long due = division.claims().scores().usage().blockedSince()[leaf] + pool.rules.takeBackAfter();
        if (!withinFloor && !begun && pool.now < due) {
            dueAt = Math.min(dueAt, due);
            return false;
        }
        Attempt attempt = new Attempt(pod, pool.tree.parentOf(leaf), withinFloor);
        Set<String> inTheWay = failed.getOrDefault(attempt, new TreeSet<>());
        long[] levelsBefore = pool.across(r -> borrowers.levels[r].level(leaf));
        int victimsBefore = victims.size();
        Arrays.stream(lacking).forEach(r -> borrowers.levels[r].set(leaf, Math.max(levelsBefore[r], withPod[r])));
        boolean mayEvict = victimsBefore < allowance && !failed.containsKey(attempt);
        for (int[] still = stillLacking(leaf, lacking); still.length > 0; still = stillLacking(leaf, lacking)) {
            Optional<Victim> victim =
                    mayEvict ? borrowers.evictOne(leaf, still, withinFloor, inTheWay) : Optional.empty();
            if (victim.isEmpty()) {
                while (victims.size() > victimsBefore) {
                    borrowers.spare(victims.remove(victims.size() - 1));
                }
                Arrays.stream(lacking).forEach(r -> borrowers.levels[r].set(leaf, levelsBefore[r]));
                if (mayEvict
                        && Arrays.stream(lacking)
                                .allMatch(r -> withPod[r] - levelsBefore[r] <= pod.get(pool.columns[r].resource))) {
                    failed.put(attempt, inTheWay);
                }
                obstacles.computeIfAbsent(leaf, unused -> new TreeSet<>()).addAll(inTheWay);
                return false;
            }
            victims.add(victim.get());
        }
        long[] levels = owed.computeIfAbsent(leaf, unused -> new long[withPod.length]);
        Arrays.stream(lacking).forEach(r -> levels[r] = withPod[r]);
        return true;
    }

    private int[] stillLacking(int leaf, int[] lacking) {
        return Arrays.stream(lacking)
                .filter(r -> borrowers.levels[r].roomFor(leaf) < 0)
                .toArray();
    }

    /** A large pod that was chosen late can make smaller ones before it needless. */
    private void spareTheUnneeded() {
        for (int v = victims.size() - 1; v >= 0; v--) {
            Victim victim = victims.get(v);
            borrowers.spare(victim);
            if (owed.entrySet().stream()
                    .anyMatch(claim ->
                            any(r -> claim.getValue()[r] > 0 && borrowers.levels[r].roomFor(claim.getKey()) < 0))) {
                borrowers.evict(victim);
            } else {
                victims.remove(v);
            }
        }
    }

    private boolean isBelowFloor(int leaf) {
        int tenant = pool.rows.tenantRow(leaf);
        return any(r -> pool.columns[r].used[tenant] < pool.columns[r].min[tenant]);
    }

    /** A tenant's namespaces have one floor between them. */
    private boolean isWithinFloor(int r, int leaf, long amount) {
        int tenant = pool.rows.tenantRow(leaf);
        long ofItsOthers = tenant == leaf ? 0 : pool.columns[r].used[tenant] - pool.columns[r].used[leaf];
        return amount <= pool.columns[r].min[tenant] - ofItsOthers;
    }

    private boolean any(IntPredicate ofResource) {
        return IntStream.range(0, pool.columns.length).anyMatch(ofResource);
    }
}
