package io.emk.adapters.kubernetes.quota;

import io.emk.adapters.kubernetes.internal.Amounts;
import io.emk.adapters.kubernetes.internal.SlimClaim;
import io.emk.adapters.kubernetes.internal.SlimPod;
import io.emk.model.types.Resources;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What one namespace's pods and claims request, and what its workloads still want. Immutable once made. */
final class Contents {
    private static final Comparator<Workload> OLDEST_FIRST = Comparator.comparing(Workload::created)
            .thenComparing(Workload::name)
            .thenComparing(Workload::uid);

    private static final Pattern NUMBERED = Pattern.compile("(.+)-(\\d{1,9})");

    static final Contents NONE = new Contents(
            List.of(), List.of(), List.of(), new Sizing(List.of(), Resources.NONE, name -> Resources.NONE));

    /** The pods of one controller. */
    private static final class Crew {
        int live;
        int ready;
        int leaving;

        @Nullable
        SlimPod newest;
    }

    private final Sizing sizing;

    // Needed only while it is made.
    private Map<String, Crew> crews = new HashMap<>();
    private Map<String, List<Integer>> claimedOrdinals = new HashMap<>();

    /** The uids of the workloads, and the names less the ordinal of the claims that they make. */
    private final Set<String> accountedFor;

    final List<SlimPod> pods;

    /** Oldest workload first. */
    final List<Shortfall> shortfalls = new ArrayList<>();

    /** Of the claims, and the pods that are not terminating. */
    Resources staying = Resources.NONE;

    Resources leaving = Resources.NONE;
    Resources batch = Resources.NONE;

    /** Room for any one of the Deployments to roll. Room for all at once would idle a quarter of the pool. */
    Resources rolloutRoom = Resources.NONE;

    Resources surgePod = Resources.NONE;
    Resources rolloutPod = Resources.NONE;
    Resources surgeInUse = Resources.NONE;

    /** The pods that rolling updates have removed, that have gone, and that are not yet replaced. Null if none is under way. */
    private @Nullable Resources replacing;

    Contents(Collection<SlimPod> pods, Collection<SlimClaim> claims, List<Workload> workloads, Sizing sizing) {
        this.sizing = sizing;
        this.pods = List.copyOf(pods);
        this.pods.forEach(this::add);
        claims.forEach(this::add);
        accountedFor = Set.copyOf(workloads.stream()
                .flatMap(it -> Stream.concat(
                        Stream.of(it.uid()),
                        it.details() instanceof Workload.OfStatefulSet set
                                ? set.claims().keySet().stream()
                                : Stream.empty()))
                .toList());
        Map<String, List<Workload>> byParent = workloads.stream().collect(Collectors.groupingBy(Workload::parent));
        for (Workload workload : workloads.stream().sorted(OLDEST_FIRST).toList()) {
            Crew crew = crew(workload);
            if (workload.details() instanceof Workload.OfDeployment strategy) {
                addDeployment(workload, strategy, byParent.getOrDefault(workload.uid(), List.of()));
            } else if (workload.details() instanceof Workload.OfStatefulSet set) {
                addStatefulSet(workload, set);
            } else if (workload.details() instanceof Workload.OfJob job) {
                // Its status learns late of a new pod, and of one that has ended.
                int present = Math.max(job.active(), crew.live) + (job.waitsForLeaving() ? crew.leaving : 0);
                lacks(workload, workload.size() - present, Shortfall.State.DUE);
            } else if (!accountedFor.contains(workload.parent())) {
                int missing = workload.size() - crew.live;
                lacks(
                        workload,
                        isRefused(workload) ? missing : missing - crew.leaving,
                        isRefused(workload) ? Shortfall.State.REFUSED : Shortfall.State.COMING);
            }
        }
        crews = Map.of();
        claimedOrdinals = Map.of();
    }

    /** Returns the resources that it counts. */
    List<String> resources() {
        return sizing.resources();
    }

    /** Keeps only the resources that it counts. */
    Resources counted(Resources amounts) {
        return sizing.counted(amounts);
    }

    /** Returns the namespace's use. The quota's count can miss pods: those from before it, and those outside a scope. */
    Resources used(@Nullable SlimQuota quota, List<String> resources) {
        Resources all = leaving.isEmpty() ? staying : staying.plus(leaving);
        Resources used = Amounts.only(all, resources);
        for (String resource : resources) {
            if (quota != null && quota.used().has(resource)) {
                long amount = Math.max(quota.used().get(resource), staying.get(resource));
                used = amount == used.get(resource) ? used : used.with(resource, amount);
            }
        }
        return used;
    }

    /**
     * Returns what the rolling updates under way, if any, have yet to add to this use. The quota's count of use may still
     * include some of the pods that have gone.
     */
    Optional<Resources> replacing(Resources used) {
        return Optional.ofNullable(replacing)
                .map(it -> staying.plus(leaving).plus(it).minus(used));
    }

    /** Returns whether a pod or claim that was refused is among what the workloads are known to want. */
    boolean accountsFor(Arrival arrival) {
        Matcher name = NUMBERED.matcher(arrival.name());
        boolean isNewClaim = !arrival.isPod() && arrival.request().equals(arrival.whole());
        return accountedFor.contains(arrival.controller())
                || (isNewClaim && name.matches() && accountedFor.contains(name.group(1)));
    }

    private void add(SlimClaim claim) {
        staying = staying.plus(counted(claim.request().plus(Workload.ONE_CLAIM)));
        Matcher name = NUMBERED.matcher(claim.name());
        if (name.matches()) {
            claimedOrdinals
                    .computeIfAbsent(name.group(1), unused -> new ArrayList<>())
                    .add(Integer.valueOf(name.group(2)));
        }
    }

    private void add(SlimPod pod) {
        Resources request =
                counted(resources().contains("pods") ? pod.request().plus(Workload.ONE_POD) : pod.request());
        Crew crew = crews.computeIfAbsent(
                pod.controller() == null ? "" : pod.controller().uid(), unused -> new Crew());
        if (pod.terminating()) {
            leaving = leaving.plus(request);
            crew.leaving++;
        } else {
            staying = staying.plus(request);
            crew.live++;
            crew.ready += pod.ready() ? 1 : 0;
            crew.newest = crew.newest == null || pod.created() > crew.newest.created() ? pod : crew.newest;
        }
        batch = pod.runsToAnEnd() ? batch.plus(request) : batch;
    }

    /** A claim outlives its pod, so only the ordinals that have never had one need more storage. */
    private void addStatefulSet(Workload workload, Workload.OfStatefulSet set) {
        Crew crew = crew(workload);
        int count = workload.size() - crew.live - crew.leaving;
        SlimPod newest = crew.newest;
        boolean ofThisTemplate =
                newest != null && set.revision().equals(newest.labels().get("controller-revision-hash"));
        Resources pod = sizing.podOf(workload, ofThisTemplate ? newest : null);
        // Its update has no deadline, and stands still for as long as a pod is not ready.
        if (set.updating() && crew.ready == crew.live) {
            addUpdate(pod, count);
        }
        if (count <= 0) {
            return;
        }
        Resources claims = Resources.NONE;
        long unclaimed = 0;
        for (Map.Entry<String, Resources> claim : set.claims().entrySet()) {
            long lacking = workload.size()
                    - claimedOrdinals.getOrDefault(claim.getKey(), List.of()).stream()
                            .filter(it -> it >= set.firstOrdinal() && it - set.firstOrdinal() < workload.size())
                            .count();
            claims = lacking > 0 ? claims.plus(counted(claim.getValue())) : claims;
            unclaimed = Math.max(unclaimed, lacking);
        }
        boolean waits = set.ordered() && (crew.ready < crew.live || crew.leaving > 0);
        shortfalls.add(new Shortfall(
                workload,
                pod,
                count,
                claims,
                claims.isEmpty() ? 0 : (int) Math.min(count, unclaimed),
                waits ? Shortfall.State.WAITING : Shortfall.State.DUE,
                newest == null ? 0 : newest.created(),
                List.of(workload.generation(), (long) crew.live)));
    }

    /** A Deployment wants its size in pods, whichever ReplicaSets have them at the moment. */
    private void addDeployment(Workload deployment, Workload.OfDeployment strategy, List<Workload> sets) {
        List<Workload> newestFirst = sets.stream()
                .sorted(Comparator.comparingLong(Contents::revision).reversed())
                .toList();
        int live = sets.stream().mapToInt(it -> crew(it).live).sum();
        int terminating = sets.stream().mapToInt(it -> crew(it).leaving).sum();
        int lacking = Math.max(0, deployment.size() - live);
        Resources pod = sizing.podOf(deployment, null);
        if (!newestFirst.isEmpty() && newestFirst.get(0).template().equals(deployment.template())) {
            pod = podOf(newestFirst.get(0));
        }
        for (Workload set : newestFirst) {
            int missing = set.size() - crew(set).live;
            if (missing > 0 && isRefused(set)) {
                int count = Math.min(missing, lacking);
                shortfalls.add(shortfall(set, podOf(set), count, Shortfall.State.REFUSED, crew(set).live));
                lacking -= count;
            }
        }
        if (lacking > terminating) {
            Shortfall.State state = terminating > 0 ? Shortfall.State.WAITING : Shortfall.State.COMING;
            shortfalls.add(shortfall(deployment, pod, lacking - terminating, state, live));
        }
        if (strategy.progressing() && sets.size() > 1) {
            addUpdate(pod, deployment.size() - live - terminating);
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

    private void addUpdate(Resources pod, int missing) {
        replacing = pod.times(Math.max(0, missing)).plus(replacing == null ? Resources.NONE : replacing);
    }

    private void lacks(Workload workload, int count, Shortfall.State state) {
        if (count > 0) {
            shortfalls.add(shortfall(workload, podOf(workload), count, state, crew(workload).live));
        }
    }

    private Shortfall shortfall(Workload workload, Resources each, int count, Shortfall.State state, long pods) {
        long ended = workload.details() instanceof Workload.OfJob job ? (long) job.succeeded() + job.failed() : 0;
        SlimPod newest = crew(workload).newest;
        return new Shortfall(
                workload,
                each,
                count,
                Resources.NONE,
                0,
                state,
                newest == null ? 0 : newest.created(),
                List.of(workload.generation(), pods, ended));
    }

    private Resources podOf(Workload workload) {
        return sizing.podOf(workload, crew(workload).newest);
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
