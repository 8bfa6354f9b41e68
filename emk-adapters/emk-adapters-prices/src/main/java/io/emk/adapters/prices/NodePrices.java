package io.emk.adapters.prices;

import io.emk.model.types.node.ClusterNode;
import io.emk.model.types.offering.Market;
import io.emk.model.types.offering.Offering;
import io.emk.model.types.offering.PriceHistory;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Function;

/**
 * Prices a node by its labels, for placement's price criterion. It never waits: a type that has not been seen before
 * has no price until the feed has answered. Thread-safe.
 */
public final class NodePrices implements Function<ClusterNode, OptionalDouble> {
    private static final String INSTANCE_TYPE = "node.kubernetes.io/instance-type";
    private static final String ZONE = "topology.kubernetes.io/zone";
    // Each provisioner marks spot nodes in its own way.
    private static final Map<String, String> SPOT_LABELS = Map.of(
            "karpenter.sh/capacity-type", "spot",
            "eks.amazonaws.com/capacityType", "spot",
            "kubernetes.azure.com/scalesetpriority", "spot",
            "cloud.google.com/gke-spot", "true",
            "cloud.google.com/gke-preemptible", "true");
    private static final String CLUSTER_API_SPOT = "cluster.x-k8s.io/interruptible";

    private final CachedPriceFeed feed;

    /** Takes prices from a feed, however old they are. */
    public NodePrices(CachedPriceFeed feed) {
        this.feed = feed;
    }

    /** Returns US dollars an hour: the node's own {@link ClusterNode#HOURLY_PRICE}, or else the feed's, if any. */
    @Override
    public OptionalDouble apply(ClusterNode node) {
        OptionalDouble stated = node.measure(ClusterNode.HOURLY_PRICE);
        String type = node.labels().getOrDefault(INSTANCE_TYPE, "");
        // A feed has the prices of Linux machines, and one with Windows costs far more.
        if (stated.isPresent()
                || type.isBlank()
                || "windows".equals(node.labels().get("kubernetes.io/os"))) {
            return stated;
        }
        Offering offering = new Offering(type, node.labels().getOrDefault(ZONE, Offering.ANY_ZONE), market(node));
        PriceHistory prices = feed.peek(Set.of(type));
        return prices.at(offering, prices.readAt())
                .map(price -> OptionalDouble.of(price.hourly().doubleValue()))
                .orElse(OptionalDouble.empty());
    }

    private static Market market(ClusterNode node) {
        boolean spot = node.labels().containsKey(CLUSTER_API_SPOT)
                || SPOT_LABELS.entrySet().stream()
                        .anyMatch(label ->
                                label.getValue().equalsIgnoreCase(node.labels().get(label.getKey())));
        return spot ? Market.SPOT : Market.ON_DEMAND;
    }
}
