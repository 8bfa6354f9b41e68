package io.emk.model.policy.quota.internal;

import io.emk.model.policy.internal.Amounts;
import io.emk.model.types.Quantities;
import io.emk.model.types.Quantities.ResourceUnit;
import io.emk.model.types.Resources;
import io.emk.model.types.tenant.TenantObservation;
import org.jspecify.annotations.Nullable;

/**
 * What the snapshot says of one resource, with an array for each field. An array may be the very one of another field or
 * of an earlier cycle that it equals, so none is written.
 */
public final class Column {
    /** In {@link #quota}: no quota limits this resource. */
    public static final long NO_QUOTA = -1;
    /** In {@link #max} and {@link #otherQuota}: there is no ceiling. */
    public static final long NO_CEILING = Long.MAX_VALUE;

    public final String resource;
    public final long step;
    public final long capacity;

    /** For a group, the sum of its leaves. */
    public final long[] used;

    public final long[] min;
    public final long[] max;
    public final long[] request;
    public final long[] quota;
    /** The most that a leaf can be using before the next write: its use, or its quota, written or in force. */
    public final long[] occupied;

    public final long[] otherQuota;
    /** The part of its use that is not meant to keep running: pods that run to an end, and a rollout's extra pods. */
    public final long[] passing;
    /** The pods that its controllers are about to bring back. */
    public final long[] expected;
    /** What a rolling update at full speed would add to the pods that it has or waits for. */
    public final long[] roomToRoll;

    public final long[] surgePod;
    public final long[] rolloutPod;
    public final long[] surgeInUse;

    private Column(Reader reader, long capacity) {
        this.capacity = capacity;
        resource = reader.resource;
        step = ResourceUnit.of(resource).step();
        used = reader.used.values();
        min = reader.min.values();
        max = reader.max.values();
        request = reader.request.values();
        quota = reader.quota.values();
        occupied = reader.occupied.values();
        otherQuota = reader.otherQuota.values();
        passing = reader.passing.values();
        expected = reader.expected.values();
        roomToRoll = reader.roomToRoll.values();
        surgePod = reader.surgePod.values();
        rolloutPod = reader.rolloutPod.values();
        surgeInUse = reader.surgeInUse.values();
    }

    public String format(long amount) {
        return Quantities.format(resource, amount);
    }

    /** Makes a column by reading some rows anew. */
    static final class Reader {
        private final String resource;
        private final Cells used;
        private final Cells min;
        private final Cells max;
        private final Cells request;
        private final Cells quota;
        private final Cells occupied;
        private final Cells otherQuota;
        private final Cells passing;
        private final Cells expected;
        private final Cells roomToRoll;
        private final Cells surgePod;
        private final Cells rolloutPod;
        private final Cells surgeInUse;

        /** Starts from the earlier column, or else from {@code zeros} and, for the ceilings, from {@code unlimited}. */
        Reader(String resource, @Nullable Column earlier, long[] zeros, long[] unlimited) {
            this.resource = resource;
            used = new Cells(earlier == null ? zeros : earlier.used);
            min = new Cells(earlier == null ? zeros : earlier.min);
            max = new Cells(earlier == null ? unlimited : earlier.max);
            request = new Cells(earlier == null ? zeros : earlier.request);
            quota = new Cells(earlier == null ? zeros : earlier.quota);
            occupied = new Cells(earlier == null ? zeros : earlier.occupied);
            otherQuota = new Cells(earlier == null ? unlimited : earlier.otherQuota);
            passing = new Cells(earlier == null ? zeros : earlier.passing);
            expected = new Cells(earlier == null ? zeros : earlier.expected);
            roomToRoll = new Cells(earlier == null ? zeros : earlier.roomToRoll);
            surgePod = new Cells(earlier == null ? zeros : earlier.surgePod);
            rolloutPod = new Cells(earlier == null ? zeros : earlier.rolloutPod);
            surgeInUse = new Cells(earlier == null ? zeros : earlier.surgeInUse);
        }

        void read(Block block) {
            used.read(block.rows, block.used, resource, 0);
            quota.read(block.rows, block.quota, resource, NO_QUOTA);
            min.read(block.rows, block.min, resource, 0);
            max.read(block.rows, block.max, resource, NO_CEILING);
            request.read(block.rows, block.request, resource, 0);
            long[] use = used.values();
            long[] written = quota.values();
            for (int row : block.rows) {
                occupied.set(row, Math.max(use[row], written[row]));
            }
        }

        /** Follows {@link #read}, for a leaf whose quota in force may be another than the one last written. */
        void readEnforced(int row, Resources enforced) {
            occupied.set(row, Math.max(occupied.get(row), enforced.get(resource)));
        }

        /** Call this after the row's other readers: for a frozen row it overwrites what they set. */
        void readDetails(int row, TenantObservation seen) {
            long surge = seen.surgeInUse().get(resource);
            long nextPod = seen.rolloutPod().get(resource);
            surgeInUse.set(row, surge);
            rolloutPod.set(row, nextPod);
            surgePod.set(row, seen.surgePod().get(resource));
            roomToRoll.set(row, Math.max(0, seen.rolloutRoom().get(resource) - Math.max(surge, nextPod)));
            boolean frozen = seen.frozen();
            otherQuota.set(row, frozen ? NO_CEILING : seen.otherQuota().getOrDefault(resource, NO_CEILING));
            passing.set(row, Amounts.add(seen.batch().get(resource), surge));
            expected.set(row, frozen ? 0 : seen.expected().get(resource));
            if (frozen) {
                // A quota that cannot be written becomes both floor and ceiling.
                min.set(row, occupied.get(row));
                max.set(row, occupied.get(row));
                request.set(row, 0);
            }
        }

        Column finish(Tree tree, long capacity) {
            tree.upwards(group -> used.set(group, tree.sumOfChildren(used.values(), group)));
            return new Column(this, capacity);
        }
    }
}
