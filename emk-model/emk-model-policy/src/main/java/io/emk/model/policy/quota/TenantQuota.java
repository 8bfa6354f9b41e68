package io.emk.model.policy.quota;

import io.emk.model.policy.quota.internal.Column;
import io.emk.model.policy.quota.internal.Pool;
import io.emk.model.policy.quota.internal.divide.Division;
import io.emk.model.policy.quota.internal.explain.Reason;
import io.emk.model.types.Resources;
import io.emk.model.types.tenant.Tenant;
import io.emk.model.types.tenant.TenantObservation;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** One tenant's part of a {@link QuotaPlan}, over all its namespaces. It is a view, so holding it holds the whole plan. */
public final class TenantQuota {
    private final QuotaPlan plan;
    private final Division division;
    private final Pool pool;
    private final int row;

    TenantQuota(QuotaPlan plan, int row) {
        this.plan = plan;
        this.row = row;
        division = plan.division;
        pool = division.pool();
    }

    /** Returns the tenant's id. */
    public String id() {
        return pool.rows.keys[row];
    }

    /** Returns what the tenant declared. */
    public Tenant tenant() {
        return pool.rows.tenant(row);
    }

    /** Returns what was seen of it. */
    public TenantObservation observation() {
        return pool.rows.seen(row);
    }

    /** Returns whether it is a parent. A parent's target is what its children divide, and no quota is written for it. */
    public boolean isGroup() {
        return pool.rows.isParent(row);
    }

    /** Returns its score, from 0 to 1. A parent scores the weighted mean of its children. */
    public double score() {
        return division.claims().scores().scores()[row];
    }

    /** Returns its rank from 1, which equal scores share. A parent is not ranked, and has 0. */
    public int rank() {
        return isGroup()
                ? 0
                : plan.ranking().rank(pool.tree.isFlat() ? row : Arrays.binarySearch(pool.rows.scored, row));
    }

    /** Returns its share: what the floors and live demand would give it if nobody's use were held. */
    public Resources share() {
        return pool.amounts(r -> division.of(r).share()[row]);
    }

    /**
     * Returns the quota that the policy would give it afresh. A quota that it has is left alone if it differs only in
     * headroom, or by less than the hysteresis.
     */
    public Resources target() {
        return pool.amounts(r -> isGroup() || !pool.tree.isGroup(row)
                ? division.of(r).target()[row]
                : pool.tree.sumOfChildren(division.of(r).target(), row));
    }

    /**
     * Returns the part of its {@link #target()} that falls to one of its namespaces.
     *
     * @throws IllegalArgumentException if it has no quota in such a namespace
     */
    public Resources target(String namespace) {
        int leaf = pool.rows.leafOf(namespace);
        if (leaf < 0 || pool.rows.tenantRow(leaf) != row) {
            throw new IllegalArgumentException(
                    "Tenant '%s' has no quota in '%s'. Name one of its namespaces.".formatted(id(), namespace));
        }
        return pool.amounts(r -> division.of(r).target()[leaf]);
    }

    /** Returns its quota once the plan's changes are applied; empty if it will still have none. */
    public Optional<Resources> afterPlan() {
        return leaves().mapToObj(plan.takeBacks.settlement()::quotaOf)
                .flatMap(Optional::stream)
                .reduce(Resources::plus);
    }

    /** Returns what bound its target, for each resource in alphabetical order. */
    public List<QuotaReason> reasons() {
        return IntStream.range(0, pool.columns.length)
                .mapToObj(r -> {
                    Reason reason = Reason.of(division, r, row);
                    return new QuotaReason(
                            pool.columns[r].resource,
                            QuotaReason.Bound.valueOf(reason.limit().name()),
                            reason.text());
                })
                .toList();
    }

    /** Returns the part of its idle floors that others are using. */
    public Resources lent() {
        return pool.amounts(r -> isGroup() ? 0 : plan.loans().get(r).lent(row));
    }

    /** Returns the part of its use that lies in others' idle floors. */
    public Resources borrowed() {
        return pool.amounts(r -> isGroup() ? 0 : plan.loans().get(r).borrowed(row));
    }

    /** Returns how long it has had blocked pods with none admitted; zero if it has none. */
    public Duration blockedFor() {
        return Duration.ofMillis(division.claims().scores().usage().blockedMillis(row, pool.now));
    }

    /** Returns how long it has been waiting, with no pod admitted, for pods that its floor covers; zero if it has none. */
    public Duration floorUnmetFor() {
        boolean unmet = leaves().filter(division::isWaiting)
                .anyMatch(leaf -> IntStream.range(0, pool.columns.length).anyMatch(r -> {
                    Column column = pool.columns[r];
                    long size = pool.waitingPods(leaf).get(0).each().get(column.resource);
                    return size > 0
                            && size <= column.min[row] - column.used[row]
                            && column.used[leaf] + size > division.of(r).granted()[leaf];
                }));
        return unmet ? blockedFor() : Duration.ZERO;
    }

    /** Returns a sentence for each PodDisruptionBudget or stuck pod that keeps it from taking its room back. */
    public List<String> obstacles() {
        return leaves().boxed()
                .flatMap(leaf -> plan.takeBacks.obstacles().getOrDefault(leaf, Set.of()).stream())
                .distinct()
                .toList();
    }

    private IntStream leaves() {
        return isGroup()
                ? IntStream.empty()
                : pool.tree.isGroup(row) ? Arrays.stream(pool.tree.childrenOf(row)) : IntStream.of(row);
    }

    @Override
    public String toString() {
        return "TenantQuota[%s, score=%s, target={%s}]".formatted(id(), score(), target());
    }

    /**
     * Why a tenant's target for one resource is what it is.
     *
     * @param resource the resource
     * @param bound the limit that bound it
     * @param text a sentence for a person, which starts with the resource
     */
    public record QuotaReason(String resource, Bound bound, String text) {
        /** The limits that can bind a quota. */
        public enum Bound {
            /** It has all that it wants, and a part of what was left. */
            HEADROOM("headroom"),
            /** It has what it asked for, and nothing was left. */
            REQUEST("request"),
            /** It has what its pods need now, and nothing was left. */
            LIVE_DEMAND("live demand"),
            /** It has its {@code min}, and nothing more was to be had. */
            FLOOR("min"),
            /** The floors do not all fit, or not beside what is in use, so each was shrunk. */
            SHRUNK_FLOOR("shrunk min"),
            /** It is at its {@code max}. */
            CEILING("max"),
            /** A parent is at its {@code max}. */
            PARENT_CEILING("parent's max"),
            /** It wants more, and has its weighted share of the capacity. */
            SHARE("fair share"),
            /** It keeps what it uses, and gets no more. */
            USE("in use"),
            /** Its quota is below its use, so that the excess drains away. */
            ATTRITION("attrition"),
            /** Its quota cannot be written now. */
            FROZEN("frozen"),
            /** The policy is score times a scale. */
            SCORE("score"),
            /** It is at what another ResourceQuota in its namespace allows. */
            OTHER_QUOTA("other quota"),
            /** It keeps the room that it freed a moment ago. */
            HOLD_DOWN("held"),
            /** It is below its share, and what others free is being saved up for it. */
            SAVING("saving up");

            private final String label;

            Bound(String label) {
                this.label = label;
            }

            /** Returns a word or two for a table. */
            public String label() {
                return label;
            }
        }
    }
}
