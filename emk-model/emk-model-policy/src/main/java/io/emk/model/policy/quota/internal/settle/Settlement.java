package io.emk.model.policy.quota.internal.settle;

import io.emk.model.policy.quota.internal.divide.Division;
import io.emk.model.types.Resources;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The result of the fourth stage.
 *
 * @param writes the decreases, then the increases. They are safe in any order that keeps to their {@code confirmFirst}
 * @param deferred how many writes are put off
 * @param afterPlan the quota of each leaf that is written, once all the writes are done
 */
public record Settlement(Division division, List<Write> writes, int deferred, Map<Integer, Resources> afterPlan) {
    public static Settlement of(Division division) {
        return new WriteChooser(division).choose();
    }

    /** Returns a leaf's quota once all the writes are done. */
    public Optional<Resources> quotaOf(int leaf) {
        return Optional.ofNullable(afterPlan.get(leaf)).or(division.pool().rows.own(leaf)::quota);
    }
}
