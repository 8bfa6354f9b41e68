package io.emk.model.policy.quota.internal.divide;

import io.emk.model.policy.internal.Amounts;
import io.emk.model.policy.quota.internal.Cells;
import io.emk.model.policy.quota.internal.Column;
import io.emk.model.policy.quota.internal.History;
import io.emk.model.policy.quota.internal.History.Past;
import io.emk.model.policy.quota.internal.Holdings;
import io.emk.model.policy.quota.internal.Pool;
import io.emk.model.policy.quota.internal.Rows;
import io.emk.model.policy.quota.internal.claim.Claim;
import io.emk.model.policy.quota.internal.claim.Claims;
import io.emk.model.policy.quota.internal.score.Scores;
import io.emk.model.policy.quota.internal.score.Usage;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;

/**
 * The result of the third stage.
 *
 * @param byResource in the order of the pool's columns
 * @param history what the next cycle starts from, if nothing is evicted
 */
public record Division(Claims claims, List<Allotment> byResource, History history) {
    public static Division of(Claims claims, History past) {
        Pool pool = claims.pool();
        if (!pool.rules.fairShare()) {
            List<Allotment> allotments = Arrays.stream(pool.columns)
                    .map(column -> byScore(claims.scores(), column))
                    .toList();
            return new Division(
                    claims,
                    allotments,
                    remember(claims, past, pool.byResource(r -> pool.zeros), RolloutReserve.none(pool)));
        }
        Shares shares = Shares.of(claims, past);
        return new Division(
                claims,
                RolloutLoans.add(claims, Grants.of(claims, shares)),
                remember(claims, past, shares.steady(), shares.reserve()));
    }

    public Pool pool() {
        return claims.pool();
    }

    public Allotment of(int resource) {
        return byResource.get(resource);
    }

    /** Returns a row's share by declared values alone, without any room that is held for it. */
    public long steadyShare(int r, int row) {
        return history.resources().get(r).share()[row];
    }

    public boolean isWaiting(int row) {
        return claims.scores().usage().isWaiting(row);
    }

    /** Returns the room that nobody may take from a leaf, even while its pods do not fill it. */
    public long protectedRoom(int r, int row) {
        Claim claim = claims.of(r);
        long granted = of(r).granted()[row];

        Column column = pool().columns[r];
        if (pool().rollingOut.get(row)) {
            // An update keeps its one extra pod's room between removing an old pod and adding the next new one.
            long onePod = Math.min(column.rolloutPod[row], column.surgeInUse[row]);
            return Math.max(granted, onePod == 0 ? 0 : column.used[row] - column.surgeInUse[row] + onePod);
        }
        if (pool().replacing(column, row) == 0) {
            // The next plan holds the room of the pods that its update is about to remove, so nobody may take it first.
            return Math.max(granted, column.used[row]);
        }
        boolean expectsPods = isWaiting(row) || claim.beforePods()[row] > column.used[row];
        return expectsPods ? granted : Math.min(granted, Math.max(claim.floor()[row], of(r).kept()[row]));
    }

    /** Adds up an amount for each leaf against what the pool may hand out, with the parents' floors set aside. */
    public Holdings holdings(int r, IntToLongFunction ofLeaf) {
        long[] amounts = new long[pool().size()];
        for (int leaf : pool().tree.leaves) {
            amounts[leaf] = ofLeaf.applyAsLong(leaf);
        }
        return holdings(r, amounts);
    }

    /** Does the same with a column. */
    public Holdings holdings(int r, long[] ofLeaf) {
        Pool pool = pool();
        long[] floors =
                pool.tree.isFlat() ? pool.zeros : Amounts.atMost(claims.of(r).floor(), of(r).granted());
        return new Holdings(pool.tree, pool.columns[r].capacity - of(r).reserve(), pool.columns[r].max, floors, ofLeaf);
    }

    /** The dissertation's listing 4.4: each tenant gets its score times a scale, rounded down to a step. */
    private static Allotment byScore(Scores scores, Column scale) {
        Rows rows = scores.pool().rows;
        long[] target = new long[rows.size()];
        for (int leaf : rows.tree.leaves) {
            int tenant = rows.tenantRow(leaf);
            int namespaces = tenant == leaf ? 1 : rows.tree.childrenOf(tenant).length;
            long steps = (long) (scores.scores()[leaf] * ((double) scale.capacity / scale.step) / namespaces);
            target[leaf] = steps * scale.step;
        }
        rows.tree.sumUp(target);
        return new Allotment(target, target, target, target, target, false, 0);
    }

    /** A frozen quota counts as its tenant's share for now, but entitles it to hold no more room than before it froze. */
    private static long[] sharesToRemember(Claims claims, Optional<Past> last, long[] steady) {
        Pool pool = claims.pool();
        int[] places = claims.scores().usage().places();
        Cells shares = new Cells(steady);
        pool.detailed.stream()
                .filter(row -> pool.frozen[row] && places[row] >= 0)
                .forEach(row -> last.ifPresent(it -> shares.set(row, Math.min(steady[row], it.share()[places[row]]))));
        return shares.values();
    }

    private static History remember(Claims claims, History past, long[][] steady, RolloutReserve reserve) {
        Pool pool = claims.pool();
        Usage usage = claims.scores().usage();
        List<Past> resources = IntStream.range(0, steady.length)
                .mapToObj(r -> new Past(
                        pool.columns[r].resource,
                        pool.columns[r].used,
                        claims.of(r).service(),
                        sharesToRemember(claims, past.of(pool.columns[r].resource), steady[r]),
                        reserve.standing()[r]))
                .toList();
        // A clock that went back must not stop evictions for longer than a minute.
        List<Long> evictions = past.evictions().stream()
                .map(time -> Math.min(time, pool.now))
                .filter(time -> pool.now - time < History.MINUTE)
                .toList();
        return new History(
                Instant.ofEpochMilli(pool.now),
                pool.rows.keys,
                usage.averageShare(),
                usage.blockedSince(),
                resources,
                claims.holds(),
                evictions);
    }
}
