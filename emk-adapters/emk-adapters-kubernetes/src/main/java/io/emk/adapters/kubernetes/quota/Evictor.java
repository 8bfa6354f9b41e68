package io.emk.adapters.kubernetes.quota;

import io.emk.adapters.kubernetes.internal.Events;
import io.emk.adapters.kubernetes.internal.Evictions;
import io.emk.adapters.kubernetes.internal.Requests;
import io.emk.adapters.kubernetes.internal.SlimPod;
import io.emk.model.policy.quota.QuotaPlan;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Carries out a plan's evictions through the Eviction API, once its quotas are written. A claimant gets all of its
 * evictions or none. Each cycle decides from the cluster and the stored history alone, so a crash at any point is safe.
 */
record Evictor(QuotaRequests requests, PoolMemory memory, UsageHistory history, Events events, Clock clock) {
    private static final Logger LOG = LoggerFactory.getLogger(Evictor.class);

    // The watch will soon show what a budget allows. Any other refusal shows nowhere.
    private static final Duration PAUSE_FOR_A_BUDGET = Duration.ofSeconds(10);
    private static final Duration PAUSE_FOR_A_REFUSAL = Duration.ofMinutes(1);

    /** What came of a plan's evictions. */
    static final class Report {
        final Queue<QuotaPlan.Eviction> evicted = new ConcurrentLinkedQueue<>();
        final Queue<QuotaPlan.Eviction> refused = new ConcurrentLinkedQueue<>();

        /** How many were asked for in earnest. One with no answer may have been made. */
        final AtomicInteger sent = new AtomicInteger();

        /** Whether the pool should be planned again soon. */
        boolean unsettled;
    }

    private record Victim(QuotaPlan.Eviction eviction, SlimPod pod) {}

    Report evict(QuotaReading reading, QuotaPlan plan, QuotaApplier.Report applied) {
        Report report = new Report();
        List<QuotaPlan.Eviction> planned = plan.evictions();
        if (planned.isEmpty()) {
            return report;
        }
        Queue<List<Victim>> claims = new ConcurrentLinkedQueue<>();
        // A claim that one refusal would leave short must cost no pod.
        Requests.inParallel(beyondDoubt(reading, planned, applied), claim -> {
            if (claim.stream().allMatch(victim -> send(victim, true, report))) {
                claims.add(claim);
            }
        });
        int count = claims.stream().mapToInt(List::size).sum();
        // The claims and the pace must outlive this process. The fence refuses this write to a replaced leader.
        if (count > 0 && history.saveNow(plan.stateAfterEvicting(count))) {
            Requests.inParallel(claims, claim -> evictAll(claim, report));
        }
        report.unsettled = report.evicted.size() < planned.size();
        return report;
    }

    private List<List<Victim>> beyondDoubt(
            QuotaReading reading, List<QuotaPlan.Eviction> planned, QuotaApplier.Report applied) {
        Doubts doubts = new Doubts(requests, memory, reading, applied);
        Map<String, List<QuotaPlan.Eviction>> byClaimant = planned.stream()
                .collect(Collectors.groupingBy(QuotaPlan.Eviction::claimant, LinkedHashMap::new, Collectors.toList()));
        byClaimant.keySet().removeAll(doubts.causedByFaults(planned, history.state()));
        List<List<Victim>> claims = new ArrayList<>();
        try {
            byClaimant.forEach((claimant, evictions) -> {
                if (doubts.areCleared(claimant, evictions)) {
                    claims.add(evictions.stream()
                            .map(it -> new Victim(it, doubts.podOf(it).orElseThrow()))
                            .toList());
                }
            });
        } catch (KubernetesClientException e) {
            LOG.warn("Pool {} puts off evictions: {}", reading.pool().name(), Requests.describe(e));
        }
        return claims;
    }

    private void evictAll(List<Victim> claim, Report report) {
        List<Victim> gone = new ArrayList<>();
        for (Victim victim : claim) {
            report.sent.incrementAndGet();
            if (!send(victim, false, report)) {
                break;
            }
            gone.add(victim);
            report.evicted.add(victim.eviction());
        }
        gone.forEach(this::announce);
    }

    private boolean send(Victim victim, boolean dryRun, Report report) {
        return Evictions.evict(requests.client(), victim.eviction().namespace(), victim.pod(), dryRun, refusal -> {
            spare(victim, refusal);
            report.refused.add(victim.eviction());
        });
    }

    /** What stops one pod of a workload stops the rest, so they share the reprieve. */
    private void spare(Victim victim, Evictions.Refusal refusal) {
        LOG.warn("{}", refusal.message());
        Instant until = clock.instant().plus(refusal.byBudget() ? PAUSE_FOR_A_BUDGET : PAUSE_FOR_A_REFUSAL);
        memory.reprieves()
                .grant(victim.eviction(), victim.pod().owner().uid(), refusal.message(), until, requests.cluster());
    }

    private void announce(Victim victim) {
        QuotaPlan.Eviction eviction = victim.eviction();
        SlimPod pod = victim.pod();
        LOG.info("{}", eviction);
        String message = "Pod '%s' was evicted. %s".formatted(pod.name(), eviction.reason());
        Stream.of(pod.itself(), pod.owner())
                .distinct()
                .forEach(it -> events.warning(it.asSubject(eviction.namespace()), "TakenBack", message));
    }
}
