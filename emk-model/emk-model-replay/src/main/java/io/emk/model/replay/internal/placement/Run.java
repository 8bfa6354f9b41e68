package io.emk.model.replay.internal.placement;

import io.emk.model.policy.placement.enclave.Assignment;
import io.emk.model.policy.placement.enclave.EnclaveSnapshot;

/** One container's time on a server, and the reward for the decision that put it there. Times are milliseconds. */
final class Run {
    final EnclaveSnapshot snapshot;
    final Assignment assignment;
    final long delay;
    final long start;
    final long end;
    private final WaitingLine.Waiting waitingAtStart;
    private double timeliness;

    Run(EnclaveSnapshot snapshot, Assignment assignment, long arrival, long start, WaitingLine.Waiting waitingAtStart) {
        this.snapshot = snapshot;
        this.assignment = assignment;
        this.start = start;
        this.waitingAtStart = waitingAtStart;
        delay = start - arrival;
        end = start + Math.max(1, snapshot.request().duration().toMillis());
    }

    /**
     * Charges the share of the run in which the container held what it did not need while others waited for it. That is
     * its slice above the minimum, or, if it needs no enclave and enclaves wait, all its place on a server with SGX.
     */
    void finish(WaitingLine.Waiting waitingAtEnd) {
        WaitingLine.Waiting during = waitingAtEnd.since(waitingAtStart);
        boolean sgx = server().hasEnclaves();
        boolean misplaced = sgx && !snapshot.request().needsEnclave();
        double excess = assignment.level() * (sgx ? during.any() : during.plain());
        timeliness = 1 - Math.max(excess, misplaced ? (double) during.enclave() : 0) / (end - start);
    }

    double utility() {
        return snapshot.request().utility(assignment.level());
    }

    double reward() {
        double consolidation = server().active() ? 1 : snapshot.consolidationIfIdle();
        return (utility() + consolidation + timeliness) / 3;
    }

    private EnclaveSnapshot.Server server() {
        return snapshot.servers().get(assignment.server());
    }
}
