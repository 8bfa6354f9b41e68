package io.emk.adapters.kubernetes.placement;

import static java.util.Objects.requireNonNullElse;

import io.emk.adapters.kubernetes.internal.SlimPod;
import io.emk.model.policy.placement.Placer;
import io.emk.model.types.node.PodRequest;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Pod;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * The pods that were given a node a moment ago and are not yet seen bound. kube-scheduler asks about the next pod before
 * it has bound the last, so without these a whole burst would go to one node. Callers hold the placer's monitor.
 */
final class Assumptions {
    // A binding can fail without any event that says so.
    static final Duration LIFETIME = Duration.ofSeconds(30);

    private final Placer placer;
    private final InstantSource clock;
    private final Map<String, Assumed> oldestFirst = new LinkedHashMap<>();

    private record Assumed(String namespace, Instant expiry) {}

    Assumptions(Placer placer, InstantSource clock) {
        this.placer = placer;
        this.clock = clock;
    }

    /** Tells apart two objects that had the same name. As a pod's name it can clash with no real pod. */
    static String keyOf(HasMetadata object) {
        return keyOf(
                Surroundings.namespaceOf(object),
                object.getMetadata().getName(),
                requireNonNullElse(object.getMetadata().getUid(), ""));
    }

    private static String keyOf(String namespace, String name, String uid) {
        return namespace + "/" + name + "/" + uid;
    }

    void assume(Pod pod, PodRequest request, String node) {
        forget(pod);
        PodRequest standIn = PodRequest.builder(request.namespace(), keyOf(pod))
                .tenant(request.tenant())
                .requests(request.requests())
                .sharesStorage(request.sharesStorage())
                .nodeAgent(request.nodeAgent())
                .build();
        placer.bind(standIn, node);
        oldestFirst.put(
                keyOf(pod), new Assumed(request.namespace(), clock.instant().plus(LIFETIME)));
    }

    void forget(Pod pod) {
        forget(keyOf(pod));
    }

    void forget(String namespace, SlimPod pod) {
        forget(keyOf(namespace, pod.name(), pod.uid()));
    }

    private void forget(String key) {
        Assumed assumed = oldestFirst.remove(key);
        if (assumed != null) {
            placer.unbind(assumed.namespace(), key);
        }
    }

    /** Forgets those whose time is up, and returns how many remain. */
    int expire() {
        Instant now = clock.instant();
        Iterator<Map.Entry<String, Assumed>> entries = oldestFirst.entrySet().iterator();
        while (entries.hasNext()) {
            Map.Entry<String, Assumed> entry = entries.next();
            if (entry.getValue().expiry().isAfter(now)) {
                break;
            }
            placer.unbind(entry.getValue().namespace(), entry.getKey());
            entries.remove();
        }
        return oldestFirst.size();
    }
}
