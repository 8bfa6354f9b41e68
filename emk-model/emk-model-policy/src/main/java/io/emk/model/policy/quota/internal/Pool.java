package io.emk.model.policy.quota.internal;

import io.emk.model.policy.internal.Amounts;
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
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A snapshot as columns, which is what the first stage starts from. It is read in one pass, since in a large pool
 * fetching a tenant's objects costs more than all the arithmetic on them.
 */
public final class Pool {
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

    /** Likewise, a column of {@link Column#NO_CEILING}. */
    public final long[] unlimited;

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
        unlimited = start == null ? Amounts.filled(rows.size(), Column.NO_CEILING) : start.unlimited;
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
        List<String> names = divided.names();
        Column.Reader[] readers = new Column.Reader[names.size()];
        Arrays.setAll(
                readers,
                r -> new Column.Reader(names.get(r), start == null ? null : start.columns[r], zeros, unlimited));
        int[] toRead = changed != null ? changed : tree.all;
        for (int from = 0; from < toRead.length; from += Block.MOST_ROWS) {
            int to = Math.min(toRead.length, from + Block.MOST_ROWS);
            read(new Block(rows, Arrays.copyOfRange(toRead, from, to)), readers);
        }
        return IntStream.range(0, readers.length)
                .mapToObj(r -> readers[r].finish(tree, divided.get(names.get(r))))
                .toArray(Column[]::new);
    }

    @SuppressWarnings("ReferenceEquality") // The two quotas are usually one object.
    private void read(Block block, Column.Reader[] readers) {
        for (Column.Reader reader : readers) {
            reader.read(block);
        }
        for (int row : block.rows) {
            TenantObservation seen = rows.own(row);
            Resources enforced = seen.enforced().orElse(Resources.NONE);
            if (enforced != seen.quota().orElse(Resources.NONE)) {
                for (Column.Reader reader : readers) {
                    reader.readEnforced(row, enforced);
                }
            }
            // The details that a row had in the earlier pool must be cleared too.
            if (seen.hasDetails() || detailed.get(row) || seen.frozen()) {
                for (Column.Reader reader : readers) {
                    reader.readDetails(row, seen);
                }
            }
            readFlags(row, seen);
        }
    }

    private void readFlags(int row, TenantObservation seen) {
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
        long[] size = new long[columns.length];
        for (int r = 0; r < size.length; r++) {
            size[r] = pod.get(columns[r].resource);
        }
        return size;
    }

    /** Returns an array with an amount for each divided resource. */
    public long[] across(IntToLongFunction ofResource) {
        long[] amounts = new long[columns.length];
        for (int r = 0; r < amounts.length; r++) {
            amounts[r] = ofResource.applyAsLong(r);
        }
        return amounts;
    }

    /** Returns a column for each divided resource. */
    public long[][] byResource(IntFunction<long[]> column) {
        return IntStream.range(0, columns.length).mapToObj(column).toArray(long[][]::new);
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

    /**
     * Returns how much a leaf's rolling updates have removed and not yet replaced, or -1 if none is under way. In a pool that
     * evicts none counts, since keeping that room would undo evictions.
     */
    public long replacing(Column column, int leaf) {
        return detailed.get(leaf) && !frozen[leaf] && !rules.evicts()
                ? rows.own(leaf).replacing().map(it -> it.get(column.resource)).orElse(-1L)
                : -1;
    }

    public boolean inEveryResource(IntPredicate holds) {
        return IntStream.range(0, columns.length).allMatch(holds);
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
