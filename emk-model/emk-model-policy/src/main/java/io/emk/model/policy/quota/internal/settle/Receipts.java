package io.emk.model.policy.quota.internal.settle;

import io.emk.model.policy.quota.internal.Column;
import io.emk.model.policy.quota.internal.Holdings;
import io.emk.model.policy.quota.internal.Pool;
import io.emk.model.policy.quota.internal.Tree;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntConsumer;

/**
 * Names the decreases that each increase of one resource depends on. Room under a limit, which is the pool's capacity or
 * a parent's ceiling, is either free now or promised by a decrease that has yet to take effect.
 */
final class Receipts {
    private static final class Promise {
        final int donor;
        long amount;

        Promise(int donor, long amount) {
            this.donor = donor;
            this.amount = amount;
        }
    }

    private static final class Limit {
        final boolean overcommitted;
        final Deque<Promise> promises = new ArrayDeque<>();
        long free;

        Limit(long free) {
            this.free = Math.max(0, free);
            overcommitted = free < 0;
        }
    }

    private final Tree tree;
    private final Map<Integer, Limit> limits = new HashMap<>();

    Receipts(Pool pool, Column column) {
        tree = pool.tree;
        Holdings inForce = new Holdings(tree, column.capacity, column.max, pool.zeros, column.occupied);
        limits.put(Tree.POOL, new Limit(inForce.left(Tree.POOL)));
        Arrays.stream(tree.groups)
                .filter(group -> column.max[group] != Column.NO_CEILING)
                .forEach(group -> limits.put(group, new Limit(inForce.left(group))));
    }

    /** Returns whether quotas and use pass a limit above the leaf now, in which case it may get no further room. */
    boolean isOvercommitted(int leaf) {
        return above(leaf).stream().anyMatch(limit -> limit.overcommitted);
    }

    void promise(int donor, long amount) {
        if (amount > 0) {
            above(donor).forEach(limit -> limit.promises.add(new Promise(donor, amount)));
        }
    }

    /** Takes an amount that is free or promised, and names each donor that it depends on. */
    void take(int leaf, long amount, IntConsumer donors) {
        for (Limit limit : above(leaf)) {
            long owed = Math.max(0, amount - limit.free);
            limit.free -= amount - owed;
            while (owed > 0) {
                Promise promise = limit.promises.getFirst();
                long part = Math.min(owed, promise.amount);
                donors.accept(promise.donor);
                owed -= part;
                promise.amount -= part;
                if (promise.amount == 0) {
                    limit.promises.removeFirst();
                }
            }
        }
    }

    private List<Limit> above(int leaf) {
        List<Limit> found = new ArrayList<>(1);
        int row = leaf;
        do {
            row = tree.parentOf(row);
            Limit limit = limits.get(row);
            if (limit != null) {
                found.add(limit);
            }
        } while (row != Tree.POOL);
        return found;
    }
}
