package io.emk.adapters.kubernetes.internal.scheduling;

import static java.util.Objects.requireNonNull;

import io.emk.adapters.kubernetes.internal.PodRules;
import io.emk.adapters.kubernetes.internal.SlimPod;
import io.emk.model.types.node.ClusterNode;
import java.util.ArrayList;
import java.util.List;

/** A pod of one {@link PaperCluster}, and where it is on paper. */
public final class PaperPod {
    public final String namespace;
    public final SlimPod slim;
    public final PodRules rules;
    /** At most one, but that a DaemonSet's pod also stands for those that expected nodes will get. */
    final List<ClusterNode> nodes = new ArrayList<>(1);
    /** Those that count it. */
    final List<Tally> tallies = new ArrayList<>(0);

    PaperPod(String namespace, SlimPod slim) {
        this.namespace = namespace;
        this.slim = slim;
        rules = requireNonNull(slim.rules());
    }

    /** Returns whether the node is the one that it really runs on. */
    boolean runsOn(ClusterNode node) {
        return slim.node().equals(node.name());
    }
}
