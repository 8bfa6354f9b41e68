package io.emk.model.policy.quota.internal.divide;

import io.emk.model.policy.internal.Amounts;
import io.emk.model.policy.quota.internal.Pool;
import io.emk.model.policy.quota.internal.WholePods;
import io.emk.model.policy.quota.internal.claim.Waiting;
import io.emk.model.types.tenant.TenantObservation.BlockedPods;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Pools the slices that are too small for their claimants' next pods, and hands them out again in whole pods. */
final class PodPool {
    private final Pool pool;
    private final long[] capacity;
    private final Ladder[] ladders;
    private final long[][] limits;
    private final long[][] given;
    private final long[] pooled;
    private final List<Claimant> unserved = new ArrayList<>();

    /** Writes only to {@code given}, and raises nobody above {@code limits}. */
    PodPool(Pool pool, long[] capacity, Ladder[] ladders, long[][] limits, long[][] given) {
        this.pool = pool;
        this.capacity = capacity;
        this.ladders = ladders;
        this.limits = limits;
        this.given = given;
        pooled = new long[ladders.length];
    }

    /** Takes nobody below {@code least}, and clears {@code exhausted} for each resource of which it took a slice. */
    void collectUnusable(List<Waiting.Entry> longestFirst, long[][] least, boolean[] exhausted) {
        for (Waiting.Entry entry : longestFirst) {
            Claimant claimant = new Claimant(entry);
            claimant.admit(Long.MAX_VALUE);
            if (Amounts.sum(claimant.left) > 0) {
                unserved.add(claimant);
                for (int r = 0; r < given.length; r++) {
                    long kept = Math.max(claimant.needed[r], least[r][entry.member()]);
                    if (given[r][entry.member()] > kept) {
                        given[r][entry.member()] = kept;
                        exhausted[r] = false;
                    }
                }
            }
        }
    }

    /** Gives one pod to each who is still waiting, before anyone gets a second. */
    void handOut() {
        Arrays.setAll(pooled, r -> Math.max(0, capacity[r] - Amounts.sum(given[r])));
        unserved.forEach(claimant -> claimant.admit(1));
        unserved.forEach(claimant -> claimant.admit(Long.MAX_VALUE));
    }

    private final class Claimant {
        private final int member;
        private final List<BlockedPods> pods;
        private final long[] left;
        private final long[] needed;

        Claimant(Waiting.Entry entry) {
            member = entry.member();
            pods = entry.pods();
            left = pods.stream().mapToLong(BlockedPods::count).toArray();
            needed = pool.across(r -> ladders[r].beforePods()[entry.member()]);
        }

        /** Makes room for up to {@code most} pods, from the claimant's own slice and then from what is pooled. */
        void admit(long most) {
            long admitted = 0;
            for (int p = 0; p < left.length && admitted < most; p++) {
                long[] size = pool.sizeOf(pods.get(p).each());
                long[] reach = pool.across(r -> Math.min(limits[r][member], given[r][member] + pooled[r]));
                long count = Math.min(Math.min(left[p], most - admitted), WholePods.fitting(size, needed, reach));
                for (int r = 0; r < needed.length && count > 0; r++) {
                    needed[r] += count * size[r];
                    long drawn = size[r] == 0 ? 0 : Math.max(0, needed[r] - given[r][member]);
                    given[r][member] += drawn;
                    pooled[r] -= drawn;
                }
                left[p] -= count;
                admitted += count;
            }
        }
    }
}
