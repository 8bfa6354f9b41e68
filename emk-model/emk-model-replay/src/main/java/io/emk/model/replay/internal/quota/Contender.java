package io.emk.model.replay.internal.quota;

import io.emk.model.types.Resources;

/** A quota policy in a replay. An instance serves one run. */
interface Contender {
    /** Has its turn in a step, once the new instances have been admitted or refused. */
    void react(Cluster cluster);

    /** Has a turn in a step before anything is admitted. */
    default void prepare(Cluster cluster) {}

    /** Sees an instance just before its quota does, as a webhook would. */
    default void admit(Cluster cluster, int instance) {}

    /** Returns the room that is kept for a tenant's floor, or saved for its waiting instances, by the policy's own rules. */
    default Resources setAside(Cluster cluster, int tenant) {
        return Resources.NONE;
    }
}
