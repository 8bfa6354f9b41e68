package io.emk.model.policy.quota.internal.score;

import io.emk.model.policy.quota.internal.Column;
import io.emk.model.policy.quota.internal.History;
import io.emk.model.policy.quota.internal.History.Past;
import io.emk.model.policy.quota.internal.Pool;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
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
        int[] places = start != null && Arrays.equals(past.keys(), pool.rows.keys) && pool.tree.isFlat()
                ? pool.tree.leaves
                : past.placesOf(pool.rows.keys);
        double[] share = shares(pool, pool.size(), column -> column.used, start);
        double[] lastShare = shares(
                pool,
                past.keys().length,
                column -> past.of(column.resource).map(Past::used).orElse(null),
                start);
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

    /** Returns each row's largest fraction of any resource. What has not changed is taken from the earlier cycle. */
    @SuppressWarnings("ReferenceEquality") // A column that has not changed is the same array.
    private static double[] shares(
            Pool pool, int size, Function<Column, long @Nullable []> usedOf, @Nullable Scores start) {
        List<Column> columns = Arrays.stream(pool.columns)
                .filter(column -> usedOf.apply(column) != null)
                .toList();
        long[][] used = columns.stream().map(usedOf).toArray(long[][]::new);
        long[] capacity = columns.stream()
                .mapToLong(column -> pool.capacity.get(column.resource))
                .toArray();
        if (start != null && start.pool().capacity.equals(pool.capacity) && used.length == pool.columns.length) {
            if (IntStream.range(0, used.length).allMatch(r -> used[r] == start.pool().columns[r].used)
                    && used.length > 0) {
                return start.usage().share();
            } else if (pool.changed != null
                    && used.length > 0
                    && IntStream.range(0, used.length).allMatch(r -> used[r] == pool.columns[r].used)) {
                double[] shares = start.usage().share().clone();
                IntStream.concat(Arrays.stream(pool.changed), Arrays.stream(pool.tree.groups))
                        .forEach(row -> shares[row] = largestFraction(used, capacity, row));
                return shares;
            }
        }
        double[] shares = new double[size];
        for (int row = 0; row < size; row++) {
            shares[row] = largestFraction(used, capacity, row);
        }
        return shares;
    }

    private static double largestFraction(long[][] used, long[] capacity, int row) {
        double largest = 0;
        for (int r = 0; r < used.length; r++) {
            largest = capacity[r] == 0 ? largest : Math.max(largest, (double) used[r][row] / capacity[r]);
        }
        return Math.min(1, largest);
    }

    private static long[] blockedSince(Pool pool, History past, int[] places) {
        long[] since = neverBlocked(pool.size());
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

    private static long[] neverBlocked(int size) {
        long[] since = new long[size];
        Arrays.fill(since, History.NOT_BLOCKED);
        return since;
    }
}
