package io.emk.model.policy.quota;

import io.emk.model.policy.quota.internal.Amounts;

/**
 * What each claimant would have of one resource at the end of each tier, were there room for all. The columns rise
 * from {@link #held} through {@link #guaranteed}, {@link #live} and {@link #declared} to {@link #ceiling}.
 */
final class Claims {
    /** How a pass over the tiers treats what is in use. */
    enum Use {
        /** Use is tier 1. */
        HELD,
        /** Use is only live demand. */
        DEMANDED,
        /** Use, like all live demand, counts no more than a declared request. */
        DECLARED
    }

    final long step;
    long[] held;
    long[] floor;
    final long[] guaranteed;
    final long[] live;
    final long[] declared;
    long[] ceiling;

    /** What the claimant needs before the first of its blocked pods. */
    long[] beforePods;

    // Only a tree needs these, for its sums. A flat pool reads the history, and saves two columns for each resource.
    private final long[] burst;
    private final double[] growth;
    private final BurstHistory history;

    private Claims(long step, int size, BurstHistory history, boolean flat) {
        this.history = history;
        this.step = step;
        held = new long[size];
        floor = new long[size];
        guaranteed = new long[size];
        live = new long[size];
        declared = new long[size];
        ceiling = new long[size];
        beforePods = new long[size];
        burst = new long[flat ? 0 : size];
        growth = new double[flat ? 0 : size];
    }

    /** Returns the headroom that the claimant's recent bursts call for. */
    long burst(int i) {
        return burst.length == 0 ? history.headroom(i) : burst[i];
    }

    /** Returns how fast the claimant's demand has been growing. */
    double growth(int i) {
        return growth.length == 0 ? history.growth(i) : growth[i];
    }

    static Claims of(Demands demands, Use use, BurstHistory history, QuotaSnapshot snapshot, BlockedTenants blocked) {
        TenantTree tree = snapshot.tree;
        Claims claims = new Claims(demands.step, demands.used.length, history, tree.isFlat());
        for (int i : tree.leaves) {
            long held = use == Use.HELD ? demands.used[i] : Math.min(demands.used[i], demands.min[i]);
            if (snapshot.observations[i].frozen()) {
                held = demands.occupied[i];
            }
            long live = use == Use.DECLARED ? Math.max(demands.live[i], demands.request[i]) : demands.live[i];
            claims.set(i, held, demands.min[i], 0, live, demands.request[i], demands.max[i]);
            claims.beforePods[i] = demands.used[i];
            if (!tree.isFlat()) {
                claims.burst[i] = history.headroom(i);
                claims.growth[i] = history.growth(i);
            }
        }
        for (int g = tree.groups.length - 1; g >= 0; g--) {
            claims.sumChildren(tree.groups[g], tree, demands, blocked);
        }
        // These four are mostly copies. Sharing them is what lets a million tenants fit in 1 GiB.
        claims.held = Amounts.shared(claims.held, demands.used);
        claims.beforePods = Amounts.shared(claims.beforePods, demands.used);
        claims.floor = Amounts.shared(claims.floor, demands.min);
        claims.ceiling = Amounts.shared(claims.ceiling, demands.max);
        return claims;
    }

    private void set(int i, long use, long min, long guarantee, long demand, long request, long max) {
        held[i] = use;
        floor[i] = Math.min(min, max);
        ceiling[i] = Math.max(use, max);
        guaranteed[i] = Amounts.clamp(guarantee, Math.max(use, floor[i]), ceiling[i]);
        live[i] = Amounts.clamp(demand, guaranteed[i], ceiling[i]);
        declared[i] = Amounts.clamp(request, live[i], ceiling[i]);
    }

    private void sumChildren(int group, TenantTree tree, Demands demands, BlockedTenants blocked) {
        int[] children = tree.childrenOf(group);
        set(
                group,
                sum(held, children),
                Math.max(demands.min[group], sum(floor, children)),
                sum(guaranteed, children),
                sum(live, children),
                sum(declared, children),
                Math.min(demands.max[group], sum(ceiling, children)));
        burst[group] = sum(burst, children);
        for (int child : children) {
            growth[group] += growth[child];
            beforePods[group] = Amounts.add(beforePods[group], blocked.has(child) ? beforePods[child] : live[child]);
        }
    }

    private static long sum(long[] column, int[] members) {
        long sum = 0;
        for (int member : members) {
            sum = Amounts.add(sum, column[member]);
        }
        return sum;
    }

    /** Returns the claims of some claimants alone, in the order given. */
    Claims select(int[] members) {
        if (members.length == held.length) {
            return this;
        }
        Claims selected = new Claims(step, members.length, history, false);
        for (int m = 0; m < members.length; m++) {
            int i = members[m];
            selected.set(m, held[i], floor[i], guaranteed[i], live[i], declared[i], ceiling[i]);
            selected.beforePods[m] = beforePods[i];
            selected.burst[m] = burst[i];
            selected.growth[m] = growth[i];
        }
        return selected;
    }
}
