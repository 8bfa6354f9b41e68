package io.emk.adapters.kubernetes.quota;

import io.emk.adapters.kubernetes.internal.SlimPod;
import io.emk.model.policy.quota.QuotaPlan;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/** The pods that plans leave alone for a while, so that an eviction that failed is not tried in a loop. Thread-safe. */
final class Reprieves {
    /**
     * Covers some pods of a namespace.
     *
     * @param uid that of a pod or of its controller, or empty for the whole namespace
     * @param claimant the id of the tenant that wanted their room
     * @param why a sentence for that tenant's status
     */
    record Reprieve(String namespace, String uid, String claimant, String why, Instant until) {
        boolean covers(SlimPod pod) {
            return uid.isEmpty()
                    || uid.equals(pod.uid())
                    || uid.equals(pod.owner().uid());
        }
    }

    private final Map<List<String>, Reprieve> all = new ConcurrentHashMap<>();

    /** Spares pods in the namespace of an eviction that was not made. */
    void grant(QuotaPlan.Eviction eviction, String uid, String why, Instant until, ClusterView cluster) {
        String namespace = eviction.namespace();
        all.put(List.of(namespace, uid), new Reprieve(namespace, uid, eviction.claimant(), why, until));
        cluster.journal.note(namespace);
    }

    List<Reprieve> in(String namespace) {
        return all.values().stream()
                .filter(it -> it.namespace().equals(namespace))
                .toList();
    }

    Map<String, List<String>> obstaclesByClaimant() {
        return all.values().stream()
                .sorted(Comparator.comparing(Reprieve::why))
                .collect(Collectors.groupingBy(
                        Reprieve::claimant, Collectors.mapping(Reprieve::why, Collectors.toList())));
    }

    Optional<Instant> nextEnd() {
        return all.values().stream().map(Reprieve::until).min(Comparator.naturalOrder());
    }

    void forgetOld(Instant now) {
        all.values().removeIf(it -> !now.isBefore(it.until()));
    }
}
