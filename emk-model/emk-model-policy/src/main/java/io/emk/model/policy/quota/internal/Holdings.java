package io.emk.model.policy.quota.internal;

import io.emk.model.policy.internal.Amounts;
import java.util.Arrays;

/**
 * An amount of one resource for each leaf, added up against the limits above it: its parents' ceilings and the pool's
 * capacity. A parent counts for at least its floor, so the unused part of that is room for its own leaves alone.
 */
public final class Holdings {
    private final Tree tree;
    private final long capacity;
    private final long[] ceilings;
    private final long[] floors;
    private final Cells levels;
    // The sum of each group's children, after that of the pool's. A sum may pass the largest long and come back, so
    // the upper and lower 32 bits of the amounts are added up apart.
    private final long[] upperSums;
    private final long[] lowerSums;

    /** Reads {@code ceilings} and {@code floors} only in the groups' rows, and {@code amounts} in the leaves'. Write to none of them afterwards. */
    public Holdings(Tree tree, long capacity, long[] ceilings, long[] floors, long[] amounts) {
        this.tree = tree;
        this.capacity = capacity;
        this.ceilings = ceilings;
        this.floors = floors;
        levels = new Cells(amounts);
        upperSums = new long[tree.isFlat() ? 1 : amounts.length + 1];
        lowerSums = new long[upperSums.length];
        tree.upwards(group -> {
            addUpChildren(group);
            levels.set(group, Math.max(floors[group], sum(group)));
        });
        addUpChildren(Tree.POOL);
    }

    private void addUpChildren(int parent) {
        long upper = 0;
        long lower = 0;
        for (int child : tree.childrenOf(parent)) {
            upper += levels.get(child) >>> 32;
            lower += levels.get(child) & 0xFFFF_FFFFL;
        }
        upperSums[parent + 1] = upper;
        lowerSums[parent + 1] = lower;
    }

    public long level(int row) {
        return levels.get(row);
    }

    public void set(int leaf, long amount) {
        put(leaf, amount);
        for (int group = tree.parentOf(leaf); group != Tree.POOL; group = tree.parentOf(group)) {
            put(group, Math.max(floors[group], sum(group)));
        }
    }

    private void put(int row, long amount) {
        int slot = tree.parentOf(row) + 1;
        upperSums[slot] += (amount >>> 32) - (levels.get(row) >>> 32);
        lowerSums[slot] += (amount & 0xFFFF_FFFFL) - (levels.get(row) & 0xFFFF_FFFFL);
        levels.set(row, amount);
    }

    /** Returns what the children of a group or of the pool hold together. */
    public long sum(int parent) {
        long upper = upperSums[parent + 1];
        return upper > Integer.MAX_VALUE ? Long.MAX_VALUE : Amounts.add(upper << 32, lowerSums[parent + 1]);
    }

    /** Returns what is left of a group's ceiling or of the pool's capacity. It is negative once that is passed. */
    public long left(int limit) {
        long most = limit == Tree.POOL ? capacity : ceilings[limit];
        long sum = sum(limit);
        // A sum that stopped at the largest long hides how far it is over.
        return limit != Tree.POOL && most == Column.NO_CEILING
                ? Long.MAX_VALUE
                : sum == Long.MAX_VALUE ? -Long.MAX_VALUE : most - sum;
    }

    /** Returns whether every limit is kept. */
    public boolean fit() {
        return left(Tree.POOL) >= 0 && Arrays.stream(tree.groups).allMatch(group -> left(group) >= 0);
    }

    /** Returns how much more a leaf may hold. It is negative if a limit above the leaf is passed already. */
    public long roomFor(int leaf) {
        return roomFor(leaf, tightestLimit(leaf));
    }

    /** Returns how much more a leaf may hold as far as one limit above it is concerned. */
    public long roomFor(int leaf, int limit) {
        long unusedFloors = 0;
        for (int group = tree.parentOf(leaf); group != limit; group = tree.parentOf(group)) {
            unusedFloors += levels.get(group) - sum(group);
        }
        return plus(left(limit), unusedFloors);
    }

    /** Returns the group whose ceiling leaves a leaf least room, or {@link Tree#POOL} if the capacity does. */
    public int tightestLimit(int leaf) {
        int tightest = Tree.POOL;
        long least = Long.MAX_VALUE;
        long unusedFloors = 0;
        for (int group = tree.parentOf(leaf); group != Tree.POOL; group = tree.parentOf(group)) {
            long room = plus(left(group), unusedFloors);
            if (room < least) {
                least = room;
                tightest = group;
            }
            unusedFloors += levels.get(group) - sum(group);
        }
        return least <= plus(left(Tree.POOL), unusedFloors) ? tightest : Tree.POOL;
    }

    /** Returns how much must be freed under a limit before a leaf may hold {@code more}. */
    public long missing(int leaf, int limit, long more) {
        long room = roomFor(leaf, limit);
        return room < 0 ? Amounts.add(more, -room) : Math.max(0, more - room);
    }

    private static long plus(long signed, long amount) {
        return signed < 0 ? signed + amount : Amounts.add(signed, amount);
    }
}
