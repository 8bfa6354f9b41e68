package io.emk.model.replay.internal.quota;

import io.emk.model.policy.quota.QuotaChange;
import io.emk.model.policy.quota.QuotaPlan;
import io.emk.model.policy.quota.QuotaPlan.Eviction;
import io.emk.model.policy.quota.QuotaPlan.QuotaAdmission;
import io.emk.model.policy.quota.QuotaPlanner;
import io.emk.model.policy.quota.QuotaSettings;
import io.emk.model.policy.quota.QuotaSnapshot;
import io.emk.model.policy.quota.QuotaState;
import io.emk.model.policy.quota.TenantQuota;
import io.emk.model.types.Resources;
import io.emk.model.types.tenant.TenantObservation;
import io.emk.model.types.tenant.TenantObservation.RunningPod;
import java.time.Instant;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** The real planner, and optionally the real admission decision. It knows the tenants, and nothing of their future. */
final class Planned implements Contender {
    private final Schedule schedule;
    private final QuotaPlanner planner;
    private final boolean webhook;
    private final boolean evicts;
    private final boolean fairShare;
    private final BitSet unplanned = new BitSet();
    private QuotaSnapshot snapshot;
    private QuotaState state = QuotaState.EMPTY;
    private @Nullable QuotaPlan plan;
    private @Nullable QuotaAdmission admission;
    private boolean plannedForWaiting;

    Planned(Schedule schedule, QuotaSettings settings, boolean webhook) {
        this.schedule = schedule;
        this.webhook = webhook;
        planner = new QuotaPlanner(settings);
        evicts = settings.reclaim() == QuotaSettings.Reclaim.EVICT;
        fairShare = settings.policy() == QuotaSettings.Policy.FAIR_SHARE;
        QuotaSnapshot.Builder idle =
                QuotaSnapshot.builder(timeOf(0), schedule.capacity).raisesOnAdmission(webhook);
        schedule.tenants.forEach(idle::add);
        snapshot = idle.build();
    }

    /** An operator plans as soon as a pod has gone, so what was freed is not still set aside when new pods arrive. */
    @Override
    public void prepare(Cluster cluster) {
        if (webhook && plannedForWaiting) {
            react(cluster);
        }
    }

    @Override
    public void admit(Cluster cluster, int instance) {
        if (!webhook || plan == null) {
            return;
        }
        QuotaAdmission current = admission == null ? plan.admission() : admission;
        BitSet stale = takeChanges(cluster);
        for (int tenant : (admission == null ? unplanned : stale).stream().toArray()) {
            cluster.writtenQuota(tenant)
                    .ifPresent(quota -> current.observe(namespace(tenant), quota, cluster.use(tenant)));
        }
        admission = current;
        if (current.decide(namespace(schedule.tenant[instance]), schedule.request[instance])
                instanceof QuotaAdmission.Raise raise) {
            raise.changes().forEach(change -> write(cluster, change));
        }
    }

    @Override
    public void react(Cluster cluster) {
        // Room that evictions free is handed out by a second plan.
        for (int round = 0; round < 2 && isWorthPlanning(cluster); round++) {
            QuotaPlan next = planner.plan(nextSnapshot(cluster), state);
            next.changes().forEach(change -> write(cluster, change));
            List<Eviction> evictions = next.evictions();
            evictions.forEach(
                    eviction -> cluster.evict(Integer.parseInt(eviction.pod().name())));
            state = next.stateAfterEvicting(evictions.size());
            plan = next;
            admission = null;
            plannedForWaiting = cluster.anyWaits();
            if (evictions.isEmpty() && next.deferredWrites() == 0) {
                return;
            }
        }
    }

    @Override
    public Resources setAside(Cluster cluster, int tenant) {
        if (plan == null || !fairShare) {
            return Resources.NONE;
        }
        TenantQuota planned = plan.tenant(schedule.tenants.get(tenant).id());
        Resources share = planned.share();
        return planned.observation().blocked().isEmpty()
                ? share.minus(share.minus(planned.tenant().min()))
                : share;
    }

    private boolean isWorthPlanning(Cluster cluster) {
        takeChanges(cluster);
        return !unplanned.isEmpty() || cluster.anyWaits();
    }

    private BitSet takeChanges(Cluster cluster) {
        BitSet changes = cluster.takeChanges();
        unplanned.or(changes);
        return changes;
    }

    private QuotaSnapshot nextSnapshot(Cluster cluster) {
        Map<String, TenantObservation> changed = new HashMap<>();
        unplanned.stream()
                .filter(tenant -> !schedule.isParent(tenant))
                .forEach(tenant -> changed.put(namespace(tenant), observe(cluster, tenant)));
        unplanned.clear();
        snapshot = snapshot.next(timeOf(cluster.step), changed);
        return snapshot;
    }

    /** An instance runs to its end, as a Job's pod does, so no room is held for it afterwards. */
    private TenantObservation observe(Cluster cluster, int tenant) {
        TenantObservation.Builder seen =
                TenantObservation.builder().used(cluster.use(tenant)).batch(cluster.use(tenant));
        cluster.writtenQuota(tenant).ifPresent(seen::quota);
        Map<Resources, Integer> alike = new LinkedHashMap<>();
        cluster.waiting(tenant).forEach(instance -> alike.merge(schedule.request[instance], 1, Integer::sum));
        alike.forEach(seen::blocked);
        if (evicts) {
            IntFunction<RunningPod> asPod = instance -> RunningPod.of(
                    String.valueOf(instance), schedule.request[instance], timeOf(cluster.runningSince[instance]));
            seen.pods(cluster.running(tenant).stream().map(asPod::apply).toList(), Map.of());
        }
        return seen.build();
    }

    private void write(Cluster cluster, QuotaChange change) {
        cluster.write(schedule.indexOf(change.tenant().id()), change.after());
    }

    private String namespace(int tenant) {
        return schedule.tenants.get(tenant).namespace();
    }

    private static Instant timeOf(int step) {
        return Instant.ofEpochSecond((long) step * Schedule.STEP_SECONDS);
    }
}
