package io.emk.adapters.kubernetes.quota;

import io.emk.adapters.kubernetes.internal.SlimClaim;
import io.emk.adapters.kubernetes.internal.SlimPod;
import io.emk.model.types.Resources;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** What one namespace's pods and claims request, and what its workloads still want. Immutable once made. */
final class Contents {
    private static final Comparator<Workload> OLDEST_FIRST = Comparator.comparing(Workload::created)
            .thenComparing(Workload::name)
            .thenComparing(Workload::uid);

    /** The pods of one controller. */
    private static final class Crew {
        int live;
        int ready;
        int leaving;
    }

    private final Map<String, Crew> crews = new HashMap<>();
    private final Resources defaults;

    /** Oldest workload first. */
    final List<Shortfall> shortfalls = new ArrayList<>();

    /** The uids of the workloads. */
    final Set<String> controllers = new HashSet<>();

    /** Of the claims, and the pods that are not terminating. */
    Resources staying = Resources.NONE;

    Resources leaving = Resources.NONE;
    Resources batch = Resources.NONE;

    /** Room for any one of the Deployments to roll. Room for all at once would idle a quarter of the pool. */
    Resources rolloutRoom = Resources.NONE;

    Resources surgePod = Resources.NONE;
    Resources rolloutPod = Resources.NONE;
    Resources surgeInUse = Resources.NONE;

    Contents(Collection<SlimPod> pods, Collection<SlimClaim> claims, List<Workload> workloads, Resources defaults) {
        this.defaults = defaults;
        pods.forEach(this::add);
        claims.forEach(claim -> staying = staying.plus(claim.request()));
        workloads.forEach(it -> controllers.add(it.uid()));
        Map<String, List<Workload>> byParent = workloads.stream().collect(Collectors.groupingBy(Workload::parent));
        for (Workload workload : workloads.stream().sorted(OLDEST_FIRST).toList()) {
            Crew crew = crew(workload);
            if (workload.details() instanceof Workload.OfDeployment strategy) {
                addDeployment(workload, strategy, byParent.getOrDefault(workload.uid(), List.of()));
            } else if (workload.details() instanceof Workload.OfStatefulSet set) {
                boolean waits = set.ordered() && (crew.ready < crew.live || crew.leaving > 0);
                lacks(
                        workload,
                        workload.size() - crew.live - crew.leaving,
                        waits ? Shortfall.State.WAITING : Shortfall.State.DUE);
            } else if (workload.details() instanceof Workload.OfJob job) {
                lacks(workload, workload.size() - job.active(), Shortfall.State.DUE);
            } else if (!controllers.contains(workload.parent())) {
                int missing = workload.size() - crew.live;
                lacks(
                        workload,
                        isRefused(workload) ? missing : missing - crew.leaving,
                        isRefused(workload) ? Shortfall.State.REFUSED : Shortfall.State.COMING);
            }
        }
        crews.clear();
    }

    private void add(SlimPod pod) {
        Resources request = pod.request().plus(Workload.ONE_POD);
        Crew crew = crews.computeIfAbsent(
                pod.controller() == null ? "" : pod.controller().uid(), unused -> new Crew());
        if (pod.terminating()) {
            leaving = leaving.plus(request);
            crew.leaving++;
        } else {
            staying = staying.plus(request);
            crew.live++;
            crew.ready += pod.ready() ? 1 : 0;
        }
        batch = pod.runsToAnEnd() ? batch.plus(request) : batch;
    }

    /** A Deployment wants its size in pods, whichever ReplicaSets have them at the moment. */
    private void addDeployment(Workload deployment, Workload.OfDeployment strategy, List<Workload> sets) {
        List<Workload> newestFirst = sets.stream()
                .sorted(Comparator.comparingLong(Contents::revision).reversed())
                .toList();
        int live = sets.stream().mapToInt(it -> crew(it).live).sum();
        int terminating = sets.stream().mapToInt(it -> crew(it).leaving).sum();
        int lacking = Math.max(0, deployment.size() - live);
        Resources pod = deployment.pod(defaults);
        for (Workload set : newestFirst) {
            int missing = set.size() - crew(set).live;
            if (missing > 0 && isRefused(set)) {
                int count = Math.min(missing, lacking);
                shortfalls.add(shortfall(set, count, Shortfall.State.REFUSED, crew(set).live));
                lacking -= count;
                pod = set.equals(newestFirst.get(0)) ? pod.max(set.pod(defaults)) : pod;
            }
        }
        if (lacking > terminating) {
            Shortfall.State state = terminating > 0 ? Shortfall.State.WAITING : Shortfall.State.COMING;
            shortfalls.add(shortfall(deployment, lacking - terminating, state, live));
        }
        if (strategy.surge() == 0) {
            return;
        }
        rolloutRoom = rolloutRoom.max(pod.times(strategy.surge()));
        surgePod = strategy.addsFirst() ? surgePod.max(pod) : surgePod;
        List<Crew> old = newestFirst.stream().skip(1).map(this::crew).toList();
        int beyondSize = live + terminating - deployment.size();
        if (beyondSize > 0 && old.stream().anyMatch(it -> it.live + it.leaving > 0)) {
            surgeInUse = surgeInUse.plus(pod.times(beyondSize));
        } else if (beyondSize == 0
                && strategy.addsFirst()
                && !strategy.paused()
                && old.stream().anyMatch(it -> it.live > 0)) {
            rolloutPod = rolloutPod.max(pod);
        }
    }

    private void lacks(Workload workload, int count, Shortfall.State state) {
        if (count > 0) {
            shortfalls.add(shortfall(workload, count, state, crew(workload).live));
        }
    }

    private Shortfall shortfall(Workload workload, int count, Shortfall.State state, long pods) {
        long ended = workload.details() instanceof Workload.OfJob job ? (long) job.succeeded() + job.failed() : 0;
        return new Shortfall(
                workload, workload.pod(defaults), count, state, List.of(workload.generation(), pods, ended));
    }

    private Crew crew(Workload workload) {
        return crews.computeIfAbsent(workload.uid(), unused -> new Crew());
    }

    private static boolean isRefused(Workload workload) {
        return workload.details() instanceof Workload.OfReplicaSet set && set.refused();
    }

    private static long revision(Workload workload) {
        return workload.details() instanceof Workload.OfReplicaSet set ? set.revision() : 0;
    }
}
