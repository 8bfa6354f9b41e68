package io.emk.adapters.kubernetes.quota;

import io.emk.adapters.kubernetes.internal.Requests;
import io.emk.model.types.Resources;
import io.fabric8.kubernetes.api.model.Event;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BinaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * What controllers have said, in their {@code FailedCreate} Events, about pods that they could not create. The quota is the
 * last step of admission, so its refusal proves that nothing else is in the way, and gives the pod's real size.
 *
 * <p>Events are too many to watch. They are read only before an eviction, and for a workload that leaves its room unused.
 * Thread-safe.
 */
final class Complaints {
    private static final Logger LOG = LoggerFactory.getLogger(Complaints.class);
    private static final Duration FIRST_GAP = Duration.ofSeconds(1);
    private static final Duration LONGEST_GAP = Duration.ofMinutes(1);
    private static final Duration KEPT_FOR = Duration.ofMinutes(10);
    private static final int MOST_NAMESPACES_IN_A_CYCLE = 16;

    /** Looks come at doubling intervals. */
    private record Complaint(long generation, boolean barred, Resources requested, Instant lookedAt, Duration gap) {}

    private final Map<String, Complaint> byWorkload = new ConcurrentHashMap<>();

    /** Returns what the quota said that a workload's pod requests, in the resources that it was short of. */
    Resources requested(Workload workload) {
        return of(workload).map(Complaint::requested).orElse(Resources.NONE);
    }

    /** Returns whether a workload claimed room, and could not show that the quota alone refuses its pods. */
    boolean isBarred(Workload workload) {
        return of(workload).map(Complaint::barred).orElse(false);
    }

    /**
     * Returns whether all of a seat's blocked workloads could create pods if they had room. Any other is barred.
     *
     * @throws KubernetesClientException if the Events cannot be read
     */
    boolean vouchFor(Seat seat, QuotaRequests requests, Arrivals arrivals, Instant now) {
        List<Shortfall> claimants = seat.demand.claimants();
        look(seat, claimants, claimants, requests, arrivals, now);
        return claimants.stream().noneMatch(it -> isBarred(it.workload()));
    }

    /** Takes the looks that are due, and returns whether the pool should be planned again soon. */
    boolean followUp(QuotaReading reading, QuotaRequests requests, Arrivals arrivals, Instant now) {
        Map<Seat, List<Shortfall>> due = new HashMap<>();
        boolean anyBarred = false;
        for (Seat seat : reading.restlessSeats()) {
            if (seat.demand.barred().isEmpty() && seat.demand.sleepers().isEmpty()) {
                continue;
            }
            anyBarred |= !seat.demand.barred().isEmpty();
            // With a webhook, a pod that is larger than its template gets its room when it is tried.
            Stream<Shortfall> unexplained = seat.demand.sleepers().stream()
                    .filter(it -> !arrivals.areSeen() && it.state() == Shortfall.State.DUE);
            List<Shortfall> workloads = Stream.concat(seat.demand.barred().stream(), unexplained)
                    .filter(it -> isDue(it.workload(), now))
                    .distinct()
                    .toList();
            if (!workloads.isEmpty() && due.size() < MOST_NAMESPACES_IN_A_CYCLE) {
                due.put(seat, workloads);
            }
        }
        Requests.inParallel(due.entrySet(), it -> {
            try {
                look(it.getKey(), it.getValue(), it.getKey().demand.barred(), requests, arrivals, now);
            } catch (KubernetesClientException e) {
                LOG.warn("The Events of {} were not read: {}", it.getKey().namespace, Requests.describe(e));
            }
        });
        return anyBarred || !due.isEmpty();
    }

    void forgetOld(Instant now) {
        byWorkload.values().removeIf(it -> now.isAfter(it.lookedAt().plus(KEPT_FOR)));
    }

    /** Only those that are {@code onTrial} can be barred. */
    private void look(
            Seat seat,
            List<Shortfall> workloads,
            List<Shortfall> onTrial,
            QuotaRequests requests,
            Arrivals arrivals,
            Instant now) {
        if (workloads.isEmpty()) {
            return;
        }
        String ourRefusal = "exceeded quota: " + requests.author().quotaName() + ",";
        // Times are in whole seconds. Within one, the refusal that got further through admission is the later.
        Comparator<Event> byTime = Comparator.comparingLong(Complaints::secondOf)
                .thenComparing(it -> String.valueOf(it.getMessage()).contains(ourRefusal));
        Map<String, Event> latest = new HashMap<>();
        Requests.forEachListed(
                requests.client().v1().events().inNamespace(seat.namespace).withField("reason", "FailedCreate"),
                (Event event) -> latest.merge(
                        String.valueOf(event.getInvolvedObject().getUid()), event, BinaryOperator.maxBy(byTime)));
        Set<String> seenByWebhook = arrivals.refusals(seat.namespace, now, requests.cluster()).stream()
                .map(Arrival::controller)
                .collect(Collectors.toSet());
        for (Shortfall pods : workloads) {
            Workload workload = pods.workload();
            Event event = latest.get(workload.uid());
            String message =
                    event == null || secondOf(event) < pods.newestPod() ? "" : String.valueOf(event.getMessage());
            // Controllers drop Events when they have many to send.
            boolean couldCreate = message.isEmpty()
                    ? pods.newestPod() > 0 || workload.wasRefusedByAQuota() || seenByWebhook.contains(workload.uid())
                    : message.contains(ourRefusal);
            Duration gap = of(workload).map(it -> it.gap().multipliedBy(2)).orElse(FIRST_GAP);
            byWorkload.put(
                    workload.uid(),
                    new Complaint(
                            workload.generation(),
                            !couldCreate && onTrial.contains(pods),
                            requested(workload).max(Workload.requestedIn(message)),
                            now,
                            Collections.min(List.of(gap, LONGEST_GAP))));
        }
    }

    private boolean isDue(Workload workload, Instant now) {
        return of(workload)
                .filter(it -> now.isBefore(it.lookedAt().plus(it.gap())))
                .isEmpty();
    }

    private Optional<Complaint> of(Workload workload) {
        return Optional.ofNullable(byWorkload.get(workload.uid()))
                .filter(it -> it.generation() == workload.generation());
    }

    private static long secondOf(Event event) {
        return event.getLastTimestamp() == null
                ? 0
                : Instant.parse(event.getLastTimestamp()).getEpochSecond();
    }
}
