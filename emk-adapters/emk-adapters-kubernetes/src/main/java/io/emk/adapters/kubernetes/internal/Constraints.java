package io.emk.adapters.kubernetes.internal;

import static java.util.Objects.requireNonNullElse;

import io.emk.model.types.node.PodRequest;
import io.emk.model.types.node.Requirement;
import io.emk.model.types.node.Taint;
import io.fabric8.kubernetes.api.model.Affinity;
import io.fabric8.kubernetes.api.model.NodeAffinity;
import io.fabric8.kubernetes.api.model.NodeSelectorRequirement;
import io.fabric8.kubernetes.api.model.NodeSelectorTerm;
import io.fabric8.kubernetes.api.model.PodSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What a pod demands of a node.
 *
 * @param unchecked the names of the demands that only kube-scheduler can judge
 * @param preferences the names of what it only prefers
 */
public record Constraints(
        Map<String, String> nodeSelector,
        List<Taint.Toleration> tolerations,
        List<List<Requirement>> affinityTerms,
        List<String> unchecked,
        List<String> preferences) {
    /** Stands in for constraints that could not be read. */
    static final Constraints UNKNOWN =
            new Constraints(Map.of(), List.of(), List.of(), List.of("unknown operator"), List.of());

    /** Throws {@link IllegalArgumentException} if a toleration or an affinity has an operator or effect that is not known. */
    public static Constraints of(PodSpec spec) {
        List<Taint.Toleration> tolerations = spec.getTolerations().stream()
                .map(it -> Taint.Toleration.parse(it.getKey(), it.getOperator(), it.getValue(), it.getEffect()))
                .toList();
        Constraints read = new Constraints(
                spec.getNodeSelector(), tolerations, new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        if (spec.getAffinity() != null) {
            read.add(spec.getAffinity());
        }
        for (var spread : spec.getTopologySpreadConstraints()) {
            boolean onlyPrefers = "ScheduleAnyway".equals(spread.getWhenUnsatisfiable());
            (onlyPrefers ? read.preferences : read.unchecked).add("topology spread");
        }
        read.addUnchecked("host ports", !hostPorts(spec).isEmpty());
        read.addUnchecked(
                "where volumes can attach",
                spec.getVolumes().stream()
                        .anyMatch(it -> it.getPersistentVolumeClaim() != null || it.getEphemeral() != null));
        read.addUnchecked("resource claims", !spec.getResourceClaims().isEmpty());
        read.addUnchecked("scheduling gates", !spec.getSchedulingGates().isEmpty());
        return read;
    }

    /** Returns the ports that a pod takes on its node, like {@code 80/TCP}. */
    static List<String> hostPorts(PodSpec spec) {
        return spec.getContainers().stream()
                .flatMap(container -> container.getPorts().stream())
                .filter(port -> requireNonNullElse(port.getHostPort(), 0) > 0)
                .map(port -> port.getHostPort() + "/" + port.getProtocol())
                .toList();
    }

    /** Returns these constraints without some of the unchecked ones. */
    public Constraints checkedElsewhere(Set<String> names) {
        List<String> left = unchecked.stream().filter(it -> !names.contains(it)).toList();
        return new Constraints(nodeSelector, tolerations, affinityTerms, left, preferences);
    }

    /** Puts them on a pod, and returns that. */
    public PodRequest.Builder addTo(PodRequest.Builder pod) {
        tolerations.forEach(pod::toleration);
        affinityTerms.forEach(pod::affinityTerm);
        unchecked.forEach(pod::uncheckedConstraint);
        preferences.forEach(pod::preference);
        return pod.nodeSelector(nodeSelector);
    }

    private void add(Affinity affinity) {
        if (affinity.getNodeAffinity() != null) {
            add(affinity.getNodeAffinity());
        }
        var attraction = affinity.getPodAffinity();
        if (attraction != null) {
            name(
                    "pod affinity",
                    attraction.getRequiredDuringSchedulingIgnoredDuringExecution(),
                    attraction.getPreferredDuringSchedulingIgnoredDuringExecution());
        }
        var repulsion = affinity.getPodAntiAffinity();
        if (repulsion != null) {
            name(
                    "pod anti-affinity",
                    repulsion.getRequiredDuringSchedulingIgnoredDuringExecution(),
                    repulsion.getPreferredDuringSchedulingIgnoredDuringExecution());
        }
    }

    private void add(NodeAffinity affinity) {
        name("node affinity", List.of(), affinity.getPreferredDuringSchedulingIgnoredDuringExecution());
        var required = affinity.getRequiredDuringSchedulingIgnoredDuringExecution();
        if (required == null) {
            return;
        }
        if (required.getNodeSelectorTerms().isEmpty()) {
            affinityTerms.add(List.of());
        }
        for (NodeSelectorTerm term : required.getNodeSelectorTerms()) {
            List<Requirement> conditions = new ArrayList<>();
            term.getMatchExpressions()
                    .forEach(it -> conditions.add(condition(requireNonNullElse(it.getKey(), ""), it)));
            // The only field that Kubernetes allows here is metadata.name.
            term.getMatchFields().forEach(it -> conditions.add(condition(Requirement.NODE_NAME, it)));
            affinityTerms.add(conditions);
        }
    }

    private static Requirement condition(String key, NodeSelectorRequirement stated) {
        return new Requirement(
                key, Requirement.Operator.parse(requireNonNullElse(stated.getOperator(), "")), stated.getValues());
    }

    private void name(String what, List<?> required, List<?> preferred) {
        addUnchecked("required " + what, !required.isEmpty());
        if (!preferred.isEmpty()) {
            preferences.add("preferred " + what);
        }
    }

    private void addUnchecked(String name, boolean isDemanded) {
        if (isDemanded) {
            unchecked.add(name);
        }
    }
}
