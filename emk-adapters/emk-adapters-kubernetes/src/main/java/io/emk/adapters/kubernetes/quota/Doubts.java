package io.emk.adapters.kubernetes.quota;

import io.emk.adapters.kubernetes.internal.Pods;
import io.emk.adapters.kubernetes.internal.Requests;
import io.emk.adapters.kubernetes.internal.SlimPod;
import io.emk.model.policy.quota.QuotaPlan;
import io.emk.model.policy.quota.QuotaPlanner;
import io.emk.model.policy.quota.QuotaState;
import io.emk.model.types.Resources;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** Checks a plan's evictions against all that could make them wrong. One serves one cycle. */
final class Doubts {
    private static final Duration REPRIEVE = Duration.ofMinutes(1);

    private final QuotaRequests requests;
    private final PoolMemory memory;
    private final QuotaReading reading;
    private final QuotaApplier.Report applied;
    private final Instant now;

    /** By namespace, then by uid, as the API server has them now. */
    private final Map<String, Map<String, SlimPod>> listed = new HashMap<>();

    Doubts(QuotaRequests requests, PoolMemory memory, QuotaReading reading, QuotaApplier.Report applied) {
        this.requests = requests;
        this.memory = memory;
        this.reading = reading;
        this.applied = applied;
        this.now = reading.snapshot().now();
    }

    /**
     * Returns the ids of the claimants for whom a pod would go only because a faulty tenant holds room outside the plan.
     * Those pods get a reprieve, so that the next plan looks elsewhere.
     */
    Set<String> causedByFaults(List<QuotaPlan.Eviction> evictions, QuotaState state) {
        if (reading.snapshot().capacity().equals(reading.capacity())) {
            return Set.of();
        }
        // No victim's share could be larger than if those tenants held and wanted nothing.
        QuotaPlan generous = new QuotaPlanner(reading.settings()).plan(reading.snapshotOfWholeCapacity(), state);
        Map<String, Resources> left = new HashMap<>();
        Set<String> claimants = new HashSet<>();
        for (QuotaPlan.Eviction eviction : evictions) {
            String victim = eviction.tenant().id();
            Resources use = left.computeIfAbsent(victim, this::stayingOf);
            Resources excess = use.minus(generous.tenant(victim).share());
            Resources pod = eviction.pod().requests();
            if (reading.capacity().names().stream().noneMatch(it -> pod.get(it) > 0 && excess.get(it) > 0)) {
                claimants.add(eviction.claimant());
                String why = "Pods in '%s' are spared while a faulty tenant holds part of the pool. See TenantsReady."
                        .formatted(eviction.namespace());
                memory.reprieves().grant(eviction, "", why, now.plus(REPRIEVE), requests.cluster());
            }
            left.put(victim, use.minus(pod));
        }
        return claimants;
    }

    /**
     * Returns whether one claimant's evictions can go ahead. It puts the victims' lowered quotas in force.
     *
     * @throws KubernetesClientException if that cannot be found out
     */
    boolean areCleared(String claimant, List<QuotaPlan.Eviction> evictions) {
        List<Seat> claiming = reading.member(claimant).seats.stream()
                .filter(it -> !it.demand.blocked().isEmpty())
                .toList();
        List<Seat> giving = evictions.stream()
                .map(it -> Objects.requireNonNull(reading.seats.get(it.namespace())))
                .distinct()
                .toList();
        // A watch can lag, or die in silence. Had the claimant got pods, or a victim lost some, too many would go.
        return claiming.stream().allMatch(it -> memory.complaints().vouchFor(it, requests, memory.arrivals(), now))
                && giving.stream().allMatch(this::cannotRefill)
                && claiming.stream().allMatch(it -> stayingNow(it).fitsIn(staying(it, it.contents.pods)))
                && giving.stream().allMatch(it -> staying(it, it.contents.pods).fitsIn(stayingNow(it)))
                && evictions.stream().allMatch(it -> podOf(it).isPresent());
    }

    /** Returns the pod of an eviction, unless it is leaving, has gone or has been replaced under its name. */
    Optional<SlimPod> podOf(QuotaPlan.Eviction eviction) {
        return Optional.ofNullable(list(eviction.namespace()).get(eviction.pod().uid()))
                .filter(it -> !it.terminating());
    }

    private boolean cannotRefill(Seat victim) {
        SlimQuota quota = requests.known(victim.namespace);
        Optional<Resources> planned =
                Optional.ofNullable(applied.written.get(victim.namespace)).or(victim::stated);
        return quota != null
                && !applied.isHeldUp(victim.namespace)
                && planned.equals(SlimQuota.stated(quota))
                && requests.enforce(quota).isInForce();
    }

    private Resources stayingOf(String tenant) {
        return reading.member(tenant).seats.stream()
                .map(it -> it.contents.staying)
                .reduce(Resources.NONE, Resources::plus);
    }

    private Resources stayingNow(Seat seat) {
        return staying(seat, list(seat.namespace).values());
    }

    private static Resources staying(Seat seat, Collection<SlimPod> pods) {
        return pods.stream()
                .filter(it -> !it.terminating())
                .map(it -> seat.contents.counted(it.request().plus(Workload.ONE_POD)))
                .reduce(Resources.NONE, Resources::plus);
    }

    private Map<String, SlimPod> list(String namespace) {
        return listed.computeIfAbsent(namespace, unused -> {
            Map<String, SlimPod> pods = new HashMap<>();
            Requests.forEachListed(requests.client().pods().inNamespace(namespace), (Pod pod) -> {
                if (!Pods.isFinished(pod)) {
                    pods.put(pod.getMetadata().getUid(), SlimPod.of(pod));
                }
            });
            return pods;
        });
    }
}
