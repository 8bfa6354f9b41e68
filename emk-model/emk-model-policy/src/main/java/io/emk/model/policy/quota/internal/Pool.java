package io.emk.model.policy.quota.internal;

import io.emk.model.types.Resources;
import io.emk.model.types.tenant.BlockedPods;
import io.emk.model.types.tenant.TenantMetrics;
import io.emk.model.types.tenant.TenantObservation;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.IntToLongFunction;
import java.util.stream.Stream;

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
    public final BitSet blocked = new BitSet();
    /** The leaves whose observation has details, such as a rollout or another quota. */
    public final BitSet detailed = new BitSet();
    /** The rows that have metrics. */
    public final BitSet measured = new BitSet();
    /** The leaves whose quota names more resources than the pool divides. */
    public final BitSet limitsOthers = new BitSet();

    private final Resources divided;

    private Pool(Rules rules, Rows rows, Instant now, Resources capacity, boolean raisesOnAdmission) {
        this.rules = rules;
        this.rows = rows;
        this.now = now.toEpochMilli();
        this.capacity = capacity;
        this.raisesOnAdmission = raisesOnAdmission;
        tree = rows.tree;
        divided = rules.fairShare() ? capacity : rules.scoreScale();
        columns = divided.names().stream()
                .map(resource -> new Column(resource, divided.get(resource), rows.size()))
                .toArray(Column[]::new);
        zeros = new long[rows.size()];
        frozen = new boolean[rows.size()];
    }

    public static Pool read(Rules rules, Rows rows, Instant now, Resources capacity, boolean raisesOnAdmission) {
        Pool pool = new Pool(rules, rows, now, capacity, raisesOnAdmission);
        for (int from = 0; from < rows.size(); from += BLOCK) {
            int to = Math.min(rows.size(), from + BLOCK);
            pool.readFlags(from, to);
            for (Column column : pool.columns) {
                column.read(rows, pool.frozen, from, to);
            }
        }
        for (Column column : pool.columns) {
            rows.tree.sumUp(column.used);
        }
        return pool;
    }

    private void readFlags(int from, int to) {
        for (int row = from; row < to; row++) {
            TenantObservation seen = rows.own(row);
            frozen[row] = seen.frozen();
            if (!seen.blocked().isEmpty()) {
                blocked.set(row);
            }
            if (seen.hasDetails()) {
                detailed.set(row);
            }
            if (rows.seen(row).metrics().isPresent()) {
                measured.set(row);
            }
            if (seen.quota().orElse(Resources.NONE).size() > columns.length) {
                limitsOthers.set(row);
            }
        }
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
        return isRolloutStalled(leaf)
                ? Stream.concat(Stream.of(new BlockedPods(seen.rolloutPod(), 1)), seen.blocked().stream())
                        .toList()
                : seen.blocked();
    }

    /** Returns whether a rolling update cannot go on until it gets one more pod. */
    public boolean isRolloutStalled(int leaf) {
        return detailed.get(leaf)
                && !rows.own(leaf).rolloutPod().fitsIn(rows.own(leaf).surgeInUse());
    }
}
