package io.emk.model.policy.quota;

import io.emk.model.policy.internal.Amounts;
import io.emk.model.policy.quota.BlockedTenants.Waiting;
import io.emk.model.types.Resources;
import io.emk.model.types.tenant.BlockedPods;
import java.util.ArrayList;
import java.util.List;

/**
 * Ends tier 3. A slice too small for its claimant's next pod runs nothing, so such slices are pooled and go out again
 * in whole pods, to whoever has waited longest.
 */
final class PodPool {
    private final List<String> resources;
    private final long[] capacity;
    private final Claims[] claims;
    private final long[][] given;
    private final boolean[] exhausted;
    private final long[] pool;

    PodPool(List<String> resources, long[] capacity, Claims[] claims, long[][] given, boolean[] exhausted) {
        this.resources = resources;
        this.capacity = capacity;
        this.claims = claims;
        this.given = given;
        this.exhausted = exhausted;
        pool = new long[claims.length];
    }

    /** Writes to {@code given}, and clears {@code exhausted} for each resource of which a slice was taken back. */
    void regroup(List<Waiting> longestFirst) {
        List<Claimant> unserved = new ArrayList<>();
        for (Waiting waiting : longestFirst) {
            Claimant claimant = new Claimant(waiting);
            claimant.admit(Long.MAX_VALUE);
            if (claimant.podsLeft > 0) {
                unserved.add(claimant);
            }
        }
        boolean[] scarce = exhausted.clone();
        for (Claimant claimant : unserved) {
            claimant.giveBackUnusable(scarce);
        }
        for (int r = 0; r < pool.length; r++) {
            pool[r] = Math.max(0, capacity[r] - Amounts.sum(given[r]));
        }
        // One pod each before anyone gets a second.
        unserved.forEach(claimant -> claimant.admit(1));
        unserved.forEach(claimant -> claimant.admit(Long.MAX_VALUE));
    }

    private final class Claimant {
        private final int member;
        private final List<BlockedPods> pods;
        private final long[] left;
        private final long[] needed = new long[claims.length];
        private long podsLeft;

        Claimant(Waiting waiting) {
            member = waiting.member();
            pods = waiting.pods();
            left = pods.stream().mapToLong(BlockedPods::count).toArray();
            podsLeft = Amounts.sum(left);
            for (int r = 0; r < needed.length; r++) {
                needed[r] = claims[r].beforePods[member];
            }
        }

        /** Makes room for up to {@code most} pods, from the claimant's own slice and then from the pool. */
        void admit(long most) {
            long admitted = 0;
            for (int p = 0; p < left.length && admitted < most; p++) {
                Resources each = pods.get(p).each();
                long count = Math.min(Math.min(left[p], most - admitted), fitting(each));
                for (int r = 0; r < needed.length && count > 0; r++) {
                    long amount = count * each.get(resources.get(r));
                    needed[r] += amount;
                    long drawn = amount == 0 ? 0 : Math.max(0, needed[r] - given[r][member]);
                    given[r][member] += drawn;
                    pool[r] -= drawn;
                }
                left[p] -= count;
                admitted += count;
            }
            podsLeft -= admitted;
        }

        private long fitting(Resources each) {
            long count = Long.MAX_VALUE;
            for (int r = 0; r < needed.length; r++) {
                long size = each.get(resources.get(r));
                long reach = Math.min(claims[r].live[member], given[r][member] + pool[r]);
                if (size > 0) {
                    count = Math.min(count, Math.max(0, reach - needed[r]) / size);
                }
            }
            return count;
        }

        void giveBackUnusable(boolean[] scarce) {
            for (int r = 0; r < needed.length; r++) {
                long kept = Math.max(needed[r], claims[r].guaranteed[member]);
                if (scarce[r] && given[r][member] > kept) {
                    given[r][member] = kept;
                    exhausted[r] = false;
                }
            }
        }
    }
}
