package io.emk.adapters.kubernetes.quota;

import io.emk.adapters.kubernetes.internal.SlimBudget;
import io.emk.adapters.kubernetes.internal.SlimPod;
import io.emk.model.types.Resources;
import io.emk.model.types.tenant.TenantObservation;
import io.emk.model.types.tenant.TenantObservation.RunningPod;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Describes a namespace's pods and budgets for taking back, by the rules of the Eviction API. */
final class RunningPods {
    /** The lowest priority of Kubernetes' own critical classes. */
    private static final int SYSTEM_CRITICAL = 2_000_000_000;

    /** Every budget is matched against every pod. The API server still honours those beyond this number. */
    private static final int MOST_BUDGETS = 500;

    /** It must be less than the time after which the plan takes a pod that is leaving for stuck. */
    private static final Duration SURPLUS_GOOD_FOR = Duration.ofSeconds(45);

    private RunningPods() {}

    static void describe(
            Seat seat, Collection<SlimBudget> all, Reprieves reprieves, Instant now, TenantObservation.Builder seen) {
        List<SlimBudget> budgets = all.stream().limit(MOST_BUDGETS).toList();
        List<Reprieves.Reprieve> spared = reprieves.in(seat.namespace);
        spared.forEach(it -> expireBy(seat, it.until()));
        Map<Resources, Resources> requests = new HashMap<>();
        Map<Map<String, String>, List<SlimBudget>> selecting = new HashMap<>();
        List<RunningPod> pods = new ArrayList<>();
        for (SlimPod pod : seat.contents.pods) {
            pods.add(new RunningPod(
                    pod.name(),
                    pod.uid(),
                    requests.computeIfAbsent(pod.request(), it -> seat.contents.counted(it.plus(Workload.ONE_POD))),
                    Instant.ofEpochSecond(pod.created()),
                    pod.priority(),
                    pod.ready(),
                    controlOf(pod, spared),
                    budgets.isEmpty()
                            ? List.of()
                            : withASay(
                                    pod,
                                    selecting.computeIfAbsent(pod.labels(), it -> SlimBudget.selecting(budgets, it))),
                    Optional.ofNullable(pod.goneBy())));
        }
        // A quota counts a pod for a while after it has gone. That room is on its way, so no other pod may go for it.
        Resources surplus = seat.used.minus(seat.contents.staying.plus(seat.contents.leaving));
        if (!surplus.fitsIn(Resources.NONE)) {
            pods.add(new RunningPod(
                    "", "", surplus, now, 0, false, RunningPod.Control.PINNED, List.of(), Optional.of(now)));
            expireBy(seat, now.plus(SURPLUS_GOOD_FOR));
        }
        seen.pods(pods, budgets.stream().collect(Collectors.toMap(SlimBudget::name, SlimBudget::allowed, Math::min)));
    }

    private static RunningPod.Control controlOf(SlimPod pod, List<Reprieves.Reprieve> spared) {
        if (pod.nodeAgent()
                || pod.priority() >= SYSTEM_CRITICAL
                || spared.stream().anyMatch(it -> it.covers(pod))) {
            return RunningPod.Control.PINNED;
        }
        return pod.controller() == null ? RunningPod.Control.BARE : RunningPod.Control.REPLACED;
    }

    /** A pod that has no node is Pending. */
    private static List<String> withASay(SlimPod pod, List<SlimBudget> budgets) {
        return SlimBudget.withASay(budgets, pod.node().isEmpty(), pod.ready()).stream()
                .map(SlimBudget::name)
                .toList();
    }

    private static void expireBy(Seat seat, Instant end) {
        seat.goodUntil = Collections.min(List.of(seat.goodUntil, end));
    }
}
