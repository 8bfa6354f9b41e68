package io.emk.adapters.kubernetes.internal.scheduling;

import io.emk.adapters.kubernetes.internal.Selectors;
import io.fabric8.kubernetes.api.model.LabelSelector;
import io.fabric8.kubernetes.api.model.PodAffinityTerm;
import io.fabric8.kubernetes.api.model.TopologySpreadConstraint;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The pods that a term of affinity or a topology spread speaks of, from the point of view of the pod that has it.
 *
 * @param shared the labels that they must share with that pod
 * @param unshared the labels of that pod that they must not have
 */
record PodQuery(
        Set<String> namespaces,
        @Nullable LabelSelector namespaceSelector,
        @Nullable LabelSelector selector,
        Map<String, String> shared,
        Map<String, String> unshared) {
    static PodQuery of(PaperPod owner, PodAffinityTerm term) {
        boolean namesNone = term.getNamespaces().isEmpty() && term.getNamespaceSelector() == null;
        return new PodQuery(
                namesNone ? Set.of(owner.namespace) : Set.copyOf(term.getNamespaces()),
                term.getNamespaceSelector(),
                term.getLabelSelector(),
                labels(owner, term.getMatchLabelKeys()),
                labels(owner, term.getMismatchLabelKeys()));
    }

    static PodQuery of(PaperPod owner, TopologySpreadConstraint spread) {
        return new PodQuery(
                Set.of(owner.namespace),
                null,
                spread.getLabelSelector(),
                labels(owner, spread.getMatchLabelKeys()),
                Map.of());
    }

    private static Map<String, String> labels(PaperPod owner, List<String> keys) {
        Map<String, String> labels = new HashMap<>(owner.slim.labels());
        labels.keySet().retainAll(keys);
        return labels;
    }

    boolean matches(PaperPod pod, PaperCluster cluster) {
        Set<Map.Entry<String, String>> labels = pod.slim.labels().entrySet();
        return looksIn(pod.namespace, cluster)
                && Selectors.matches(selector, pod.slim.labels())
                && labels.containsAll(shared.entrySet())
                && Collections.disjoint(labels, unshared.entrySet());
    }

    Stream<PaperPod> podsOf(PaperCluster cluster) {
        return (namespaceSelector == null ? namespaces : cluster.namespaces())
                .stream()
                        .filter(namespace -> looksIn(namespace, cluster))
                        .flatMap(cluster::podsIn)
                        .filter(pod -> matches(pod, cluster));
    }

    private boolean looksIn(String namespace, PaperCluster cluster) {
        return namespaces.contains(namespace)
                || (namespaceSelector != null && Selectors.matches(namespaceSelector, cluster.labelsOf(namespace)));
    }
}
