package io.emk.model.policy.quota;

import java.time.Instant;
import java.util.Arrays;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/**
 * What one cycle remembers for the next: each tenant's decayed usage, how its demand has moved, and since when it has
 * been blocked. Immutable. Losing it is safe: fairness then starts again from present use.
 */
public final class QuotaState {
    /** Remembers nothing. */
    public static final QuotaState EMPTY =
            new QuotaState(Instant.EPOCH, new String[0], new double[0], new long[0], new BurstHistory[0]);

    static final long NOT_BLOCKED = Long.MAX_VALUE;
    private static final double MILLIS_AN_HOUR = 3_600_000;

    final Instant at;
    final String[] ids;
    final double[] averageShare;

    /** Epoch milliseconds. */
    final long[] blockedSince;

    final BurstHistory[] bursts;

    QuotaState(Instant at, String[] sortedIds, double[] averageShare, long[] blockedSince, BurstHistory[] bursts) {
        this.at = at;
        this.ids = sortedIds;
        this.averageShare = averageShare;
        this.blockedSince = blockedSince;
        this.bursts = bursts;
    }

    /**
     * Reads what {@link #format} wrote, in this or an earlier release.
     *
     * @throws IllegalArgumentException naming the line, if the text is damaged, cut short or of a later version
     */
    public static QuotaState parse(String text) {
        return QuotaStateFormat.parse(text);
    }

    /** Returns the state as versioned text, with one line for each tenant. */
    public String format() {
        return QuotaStateFormat.format(this);
    }

    /** Returns the time of the snapshot that this state comes from. */
    public Instant updatedAt() {
        return at;
    }

    /** Returns the tenant's dominant share of the pool, averaged over time; empty if it is not remembered. */
    public OptionalDouble averageShare(String id) {
        int index = Arrays.binarySearch(ids, id);
        return index < 0 ? OptionalDouble.empty() : OptionalDouble.of(averageShare[index]);
    }

    /** Returns the state at the snapshot, with its tenants in its order. Those that have left are forgotten. */
    QuotaState advance(QuotaSnapshot snapshot, TenantColumns columns, double[] shares, QuotaSettings settings) {
        Demands[] demands = columns.demands;
        long now = snapshot.now().toEpochMilli();
        // A clock that went back counts as no time.
        double elapsed = (double) Math.max(0, now - at.toEpochMilli());
        double kept = Math.pow(0.5, elapsed / settings.usageHalfLife().toMillis());
        int[] places = placesOf(snapshot.ids);
        BurstHistory[] next = new BurstHistory[demands.length];
        for (int r = 0; r < next.length; r++) {
            next[r] = new BurstHistory(demands[r].resource, demands[r].used, demands[r].live);
            BurstHistory past = burstsOf(demands[r].resource);
            if (past != null && ids.length > 0) {
                next[r].continueFrom(past, places, elapsed / MILLIS_AN_HOUR);
            }
        }
        double[] averages = new double[places.length];
        long[] since = new long[places.length];
        Arrays.fill(since, NOT_BLOCKED);
        for (int i : snapshot.tree.leaves) {
            int was = places[i];
            averages[i] = was < 0 ? shares[i] : averageShare[was] + (1 - kept) * (shares[i] - averageShare[was]);
            if (columns.blocked[i]) {
                since[i] = was < 0 || useGrew(was, i, demands) ? now : Math.min(now, blockedSince[was]);
            }
        }
        return new QuotaState(snapshot.now(), snapshot.ids, averages, since, next);
    }

    // Getting a pod restarts the wait. Otherwise a tenant with a long queue would always be first.
    private boolean useGrew(int was, int i, Demands[] demands) {
        for (Demands now : demands) {
            BurstHistory past = burstsOf(now.resource);
            if (past != null && now.used[i] > past.used[was]) {
                return true;
            }
        }
        return false;
    }

    private @Nullable BurstHistory burstsOf(String resource) {
        for (BurstHistory history : bursts) {
            if (history.resource.equals(resource)) {
                return history;
            }
        }
        return null;
    }

    private int[] placesOf(String[] sortedIds) {
        int[] places = new int[sortedIds.length];
        int next = 0;
        for (int i = 0; i < places.length; i++) {
            // Tenants seldom come or go, so the next one is nearly always the match.
            boolean matches = next < ids.length && ids[next].equals(sortedIds[i]);
            places[i] = matches ? next : Arrays.binarySearch(ids, sortedIds[i]);
            next = places[i] < 0 ? next : places[i] + 1;
        }
        return places;
    }

    @Override
    public String toString() {
        return "QuotaState[%d tenants at %s]".formatted(ids.length, at);
    }
}
