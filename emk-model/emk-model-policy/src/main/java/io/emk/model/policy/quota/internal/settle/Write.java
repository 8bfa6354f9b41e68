package io.emk.model.policy.quota.internal.settle;

import io.emk.model.types.Resources;
import java.util.List;
import java.util.Optional;

/**
 * One write of one leaf's quota.
 *
 * @param givesRoom whether it lets the leaf use more
 * @param confirmFirst the leaves whose lowered quotas must be in force before it
 */
public record Write(
        int leaf, boolean givesRoom, Optional<Resources> before, Resources after, List<Integer> confirmFirst) {}
