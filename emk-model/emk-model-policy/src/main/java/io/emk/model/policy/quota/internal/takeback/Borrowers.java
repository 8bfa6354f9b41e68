package io.emk.model.policy.quota.internal.takeback;

import io.emk.model.policy.quota.internal.Holdings;
import io.emk.model.policy.quota.internal.Pool;
import io.emk.model.policy.quota.internal.Tree;
import io.emk.model.policy.quota.internal.WholePods;
import io.emk.model.policy.quota.internal.divide.Division;
import io.emk.model.policy.quota.internal.settle.Settlement;
import io.emk.model.types.Resources;
import io.emk.model.types.tenant.TenantObservation.BlockedPods;
import io.emk.model.types.tenant.TenantObservation.RunningPod;
import io.emk.model.types.tenant.TenantObservation.RunningPod.Control;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** The pool as it will be once the chosen victims have gone, and the choice of the next one. */
final class Borrowers {
    /** A pod that is still there this long after its grace period is stuck, and no longer counts as leaving. */
    private static final long STUCK_AFTER_MILLIS = 60_000;

    private static final Comparator<RunningPod> FIRST_TO_GO = Comparator.comparing(
                    (RunningPod pod) -> pod.control() == Control.BARE)
            .thenComparing(RunningPod::ready)
            .thenComparingInt(RunningPod::priority)
            .thenComparing(RunningPod::started, Comparator.reverseOrder())
            .thenComparing(RunningPod::name);

    private record BudgetName(int leaf, String name) {}

    private record Candidate(int leaf, int kinship, double excess) {
        static final Comparator<Candidate> FIRST_TO_GIVE = Comparator.comparingInt((Candidate each) -> -each.kinship())
                .thenComparingDouble(each -> -each.excess())
                .thenComparingInt(Candidate::leaf);
    }

    /** What each leaf will hold, by resource: its remaining use, or its protected room if that is more. */
    final Holdings[] levels;

    private final Settlement settlement;
    private final Division division;
    private final Pool pool;
    /** By resource, then by row. */
    private final long[][] remaining;

    private final int[] aboveShare;
    /** The pods of each leaf that are terminating or chosen. */
    private final Map<Integer, List<RunningPod>> leaving = new HashMap<>();

    private final Map<Integer, List<RunningPod>> sortedPods = new HashMap<>();
    private final Set<RunningPod> chosen = Collections.newSetFromMap(new IdentityHashMap<>());
    private final Map<BudgetName, Integer> disruptions = new HashMap<>();
    private long dueAt = Long.MAX_VALUE;

    Borrowers(Settlement settlement) {
        this.settlement = settlement;
        division = settlement.division();
        pool = division.pool();
        remaining =
                Arrays.stream(pool.columns).map(column -> column.used.clone()).toArray(long[][]::new);
        pool.detailed.stream().forEach(leaf -> {
            for (RunningPod pod : pool.rows.own(leaf).terminating()) {
                if (!isStuck(pod)) {
                    changeUse(leaf, pod, -1);
                    dueAt = Math.min(dueAt, stuckAt(pod));
                }
            }
        });
        levels = new Holdings[remaining.length];
        Arrays.setAll(
                levels,
                r -> division.holdings(r, leaf -> Math.max(remaining[r][leaf], division.protectedRoom(r, leaf))));
        leaving.keySet().forEach(this::updateLevels);
        aboveShare = pool.detailed.stream()
                .filter(leaf -> !pool.frozen[leaf] && isAboveAnyShare(leaf))
                .toArray();
    }

    /** Returns when a pod that was passed over comes of age, or one that is leaving counts as stuck. */
    long dueAt() {
        return dueAt;
    }

    /**
     * Chooses the next pod to go for a claimant, and counts it as gone.
     *
     * @param inTheWay is given a sentence for each budget or stuck pod that kept a pod from being chosen
     */
    Optional<Victim> evictOne(int claimant, int[] lacking, boolean withinFloor, Set<String> inTheWay) {
        List<Candidate> candidates = new ArrayList<>();
        for (int leaf : aboveShare) {
            double excess = 0;
            for (int r : lacking) {
                if (owes(leaf, claimant, r)) {
                    excess = Math.max(
                            excess,
                            (double) (remaining[r][leaf] - division.of(r).share()[leaf])
                                    / Math.max(1, pool.columns[r].capacity));
                }
            }
            if (excess > 0) {
                candidates.add(new Candidate(leaf, kinship(leaf, claimant), excess));
            }
        }
        // Nearly always the first will do, so the rest are sorted only if it does not.
        Optional<Victim> victim = candidates.stream()
                .min(Candidate.FIRST_TO_GIVE)
                .flatMap(first -> podOf(first.leaf(), claimant, lacking, withinFloor, inTheWay))
                .or(() -> candidates.stream()
                        .sorted(Candidate.FIRST_TO_GIVE)
                        .skip(1)
                        .flatMap(next -> podOf(next.leaf(), claimant, lacking, withinFloor, inTheWay).stream())
                        .findFirst());
        victim.ifPresent(this::evict);
        return victim;
    }

    /** A leaf owes room if it is above its share, and so is each of its groups that the claimant is no part of. */
    private boolean owes(int leaf, int claimant, int r) {
        if (pool.rows.tenantRow(leaf) == pool.rows.tenantRow(claimant)
                || !pool.tree.isUnder(leaf, levels[r].tightestLimit(claimant))) {
            return false;
        }
        for (int row = leaf; row != Tree.POOL && !pool.tree.isUnder(claimant, row); row = pool.tree.parentOf(row)) {
            if (remaining[r][row] <= division.of(r).share()[row]) {
                return false;
            }
        }
        return true;
    }

    /** Returns how many groups the two are both in. */
    private int kinship(int leaf, int claimant) {
        int shared = 0;
        for (int group = pool.tree.parentOf(leaf); group != Tree.POOL; group = pool.tree.parentOf(group)) {
            shared += shared > 0 || pool.tree.isUnder(claimant, group) ? 1 : 0;
        }
        return shared;
    }

    private Optional<Victim> podOf(int leaf, int claimant, int[] lacking, boolean withinFloor, Set<String> inTheWay) {
        // Its controller would only refill unless its quota falls first, which the write budget may have put off.
        int[] owedResources = Arrays.stream(lacking)
                .filter(r -> owes(leaf, claimant, r) && isCapped(leaf, r))
                .toArray();
        for (RunningPod pod : sortedPods.computeIfAbsent(
                leaf,
                unused ->
                        pool.rows.own(leaf).pods().stream().sorted(FIRST_TO_GO).toList())) {
            for (int r : owedResources) {
                if (pod.requests().get(pool.columns[r].resource) > 0
                        && !chosen.contains(pod)
                        && mayGo(leaf, pod, withinFloor, inTheWay)) {
                    return Optional.of(new Victim(leaf, pod, claimant, r, withinFloor));
                }
            }
        }
        return Optional.empty();
    }

    private boolean isCapped(int leaf, int r) {
        long quota =
                settlement.quotaOf(leaf).orElse(Resources.NONE).getOrDefault(pool.columns[r].resource, Long.MAX_VALUE);
        return quota <= division.of(r).share()[leaf];
    }

    private boolean mayGo(int leaf, RunningPod pod, boolean withinFloor, Set<String> inTheWay) {
        if (pod.goneBy().isPresent() || pod.control() == Control.PINNED) {
            if (pod.goneBy().isPresent() && isStuck(pod)) {
                inTheWay.add("Pod '%s/%s' has not terminated within its grace period."
                        .formatted(pool.rows.namespace(leaf), pod.name()));
            }
            return false;
        }
        long ofAge = pod.started().toEpochMilli() + pool.rules.minRuntime();
        if (!withinFloor && pool.now < ofAge) {
            dueAt = Math.min(dueAt, ofAge);
            return false;
        } else if (pod.budgets().size() > 1) {
            inTheWay.add("The PodDisruptionBudgets %s in '%s' select the same pods, which therefore cannot be evicted."
                    .formatted(new TreeSet<>(pod.budgets()), pool.rows.namespace(leaf)));
            return false;
        }
        for (String budget : pod.budgets()) {
            if (disruptions.getOrDefault(new BudgetName(leaf, budget), 0)
                    >= pool.rows.own(leaf).budgets().getOrDefault(budget, 0)) {
                inTheWay.add("PodDisruptionBudget '%s/%s' allows no further disruption."
                        .formatted(pool.rows.namespace(leaf), budget));
                return false;
            }
        }
        return true;
    }

    void evict(Victim victim) {
        chosen.add(victim.pod());
        book(victim, -1);
    }

    /** Undoes {@link #evict}. */
    void spare(Victim victim) {
        chosen.remove(victim.pod());
        book(victim, 1);
    }

    private void book(Victim victim, int sign) {
        changeUse(victim.leaf(), victim.pod(), sign);
        victim.pod()
                .budgets()
                .forEach(budget -> disruptions.merge(new BudgetName(victim.leaf(), budget), -sign, Integer::sum));
        updateLevels(victim.leaf());
    }

    private void updateLevels(int leaf) {
        long[] level = levelOf(leaf);
        for (int r = 0; r < levels.length; r++) {
            levels[r].set(leaf, level[r]);
        }
    }

    private void changeUse(int leaf, RunningPod pod, int sign) {
        List<RunningPod> pods = leaving.computeIfAbsent(leaf, unused -> new ArrayList<>());
        if (sign < 0) {
            pods.add(pod);
        } else {
            pods.remove(pod);
        }
        for (int r = 0; r < remaining.length; r++) {
            for (int row = leaf; row != Tree.POOL; row = pool.tree.parentOf(row)) {
                remaining[r][row] += sign * pod.requests().get(pool.columns[r].resource);
            }
        }
    }

    /**
     * A pod that its tenant's share has no room to bring back frees all of its room, also the part within that share.
     * Otherwise a claim on many tenants that are each a sliver above their shares would cost every one of them a pod.
     */
    private long[] levelOf(int leaf) {
        long[] gone = goneForGood(leaf);
        return pool.across(r -> {
            long kept = division.protectedRoom(r, leaf);
            if (gone[r] > 0) {
                long floor = division.claims().of(r).floor()[leaf];
                kept = Math.min(kept, Math.max(floor, Math.max(pool.columns[r].used[leaf], kept) - gone[r]));
            }
            return Math.max(remaining[r][leaf], kept);
        });
    }

    /** Returns the requests of a leaf's leaving pods that its share has no room for, by resource. */
    private long[] goneForGood(int leaf) {
        long[] back = pool.across(r -> remaining[r][leaf]);
        long[] share = pool.across(r -> division.of(r).share()[leaf]);
        for (RunningPod pod : leaving.getOrDefault(leaf, List.of())) {
            WholePods.admit(pool, List.of(new BlockedPods(pod.requests(), 1)), back, share);
        }
        return pool.across(r -> pool.columns[r].used[leaf] - back[r]);
    }

    /** Returns what is left to each leaf that loses pods for good, by resource. */
    Map<Integer, long[]> leftToVictims() {
        return leaving.keySet().stream()
                .filter(leaf -> Arrays.stream(goneForGood(leaf)).anyMatch(amount -> amount > 0))
                .collect(Collectors.toMap(leaf -> leaf, this::levelOf));
    }

    private boolean isAboveAnyShare(int leaf) {
        for (int r = 0; r < remaining.length; r++) {
            if (remaining[r][leaf] > division.of(r).share()[leaf]) {
                return true;
            }
        }
        return false;
    }

    private boolean isStuck(RunningPod pod) {
        return pool.now >= stuckAt(pod);
    }

    private static long stuckAt(RunningPod pod) {
        return pod.goneBy().orElseThrow().toEpochMilli() + STUCK_AFTER_MILLIS;
    }
}
