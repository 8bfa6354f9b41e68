package io.emk.model.replay.internal.quota;

import java.util.List;

/**
 * Demand against quota over time, for the pool or one tenant, in the measured resource's unit.
 *
 * @param name the tenant's id, or {@code pool}
 * @param points at most 600, evenly spaced
 */
public record Timeline(String name, List<Point> points) {
    /**
     * The means over the steps from one point to the next.
     *
     * @param seconds from the start of the trace
     * @param demand what was wanted
     * @param admitted what ran
     * @param quota what was allowed
     */
    public record Point(double seconds, double demand, double admitted, double quota) {}
}
