package io.emk.adapters.kubernetes.internal;

import io.emk.model.types.node.PodRequest;
import io.emk.model.types.node.Requirement;
import io.emk.model.types.node.Taint;
import io.fabric8.kubernetes.api.model.Affinity;
import io.fabric8.kubernetes.api.model.PodSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * What a pod demands of a node, whatever else is in the cluster. {@link PodTies} has the rest.
 *
 * @param preferences the names of what it only prefers
 */
public record Constraints(
        Map<String, String> nodeSelector,
        List<Taint.Toleration> tolerations,
        List<List<Requirement>> affinityTerms,

        List<String> preferences) {
    /** Stands in for constraints that could not be read. */
    static final Constraints UNKNOWN = new Constraints(Map.of(), List.of(), List.of(), List.of());

    /** Throws {@link IllegalArgumentException} if a toleration or an affinity has an operator or effect that is not known. */
    public static Constraints of(PodSpec spec) {
        List<Taint.Toleration> tolerations = spec.getTolerations().stream()
                .map(it -> Taint.Toleration.parse(it.getKey(), it.getOperator(), it.getValue(), it.getEffect()))
                .toList();
        Constraints read = new Constraints(spec.getNodeSelector(), tolerations, new ArrayList<>(), new ArrayList<>());
        if (spec.getAffinity() != null) {
            read.add(spec.getAffinity());
        }
        if (spec.getTopologySpreadConstraints().stream().anyMatch(PodTies::onlyPrefers)) {
            read.preferences.add("topology spread");
        }
        return read;
    }

    /** Puts them on a pod, and returns that. */
    public PodRequest.Builder addTo(PodRequest.Builder pod) {
        tolerations.forEach(pod::toleration);
        affinityTerms.forEach(pod::affinityTerm);

        preferences.forEach(pod::preference);
        return pod.nodeSelector(nodeSelector);
    }

    private void add(Affinity affinity) {
        var ofNodes = affinity.getNodeAffinity();
        if (ofNodes != null) {
            affinityTerms.addAll(NodeTerms.of(ofNodes.getRequiredDuringSchedulingIgnoredDuringExecution())
                    .terms());
            addPreference("node affinity", ofNodes.getPreferredDuringSchedulingIgnoredDuringExecution());
        }
        if (affinity.getPodAffinity() != null) {
            addPreference(
                    "pod affinity", affinity.getPodAffinity().getPreferredDuringSchedulingIgnoredDuringExecution());
        }
        if (affinity.getPodAntiAffinity() != null) {
            addPreference(
                    "pod anti-affinity",
                    affinity.getPodAntiAffinity().getPreferredDuringSchedulingIgnoredDuringExecution());
        }
    }

    private void addPreference(String what, List<?> preferred) {
        if (!preferred.isEmpty()) {
            preferences.add("preferred " + what);
        }
    }
}
