package io.emk.adapters.kubernetes.internal.scheduling;

import io.emk.adapters.kubernetes.internal.SlimPod;
import io.emk.model.types.node.ClusterNode;
import io.fabric8.kubernetes.api.model.Namespace;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A cluster at one moment, from which any number of {@link PaperCluster}s can start. Nobody changes its collections.
 *
 * @param pods those that run or wait, with their {@link SlimPod#rules}, by namespace
 * @param likeANewNode the names of the nodes that one which is expected will be like
 */
public record ClusterObjects(
        List<ClusterNode> nodes,
        Map<String, List<SlimPod>> pods,
        Map<String, Map<String, String>> namespaceLabels,
        Storage storage,
        Set<String> likeANewNode) {
    /** Returns the labels of namespaces, by name. */
    public static Map<String, Map<String, String>> labelsOf(Collection<Namespace> namespaces) {
        Map<String, Map<String, String>> labels = new HashMap<>();
        namespaces.forEach(
                it -> labels.put(it.getMetadata().getName(), it.getMetadata().getLabels()));
        return labels;
    }
}
