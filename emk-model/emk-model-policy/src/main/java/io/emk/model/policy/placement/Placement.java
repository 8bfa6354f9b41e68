package io.emk.model.policy.placement;

import io.emk.model.types.node.ClusterNode.Rejection;
import io.emk.model.types.node.PodRequest;
import io.emk.topsis.Explanation;
import java.util.List;
import java.util.Map;

/** Where one pod goes, or why it goes nowhere. Lists of nodes are cut to the settings' {@code listedNodes}. */
public sealed interface Placement {
    /** Returns the pod. */
    PodRequest pod();

    /** Returns sentences that account for the outcome, and count the nodes that were filtered out by cause. */
    List<String> reasons();

    /** Returns why nodes cannot take the pod, in order of node name. */
    Map<String, List<Rejection>> rejected();

    /**
     * The pod has a node.
     *
     * @param ranking the nodes that fit: the chosen one, then the others by score
     */
    record Chosen(
            PodRequest pod,
            String node,
            List<Explanation> ranking,
            List<String> reasons,
            Map<String, List<Rejection>> rejected)
            implements Placement {}

    /** No node can take the pod. */
    record NoFit(PodRequest pod, List<String> reasons, Map<String, List<Rejection>> rejected) implements Placement {}
}
