package io.emk.model.replay.internal.placement;

import io.emk.model.policy.placement.enclave.EnclaveSnapshot.Request;
import io.emk.model.policy.placement.enclave.EnclaveSnapshot.Slice;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** Draws containers for the paper's fifteen servers from a stretch of a trace. */
final class Workloads {
    private static final Slice PLAIN_SERVER = new Slice(8000, 64_000_000_000L, 0);
    private static final Slice SGX_SERVER = new Slice(8000, 8_000_000_000L, 93_500_000);

    static final List<Slice> SERVERS = Stream.concat(
                    Collections.nCopies(9, PLAIN_SERVER).stream(), Collections.nCopies(6, SGX_SERVER).stream())
            .toList();

    // Between the two kinds of server, as in the study by Vaucher et al. that the paper builds on.
    private static final double PLAIN_MEMORY = 32e9;
    private static final double LEAST_MINIMUM = 0.25;
    private static final double GREATEST_MINIMUM = 0.75;
    // Bounds the work on a long trace of small tasks.
    private static final int MOST_CONTAINERS = 20_000;

    private final List<TaskRun> tasks;
    private final double fullLoad;

    /** Takes tasks in order of submission. */
    Workloads(List<TaskRun> tasks) {
        this.tasks = tasks;
        double span = (double) tasks.get(tasks.size() - 1)
                .submitted()
                .minus(tasks.get(0).submitted())
                .toMillis();
        double work = tasks.stream()
                .mapToDouble(task -> task.cpu() * task.duration().toMillis())
                .sum();
        if (span == 0 || work == 0) {
            throw new IllegalArgumentException("In one half of the trace %s. Supply a trace with load in both halves."
                    .formatted(span == 0 ? "all tasks are submitted at once" : "no task uses CPU"));
        }
        fullLoad = work / span / SERVERS.size();
    }

    /** Thins the tasks, or brings them closer together, until their maxima ask for {@code load} times the CPU. */
    List<Arrival> draw(double epcShare, double load, Random random) {
        double keep = Math.min(1, load / fullLoad);
        double pace = Math.min(1, fullLoad / load);
        List<Arrival> arrivals = new ArrayList<>();
        for (TaskRun task : tasks) {
            if ((random.nextDouble() < keep || arrivals.isEmpty()) && arrivals.size() < MOST_CONTAINERS) {
                long at = task.submitted().minus(tasks.get(0).submitted()).toMillis();
                boolean enclave = random.nextDouble() < epcShare;
                double minimum = LEAST_MINIMUM + (GREATEST_MINIMUM - LEAST_MINIMUM) * random.nextDouble();
                Duration duration =
                        Duration.ofMillis(Math.max(1, task.duration().toMillis()));
                arrivals.add(new Arrival(
                        Duration.ofMillis((long) (at * pace)),
                        new Request(slice(task, enclave, minimum), slice(task, enclave, 1), duration)));
            }
        }
        return arrivals;
    }

    private static Slice slice(TaskRun task, boolean enclave, double part) {
        double memory = part * task.memory();
        return new Slice(
                (long) Math.ceil(part * task.cpu() * PLAIN_SERVER.cpu()),
                (long) Math.ceil(memory * (enclave ? (double) SGX_SERVER.memory() : PLAIN_MEMORY)),
                enclave ? Math.max(1, (long) Math.ceil(memory * SGX_SERVER.epc())) : 0);
    }
}
