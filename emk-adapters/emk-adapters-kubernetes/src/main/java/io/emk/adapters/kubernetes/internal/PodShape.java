package io.emk.adapters.kubernetes.internal;

import io.emk.model.types.Resources;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.ResourceRequirements;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * All of a pod's spec that decides its request, which is counted as the scheduler and the quota system do.
 *
 * <p>For each resource it is the larger of the containers with all sidecars, and any init container with the sidecars
 * started before it. A pod-level request replaces that figure, and the overhead is added. A limit stands in for a
 * missing request. At most {@link Amounts#MOST_NAMES} resources are counted.
 */
public record PodShape(
        List<Init> inits, List<Resources> containers, Resources podRequests, Resources podLimits, Resources overhead) {
    /** An init container. A sidecar goes on running beside the others. */
    public record Init(Resources request, boolean sidecar) {}

    /** Reads what a spec states. */
    public static PodShape of(PodSpec spec) {
        return of(spec, PodShape::stated);
    }

    static PodShape of(PodSpec spec, Function<Container, Resources> requestOf) {
        ResourceRequirements ofPod = spec.getResources();
        return new PodShape(
                List.copyOf(spec.getInitContainers().stream()
                        .map(it -> new Init(requestOf.apply(it), "Always".equals(it.getRestartPolicy())))
                        .toList()),
                List.copyOf(spec.getContainers().stream().map(requestOf).toList()),
                ofPod == null ? Resources.NONE : Amounts.read(ofPod.getRequests()),
                ofPod == null ? Resources.NONE : Amounts.read(ofPod.getLimits()),
                Amounts.read(spec.getOverhead()));
    }

    static Resources stated(Container container) {
        ResourceRequirements stated = container.getResources();
        return stated == null
                ? Resources.NONE
                : override(Amounts.read(stated.getLimits()), Amounts.read(stated.getRequests()));
    }

    /** Returns the request, where a LimitRange gives {@code defaults} to each container that states no request or limit. */
    public Resources request(Resources defaults) {
        Resources pod = ofContainers(defaults);
        if (!podLimits.isEmpty()) {
            // A pod-level limit has the pod's request filled in before a LimitRange sees the pod.
            pod = override(pod, override(podLimits, ofContainers(Resources.NONE)));
        }
        pod = override(pod, podRequests);
        return overhead.isEmpty() ? pod : pod.plus(overhead);
    }

    /** Returns those of CPU and memory that some container neither requests nor limits. A quota on one refuses such a pod. */
    public List<String> unrequested() {
        return List.copyOf(Stream.of(Resources.CPU, Resources.MEMORY)
                .filter(resource -> podRequests.isEmpty()
                        && podLimits.isEmpty()
                        && Stream.concat(inits.stream().map(Init::request), containers.stream())
                                .anyMatch(it -> !it.has(resource)))
                .toList());
    }

    private Resources ofContainers(Resources defaults) {
        Resources sidecars = Resources.NONE;
        Resources startUpPeak = Resources.NONE;
        for (Init init : inits) {
            Resources withEarlierSidecars = sum(sidecars, override(defaults, init.request()));
            startUpPeak = Amounts.withinLimit(startUpPeak.max(withEarlierSidecars));
            sidecars = init.sidecar() ? withEarlierSidecars : sidecars;
        }
        Resources steady = sidecars;
        for (Resources container : containers) {
            steady = sum(steady, override(defaults, container));
        }
        return inits.isEmpty() ? steady : Amounts.withinLimit(steady.max(startUpPeak));
    }

    private static Resources sum(Resources some, Resources more) {
        return Amounts.withinLimit(some.isEmpty() ? more : some.plus(more));
    }

    private static Resources override(Resources base, Resources winners) {
        if (winners.isEmpty()) {
            return base;
        }
        Resources merged = winners;
        for (String resource : base.names()) {
            if (!winners.has(resource)) {
                merged = merged.with(resource, base.get(resource));
            }
        }
        return merged;
    }
}
