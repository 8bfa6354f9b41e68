package io.emk.adapters.kubernetes.quota;

import io.emk.model.types.Resources;
import io.emk.model.types.tenant.TenantObservation.BlockedPods;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * What a namespace wants beyond its use, at one moment.
 *
 * @param claimants the workloads behind the blocked pods. Pods that only the webhook has seen have none
 * @param sleepers workloads whose next pod fits, and whose controllers may have backed off
 * @param barred workloads that are no demand, because something other than the quota refuses their pods
 */
record Demand(
        List<BlockedPods> blocked,
        Resources expected,
        Resources rolloutPod,
        List<Shortfall> claimants,
        List<Shortfall> sleepers,
        List<Shortfall> barred) {
    static final Demand NONE = new Demand(List.of(), Resources.NONE, Resources.NONE, List.of(), List.of(), List.of());

    /** The plan goes through blocked pods one kind at a time. Those of further workloads count as expected. */
    private static final int MOST_BLOCKED_WORKLOADS = 200;

    /** Reads a seat whose contents and use are filled in. */
    static Demand of(Seat seat, ClusterView cluster, PoolMemory memory, boolean enforcing, Instant now) {
        Contents contents = seat.contents;
        List<Arrival> refusals = memory.arrivals().refusals(seat.namespace, now, cluster);
        if (refusals.isEmpty() && contents.shortfalls.isEmpty() && contents.rolloutPod.isEmpty()) {
            return NONE;
        }
        Map<String, Resources> seenByWebhook = new HashMap<>();
        refusals.forEach(it -> seenByWebhook.put(it.controller(), contents.counted(it.request())));
        List<BlockedPods> blocked = new ArrayList<>();
        List<Shortfall> claimants = new ArrayList<>();
        List<Shortfall> sleepers = new ArrayList<>();
        List<Shortfall> barred = new ArrayList<>();
        Resources expected = Resources.NONE;
        Resources rolloutPod = contents.rolloutPod;
        for (Shortfall estimate : contents.shortfalls) {
            // The webhook and the quota have seen the pod as admission leaves it, which a template does not show.
            Workload workload = estimate.workload();
            Shortfall pods = estimate.withEach(seenByWebhook.getOrDefault(
                    workload.uid(),
                    estimate.each().max(contents.counted(memory.complaints().requested(workload)))));
            boolean nextFits = seat.fits(pods.next());
            if (pods.mayBeInBackOff() && nextFits) {
                sleepers.add(pods);
            }
            if (enforcing && memory.complaints().isBarred(workload)) {
                barred.add(pods);
            } else if (enforcing && memory.stalls().isStalled(pods, nextFits, now)) {
                rolloutPod = pods.count() == 0 ? Resources.NONE : rolloutPod;
            } else if (pods.count() > 0 && isBlocked(seat, pods) && claimants.size() < MOST_BLOCKED_WORKLOADS) {
                blocked.addAll(pods.asBlocked());
                claimants.add(pods);
            } else if (pods.count() > 0) {
                expected = expected.plus(pods.total());
            }
        }
        refusals.stream()
                .filter(it -> !contents.accountsFor(it))
                .filter(it -> cluster.quotas.in(seat.namespace).stream()
                        .noneMatch(other -> refusesToo(other, seat, it.request())))
                .forEach(it -> blocked.add(new BlockedPods(contents.counted(it.request()), 1)));
        return new Demand(blocked, expected, rolloutPod, claimants, sleepers, barred);
    }

    /** Returns the blocked and the expected pods together. */
    Resources total() {
        return blocked.stream().map(BlockedPods::total).reduce(expected, Resources::plus);
    }

    private static boolean isBlocked(Seat seat, Shortfall pods) {
        return pods.state() == Shortfall.State.REFUSED
                || (pods.state() == Shortfall.State.DUE && !seat.fits(pods.total()));
    }

    /** On what the pool divides, another quota is a ceiling, and the plan says so. On the rest the plan cannot know. */
    private static boolean refusesToo(SlimQuota other, Seat seat, Resources request) {
        Resources free = other.ceiling().minus(other.used());
        return !other.scoped()
                && other.ceiling().names().stream()
                        .anyMatch(it -> !seat.used.has(it) && request.get(it) > free.get(it));
    }
}
