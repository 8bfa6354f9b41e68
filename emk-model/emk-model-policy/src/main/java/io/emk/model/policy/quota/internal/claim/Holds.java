package io.emk.model.policy.quota.internal.claim;

import io.emk.model.policy.internal.Amounts;
import io.emk.model.policy.quota.internal.Column;
import io.emk.model.policy.quota.internal.History;
import io.emk.model.policy.quota.internal.History.Hold;
import io.emk.model.policy.quota.internal.History.Past;
import io.emk.model.policy.quota.internal.Pool;
import io.emk.model.policy.quota.internal.score.Usage;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** Keeps a service's room for a while after it has freed it, so that it can come back from a redeploy or a crash. */
final class Holds {
    private Holds() {}

    /** Returns the last cycle's holds that are still needed, and one for each fall in a service's use since. */
    static List<Hold> carryOn(Pool pool, Usage usage, History past, List<Details> details) {
        List<Hold> holds = stillNeeded(pool, usage, past);
        for (int r = 0; r < pool.columns.length && pool.rules.holdDown() > 0; r++) {
            Optional<Past> last = past.of(pool.columns[r].resource);
            if (last.isPresent()) {
                addFalls(
                        holds,
                        pool,
                        usage.places(),
                        pool.columns[r],
                        details.get(r).service(),
                        last.get());
            }
        }
        return holds;
    }

    private static List<Hold> stillNeeded(Pool pool, Usage usage, History past) {
        List<Hold> holds = new ArrayList<>();
        if (past.holds().isEmpty()) {
            return holds;
        }
        int[] rowOfPlace = new int[past.keys().length];
        Arrays.fill(rowOfPlace, -1);
        for (int leaf : pool.tree.leaves) {
            if (usage.places()[leaf] >= 0) {
                rowOfPlace[usage.places()[leaf]] = leaf;
            }
        }
        for (Hold hold : past.holds()) {
            int leaf = rowOfPlace[hold.row()];
            for (Column column : pool.columns) {
                if (leaf >= 0
                        && column.resource.equals(hold.resource())
                        && column.used[leaf] < hold.level()
                        && (hold.isTakenBack() ? pool.rules.evicts() : pool.now < hold.until())) {
                    // A claimant that is no longer seen waiting may be about to ask again, as after a restart, so its
                    // room is then held like any other. A clock that went back must not stretch a hold.
                    long until = hold.isTakenBack() && usage.isWaiting(leaf)
                            ? hold.until()
                            : Math.min(hold.until(), pool.now + pool.rules.holdDown());
                    if (hold.level() - column.used[leaf] <= pool.replacing(column, leaf)) {
                        until = pool.now + pool.rules.holdDown();
                    }
                    if (until > pool.now) {
                        holds.add(new Hold(leaf, column.resource, hold.level(), until));
                    }
                }
            }
        }
        return holds;
    }

    private static void addFalls(List<Hold> holds, Pool pool, int[] places, Column column, long[] service, Past last) {
        long[] lastService = last.service();
        for (int leaf : pool.tree.leaves) {
            int was = places[leaf];
            if (was >= 0 && service[leaf] < lastService[was]) {
                long batch =
                        Math.max(0, Math.min(column.used[leaf] - service[leaf], last.used()[was] - lastService[was]));
                long level = Math.min(last.share()[was], Amounts.add(lastService[was], batch));
                // An update that does not grow only swaps its pods, so it keeps their room whatever its share.
                long updated = Amounts.add(service[leaf], Math.max(0, pool.replacing(column, leaf)));
                if (updated <= lastService[was]) {
                    level = Math.max(level, updated + batch);
                }
                if (level > column.used[leaf]) {
                    holds.add(new Hold(leaf, column.resource, level, pool.now + pool.rules.holdDown()));
                }
            }
        }
    }

    /** Returns each leaf's highest hold of one kind. */
    static long[] levels(Pool pool, List<Hold> holds, String resource, boolean takenBack) {
        long[] levels = pool.zeros;
        boolean copied = false;
        for (Hold hold : holds) {
            if (hold.isTakenBack() == takenBack && hold.resource().equals(resource)) {
                levels = copied ? levels : new long[levels.length];
                copied = true;
                levels[hold.row()] = Math.max(levels[hold.row()], hold.level());
            }
        }
        return levels;
    }
}
