package io.emk.model.policy.quota;

import io.emk.model.policy.internal.Amounts;
import java.util.Arrays;
import java.util.stream.IntStream;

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
    // A column may be the very array of another that it equals, so only those of a fresh copy are ever written.
    final long[] held;
    final long[] floor;
    final long[] guaranteed;
    final long[] live;
    final long[] declared;
    final long[] ceiling;
    /** What the claimant needs before the first of its blocked pods. */
    final long[] beforePods;

    // Only a tree needs these, for its sums. A flat pool reads the history.
    private final long[] burst;
    private final double[] growth;
    private final BurstHistory history;

    private Claims(Demands demands, long[] held, long[] demand, BurstHistory history) {
        this.history = history;
        this.held = held;
        step = demands.step;
        floor = Amounts.atMost(demands.min, demands.max);
        ceiling = Amounts.atLeast(demands.max, held);
        guaranteed = Amounts.atLeast(held, floor);
        live = Amounts.atLeast(Amounts.atMost(demand, ceiling), guaranteed);
        declared = Amounts.atLeast(Amounts.atMost(demands.request, ceiling), live);
        beforePods = demands.used;
        burst = new long[0];
        growth = new double[0];
    }

    private Claims(Claims all, int[] members) {
        history = all.history;
        step = all.step;
        held = pick(all.held, members);
        floor = pick(all.floor, members);
        ceiling = pick(all.ceiling, members);
        guaranteed = pick(all.guaranteed, members);
        live = pick(all.live, members);
        declared = pick(all.declared, members);
        beforePods = pick(all.beforePods, members);
        burst = Arrays.stream(members).mapToLong(all::burst).toArray();
        growth = Arrays.stream(members).mapToDouble(all::growth).toArray();
    }

    /** Returns the headroom that the claimant's recent bursts call for. */
    long burst(int i) {
        return burst.length == 0 ? history.headroom(i) : burst[i];
    }

    /** Returns how fast the claimant's demand has been growing. */
    double growth(int i) {
        return growth.length == 0 ? history.growth(i) : growth[i];
    }

    /** Returns each tenant's own claims, which in a tree {@link #withGroups} must complete. */
    static Claims ofTenants(Demands demands, Use use, BurstHistory history, int[] frozen) {
        long[] held = use == Use.HELD ? demands.used : Amounts.atMost(demands.used, demands.min);
        if (frozen.length > 0) {
            held = held.clone();
            for (int i : frozen) {
                held[i] = demands.occupied[i];
            }
        }
        long[] demand = use == Use.DECLARED ? Amounts.atLeast(demands.live, demands.request) : demands.live;
        return new Claims(demands, held, demand, history);
    }

    /** Returns a copy in which each group claims the sum of its children. */
    Claims withGroups(TenantTree tree, Demands demands, BlockedTenants blocked) {
        Claims claims = new Claims(this, IntStream.range(0, held.length).toArray());
        for (int g = tree.groups.length - 1; g >= 0; g--) {
            claims.sumChildren(tree.groups[g], tree, demands, blocked);
        }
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
        growth[group] = 0;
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
        return members.length == held.length ? this : new Claims(this, members);
    }

    private static long[] pick(long[] column, int[] members) {
        long[] picked = new long[members.length];
        Arrays.setAll(picked, m -> column[members[m]]);
        return picked;
    }
}
