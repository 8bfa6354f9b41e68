package io.emk.bench.placement;

import io.emk.model.learning.internal.dqn.DqnModel;
import io.emk.model.policy.placement.enclave.EnclaveSnapshot.Request;
import io.emk.model.policy.placement.enclave.EnclaveSnapshot.Slice;
import io.emk.model.replay.internal.placement.Arrival;
import io.emk.model.replay.internal.placement.EnclaveExperiment;
import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * {@code emk-bench/run enclave-optimum TRACE}: the mean delay of each scheduler beside the optimum, on windows of the
 * held-out trace that are small enough to solve exactly. All get the same rounded times and the same two small servers.
 */
public final class EnclaveOptimumStudy {
    private static final int WINDOWS = 10;
    private static final int CONTAINERS = 6;
    private static final int SLOTS_OF_THE_LONGEST = 4;

    private EnclaveOptimumStudy() {}

    public static void main(String[] args) {
        EnclaveExperiment experiment = EnclavesStudy.experiment(args);
        DqnModel model = experiment.train(1);
        System.out.println("| With EPC | Optimum | `round-robin` | `round-robin-minimum` | `topsis` | `dqn` |");
        System.out.println("|---|---|---|---|---|---|");
        for (double share : EnclavesStudy.EPC_SHARES) {
            List<Arrival> all = experiment.heldOut(share, EnclaveExperiment.DEFAULT_LOAD, 1);
            Map<String, Double> means = new LinkedHashMap<>();
            for (int window = 0; window < WINDOWS; window++) {
                int from = window * all.size() / WINDOWS;
                delays(all.subList(from, Math.min(all.size(), from + CONTAINERS)), model)
                        .forEach((name, delay) -> means.merge(name, delay / WINDOWS, Double::sum));
            }
            System.out.println(means.values().stream()
                    .map(delay -> String.format(Locale.ROOT, "%.1f", delay))
                    .collect(Collectors.joining(" | ", "| " + Math.round(100 * share) + "% | ", " |")));
        }
    }

    private static Map<String, Double> delays(List<Arrival> window, DqnModel model) {
        long longest = window.stream()
                .mapToLong(it -> it.request().duration().toSeconds())
                .max()
                .orElseThrow();
        Duration slot = Duration.ofSeconds(longest / SLOTS_OF_THE_LONGEST + 1);
        List<Arrival> arrivals =
                window.stream().map(it -> rounded(it, window.get(0).at(), slot)).toList();
        List<Slice> servers = smallServers(arrivals);
        Map<String, Double> online = new LinkedHashMap<>();
        EnclaveExperiment.compare(servers, arrivals, model).forEach((name, run) -> online.put(name, run.meanDelay()));
        Map<String, Double> delays = new LinkedHashMap<>();
        delays.put("optimum", OptimalSchedule.meanDelay(servers, arrivals, slot, Collections.min(online.values())));
        delays.putAll(online);
        return delays;
    }

    private static Arrival rounded(Arrival arrival, Duration origin, Duration slot) {
        Request request = arrival.request();
        Duration duration = slot.multipliedBy(request.duration().dividedBy(slot) + 1);
        return new Arrival(
                slot.multipliedBy(arrival.at().minus(origin).dividedBy(slot)),
                new Request(request.minimum(), request.maximum(), duration));
    }

    // So few containers would never queue on the paper's servers, so each of the two holds 1.5 of the largest request.
    private static List<Slice> smallServers(List<Arrival> arrivals) {
        Slice largest = arrivals.stream()
                .map(it -> it.request().maximum())
                .reduce(Slice.NONE, (one, other) -> one.plus(other.minus(one)));
        long cpu = largest.cpu() * 3 / 2;
        long memory = largest.memory() * 3 / 2;
        return List.of(new Slice(cpu, memory, 0), new Slice(cpu, memory, Math.max(1, largest.epc() * 3 / 2)));
    }
}
