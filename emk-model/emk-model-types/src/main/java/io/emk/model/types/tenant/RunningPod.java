package io.emk.model.types.tenant;

import io.emk.model.types.Resources;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * A pod that counts against its quota, as far as taking room back needs to know it.
 *
 * @param name unique in its namespace
 * @param uid tells it from a later pod of the same name
 * @param requests what it counts against the quota
 * @param started when it was created
 * @param priority its pod priority
 * @param ready whether it is serving
 * @param control what happens if it is evicted
 * @param budgets the names of the PodDisruptionBudgets that have a say in its eviction
 * @param goneBy when its grace period ends, if it is terminating
 */
public record RunningPod(
        String name,
        String uid,
        Resources requests,
        Instant started,
        int priority,
        boolean ready,
        Control control,
        List<String> budgets,
        Optional<Instant> goneBy) {
    /** What happens to a pod that is evicted. */
    public enum Control {
        /** Its controller will ask for another. */
        REPLACED,
        /** Nothing replaces it, so it goes last. */
        BARE,
        /** It never goes: a DaemonSet's, a mirror or a system-critical pod. */
        PINNED
    }

    /** Copies the list. */
    public RunningPod {
        budgets = List.copyOf(budgets);
    }

    /** Returns a ready pod of priority 0, which has a controller and no budget. Its name serves as its uid. */
    public static RunningPod of(String name, Resources requests, Instant started) {
        return new RunningPod(name, name, requests, started, 0, true, Control.REPLACED, List.of(), Optional.empty());
    }
}
