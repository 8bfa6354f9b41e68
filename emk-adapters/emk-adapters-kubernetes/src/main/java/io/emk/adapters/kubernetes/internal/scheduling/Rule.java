package io.emk.adapters.kubernetes.internal.scheduling;

import io.emk.model.types.node.ClusterNode;
import io.emk.model.types.node.ClusterNode.Rejection;
import io.emk.model.types.node.PodRequest;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One of kube-scheduler's filters, for one {@link PaperCluster}. */
public interface Rule {
    /** One demand of a pod, judged by the cluster as it is when it is asked. Two are equal only if they always agree. */
    interface Check {
        /** Returns why the node does not meet it, or null if it does. */
        @Nullable
        Rejection against(ClusterNode node);
    }

    /** Refuses every node. */
    record Never(Rejection rejection) implements Check {
        @Override
        public Rejection against(ClusterNode node) {
            return rejection;
        }
    }

    /** Returns a pod's demands under this rule. It is asked once for each pod. */
    List<Check> checksFor(PaperPod pod, PodRequest request);

    /** Hears that a pod has come to a node (+1) or left it (-1). */
    default void moved(PaperPod pod, ClusterNode node, int change) {}

    /** Hears that an empty node has come (+1) or gone (-1). */
    default void nodeChanged(ClusterNode node, int change) {}
}
