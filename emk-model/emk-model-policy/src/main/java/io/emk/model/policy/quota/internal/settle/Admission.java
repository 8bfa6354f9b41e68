package io.emk.model.policy.quota.internal.settle;

import io.emk.model.policy.internal.Amounts;
import io.emk.model.policy.quota.internal.Column;
import io.emk.model.policy.quota.internal.Pool;
import io.emk.model.policy.quota.internal.divide.Division;
import io.emk.model.policy.quota.internal.settle.Cache.Refusal;
import io.emk.model.types.Resources;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

/** Decides, between two plans, whether one pod's quota is raised and who pays. Not thread-safe. */
public final class Admission {
    /**
     * What to do about one pod.
     *
     * @param writes the decreases and then the increase; none if the pod passes or is refused
     * @param refusal what bound the pod and what would help, if it is refused. It names no other tenant
     */
    public record Verdict(List<Write> writes, Optional<String> refusal) {
        static final Verdict PASS = new Verdict(List.of(), Optional.empty());
    }

    private final Division division;
    private final Pool pool;
    private final Cache[] caches;
    private final Map<Integer, Resources> changedQuotas = new HashMap<>();

    public Admission(Division division) {
        this.division = division;
        pool = division.pool();
        // The dissertation's rule has no idea of room, so it raises nothing.
        caches = new Cache[pool.rules.fairShare() ? pool.columns.length : 0];
        Arrays.setAll(caches, r -> new Cache(division, r));
    }

    public void observe(String namespace, Resources quota, Resources enforced, Resources used) {
        int leaf = pool.rows.leafOf(namespace);
        if (leaf >= 0) {
            changedQuotas.put(leaf, quota);
            for (int r = 0; r < caches.length; r++) {
                String resource = pool.columns[r].resource;
                caches[r].observe(
                        leaf,
                        quota.getOrDefault(resource, Column.NO_QUOTA),
                        enforced.get(resource),
                        used.get(resource));
            }
        }
    }

    public Verdict decide(String namespace, Resources pod) {
        int leaf = pool.rows.leafOf(namespace);
        if (leaf < 0 || pool.frozen[leaf]) {
            return Verdict.PASS;
        }
        Map<Integer, Resources> donors = new LinkedHashMap<>();
        Resources raised = null;
        for (int r = 0; r < caches.length; r++) {
            Cache cache = caches[r];
            String resource = pool.columns[r].resource;
            long size = pod.get(resource);
            long needed = Amounts.add(cache.used[leaf], size);
            if (size == 0 || cache.quota[leaf] == Column.NO_QUOTA || needed <= cache.quota[leaf]) {
                continue;
            }
            Optional<Refusal> refusal = cache.refusal(leaf, needed);
            Map<Integer, Long> lowered = new LinkedHashMap<>();
            OptionalLong quota = refusal.isEmpty() ? cache.raise(leaf, needed, lowered) : OptionalLong.empty();
            if (quota.isEmpty()) {
                return new Verdict(List.of(), Optional.of(explain(refusal.orElse(Refusal.FULL), r, leaf, size)));
            }
            raised = (raised == null ? quotaOf(leaf) : raised).with(resource, quota.getAsLong());
            lowered.forEach((donor, amount) -> donors.put(
                    donor,
                    donors.getOrDefault(donor, quotaOf(donor)).with(resource, Math.min(amount, cache.quota[donor]))));
        }
        if (raised == null) {
            return Verdict.PASS;
        }
        List<Write> writes = new ArrayList<>();
        donors.forEach((donor, after) -> {
            // A donor whose lower quota is written already need only be waited for.
            if (!after.equals(quotaOf(donor))) {
                writes.add(new Write(donor, false, Optional.of(quotaOf(donor)), after, List.of()));
            }
        });
        writes.add(new Write(leaf, true, Optional.of(quotaOf(leaf)), raised, List.copyOf(donors.keySet())));
        return new Verdict(writes, Optional.empty());
    }

    private Resources quotaOf(int leaf) {
        return changedQuotas.getOrDefault(leaf, pool.rows.own(leaf).quota().orElse(Resources.NONE));
    }

    private String explain(Refusal refusal, int r, int leaf, long size) {
        Column column = pool.columns[r];
        String standing =
                "It gets room as other pods end. A larger min or weight, or a larger pool, would raise the quota sooner.";
        String why = switch (refusal) {
            case CEILING ->
                "the tenant's max is %s. A larger max, or fewer pods, would let it in."
                        .formatted(column.format(column.max[pool.rows.tenantRow(leaf)]));
            case OTHER_QUOTA ->
                "another ResourceQuota in this namespace allows %s. Raising or removing that one would let it in."
                        .formatted(column.format(division.claims().of(r).ceiling()[leaf]));
            case PARENT_CEILING -> "the tenant's group is at its max. A larger max for the group would let it in.";
            case FULL ->
                size > column.capacity
                        ? "that is more than the whole pool has. Ask for less."
                        : "the pool is full. " + standing;
            case SET_ASIDE ->
                "the pool's free room is set aside for floors, services and claims that come first. " + standing;
        };
        return "%s: this asks for %s beside the %s in use, and %s"
                .formatted(column.resource, column.format(size), column.format(caches[r].used[leaf]), why);
    }
}
