package io.emk.model.policy.quota.internal.settle;

import io.emk.model.policy.internal.Amounts;
import io.emk.model.policy.quota.internal.Column;
import io.emk.model.policy.quota.internal.Holdings;
import io.emk.model.policy.quota.internal.Pool;
import io.emk.model.policy.quota.internal.Tree;
import io.emk.model.policy.quota.internal.divide.Division;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;
import java.util.function.IntToLongFunction;

/** The quotas of one resource while writes are chosen: it finds the room for each increase by lowering idle quotas. */
final class Purse {
    /** How far a donor may be lowered. */
    enum Depth {
        TARGET,
        /** As far as it can go without calling for a raise of its own. */
        QUIET,
        FIRM
    }

    // For a tenant's first quota, up to this many donors go to their targets, rather than one far below.
    private static final int FEW_DONORS = 8;

    private record Source(int limit, Depth depth) {}

    /** Each quota once the writes chosen so far are done. */
    final long[] next;

    private final Division division;
    private final Moves moves;
    private final Budget budget;
    private final int r;
    private final Column column;
    private final Holdings written;
    private final Receipts receipts;
    private final Map<Source, Donors> donors = new HashMap<>();

    Purse(Division division, Moves moves, Budget budget, int r) {
        this.division = division;
        this.moves = moves;
        this.budget = budget;
        this.r = r;
        Pool pool = division.pool();
        column = pool.columns[r];
        next = column.quota.clone();
        written = division.holdings(r, column.occupied);
        receipts = new Receipts(pool, column);
        // Decreases of earlier plans that are not in force yet.
        for (int leaf : pool.tree.leaves) {
            long occupied = column.occupied[leaf];
            if (occupied != column.quota[leaf] && occupied != column.used[leaf] && !pool.frozen[leaf]) {
                written.set(leaf, Math.max(column.used[leaf], column.quota[leaf]));
                receipts.promise(leaf, occupied - written.level(leaf));
            }
        }
    }

    /** Lowers quotas until they keep every limit, and leave parents' floors and the rollout reserve free. */
    void endOvercommitment() {
        IntConsumer settle = limit -> {
            while (written.left(limit) < 0 && !budget.isSpent()) {
                int donor = firstDonor(new Source(limit, Depth.TARGET), any -> true);
                if (donor == Donors.NONE) {
                    return;
                }
                lower(donor, division.of(r).target()[donor]);
            }
            budget.deferred += written.left(limit) < 0 ? 1 : 0;
        };
        // Innermost first: what a group gives up for its own ceiling may settle the limits above it.
        division.pool().tree.upwards(settle);
        settle.accept(Tree.POOL);
    }

    /** Returns whether the budget allowed it. */
    boolean lower(int leaf, long quota) {
        if (quota >= next[leaf]) {
            return true;
        } else if (!budget.lower(leaf)) {
            return false;
        }
        long before = written.level(leaf);
        next[leaf] = quota;
        written.set(leaf, Math.max(column.used[leaf], quota));
        receipts.promise(leaf, before - written.level(leaf));
        return true;
    }

    /** Lowers the quotas with most to spare until the leaf can have this one, and returns whether it can. */
    boolean makeRoom(int leaf, long quota, Depth depth) {
        long more = quota - written.level(leaf);
        if (more <= 0 || !division.pool().rules.fairShare()) {
            return true;
        } else if (receipts.isOvercommitted(leaf)) {
            return false;
        }
        while (written.roomFor(leaf) < more) {
            if (!lowerOneDonor(leaf, more, new Source(written.tightestLimit(leaf), depth))) {
                return false;
            }
        }
        return true;
    }

    private boolean lowerOneDonor(int leaf, long more, Source source) {
        int donor = firstDonor(source, candidate -> helps(candidate, leaf, source));
        if (donor == Donors.NONE) {
            return false;
        }
        long missing = written.missing(leaf, source.limit(), more);
        long target = division.of(r).target()[donor];
        boolean gently = column.quota[leaf] == Column.NO_QUOTA && next[donor] - target > missing / FEW_DONORS;
        return lower(
                donor, gently ? target : Amounts.clamp(next[donor] - missing, least(donor, source.depth()), target));
    }

    /** What a donor gives up within its parent's floor is of use only to its siblings. */
    private boolean helps(int donor, int leaf, Source source) {
        long level = written.level(donor);
        long before = written.roomFor(leaf, source.limit());
        written.set(donor, level - spare(donor, source.depth()));
        boolean helps = donor != leaf && written.roomFor(leaf, source.limit()) > before;
        written.set(donor, level);
        return helps;
    }

    /** Returns the largest quota, up to the one given, that the leaf can have with no further decrease. */
    long affordable(int leaf, long quota) {
        long room = receipts.isOvercommitted(leaf) ? 0 : Math.max(0, written.roomFor(leaf));
        return Math.min(quota, Amounts.add(written.level(leaf), room));
    }

    /** Sets a quota that there is room for. */
    void raise(int leaf, long quota) {
        Set<Integer> waitsFor = budget.raise(leaf);
        long more = quota - written.level(leaf);
        if (more > 0 && division.pool().rules.fairShare()) {
            receipts.take(leaf, more, waitsFor::add);
            written.set(leaf, quota);
        }
        next[leaf] = quota;
    }

    private int firstDonor(Source source, IntPredicate wanted) {
        IntToLongFunction spare = leaf -> spare(leaf, source.depth());
        return donors.computeIfAbsent(
                        source, unused -> new Donors(division.pool().tree.leavesUnder(source.limit()), spare))
                .first(leaf -> spare.applyAsLong(leaf) <= 0, wanted);
    }

    private long spare(int leaf, Depth depth) {
        boolean mayGive = !division.pool().frozen[leaf] && next[leaf] <= column.quota[leaf];
        return mayGive ? written.level(leaf) - Math.max(column.used[leaf], least(leaf, depth)) : 0;
    }

    private long least(int leaf, Depth depth) {
        return switch (depth) {
            case TARGET -> division.of(r).target()[leaf];
            case QUIET -> moves.quietLevel(leaf);
            case FIRM -> division.of(r).firm()[leaf];
        };
    }
}
