package io.emk.model.policy.quota.internal;

import io.emk.model.types.Resources;
import io.emk.model.types.tenant.TenantMetrics;
import io.emk.model.types.tenant.TenantObservation;
import io.emk.model.types.tenant.TenantObservation.BlockedPods;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A snapshot as columns, which is what the first stage starts from. It is read in one pass, since in a large pool
 * fetching a tenant's objects costs more than all the arithmetic on them.
 */
public final class Pool {
    /**
     * A block's objects stay in the processor's cache while several short loops read them. One loop that filled every
     * column would be slower, since large arrays all start at the same cache set and push each other out.
     */
    private static final int BLOCK = 256;

    public final Rules rules;
    public final Rows rows;
    public final Tree tree;
    /** Epoch milliseconds. */
    public final long now;

    public final Resources capacity;
    /** Whether a webhook raises quotas as pods arrive. */
    public final boolean raisesOnAdmission;
    /** One for each resource that is divided, in alphabetical order. */
    public final Column[] columns;
    /** A column of zeros, for whoever needs one. It is never written. */
    public final long[] zeros;

    public final boolean[] frozen;
    /** The leaves that have blocked pods. */
    public final BitSet blocked;
    /** The leaves whose observation has details, such as a rollout or another quota. */
    public final BitSet detailed;
    /** The leaves with a workload that must add a pod before it may remove one. */
    public final BitSet surging;
    /** The leaves in the middle of a rolling update. */
    public final BitSet rollingOut;
    /** The leaves whose rolling update cannot go on until it gets one more pod. */
    public final BitSet stalled;
    /** The rows that have metrics. */
    public final BitSet measured;
    /** The leaves whose quota names more resources than the pool divides. */
    public final BitSet limitsOthers;

    /** The rows that differ from those of the pool that this one was made from; null if it was read whole. */
    public final int @Nullable [] changed;

    private final Resources divided;

    /** Reads a snapshot. Where an earlier pool has the same rules, rows and resources, only what has changed is read. */
    public Pool(
            Rules rules,
            Rows rows,
            Instant now,
            Resources capacity,
            boolean raisesOnAdmission,
            @Nullable Pool earlier) {
        this.rules = rules;
        this.rows = rows;
        this.now = now.toEpochMilli();
        this.capacity = capacity;
        this.raisesOnAdmission = raisesOnAdmission;
        tree = rows.tree;
        divided = rules.fairShare() ? capacity : rules.scoreScale();
        changed = earlier != null && earlier.divided.names().equals(divided.names())
                ? rows.changedSince(earlier.rows)
                : null;
        Pool start = changed == null ? null : earlier;
        zeros = start == null ? new long[rows.size()] : start.zeros;
        frozen = start == null ? new boolean[rows.size()] : start.frozen.clone();
        blocked = copy(start, pool -> pool.blocked);
        detailed = copy(start, pool -> pool.detailed);
        surging = copy(start, pool -> pool.surging);
        rollingOut = copy(start, pool -> pool.rollingOut);
        stalled = copy(start, pool -> pool.stalled);
        measured = copy(start, pool -> pool.measured);
        limitsOthers = copy(start, pool -> pool.limitsOthers);
        columns = readColumns(start);
    }

    private static BitSet copy(@Nullable Pool start, Function<Pool, BitSet> flags) {
        return start == null ? new BitSet() : (BitSet) flags.apply(start).clone();
    }

    private Column[] readColumns(@Nullable Pool start) {
        long[] unlimited = new long[start == null ? rows.size() : 0];
        Arrays.fill(unlimited, Column.NO_CEILING);
        List<String> names = divided.names();
        Column.Reader[] readers = new Column.Reader[names.size()];
        Arrays.setAll(
                readers,
                r -> new Column.Reader(names.get(r), start == null ? null : start.columns[r], zeros, unlimited));
        int[] toRead =
                changed != null ? changed : IntStream.range(0, rows.size()).toArray();
        Prefetch prefetch = new Prefetch(rows, BLOCK);
        for (int from = 0; from < toRead.length; from += BLOCK) {
            int[] block = Arrays.copyOfRange(toRead, from, Math.min(toRead.length, from + BLOCK));
            prefetch.fetch(block);
            for (int row : block) {
                readFlags(row);
            }
            for (Column.Reader reader : readers) {
                readBlock(reader, block);
            }
        }
        return IntStream.range(0, readers.length)
                .mapToObj(r -> readers[r].finish(tree, divided.get(names.get(r))))
                .toArray(Column[]::new);
    }

    private void readBlock(Column.Reader reader, int[] block) {
        for (int row : block) {
            reader.readUse(row, rows.own(row));
        }
        for (int row : block) {
            reader.readLimits(rows, row, frozen[row]);
        }
        for (int row : block) {
            // A row that has changed may have had details before.
            if (changed != null || detailed.get(row)) {
                reader.readDetails(row, rows.own(row));
            }
        }
    }

    private void readFlags(int row) {
        TenantObservation seen = rows.own(row);
        frozen[row] = seen.frozen();
        blocked.set(row, !seen.blocked().isEmpty());
        measured.set(row, rows.seen(row).metrics().isPresent());
        limitsOthers.set(row, seen.quota().orElse(Resources.NONE).size() > divided.size());
        if (seen.hasDetails() || detailed.get(row)) {
            detailed.set(row, seen.hasDetails());
            surging.set(row, !seen.surgePod().isEmpty());
            rollingOut.set(row, !seen.rolloutPod().isEmpty());
            stalled.set(row, !seen.rolloutPod().fitsIn(seen.surgeInUse()));
        }
    }

    /** Returns the leaves that have {@link #waitingPods}, in order. */
    public IntStream waitingLeaves() {
        BitSet waiting = (BitSet) blocked.clone();
        waiting.or(stalled);
        return waiting.stream();
    }

    public int size() {
        return rows.size();
    }

    /** Returns an amount of each divided resource, given by the resource's index. */
    public Resources amounts(IntToLongFunction ofResource) {
        return divided.withAmounts(across(ofResource));
    }

    /** Returns a pod's requests by the index of each divided resource. */
    public long[] sizeOf(Resources pod) {
        return across(r -> pod.get(columns[r].resource));
    }

    /** Returns an array with an amount for each divided resource. */
    public long[] across(IntToLongFunction ofResource) {
        long[] amounts = new long[columns.length];
        Arrays.setAll(amounts, ofResource);
        return amounts;
    }

    /** Returns a row's metrics, unless they are missing or stale. */
    public Optional<TenantMetrics> freshMetrics(int row) {
        Optional<TenantMetrics> metrics = measured.get(row) ? rows.seen(row).metrics() : Optional.empty();
        return metrics.isEmpty()
                        || Duration.between(metrics.get().measuredAt(), Instant.ofEpochMilli(now))
                                        .compareTo(Duration.ofMillis(rules.metricsMaxAge()))
                                > 0
                ? Optional.empty()
                : metrics;
    }

    /** Returns the pods that a leaf waits for: first the one that a rolling update needs, then the blocked ones. */
    public List<BlockedPods> waitingPods(int leaf) {
        TenantObservation seen = rows.own(leaf);
        return stalled.get(leaf)
                ? Stream.concat(Stream.of(new BlockedPods(seen.rolloutPod(), 1)), seen.blocked().stream())
                        .toList()
                : seen.blocked();
    }
}
