package io.emk.model.policy.quota.internal.score;

import io.emk.model.policy.internal.Amounts;
import io.emk.model.policy.quota.internal.Column;
import io.emk.model.policy.quota.internal.History;
import io.emk.model.policy.quota.internal.History.Past;
import io.emk.model.policy.quota.internal.Pool;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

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
    static Usage of(Pool pool, History past, @Nullable Scores start) {
        // Tenants seldom come or go, so usually every row is where it was.
        int[] places = Arrays.equals(past.keys(), pool.rows.keys) ? pool.tree.all : past.placesOf(pool.rows.keys);
        // Fractions of another capacity are of no use.
        Scores earlier = start != null && start.pool().capacity.equals(pool.capacity) ? start : null;
        double[] share = presentShares(pool, earlier);
        double[] lastShare = lastShares(pool, past, earlier);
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
        return new Usage(new int[0], zeros, zeros, Amounts.filled(size, History.NOT_BLOCKED));
    }

    public boolean isWaiting(int row) {
        return blockedSince[row] != History.NOT_BLOCKED;
    }

    public long blockedMillis(int row, long now) {
        return isWaiting(row) ? now - blockedSince[row] : 0;
    }

    /** Works out anew only the rows that have changed since the earlier cycle, and the groups above them. */
    private static double[] presentShares(Pool pool, @Nullable Scores earlier) {
        long[][] used = pool.byResource(r -> pool.columns[r].used);
        if (earlier == null || pool.changed == null) {
            return largestFractions(pool, used, pool.size());
        }
        int[] rows = IntStream.concat(Arrays.stream(pool.changed), Arrays.stream(pool.tree.groups))
                .toArray();
        double[] anew = largestFractions(pool, pool.byResource(r -> Amounts.pick(used[r], rows)), rows.length);
        double[] shares = earlier.usage().share().clone();
        for (int i = 0; i < rows.length; i++) {
            shares[rows[i]] = anew[i];
        }
        return shares;
    }

    /** Returns the shares of the use in the history. Where the earlier cycle wrote that history, it has them already. */
    private static double[] lastShares(Pool pool, History past, @Nullable Scores earlier) {
        int size = past.keys().length;
        long[][] used = pool.byResource(
                r -> past.of(pool.columns[r].resource).map(Past::used).orElseGet(() -> new long[size]));
        return earlier != null
                        && earlier.pool().size() == size
                        && Arrays.deepEquals(used, pool.byResource(r -> earlier.pool().columns[r].used))
                ? earlier.usage().share()
                : largestFractions(pool, used, size);
    }

    private static double[] largestFractions(Pool pool, long[][] used, int size) {
        double[] largest = new double[size];
        for (int r = 0; r < used.length; r++) {
            long capacity = pool.capacity.get(pool.columns[r].resource);
            for (int row = 0; capacity > 0 && row < size; row++) {
                largest[row] = Math.max(largest[row], (double) Math.min(used[r][row], capacity) / capacity);
            }
        }
        return largest;
    }

    private static long[] blockedSince(Pool pool, History past, int[] places) {
        long[] since = Amounts.filled(pool.size(), History.NOT_BLOCKED);
        pool.waitingLeaves().forEach(leaf -> {
            int was = places[leaf];
            // Getting a pod restarts the wait. Otherwise a tenant with a long queue would always be first.
            since[leaf] =
                    was < 0 || useGrew(pool, past, leaf, was) ? pool.now : Math.min(pool.now, past.blockedSince()[was]);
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
}
