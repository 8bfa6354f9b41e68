package io.emk.model.policy.placement;

import io.emk.model.types.Resources;
import io.emk.model.types.node.ClusterNode;
import io.emk.model.types.node.PodRequest;
import io.emk.topsis.Criterion;
import io.emk.topsis.Direction;
import java.util.Arrays;
import java.util.OptionalDouble;
import java.util.function.Function;

/**
 * A further criterion for ranking nodes.
 *
 * <p>Without {@linkplain Criterion#within bounds} its scale runs from zero, or the lowest value if that is negative, to
 * the highest value in the cluster. A node that has no finite value counts as the worst of the scale.
 *
 * @param criterion the name, direction, weight and any bounds
 * @param valuer called for each node at each placement, so it should be quick and do no I/O
 */
public record NodeCriterion(Criterion criterion, Valuer valuer) {
    /** Gives a node's value on a criterion. */
    @FunctionalInterface
    public interface Valuer {
        /** Returns the value, if known, for placing {@code pod} on a node whose pods hold {@code used}. */
        OptionalDouble value(ClusterNode node, Resources used, PodRequest pod);
    }

    /** Returns a criterion on the {@linkplain ClusterNode#measure measure} of the same name. */
    public static NodeCriterion ofMeasure(Criterion criterion) {
        return new NodeCriterion(criterion, (node, used, pod) -> node.measure(criterion.name()));
    }

    /** Returns the cost {@code hourly-price}. Where the function knows no price, the node's own measure is used. */
    public static NodeCriterion price(double weight, Function<ClusterNode, OptionalDouble> hourlyPrice) {
        return new NodeCriterion(Criterion.cost(ClusterNode.HOURLY_PRICE, weight), (node, used, pod) -> {
            OptionalDouble price = hourlyPrice.apply(node);
            return price.isPresent() ? price : node.measure(ClusterNode.HOURLY_PRICE);
        });
    }

    /** Writes each row's value, and returns the criterion with the bounds of its scale. */
    Criterion fill(NodeTable table, PodRequest pod, double[] values) {
        double lowest = 0;
        double highest = 0;
        for (int row = 0; row < values.length; row++) {
            values[row] = valueOf(table.node(row), table.residents(row).used(), pod);
            if (Double.isFinite(values[row])) {
                lowest = Math.min(lowest, values[row]);
                highest = Math.max(highest, values[row]);
            }
        }
        Criterion bounded =
                criterion.isBounded() ? criterion : criterion.within(lowest, lowest == highest ? 1 : highest);
        double worst = criterion.direction() == Direction.BENEFIT ? bounded.min() : bounded.max();
        Arrays.setAll(values, row -> Double.isFinite(values[row]) ? values[row] : worst);
        return bounded;
    }

    double valueOf(ClusterNode node, Resources used, PodRequest pod) {
        return valuer.value(node, used, pod).orElse(Double.NaN);
    }
}
