package io.emk.model.learning.internal.dqn;

import io.emk.model.policy.placement.enclave.Assignment;
import io.emk.model.policy.placement.enclave.EnclaveSnapshot;
import java.util.List;
import org.ejml.data.DMatrixRMaj;

/** Describes a server and slice to the network. Each input lies in 0 to 1, whatever the size of the cluster. */
final class Features {
    /** A model records these. Give an input a new name when its meaning changes, so that old models are refused. */
    static final List<String> NAMES = List.of(
            "level",
            "utility",
            "consolidation",
            "server-has-sgx",
            "server-load-after",
            "slice-size",
            "plain-on-sgx",
            "needs-enclave",
            "duration",
            "cluster-load",
            "sgx-load",
            "plain-backlog",
            "enclave-backlog");

    // Each of these is the value that maps to one half.
    private static final double TYPICAL_SECONDS = 600;
    private static final double TYPICAL_BACKLOG = 0.2;
    private static final double TYPICAL_SLICE = 0.05;

    private Features() {}

    /** Returns a row for each option. */
    static DMatrixRMaj of(EnclaveSnapshot snapshot, List<Assignment> options) {
        EnclaveSnapshot.Request request = snapshot.request();
        double[] shared = {
            flag(request.needsEnclave()),
            squash((double) request.duration().toSeconds(), TYPICAL_SECONDS),
            Math.min(1, snapshot.load(false)),
            Math.min(1, snapshot.load(true)),
            squash(snapshot.plainBacklog().dominantShareOf(snapshot.capacity(false)), TYPICAL_BACKLOG),
            squash(snapshot.enclaveBacklog().dominantShareOf(snapshot.capacity(true)), TYPICAL_BACKLOG)
        };
        double consolidationIfIdle = snapshot.consolidationIfIdle();
        DMatrixRMaj rows = new DMatrixRMaj(options.size(), NAMES.size());
        int at = 0;
        for (Assignment option : options) {
            EnclaveSnapshot.Server server = snapshot.servers().get(option.server());
            EnclaveSnapshot.Slice slice = request.slice(option.level());
            rows.data[at++] = option.level();
            rows.data[at++] = request.utility(option.level());
            rows.data[at++] = server.active() ? 1 : consolidationIfIdle;
            rows.data[at++] = flag(server.hasEnclaves());
            rows.data[at++] = Math.min(1, server.used().plus(slice).dominantShareOf(server.capacity()));
            rows.data[at++] = squash(slice.dominantShareOf(server.capacity()), TYPICAL_SLICE);
            rows.data[at++] = flag(server.hasEnclaves() && !request.needsEnclave());
            System.arraycopy(shared, 0, rows.data, at, shared.length);
            at += shared.length;
        }
        return rows;
    }

    private static double flag(boolean set) {
        return set ? 1 : 0;
    }

    private static double squash(double value, double typical) {
        return value / (value + typical);
    }
}
