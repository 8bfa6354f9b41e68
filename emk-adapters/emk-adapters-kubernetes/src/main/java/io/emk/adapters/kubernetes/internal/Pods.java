package io.emk.adapters.kubernetes.internal;

import io.emk.model.types.Resources;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.PodStatus;
import io.fabric8.kubernetes.api.model.ResourceRequirements;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Counts a pod's request as the scheduler and the quota system do.
 *
 * <p>For each resource it is the larger of the containers with all sidecars, and any init container with the sidecars
 * started before it. A pod-level request replaces that figure, and the overhead is added. A limit stands in for a
 * missing request. At most {@link Amounts#MOST_NAMES} resources are counted.
 */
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
        return total(pod.getSpec(), container -> {
            Resources actual = running.get(container.getName());
            return actual == null
                    ? stated(container)
                    : specCounts ? stated(container).max(actual) : actual;
        });
    }

    /** Returns the names of the PersistentVolumeClaims that a pod mounts. */
    public static List<String> claims(Pod pod) {
        return List.copyOf(Stream.ofNullable(pod.getSpec())
                .flatMap(spec -> spec.getVolumes().stream())
                .flatMap(volume -> Stream.ofNullable(volume.getPersistentVolumeClaim()))
                .flatMap(source -> Stream.ofNullable(source.getClaimName()))
                .toList());
    }

    /** Returns what a pod made from this template would request, before any admission plug-in adds to it. */
    public static Resources request(PodSpec template) {
        return request(template, Resources.NONE);
    }

    /** Returns the same where a LimitRange gives {@code defaults} to each container that states no request or limit. */
    public static Resources request(PodSpec template, Resources defaults) {
        Resources pod = total(template, container -> override(defaults, stated(container)));
        ResourceRequirements ofPod = template.getResources();
        // A pod-level limit has the pod's request filled in before a LimitRange sees the pod.
        return ofPod == null || ofPod.getLimits().isEmpty() || defaults.isEmpty()
                ? pod
                : override(pod, withOverhead(resolve(ofPod, containers(template, Pods::stated)), template));
    }

    /** Returns those of CPU and memory that some container neither requests nor limits. A quota on one refuses such a pod. */
    public static List<String> unrequested(PodSpec spec) {
        Resources ofWholePod = resolve(spec.getResources(), Resources.NONE);
        return List.copyOf(Stream.of(Resources.CPU, Resources.MEMORY)
                .filter(resource -> ofWholePod.isEmpty()
                        && Stream.concat(spec.getInitContainers().stream(), spec.getContainers().stream())
                                .anyMatch(it -> !states(it.getResources(), resource)))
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

    private static boolean states(@Nullable ResourceRequirements stated, String resource) {
        return stated != null
                && (stated.getRequests().containsKey(resource)
                        || stated.getLimits().containsKey(resource));
    }

    private static Resources total(PodSpec spec, Function<Container, Resources> requestOf) {
        Resources pod = resolve(spec.getResources(), containers(spec, requestOf));
        return spec.getOverhead() == null || spec.getOverhead().isEmpty()
                ? pod
                : pod.plus(Amounts.read(spec.getOverhead()));
    }

    /** Adds the overhead of only those resources that are named. */
    private static Resources withOverhead(Resources amounts, PodSpec spec) {
        return Amounts.only(amounts.plus(Amounts.read(spec.getOverhead())), amounts.names());
    }

    private static Resources containers(PodSpec spec, Function<Container, Resources> requestOf) {
        Resources sidecars = Resources.NONE;
        Resources startUpPeak = Resources.NONE;
        for (Container init : spec.getInitContainers()) {
            Resources withEarlierSidecars = Amounts.withinLimit(sidecars.plus(requestOf.apply(init)));
            startUpPeak = Amounts.withinLimit(startUpPeak.max(withEarlierSidecars));
            if ("Always".equals(init.getRestartPolicy())) {
                sidecars = withEarlierSidecars;
            }
        }
        Resources steady = sidecars;
        for (Container container : spec.getContainers()) {
            steady = Amounts.withinLimit(steady.plus(requestOf.apply(container)));
        }
        return Amounts.withinLimit(steady.max(startUpPeak));
    }

    private static Resources stated(Container container) {
        return resolve(container.getResources(), Resources.NONE);
    }

    /** For each resource: the stated request, else what the parts add up to, else the limit. */
    private static Resources resolve(@Nullable ResourceRequirements stated, Resources parts) {
        if (stated == null) {
            return parts;
        }
        return override(override(Amounts.read(stated.getLimits()), parts), Amounts.read(stated.getRequests()));
    }

    private static Resources override(Resources base, Resources winners) {
        Resources merged = winners;
        for (String resource : base.names()) {
            if (!winners.has(resource)) {
                merged = merged.with(resource, base.get(resource));
            }
        }
        return merged;
    }
}
