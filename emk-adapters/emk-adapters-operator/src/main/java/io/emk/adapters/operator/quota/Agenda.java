package io.emk.adapters.operator.quota;

import io.emk.adapters.kubernetes.quota.PoolMember;
import io.emk.adapters.kubernetes.quota.QuotaCycle;
import io.emk.adapters.kubernetes.quota.QuotaPool;
import io.emk.adapters.kubernetes.quota.TenantResource;
import io.emk.model.policy.quota.TenantQuota;
import io.emk.model.types.Resources;
import io.fabric8.kubernetes.client.informers.SharedIndexInformer;
import io.fabric8.kubernetes.client.informers.cache.Store;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Says which of a pool's statuses may be out of date, so that a cycle draws up only those.
 *
 * <p>A member is due as soon as its own facts change. What others do can change its reasons and loans too, so any change also
 * brings a sweep of all members: at once in a small pool, and at most every 20 s for 10,000 tenants.
 */
final class Agenda {
    private static final Duration PAUSE_PER_HUNDRED_TENANTS = Duration.ofMillis(200);

    /** Time alone changes shares, if slowly. */
    private static final Duration LONGEST_PAUSE = Duration.ofMinutes(5);

    /**
     * What to draw up in one cycle.
     *
     * @param members their indexes in the reading
     * @param unpooled whether to look for Tenants that no pool selects
     */
    record Items(BitSet members, boolean pool, boolean unpooled) {}

    /**
     * What a member's status was found right for.
     *
     * @param row its place in the plan, or -1
     * @param target null where the quota is a written one
     */
    private record Settled(
            PoolMember member,
            @Nullable TenantResource resource,
            int row,
            double score,
            @Nullable Resources target) {}

    /** By the index of the member. Null for one that is due. */
    private @Nullable Settled[] settled = new Settled[0];

    private final Map<String, Integer> rows = new HashMap<>();
    private String tenantsVersion = "";
    private List<?> facts = List.of();
    private @Nullable QuotaPool declared;
    private String version = "";
    private Instant sweptAt = Instant.MIN;
    private boolean sweepOwed;
    private boolean poolSettled;
    private boolean unpooledSettled;

    @SuppressWarnings("ReferenceEquality")
    Items due(Cycle cycle, SharedIndexInformer<TenantResource> tenants) {
        List<PoolMember> all = cycle.reading().members();
        List<TenantQuota> planned = cycle.quotas().plan().tenants();
        boolean redeclared = declared != cycle.reading().pool();
        if (redeclared) {
            declared = cycle.reading().pool();
            settled = new Settled[all.size()];
            rows.clear();
            planned.forEach(it -> rows.put(it.id(), rows.size()));
        }
        List<?> factsNow = factsOf(cycle);
        sweepOwed |= redeclared || !factsNow.equals(facts);
        facts = factsNow;

        boolean anyFailed = !cycle.quotas().applied().failed().isEmpty();
        String tenantsVersionNow = String.valueOf(tenants.lastSyncResourceVersion());
        boolean anyStatusWritten = !tenantsVersionNow.equals(tenantsVersion);
        tenantsVersion = tenantsVersionNow;
        BitSet members = new BitSet();
        for (int index = 0; index < settled.length; index++) {
            PoolMember member = all.get(index);
            Settled last = settled[index];
            boolean changed = last == null
                    || last.member() != member
                    || hasDrifted(last, planned)
                    || (anyFailed && cycle.quotas().problem(member).isPresent());
            if (changed
                    || (anyStatusWritten && last != null && last.resource() != currentOf(member, tenants.getStore()))) {
                members.set(index);
                settled[index] = null;
            }
            sweepOwed |= changed;
        }

        Duration pause = sweepOwed ? PAUSE_PER_HUNDRED_TENANTS.multipliedBy(all.size() / 100) : LONGEST_PAUSE;
        boolean sweeps =
                !cycle.now().isBefore(sweptAt.plus(pause)) || cycle.now().isBefore(sweptAt);
        String versionNow = cycle.pool().getMetadata().getResourceVersion();
        boolean pool = sweeps || sweepOwed || !poolSettled || !versionNow.equals(version);
        version = versionNow;
        if (sweeps) {
            Arrays.fill(settled, null);
            members.set(0, settled.length);
            sweptAt = cycle.now();
            sweepOwed = false;
        }
        return new Items(members, pool, sweeps || redeclared || !unpooledSettled);
    }

    /** Notes that a member's status is right, or that it has none of its own. */
    void settle(Cycle cycle, int index, @Nullable TenantResource resource) {
        PoolMember member = cycle.reading().members().get(index);
        int row = member.isPlanned() ? rows.getOrDefault(member.id(), -1) : -1;
        TenantQuota planned = row < 0 ? null : cycle.quotas().plan().tenants().get(row);
        settled[index] = new Settled(
                member,
                resource,
                row,
                planned == null ? 0 : planned.score(),
                planned == null || cycle.writesQuotaOf(member) ? null : planned.target());
    }

    /** Notes whether the other statuses are right, and returns whether a sweep is still to come. */
    boolean close(boolean poolIsRight, boolean unpooledAreRight) {
        poolSettled = poolIsRight;
        unpooledSettled = unpooledAreRight;
        return sweepOwed;
    }

    /** Returns a member's Tenant with its latest status, unless it has none or that has been deleted. */
    static @Nullable TenantResource currentOf(PoolMember member, Store<TenantResource> stored) {
        TenantResource declaring = member.resource().orElse(null);
        TenantResource current = declaring == null ? null : stored.getByKey(member.id());
        return declaring != null
                        && current != null
                        && current.getMetadata()
                                .getUid()
                                .equals(declaring.getMetadata().getUid())
                ? current
                : null;
    }

    private static boolean hasDrifted(Settled last, List<TenantQuota> plan) {
        if (last.row() < 0) {
            return false;
        }
        TenantQuota planned = plan.get(last.row());
        return Math.abs(planned.score() - last.score()) >= StatusChange.SCORE_DRIFT / 2
                || (last.target() != null && !last.target().equals(planned.target()));
    }

    /** Returns all of a cycle that statuses depend on, the members aside. */
    private static List<?> factsOf(Cycle cycle) {
        QuotaCycle quotas = cycle.quotas();
        return List.of(
                cycle.reading().capacity(),
                cycle.reading().snapshot().capacity(),
                cycle.reading().leftovers(),
                cycle.pendingChanges(),
                cycle.fences().problems(),
                cycle.findings(),
                quotas.applied().failed(),
                quotas.warnings(),
                quotas.takeBackProblem(),
                quotas.refusedEvictions(),
                quotas.plan().evictions(),
                quotas.plan().replanAt());
    }
}
