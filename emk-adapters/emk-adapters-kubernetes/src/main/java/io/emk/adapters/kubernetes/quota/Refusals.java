package io.emk.adapters.kubernetes.quota;

import io.emk.adapters.kubernetes.internal.Requests;
import io.emk.adapters.spec.Problem;
import io.emk.model.types.tenant.Tenant;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/**
 * The quotas that the API server keeps refusing. The plan works around them, and dry runs find out when they would pass:
 * to plan for such a tenant any sooner would take quota from the others only to give it back. Thread-safe.
 */
final class Refusals {
    private static final Duration FIRST_PROBE = Duration.ofSeconds(2);
    private static final Duration LONGEST_PROBE_GAP = Duration.ofMinutes(1);
    private static final Duration LONGEST_REFUSAL = Duration.ofMinutes(10);

    private record Refusal(Write write, Tenant tenant, Problem problem, Instant since, Instant nextProbe) {}

    private final Set<String> failedOnce = ConcurrentHashMap.newKeySet();
    private final Map<String, Refusal> standing = new ConcurrentHashMap<>();

    static Problem problem(KubernetesClientException failure) {
        return new Problem(
                Requests.isTransient(failure) ? "WriteFailed" : "WriteRefused",
                "The quota could not be written, and will be tried again: " + Requests.describe(failure));
    }

    /** One failure changes no plan. The second in a row does. */
    void failed(Write write, Tenant tenant, KubernetesClientException failure, Instant now) {
        if (!failedOnce.add(write.namespace())) {
            standing.put(write.namespace(), new Refusal(write, tenant, problem(failure), now, now.plus(FIRST_PROBE)));
        }
    }

    void succeeded(String namespace) {
        failedOnce.remove(namespace);
    }

    Map<String, Problem> byNamespace() {
        Map<String, Problem> problems = new HashMap<>();
        standing.forEach((namespace, refusal) -> problems.put(namespace, refusal.problem()));
        return problems;
    }

    /** Probes at doubling intervals, and tells {@code cleared} of each namespace that may be planned for again. */
    void probe(QuotaRequests requests, QuotaReading reading, Instant now, Consumer<String> cleared) {
        failedOnce.retainAll(reading.seats.keySet());
        List<Refusal> due = standing.values().stream()
                .filter(it -> !now.isBefore(it.nextProbe()))
                .toList();
        Requests.inParallel(due, last -> {
            String namespace = last.write().namespace();
            Seat seat = reading.seats.get(namespace);
            Duration age = Duration.between(last.since(), now);
            try {
                // It may have been the amount that was refused, so a new declaration, or time, earns a real try.
                if (seat != null && last.tenant().equals(seat.member.tenant()) && age.compareTo(LONGEST_REFUSAL) < 0) {
                    requests.dryRun(reading.pool(), last.write());
                }
                standing.remove(namespace);
                cleared.accept(namespace);
            } catch (KubernetesClientException e) {
                Instant next = now.plus(age.compareTo(LONGEST_PROBE_GAP) < 0 ? age : LONGEST_PROBE_GAP);
                standing.put(namespace, new Refusal(last.write(), last.tenant(), problem(e), last.since(), next));
            }
        });
    }
}
