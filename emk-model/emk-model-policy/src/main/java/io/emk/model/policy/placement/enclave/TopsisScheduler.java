package io.emk.model.policy.placement.enclave;

import io.emk.model.policy.placement.enclave.EnclaveSnapshot.Request;
import io.emk.model.policy.placement.enclave.EnclaveSnapshot.Server;
import io.emk.model.policy.placement.enclave.EnclaveSnapshot.Slice;
import io.emk.topsis.Criterion;
import io.emk.topsis.Normalization;
import io.emk.topsis.Topsis;
import java.util.List;
import java.util.Optional;

/** Ranks each server and slice by the three terms of the paper's reward, with a forecast in place of the delay. */
final class TopsisScheduler implements EnclaveScheduler {
    private static final Topsis METHOD = Topsis.builder()
            .normalization(Normalization.FIXED)
            .add(Criterion.benefit("utility", 1).within(0, 1))
            .add(Criterion.benefit("consolidation", 1).within(0, 1))
            .add(Criterion.cost("delay", 1).within(0, 1))
            .build();

    @Override
    public Optional<Assignment> choose(EnclaveSnapshot snapshot) {
        List<Assignment> options = snapshot.feasible();
        if (options.isEmpty()) {
            return Optional.empty();
        }
        double[] scores = METHOD.score(columns(snapshot, options));
        int best = 0;
        for (int row = 1; row < scores.length; row++) {
            best = scores[row] > scores[best] ? row : best;
        }
        return Optional.of(options.get(best));
    }

    private static double[][] columns(EnclaveSnapshot snapshot, List<Assignment> options) {
        Request request = snapshot.request();
        double plainRisk = risk(snapshot.plainBacklog(), snapshot.load(false));
        double enclaveRisk = risk(snapshot.enclaveBacklog(), snapshot.load(true));
        double consolidationIfIdle = snapshot.consolidationIfIdle();
        double[][] columns = new double[3][options.size()];
        for (int row = 0; row < options.size(); row++) {
            Server server = snapshot.servers().get(options.get(row).server());
            double level = options.get(row).level();
            double keptFromEnclaves = !server.hasEnclaves() ? 0 : request.needsEnclave() ? level : 1;
            columns[0][row] = request.utility(level);
            columns[1][row] = server.active() ? 1 : consolidationIfIdle;
            columns[2][row] = Math.max(level * plainRisk, keptFromEnclaves * enclaveRisk);
        }
        return columns;
    }

    // The chance that someone waits. Squared, since queues are rare until servers are nearly full.
    private static double risk(Slice backlog, double load) {
        return backlog.equals(Slice.NONE) ? Math.min(1, load * load) : 1;
    }
}
