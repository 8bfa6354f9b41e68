package io.emk.adapters.kubernetes.hosts;

import io.emk.adapters.kubernetes.Informers;
import io.emk.adapters.kubernetes.internal.Conditions;
import io.emk.adapters.kubernetes.internal.Seniority;
import io.emk.model.policy.hosts.HostPlan;
import io.emk.model.policy.hosts.HostPlanner;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Shares the unschedulable pods of a cluster out among its pools, so that no two add a host for the same pod. */
final class WaitingPods {
    /** Reads a pool as if only some pods were waiting, and unless it {@code mayGrow}, as if it had no free host. */
    interface Trial {
        HostReading read(HostPoolResource pool, Predicate<String> waiting, boolean mayGrow);
    }

    private WaitingPods() {}

    /**
     * Returns the pods, as {@code namespace/name}, that other pools see to. A pod goes to a pool that has room for it or
     * a host on the way, and failing that, to the oldest pool that would add a host for it.
     */
    static Set<String> servedElsewhere(
            HostPoolResource pool, Collection<HostPoolResource> all, Informers workload, Trial trial) {
        String own = pool.getMetadata().getName();
        List<HostPoolResource> inTurn = new ArrayList<>(List.of(pool));
        all.stream()
                .filter(it -> !it.getMetadata().getName().equals(own) && isAtWork(it))
                .forEach(inTurn::add);
        if (inTurn.size() == 1) {
            return Set.of();
        }
        inTurn.sort(Comparator.comparing((HostPoolResource it) -> !it.acts()).thenComparing(Seniority.ORDER));
        Set<String> unserved = WorkloadObjects.waitingPods(workload);
        Map<String, Set<String>> servedBy = new HashMap<>();
        for (boolean mayGrow : List.of(false, true)) {
            for (HostPoolResource each : inTurn) {
                if (!unserved.isEmpty()) {
                    offer(
                            unserved,
                            servedBy.computeIfAbsent(each.getMetadata().getName(), unused -> new HashSet<>()),
                            served -> trial.read(each, served, mayGrow));
                }
            }
        }
        servedBy.remove(own);
        return servedBy.values().stream().flatMap(Set::stream).collect(Collectors.toSet());
    }

    /** Plans one pool for the pods that it serves already and the unserved ones, and moves pods between the two sets. */
    private static void offer(Set<String> unserved, Set<String> served, Function<Predicate<String>, HostReading> read) {
        try {
            HostReading seen = read.apply(pod -> unserved.contains(pod) || served.contains(pod));
            HostPlan plan = new HostPlanner(seen.settings()).plan(seen.snapshot(), seen.state());
            served.addAll(unserved);
            unserved.clear();
            plan.unplacedPods().keySet().stream().filter(served::remove).forEach(unserved::add);
        } catch (IllegalArgumentException | KubernetesClientException shownOnThatPool) {
            // A pool that cannot be read adds no host.
        }
    }

    /** A pool whose writes fail, for instance, must not keep pods from the others. */
    private static boolean isAtWork(HostPoolResource pool) {
        return pool.acts()
                && pool.getStatus() != null
                && Conditions.isTrue(pool.getStatus().conditions, Conditions.READY);
    }
}
