package io.emk.model.policy.quota.internal.settle;

import io.emk.model.policy.internal.Amounts;
import io.emk.model.policy.quota.internal.Column;
import io.emk.model.policy.quota.internal.Holdings;
import io.emk.model.policy.quota.internal.Tree;
import io.emk.model.policy.quota.internal.claim.Claim;
import io.emk.model.policy.quota.internal.divide.Allotment;
import io.emk.model.policy.quota.internal.divide.Division;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * The quotas of one resource between two plans. Headroom is a cache: it stays where it is until somebody's pod needs it.
 * Not thread-safe.
 */
final class Cache {
    /** Why a pod cannot have its room. */
    enum Refusal {
        CEILING,
        OTHER_QUOTA,
        PARENT_CEILING,
        FULL,
        SET_ASIDE
    }

    final long[] quota;
    final long[] used;

    private final Division division;
    private final int r;
    private final Column column;
    /** The larger of each quota and its use. */
    private final Holdings written;
    /** Use, and the room that the plan protects. */
    private final Holdings granted;
    /** That, and the room that is being saved up for those below their shares. */
    private final Holdings claimed;
    // Made at the first raise that needs a donor: the leaves with idle quota, those with most first.
    private @Nullable NavigableSet<Integer> donors;

    Cache(Division division, int r) {
        this.division = division;
        this.r = r;
        column = division.pool().columns[r];
        used = column.used.clone();
        quota = column.quota.clone();
        written = division.holdings(r, column.occupied);
        granted = division.holdings(r, this::grantedLevel);
        claimed = division.holdings(r, this::claimedLevel);
    }

    /** Takes in a leaf's quota, as written and as in force, and its use. */
    void observe(int leaf, long newQuota, long enforced, long newUse) {
        if (donors != null) {
            donors.remove(leaf);
        }
        quota[leaf] = newQuota;
        used[leaf] = newUse;
        written.set(leaf, Math.max(newUse, Math.max(newQuota, enforced)));
        granted.set(leaf, grantedLevel(leaf));
        claimed.set(leaf, claimedLevel(leaf));
        if (donors != null && isDonor(leaf)) {
            donors.add(leaf);
        }
    }

    /** Returns why the plan does not let a leaf use this much, if it does not. */
    Optional<Refusal> refusal(int leaf, long needed) {
        if (needed > column.max[leaf]) {
            return Optional.of(Refusal.CEILING);
        } else if (needed > division.claims().of(r).ceiling()[leaf]) {
            return Optional.of(Refusal.OTHER_QUOTA);
        }
        Holdings book = needed <= division.of(r).share()[leaf] ? granted : claimed;
        long more = needed - book.level(leaf);
        if (more <= 0 || more <= book.roomFor(leaf)) {
            return Optional.empty();
        }
        int limit = book.tightestLimit(leaf);
        if (limit != Tree.POOL) {
            return Optional.of(
                    limit == division.pool().rows.tenantRow(leaf) ? Refusal.CEILING : Refusal.PARENT_CEILING);
        }
        return Optional.of(needed - used[leaf] > column.capacity - totalUse() ? Refusal.FULL : Refusal.SET_ASIDE);
    }

    private long totalUse() {
        return Arrays.stream(division.pool().tree.leaves)
                .mapToLong(leaf -> used[leaf])
                .reduce(0, Amounts::add);
    }

    /**
     * Finds the room for a leaf's use to grow to {@code needed}, and changes nothing. So that a growing tenant costs
     * few writes, its quota becomes twice its present use, though it leaves half of the free room for the next tenant.
     *
     * @param lowered is given the new quota of each donor
     * @return the leaf's new quota, or empty if there is not that much idle quota
     */
    OptionalLong raise(int leaf, long needed, Map<Integer, Long> lowered) {
        Map<Integer, Long> levelsBefore = new HashMap<>();
        long more = needed - written.level(leaf);
        // Room that somebody asked for is taken only once all headroom has gone, and then no more than is needed.
        takeFromDonors(leaf, more, true, lowered, levelsBefore);
        takeFromDonors(leaf, more, false, lowered, levelsBefore);
        long room = written.roomFor(leaf);
        levelsBefore.forEach(written::set);
        if (more > room && (more > 0 || room < 0)) {
            return OptionalLong.empty();
        }
        long most = Math.min(
                Amounts.add(written.level(leaf), room),
                Amounts.add(claimed.level(leaf), Math.max(0, claimed.roomFor(leaf))));
        long doubled = Math.min(
                Amounts.add(used[leaf], used[leaf]), division.claims().of(r).ceiling()[leaf]);
        long headroom = Math.max(0, Math.min(doubled - needed, (most - needed) / 2));
        return OptionalLong.of(needed + headroom - headroom % column.step);
    }

    private void takeFromDonors(
            int leaf, long more, boolean headroomOnly, Map<Integer, Long> lowered, Map<Integer, Long> levelsBefore) {
        if (written.roomFor(leaf) >= more) {
            return;
        }
        // The order of the donors depends on their levels, so these are put back before the set is used again.
        for (int donor : donors()) {
            int limit = written.tightestLimit(leaf);
            long missing = written.missing(leaf, limit, more);
            long level = written.level(donor);
            if (missing == 0 || (headroomOnly && level <= askedLevel(donor))) {
                break;
            } else if (donor != leaf && division.pool().tree.isUnder(donor, limit)) {
                long after = headroomOnly ? askedLevel(donor) : Math.max(granted.level(donor), level - missing);
                written.set(donor, after);
                if (written.missing(leaf, limit, more) < missing) {
                    levelsBefore.putIfAbsent(donor, level);
                    lowered.put(donor, after);
                } else {
                    written.set(donor, level);
                }
            }
        }
    }

    private NavigableSet<Integer> donors() {
        if (donors == null) {
            donors = new TreeSet<>(
                    Comparator.<Integer>comparingLong(leaf -> -Math.max(0, written.level(leaf) - askedLevel(leaf)))
                            .thenComparingLong(leaf -> granted.level(leaf) - written.level(leaf))
                            .thenComparingInt(leaf -> leaf));
            Arrays.stream(division.pool().tree.leaves).filter(this::isDonor).forEach(donors::add);
        }
        return donors;
    }

    private boolean isDonor(int leaf) {
        return quota[leaf] != Column.NO_QUOTA
                && !division.pool().frozen[leaf]
                && written.level(leaf) > granted.level(leaf);
    }

    /** A quota may have come to cover more of its floor than the plan could grant, and keeps that too. */
    private long grantedLevel(int leaf) {
        long floor =
                Math.min(division.claims().of(r).floor()[leaf], division.of(r).share()[leaf]);
        return Math.max(Math.max(used[leaf], Math.min(quota[leaf], floor)), division.protectedRoom(r, leaf));
    }

    private long claimedLevel(int leaf) {
        Allotment allotment = division.of(r);
        return Math.max(
                grantedLevel(leaf),
                allotment.granted()[leaf] < allotment.share()[leaf] ? allotment.share()[leaf] : 0);
    }

    /** Returns the level down to which a quota is headroom, rather than a request or room to roll. */
    private long askedLevel(int leaf) {
        Claim claim = division.claims().of(r);
        long roomToRoll = claim.roomToRoll()[leaf] > claim.live()[leaf] ? claim.roomToRoll()[leaf] : 0;
        return Math.max(
                granted.level(leaf),
                Math.min(division.of(r).firm()[leaf], Math.max(claim.declared()[leaf], roomToRoll)));
    }
}
