package io.emk.model.policy.quota.internal.settle;

import io.emk.model.policy.quota.internal.Pool;
import io.emk.model.policy.quota.internal.divide.Division;
import io.emk.model.policy.quota.internal.settle.Moves.Move;
import io.emk.model.policy.quota.internal.settle.Purse.Depth;
import io.emk.model.types.Resources;
import io.emk.model.types.tenant.TenantObservation;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Chooses a plan's writes, the most pressing first. Each increase is paid for by free room or by named decreases. */
final class WriteChooser {
    private final Division division;
    private final Pool pool;
    private final Moves[] moves;
    private final Budget budget;
    private final Purse[] purses;
    private final BitSet[] toRaise;

    WriteChooser(Division division) {
        this.division = division;
        pool = division.pool();
        moves = new Moves[pool.columns.length];
        Arrays.setAll(moves, r -> new Moves(division, r));
        budget = new Budget(pool.rules.writeBudget());
        purses = new Purse[pool.columns.length];
        toRaise = new BitSet[purses.length];
    }

    Settlement choose() {
        BitSet pressing = new BitSet();
        BitSet optional = new BitSet();
        BitSet[] toLower = new BitSet[purses.length];
        Arrays.setAll(toLower, r -> classify(r, pressing, optional));
        pool.limitsOthers.stream()
                .filter(leaf -> purses.length > 0 && !pool.frozen[leaf])
                .forEach(optional::set);
        optional.andNot(pressing);
        // Most cycles write nothing, and are spared the books that paying for a write takes.
        if (pressing.isEmpty()
                && optional.isEmpty()
                && IntStream.range(0, purses.length)
                        .allMatch(r -> toLower[r].isEmpty()
                                && division.holdings(r, pool.columns[r].occupied)
                                        .fit())) {
            return settlement();
        }
        for (int r = 0; r < purses.length; r++) {
            purses[r] = new Purse(division, moves[r], budget, r);
            for (int leaf : toLower[r].stream().toArray()) {
                budget.deferred += purses[r].lower(leaf, division.of(r).target()[leaf]) ? 0 : 1;
            }
        }
        if (pool.rules.fairShare()) {
            Arrays.stream(purses).forEach(Purse::endOvercommitment);
        }
        long[] blockedSince = division.claims().scores().usage().blockedSince();
        List<Integer> inOrder = Stream.concat(
                        pressing.stream().boxed().sorted(Comparator.comparingLong(leaf -> blockedSince[leaf])),
                        optional.stream().boxed())
                .toList();
        // Every need is met before any headroom is added, so that no quota goes up and then down again in one plan.
        inOrder.forEach(this::meetNeed);
        inOrder.forEach(this::addHeadroom);
        return settlement();
    }

    /** Notes the leaves to raise, and returns those to lower. */
    private BitSet classify(int r, BitSet pressing, BitSet optional) {
        BitSet toLower = new BitSet();
        toRaise[r] = new BitSet();
        moves[r].forEachInDoubt(leaf -> {
            Move move = pool.frozen[leaf] ? Move.STAY : moves[r].of(leaf);
            if (move == Move.LOWER) {
                toLower.set(leaf);
            } else if (move != Move.STAY) {
                toRaise[r].set(leaf);
                (move == Move.RAISE_NOW ? pressing : optional).set(leaf);
            }
        });
        return toLower;
    }

    private boolean lacksFirm(int r, int leaf) {
        return toRaise[r].get(leaf) && purses[r].next[leaf] < division.of(r).firm()[leaf];
    }

    private void meetNeed(int leaf) {
        boolean needed = pool.limitsOthers.get(leaf);
        boolean possible = !budget.isSpent();
        for (int r = 0; r < purses.length; r++) {
            if (lacksFirm(r, leaf)) {
                long firm = division.of(r).firm()[leaf];
                needed = true;
                possible = possible
                        && (purses[r].makeRoom(leaf, firm, Depth.QUIET) || purses[r].makeRoom(leaf, firm, Depth.FIRM));
            }
        }
        if (needed && (!possible || budget.isSpent())) {
            budget.deferred++;
            Arrays.stream(toRaise).forEach(leaves -> leaves.clear(leaf));
        } else if (needed) {
            budget.raise(leaf);
            for (int r = 0; r < purses.length; r++) {
                if (lacksFirm(r, leaf)) {
                    purses[r].raise(leaf, division.of(r).firm()[leaf]);
                }
            }
        }
    }

    private void addHeadroom(int leaf) {
        for (int r = 0; r < purses.length; r++) {
            // A quota that has just paid for another's need is topped up, if it must be, by a later plan.
            if (!toRaise[r].get(leaf) || purses[r].next[leaf] < pool.columns[r].quota[leaf]) {
                continue;
            }
            long wish = moves[r].wish(leaf);
            if (!pool.raisesOnAdmission && !budget.isSpent()) {
                purses[r].makeRoom(leaf, wish, Depth.QUIET);
            }
            long quota = purses[r].affordable(
                    leaf, pool.raisesOnAdmission ? wish : division.of(r).target()[leaf]);
            if (!budget.raised.containsKey(leaf) && (budget.isSpent() || quota < moves[r].quietLevel(leaf))) {
                budget.deferred++;
                return;
            } else if (quota > purses[r].next[leaf]) {
                purses[r].raise(leaf, quota);
            }
        }
    }

    private Settlement settlement() {
        List<Write> decreases = new ArrayList<>();
        List<Write> increases = new ArrayList<>();
        Map<Integer, Resources> afterPlan = new HashMap<>();
        budget.lowered.stream().forEach(leaf -> {
            Resources after = afterDecrease(leaf);
            decreases.add(new Write(leaf, false, pool.rows.own(leaf).quota(), after, List.of()));
            afterPlan.put(leaf, after);
        });
        budget.raised.forEach((leaf, donors) -> {
            TenantObservation seen = pool.rows.own(leaf);
            Resources after = pool.amounts(r -> purses[r].next[leaf]);
            Optional<Resources> before =
                    Optional.ofNullable(afterPlan.put(leaf, after)).or(seen::quota);
            boolean givesRoom = before.isPresent() || !after.fitsIn(seen.used());
            (givesRoom ? increases : decreases).add(new Write(leaf, givesRoom, before, after, List.copyOf(donors)));
        });
        decreases.addAll(increases);
        // With nothing written, planning again would only put the same writes off.
        return new Settlement(division, decreases, decreases.isEmpty() ? 0 : budget.deferred, afterPlan);
    }

    private Resources afterDecrease(int leaf) {
        Resources after = pool.rows.own(leaf).quota().orElseThrow();
        for (int r = 0; r < purses.length; r++) {
            if (purses[r].next[leaf] < pool.columns[r].quota[leaf]) {
                after = after.with(pool.columns[r].resource, purses[r].next[leaf]);
            }
        }
        return after;
    }
}
