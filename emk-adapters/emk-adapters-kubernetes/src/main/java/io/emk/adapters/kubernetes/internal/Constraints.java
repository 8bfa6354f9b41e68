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

/** Reads what a pod demands of a node, and names what only kube-scheduler can judge. */
final class Constraints {
    private Constraints() {}

    static void copy(PodSpec spec, PodRequest.Builder pod) {
        pod.nodeSelector(spec.getNodeSelector());
        spec.getTolerations()
                .forEach(it -> pod.toleration(
                        Taint.Toleration.parse(it.getKey(), it.getOperator(), it.getValue(), it.getEffect())));
        if (spec.getAffinity() != null) {
            copy(spec.getAffinity(), pod);
        }
        for (var spread : spec.getTopologySpreadConstraints()) {
            if ("ScheduleAnyway".equals(spread.getWhenUnsatisfiable())) {
                pod.preference("topology spread");
            } else {
                pod.uncheckedConstraint("topology spread");
            }
        }
        if (spec.getContainers().stream()
                .flatMap(container -> container.getPorts().stream())
                .anyMatch(port -> requireNonNullElse(port.getHostPort(), 0) > 0)) {
            pod.uncheckedConstraint("host ports");
        }
        if (spec.getVolumes().stream()
                .anyMatch(it -> it.getPersistentVolumeClaim() != null || it.getEphemeral() != null)) {
            pod.uncheckedConstraint("where volumes can attach");
        }
        if (!spec.getResourceClaims().isEmpty()) {
            pod.uncheckedConstraint("resource claims");
        }
        if (!spec.getSchedulingGates().isEmpty()) {
            pod.uncheckedConstraint("scheduling gates");
        }
    }

    private static void copy(Affinity affinity, PodRequest.Builder pod) {
        if (affinity.getNodeAffinity() != null) {
            copy(affinity.getNodeAffinity(), pod);
        }
        var attraction = affinity.getPodAffinity();
        if (attraction != null) {
            name(
                    "pod affinity",
                    attraction.getRequiredDuringSchedulingIgnoredDuringExecution(),
                    attraction.getPreferredDuringSchedulingIgnoredDuringExecution(),
                    pod);
        }
        var repulsion = affinity.getPodAntiAffinity();
        if (repulsion != null) {
            name(
                    "pod anti-affinity",
                    repulsion.getRequiredDuringSchedulingIgnoredDuringExecution(),
                    repulsion.getPreferredDuringSchedulingIgnoredDuringExecution(),
                    pod);
        }
    }

    private static void copy(NodeAffinity affinity, PodRequest.Builder pod) {
        name("node affinity", List.of(), affinity.getPreferredDuringSchedulingIgnoredDuringExecution(), pod);
        var required = affinity.getRequiredDuringSchedulingIgnoredDuringExecution();
        if (required == null) {
            return;
        }
        if (required.getNodeSelectorTerms().isEmpty()) {
            pod.affinityTerm(List.of());
        }
        for (NodeSelectorTerm term : required.getNodeSelectorTerms()) {
            List<Requirement> conditions = new ArrayList<>();
            term.getMatchExpressions()
                    .forEach(it -> conditions.add(condition(requireNonNullElse(it.getKey(), ""), it)));
            // The only field that Kubernetes allows here is metadata.name.
            term.getMatchFields().forEach(it -> conditions.add(condition(Requirement.NODE_NAME, it)));
            pod.affinityTerm(conditions);
        }
    }

    private static Requirement condition(String key, NodeSelectorRequirement stated) {
        return new Requirement(
                key, Requirement.Operator.parse(requireNonNullElse(stated.getOperator(), "")), stated.getValues());
    }

    private static void name(String what, List<?> required, List<?> preferred, PodRequest.Builder pod) {
        if (!required.isEmpty()) {
            pod.uncheckedConstraint("required " + what);
        }
        if (!preferred.isEmpty()) {
            pod.preference("preferred " + what);
        }
    }
}
