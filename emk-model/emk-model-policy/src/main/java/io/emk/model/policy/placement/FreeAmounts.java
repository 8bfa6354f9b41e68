package io.emk.model.policy.placement;

import io.emk.model.types.Resources;
import io.emk.model.types.node.ClusterNode;
import io.emk.model.types.node.PodRequest;
import java.util.List;

/** How much of one resource each node has free, by row. */
final class FreeAmounts {
    final String resource;
    /** For the filter. */
    final long[] exact;
    /** The same amounts, for scoring. */
    final double[] values;
    /** The share of each node that one unit is. */
    final double[] sharePerUnit;
    /** The top of the criterion's scale: the most that any node has, and at least 1. */
    final double largest;

    FreeAmounts(String resource, List<ClusterNode> nodes) {
        this.resource = resource;
        exact = new long[nodes.size()];
        values = new double[nodes.size()];
        sharePerUnit = nodes.stream()
                .mapToDouble(node -> 1.0 / Math.max(1, node.allocatable().get(resource)))
                .toArray();
        largest = (double) nodes.stream()
                .mapToLong(node -> node.allocatable().get(resource))
                .reduce(1, Math::max);
    }

    void update(int row, ClusterNode node, Resources used) {
        long unnamed = resource.equals(PodRequest.PODS) ? Long.MAX_VALUE : 0;
        exact[row] = Math.max(0, node.allocatable().getOrDefault(resource, unnamed) - used.get(resource));
        values[row] = (double) exact[row];
    }

    /** Extended resources carry a domain, as in {@code nvidia.com/gpu}. */
    boolean isDevice() {
        return resource.contains("/");
    }
}
