package io.emk.adapters.kubernetes.internal;

import static java.util.Objects.requireNonNullElse;

import io.emk.model.types.node.Requirement;
import io.fabric8.kubernetes.api.model.Affinity;
import io.fabric8.kubernetes.api.model.LabelSelector;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaim;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodAffinity;
import io.fabric8.kubernetes.api.model.PodAffinityTerm;
import io.fabric8.kubernetes.api.model.PodAntiAffinity;
import io.fabric8.kubernetes.api.model.PodResourceClaim;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.TopologySpreadConstraint;
import io.fabric8.kubernetes.api.model.Volume;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What ties a pod to other pods, volumes and devices, and so narrows its choice of node.
 *
 * @param attractions the terms of its required pod affinity
 * @param repulsions the terms of its required pod anti-affinity
 * @param ephemeralClaims the templates of the claims that come and go with it, by the volume's name
 * @param deviceClaims its resource claims. One that has been made from a template names both
 */
public record PodTies(
        List<HostPort> hostPorts,
        List<Disk> disks,
        List<PodAffinityTerm> attractions,
        List<PodAffinityTerm> repulsions,
        List<TopologySpreadConstraint> spreads,
        Map<String, SlimClaim> ephemeralClaims,
        List<PodResourceClaim> deviceClaims,
        boolean gated) {
    private static final String ANY_ADDRESS = "0.0.0.0";

    /** A port that a pod takes on its node. */
    public record HostPort(String address, int number, String protocol) {
        /** Returns whether one node cannot have both. */
        public boolean clashesWith(HostPort other) {
            return number == other.number
                    && protocol.equals(other.protocol)
                    && (address.equals(other.address)
                            || address.equals(ANY_ADDRESS)
                            || other.address.equals(ANY_ADDRESS));
        }
    }

    /** A block device that a pod names itself, with no claim. */
    public record Disk(String id, boolean readOnly) {
        /** Returns whether one node cannot have both. */
        public boolean clashesWith(Disk other) {
            return id.equals(other.id) && !(readOnly && other.readOnly);
        }
    }

    static PodTies of(Pod pod, PodSpec spec) {
        Optional<Affinity> affinity = Optional.ofNullable(spec.getAffinity());
        return new PodTies(
                hostPorts(spec),
                spec.getVolumes().stream()
                        .flatMap(volume -> Stream.ofNullable(disk(volume)))
                        .toList(),
                affinity.map(Affinity::getPodAffinity)
                        .map(PodAffinity::getRequiredDuringSchedulingIgnoredDuringExecution)
                        .orElse(List.of()),
                affinity.map(Affinity::getPodAntiAffinity)
                        .map(PodAntiAffinity::getRequiredDuringSchedulingIgnoredDuringExecution)
                        .orElse(List.of()),
                spec.getTopologySpreadConstraints().stream()
                        .filter(it -> !onlyPrefers(it))
                        .toList(),
                ephemeralClaims(spec),
                spec.getResourceClaims().stream()
                        .map(claim -> withGeneratedName(claim, pod))
                        .toList(),
                !spec.getSchedulingGates().isEmpty());
    }

    /** Reads a pod that has a spec, and throws {@link IllegalArgumentException} for a term between pods that an API server would refuse. */
    public static PodTies checked(Pod pod) {
        PodTies ties = of(pod, pod.getSpec());
        Stream.concat(ties.attractions.stream(), ties.repulsions.stream())
                .forEach(term -> check(term.getTopologyKey(), term.getLabelSelector(), term.getNamespaceSelector()));
        ties.spreads.forEach(spread -> check(spread.getTopologyKey(), spread.getLabelSelector(), null));
        return ties;
    }

    private static void check(
            @Nullable String topologyKey, @Nullable LabelSelector ofPods, @Nullable LabelSelector ofNamespaces) {
        if (topologyKey == null || topologyKey.isBlank()) {
            throw new IllegalArgumentException(
                    "A pod affinity term or a topology spread has no topologyKey. Add one, such as kubernetes.io/hostname.");
        }
        Stream.of(ofPods, ofNamespaces)
                .filter(Objects::nonNull)
                .flatMap(selector -> selector.getMatchExpressions().stream())
                .forEach(it -> Requirement.ofLabelSelector(
                        String.valueOf(it.getKey()), String.valueOf(it.getOperator()), it.getValues()));
    }

    static boolean onlyPrefers(TopologySpreadConstraint spread) {
        return "ScheduleAnyway".equals(spread.getWhenUnsatisfiable());
    }

    private static List<HostPort> hostPorts(PodSpec spec) {
        boolean onHostNetwork = Boolean.TRUE.equals(spec.getHostNetwork());
        return Stream.concat(
                        spec.getContainers().stream(),
                        spec.getInitContainers().stream().filter(it -> "Always".equals(it.getRestartPolicy())))
                .flatMap(container -> container.getPorts().stream())
                .map(port -> new HostPort(
                        requireNonNullElse(port.getHostIP(), ANY_ADDRESS),
                        requireNonNullElse(onHostNetwork ? port.getContainerPort() : port.getHostPort(), 0),
                        requireNonNullElse(port.getProtocol(), "TCP")))
                .filter(port -> port.number() > 0)
                .toList();
    }

    private static @Nullable Disk disk(Volume volume) {
        if (volume.getIscsi() != null) {
            return new Disk(
                    "iscsi " + volume.getIscsi().getIqn(),
                    Boolean.TRUE.equals(volume.getIscsi().getReadOnly()));
        }
        var gce = volume.getGcePersistentDisk();
        if (gce != null) {
            return new Disk("gce " + gce.getPdName(), Boolean.TRUE.equals(gce.getReadOnly()));
        }
        var ebs = volume.getAwsElasticBlockStore();
        return ebs == null ? null : new Disk("ebs " + ebs.getVolumeID(), false);
    }

    private static Map<String, SlimClaim> ephemeralClaims(PodSpec spec) {
        Map<String, SlimClaim> claims = new HashMap<>();
        for (Volume volume : spec.getVolumes()) {
            if (volume.getEphemeral() != null && volume.getEphemeral().getVolumeClaimTemplate() != null) {
                PersistentVolumeClaim claim = new PersistentVolumeClaim();
                claim.setSpec(volume.getEphemeral().getVolumeClaimTemplate().getSpec());
                claims.put(String.valueOf(volume.getName()), SlimClaim.of(claim));
            }
        }
        return Map.copyOf(claims);
    }

    private static PodResourceClaim withGeneratedName(PodResourceClaim claim, Pod pod) {
        return Stream.ofNullable(pod.getStatus())
                .flatMap(status -> status.getResourceClaimStatuses().stream())
                .filter(made -> Objects.equals(made.getName(), claim.getName()))
                .findFirst()
                .map(made -> new PodResourceClaim(
                        claim.getName(), made.getResourceClaimName(), claim.getResourceClaimTemplateName()))
                .orElse(claim);
    }
}
