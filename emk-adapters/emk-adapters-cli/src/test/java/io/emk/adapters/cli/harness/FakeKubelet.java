package io.emk.adapters.cli.harness;

import static java.util.Objects.requireNonNullElse;

import io.emk.adapters.kubernetes.Informers;
import io.emk.adapters.kubernetes.internal.Amounts;
import io.emk.adapters.kubernetes.internal.Pods;
import io.emk.adapters.kubernetes.internal.Requests;
import io.fabric8.kubernetes.api.model.Node;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/**
 * Stands in for the scheduler and the kubelets, so that workloads can run, roll and be evicted.
 *
 * <p>A pod is bound to the first uncordoned Node, by name, with CPU room for it, and turns Ready at once. It succeeds after
 * the seconds in its annotation {@code run-for}. Once deleted it goes at once, or with the annotation {@code honour-grace},
 * at the end of its grace period. Pods of a deleted Node are deleted.
 */
public final class FakeKubelet implements AutoCloseable {
    private final KubernetesClient client;
    private final Informers informers;
    private final Map<String, String> tendedVersions = new HashMap<>();
    private final Map<String, String> boundTo = new HashMap<>();
    private final ScheduledExecutorService rounds = Executors.newSingleThreadScheduledExecutor();

    public FakeKubelet(KubernetesClient admin) {
        client = Requests.once(admin);
        informers = new Informers(admin);
        var unused = rounds.scheduleWithFixedDelay(this::round, 0, 100, TimeUnit.MILLISECONDS);
    }

    @Override
    public void close() {
        rounds.shutdownNow();
        informers.close();
    }

    private void round() {
        Map<String, Long> free = new TreeMap<>();
        List<Node> nodes = informers.list(Node.class);
        nodes.forEach(it -> free.put(
                it.getMetadata().getName(),
                Amounts.read(it.getStatus().getAllocatable()).get("cpu")));
        List<Pod> pods = informers.list(Pod.class).stream()
                .sorted(Comparator.comparing(it -> it.getMetadata().getCreationTimestamp()))
                .toList();
        pods.forEach(pod -> free.computeIfPresent(nodeOf(pod), (name, room) -> room - cpu(pod)));
        nodes.stream()
                .filter(it -> Boolean.TRUE.equals(it.getSpec().getUnschedulable()))
                .forEach(it -> free.put(it.getMetadata().getName(), -1L));
        for (Pod pod : pods) {
            ObjectMeta metadata = pod.getMetadata();
            try {
                if (!metadata.getResourceVersion().equals(tendedVersions.get(metadata.getUid())) && tend(pod, free)) {
                    tendedVersions.put(metadata.getUid(), metadata.getResourceVersion());
                }
            } catch (KubernetesClientException raceOrRestart) {
                // The next round tries again.
            }
        }
    }

    /** Returns whether it wrote. */
    private boolean tend(Pod pod, Map<String, Long> free) {
        ObjectMeta metadata = pod.getMetadata();
        String node = nodeOf(pod);
        String runFor = metadata.getAnnotations().get("run-for");
        if (pod.isMarkedForDeletion() || (!node.isEmpty() && !free.containsKey(node))) {
            if (pod.isMarkedForDeletion()
                    && metadata.getAnnotations().containsKey("honour-grace")
                    && Instant.now().isBefore(Instant.parse(metadata.getDeletionTimestamp()))) {
                return false;
            }
            client.resource(pod).withGracePeriod(0).delete();
        } else if (node.isEmpty()) {
            String target = free.keySet().stream()
                    .filter(it -> free.get(it) >= cpu(pod))
                    .findFirst()
                    .orElse(null);
            if (target == null || !pod.getSpec().getSchedulingGates().isEmpty()) {
                return false;
            }
            client.raw(
                    "/api/v1/namespaces/%s/pods/%s/binding".formatted(metadata.getNamespace(), metadata.getName()),
                    "POST",
                    Map.of("metadata", Map.of("name", metadata.getName()), "target", Map.of("name", target)));
            boundTo.put(metadata.getUid(), target);
            free.merge(target, -cpu(pod), Long::sum);
        } else if (pod.getStatus().getPhase().equals("Pending") && pod.getSpec().getNodeName() != null) {
            setPhase(pod, "Running", "True");
        } else if (pod.getStatus().getPhase().equals("Running")
                && runFor != null
                && Instant.now()
                        .isAfter(Instant.parse(pod.getStatus().getStartTime()).plusSeconds(Long.parseLong(runFor)))) {
            setPhase(pod, "Succeeded", "False");
        } else {
            return false;
        }
        return true;
    }

    private void setPhase(Pod pod, String phase, String ready) {
        String now = Instant.now().truncatedTo(ChronoUnit.SECONDS).toString();
        Map<String, Object> condition = Map.of("type", "Ready", "status", ready, "lastTransitionTime", now);
        Map<String, Object> status = Map.of(
                "phase",
                phase,
                "startTime",
                requireNonNullElse(pod.getStatus().getStartTime(), now),
                "conditions",
                List.of(condition));
        client.resource(pod)
                .subresource("status")
                .patch(
                        PatchContext.of(PatchType.JSON_MERGE),
                        client.getKubernetesSerialization().asJson(Map.of("status", status)));
    }

    private String nodeOf(Pod pod) {
        return requireNonNullElse(
                pod.getSpec().getNodeName(),
                boundTo.getOrDefault(pod.getMetadata().getUid(), ""));
    }

    private static long cpu(Pod pod) {
        return Pods.request(pod).get("cpu");
    }
}
