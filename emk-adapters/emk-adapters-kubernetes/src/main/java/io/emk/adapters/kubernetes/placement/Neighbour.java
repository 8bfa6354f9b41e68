package io.emk.adapters.kubernetes.placement;

import static java.util.Objects.requireNonNullElse;

import io.emk.adapters.kubernetes.internal.Selectors;
import io.fabric8.kubernetes.api.model.Affinity;
import io.fabric8.kubernetes.api.model.ContainerPort;
import io.fabric8.kubernetes.api.model.LabelSelector;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodAffinity;
import io.fabric8.kubernetes.api.model.PodAffinityTerm;
import io.fabric8.kubernetes.api.model.PodAntiAffinity;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.TopologySpreadConstraint;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A pod as the {@link NeighbourRules} see it.
 *
 * @param node empty while it waits for one
 */
record Neighbour(
        String namespace,
        String id,
        String node,
        Map<String, String> labels,
        boolean terminating,
        List<HostPort> hostPorts,
        List<PodAffinityTerm> attractions,
        List<PodAffinityTerm> repulsions,
        List<TopologySpreadConstraint> spreads) {

    private static final String ANY_ADDRESS = "0.0.0.0";

    record HostPort(String address, int number, String protocol) {
        boolean clashesWith(HostPort other) {
            return number == other.number
                    && protocol.equals(other.protocol)
                    && (address.equals(other.address)
                            || address.equals(ANY_ADDRESS)
                            || other.address.equals(ANY_ADDRESS));
        }
    }

    static Neighbour of(Pod pod) {
        PodSpec spec = Objects.requireNonNullElseGet(pod.getSpec(), PodSpec::new);
        Optional<Affinity> affinity = Optional.ofNullable(spec.getAffinity());
        String namespace = Surroundings.namespaceOf(pod);
        return new Neighbour(
                namespace,
                namespace + "/" + pod.getMetadata().getName(),
                requireNonNullElse(spec.getNodeName(), ""),
                requireNonNullElse(pod.getMetadata().getLabels(), Map.of()),
                pod.isMarkedForDeletion(),
                Stream.concat(
                                spec.getContainers().stream(),
                                spec.getInitContainers().stream().filter(it -> "Always".equals(it.getRestartPolicy())))
                        .flatMap(container -> container.getPorts().stream())
                        .map(port -> hostPort(port, Boolean.TRUE.equals(spec.getHostNetwork())))
                        .filter(port -> port.number() > 0)
                        .toList(),
                affinity.map(Affinity::getPodAffinity)
                        .map(PodAffinity::getRequiredDuringSchedulingIgnoredDuringExecution)
                        .orElse(List.of()),
                affinity.map(Affinity::getPodAntiAffinity)
                        .map(PodAntiAffinity::getRequiredDuringSchedulingIgnoredDuringExecution)
                        .orElse(List.of()),
                spec.getTopologySpreadConstraints().stream()
                        .filter(it -> !"ScheduleAnyway".equals(it.getWhenUnsatisfiable()))
                        .toList());
    }

    private static HostPort hostPort(ContainerPort port, boolean onHostNetwork) {
        return new HostPort(
                requireNonNullElse(port.getHostIP(), ANY_ADDRESS),
                requireNonNullElse(onHostNetwork ? port.getContainerPort() : port.getHostPort(), 0),
                requireNonNullElse(port.getProtocol(), "TCP"));
    }

    boolean hasRules() {
        return !(hostPorts.isEmpty() && attractions.isEmpty() && repulsions.isEmpty() && spreads.isEmpty());
    }

    boolean sharesAHostPortWith(Neighbour other) {
        return !other.hostPorts.isEmpty()
                && hostPorts.stream().anyMatch(port -> other.hostPorts.stream().anyMatch(port::clashesWith));
    }

    /** Returns whether one of this pod's selectors matches another pod, which must also share some of its labels and not others. */
    boolean selects(@Nullable LabelSelector selector, List<String> sameKeys, List<String> otherKeys, Neighbour other) {
        Predicate<String> isShared = key -> Objects.equals(labels.get(key), other.labels.get(key));
        return Selectors.matches(selector, other.labels)
                && sameKeys.stream().filter(labels::containsKey).allMatch(isShared)
                && otherKeys.stream().filter(labels::containsKey).noneMatch(isShared);
    }
}
