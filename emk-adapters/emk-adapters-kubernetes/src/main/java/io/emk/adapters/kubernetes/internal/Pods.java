package io.emk.adapters.kubernetes.internal;

import io.emk.model.types.Resources;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.PodStatus;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** Reads facts of whole pods. {@link PodShape} has the rule for their requests. */
public final class Pods {
    private static final String INFEASIBLE = "Infeasible";

    private Pods() {}

    /** Returns whether the pod has succeeded or failed, and so holds nothing. */
    public static boolean isFinished(Pod pod) {
        String phase = pod.getStatus() == null ? null : pod.getStatus().getPhase();
        return "Succeeded".equals(phase) || "Failed".equals(phase);
    }

    /** Returns what a pod holds: nothing once it has finished, and during a resize the larger of old and new, unless the new is infeasible. */
    public static Resources request(Pod pod) {
        if (isFinished(pod) || pod.getSpec() == null) {
            return Resources.NONE;
        }
        PodStatus status = pod.getStatus();
        Map<String, Resources> running = new HashMap<>();
        boolean infeasible = false;
        if (status != null) {
            Stream.concat(status.getContainerStatuses().stream(), status.getInitContainerStatuses().stream())
                    .filter(it -> it.getResources() != null)
                    .forEach(it -> running.put(
                            it.getName(),
                            Amounts.read(it.getResources().getRequests())
                                    .max(Amounts.read(it.getAllocatedResources()))));
            // Before Kubernetes 1.33 it was a field, and not a condition.
            infeasible = INFEASIBLE.equals(status.getResize())
                    || status.getConditions().stream()
                            .anyMatch(
                                    it -> "PodResizePending".equals(it.getType()) && INFEASIBLE.equals(it.getReason()));
        }
        boolean specCounts = !infeasible;
        Function<Container, Resources> requestOf = container -> {
            Resources actual = running.get(container.getName());
            return actual == null
                    ? PodShape.stated(container)
                    : specCounts ? PodShape.stated(container).max(actual) : actual;
        };
        return PodShape.of(pod.getSpec(), requestOf).request(Resources.NONE);
    }

    /** Returns the names of the PersistentVolumeClaims that a pod mounts. */
    static List<String> claims(Pod pod) {
        return List.copyOf(Stream.ofNullable(pod.getSpec())
                .flatMap(spec -> spec.getVolumes().stream())
                .flatMap(volume -> Stream.ofNullable(volume.getPersistentVolumeClaim()))
                .flatMap(source -> Stream.ofNullable(source.getClaimName()))
                .toList());
    }

    /** Returns the one node that a pod's affinity names, as a DaemonSet's does, or else an empty name. */
    static String pinnedTo(PodSpec spec) {
        List<String> names = Stream.ofNullable(spec.getAffinity())
                .flatMap(it -> Stream.ofNullable(it.getNodeAffinity()))
                .flatMap(it -> Stream.ofNullable(it.getRequiredDuringSchedulingIgnoredDuringExecution()))
                .flatMap(it -> it.getNodeSelectorTerms().stream())
                .flatMap(it -> it.getMatchFields().stream())
                .filter(it -> "In".equals(it.getOperator()))
                .flatMap(it -> it.getValues().stream())
                .distinct()
                .toList();
        return names.size() == 1 ? names.get(0) : "";
    }
}
