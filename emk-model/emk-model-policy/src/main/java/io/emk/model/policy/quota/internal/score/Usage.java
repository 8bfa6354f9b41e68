package io.emk.model.policy.quota.internal.score;

import io.emk.model.policy.quota.internal.Column;
import io.emk.model.policy.quota.internal.History;
import io.emk.model.policy.quota.internal.History.Past;
import io.emk.model.policy.quota.internal.Pool;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * How each row has been faring, carried on from the last cycle.
 *
 * @param places where each row stands in the last cycle's history, or -1
 * @param share the largest fraction of any one resource that it uses now
 * @param averageShare that fraction, averaged over time
 * @param blockedSince since when it has been waiting for pods, in epoch milliseconds
 */
@SuppressWarnings("ArrayRecordComponent") // Columns are shared, and never compared.
public record Usage(int[] places, double[] share, double[] averageShare, long[] blockedSince) {
    static Usage of(Pool pool, History past) {
        int[] places = past.placesOf(pool.rows.keys);
        double[] share = new double[pool.size()];
        double[] lastShare = new double[past.keys().length];
        for (Column column : pool.columns) {
            long capacity = pool.capacity.get(column.resource);
            raiseToFractions(share, column.used, capacity);
            past.of(column.resource).ifPresent(last -> raiseToFractions(lastShare, last.used(), capacity));
        }
        // A clock that went back counts as no time.
        double elapsed = (double) Math.max(0, pool.now - past.at().toEpochMilli());
        double forgotten = 1 - Math.pow(0.5, elapsed / pool.rules.usageHalfLife());
        double[] average = new double[share.length];
        for (int row = 0; row < average.length; row++) {
            int was = places[row];
            // The last cycle's use is what lasted until now, so further cycles in between change nothing.
            average[row] = was < 0
                    ? share[row]
                    : past.averageShare()[was] + forgotten * (lastShare[was] - past.averageShare()[was]);
        }
        return new Usage(places, share, average, blockedSince(pool, past, places));
    }

    /** Returns the usage of a pool in which nobody has ever run or waited. */
    static Usage none(int size) {
        double[] zeros = new double[size];
        return new Usage(new int[0], zeros, zeros, neverBlocked(size));
    }

    public boolean isWaiting(int row) {
        return blockedSince[row] != History.NOT_BLOCKED;
    }

    public long blockedMillis(int row, long now) {
        return isWaiting(row) ? now - blockedSince[row] : 0;
    }

    private static void raiseToFractions(double[] fractions, long[] used, long capacity) {
        for (int row = 0; row < fractions.length && capacity > 0; row++) {
            fractions[row] = Math.max(fractions[row], Math.min(1, (double) used[row] / capacity));
        }
    }

    private static long[] blockedSince(Pool pool, History past, int[] places) {
        long[] since = neverBlocked(pool.size());
        IntStream.concat(pool.blocked.stream(), pool.detailed.stream().filter(pool::isRolloutStalled))
                .forEach(leaf -> {
                    int was = places[leaf];
                    // Getting a pod restarts the wait. Otherwise a tenant with a long queue would always be first.
                    since[leaf] = was < 0 || useGrew(pool, past, leaf, was)
                            ? pool.now
                            : Math.min(pool.now, past.blockedSince()[was]);
                });
        pool.tree.upwards(group -> {
            for (int child : pool.tree.childrenOf(group)) {
                since[group] = Math.min(since[group], since[child]);
            }
        });
        return since;
    }

    private static boolean useGrew(Pool pool, History past, int leaf, int was) {
        for (Column column : pool.columns) {
            Optional<Past> last = past.of(column.resource);
            if (last.isPresent() && column.used[leaf] > last.get().used()[was]) {
                return true;
            }
        }
        return false;
    }

    private static long[] neverBlocked(int size) {
        long[] since = new long[size];
        Arrays.fill(since, History.NOT_BLOCKED);
        return since;
    }
}
