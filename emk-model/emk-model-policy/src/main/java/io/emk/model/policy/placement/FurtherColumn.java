package io.emk.model.policy.placement;

import io.emk.model.types.node.PodRequest;
import io.emk.topsis.Criterion;
import io.emk.topsis.Direction;

/** Fills the column of a {@link NodeCriterion}. */
final class FurtherColumn {
    private FurtherColumn() {}

    /** Writes each row's value, and returns the criterion with the bounds of its scale. */
    static Criterion fill(NodeCriterion further, NodeTable table, PodRequest pod, double[] values) {
        double lowest = 0;
        double highest = 0;
        for (int row = 0; row < values.length; row++) {
            values[row] = further.valuer()
                    .value(table.node(row), table.residents(row).used(), pod)
                    .orElse(Double.NaN);
            if (Double.isFinite(values[row])) {
                lowest = Math.min(lowest, values[row]);
                highest = Math.max(highest, values[row]);
            }
        }
        Criterion stated = further.criterion();
        Criterion bounded = stated.isBounded() ? stated : stated.within(lowest, lowest == highest ? 1 : highest);
        double worst = stated.direction() == Direction.BENEFIT ? bounded.min() : bounded.max();
        for (int row = 0; row < values.length; row++) {
            values[row] = Double.isFinite(values[row]) ? values[row] : worst;
        }
        return bounded;
    }
}
