package io.emk.model.policy.placement.enclave;

import java.util.Optional;

/** Picks a server and a slice for a container. A scheduler may remember its choices, and need not be thread-safe. */
@FunctionalInterface
public interface EnclaveScheduler {
    /** Returns an assignment that fits, or none to leave the container waiting. */
    Optional<Assignment> choose(EnclaveSnapshot snapshot);

    /** Returns a new scheduler that takes the servers in turn, by name, and waits until the maximum fits. */
    static EnclaveScheduler roundRobin() {
        return new RoundRobin(1);
    }

    /** Returns a new scheduler that takes the servers in turn, by name, and grants the minimum. */
    static EnclaveScheduler roundRobinMinimum() {
        return new RoundRobin(0);
    }

    /** Returns a scheduler that ranks each server and slice by utility, consolidation and the risk of delaying others. */
    static EnclaveScheduler topsis() {
        return new TopsisScheduler();
    }
}
