package io.emk.model.policy.quota.internal;

import java.time.Instant;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What one cycle remembers for the next. Its arrays are never written once it is made.
 *
 * @param keys those of {@link Rows#keys}
 * @param averageShare each row's dominant share of the pool, averaged over time
 * @param blockedSince epoch milliseconds, or {@link #NOT_BLOCKED}
 * @param evictions when each eviction of the last minute was made, in epoch milliseconds
 */
@SuppressWarnings("ArrayRecordComponent") // Columns are shared, and never compared.
public record History(
        Instant at,
        String[] keys,
        double[] averageShare,
        long[] blockedSince,
        List<Past> resources,
        List<Hold> holds,
        List<Long> evictions) {
    public static final long NOT_BLOCKED = Long.MAX_VALUE;
    /** How long an eviction is remembered, in milliseconds. */
    public static final long MINUTE = 60_000;

    public static final History EMPTY =
            new History(Instant.EPOCH, new String[0], new double[0], new long[0], List.of(), List.of(), List.of());

    /**
     * One resource in the last cycle.
     *
     * @param service the part of use that was meant to keep running
     * @param share the share that did not depend on use or waiting
     * @param reserve what was set aside for rolling updates
     */
    @SuppressWarnings("ArrayRecordComponent")
    public record Past(String resource, long[] used, long[] service, long[] share, long reserve) {}

    /**
     * Room that stays a leaf's own although it does not use it now.
     *
     * @param level the use that the leaf may come back to
     * @param until epoch milliseconds, or {@link #UNTIL_SERVED}
     */
    public record Hold(int row, String resource, long level, long until) {
        /** Marks room that pods were evicted for. It is held for as long as its claimant has blocked pods. */
        public static final long UNTIL_SERVED = Long.MAX_VALUE;

        public boolean isTakenBack() {
            return until == UNTIL_SERVED;
        }
    }

    public Optional<Past> of(String resource) {
        return resources.stream()
                .filter(past -> past.resource().equals(resource))
                .findFirst();
    }

    /** Returns where each of today's rows stands in this history, or -1 for a row that is new. */
    public int[] placesOf(String[] today) {
        Map<String, Integer> places = new HashMap<>(2 * keys.length);
        for (int place = 0; place < keys.length; place++) {
            places.put(keys[place], place);
        }
        return Arrays.stream(today)
                .mapToInt(key -> places.getOrDefault(key, -1))
                .toArray();
    }
}
