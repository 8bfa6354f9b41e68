package io.emk.model.replay.internal.placement;

import io.emk.model.types.Resources;
import java.util.List;
import java.util.OptionalInt;

/**
 * How a policy did in one replay.
 *
 * @param name the policy
 * @param refusedPods the positions, from 0, of the pods that fitted nowhere
 * @param nodesUsed how many nodes have a pod at the end
 * @param allocated the summed requests of the pods that were placed
 */
public record PlacementOutcome(String name, List<Integer> refusedPods, int nodesUsed, Resources allocated) {

    /** Returns how many pods were placed before the first refusal, if there was one. */
    public OptionalInt firstRefusal() {
        return refusedPods.stream().mapToInt(Integer::intValue).findFirst();
    }
}
