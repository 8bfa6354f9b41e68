package io.emk.model.replay.internal.placement;

import io.emk.model.learning.internal.dqn.DqnLearner;
import io.emk.model.learning.internal.dqn.DqnModel;
import io.emk.model.policy.placement.enclave.EnclaveScheduler;
import io.emk.model.policy.placement.enclave.EnclaveSnapshot;
import io.emk.model.policy.placement.enclave.EnclaveSnapshot.Slice;
import java.time.Duration;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/**
 * The experiment of Pereira et al. on a cluster trace. The first half of the trace's time trains the network, and only
 * the second half is reported. Equal arguments give equal results. Immutable.
 */
public final class EnclaveExperiment {
    /** The CPU that the containers' maxima ask for over time, as a share of the cluster's, unless another is given. */
    public static final double DEFAULT_LOAD = 0.8;

    private static final int EPISODES = 24;
    private static final int BATCHES_AN_EPISODE = 150;
    private static final double[] EPC_SHARES = {0, 0.25, 0.5, 0.75};
    private static final double HIGHEST_LOAD = 4;

    private final Workloads training;
    private final Workloads heldOut;

    /**
     * Splits a trace, which may be in any order.
     *
     * @throws IllegalArgumentException if either half has fewer than two tasks or no load
     */
    public EnclaveExperiment(List<TaskRun> trace) {
        List<TaskRun> tasks = trace.stream()
                .sorted(Comparator.comparing(TaskRun::submitted)
                        .thenComparing(TaskRun::duration)
                        .thenComparingDouble(TaskRun::cpu)
                        .thenComparingDouble(TaskRun::memory))
                .toList();
        int early = tasks.isEmpty() ? 0 : countInFirstHalf(tasks);
        if (early < 2 || tasks.size() - early < 2) {
            throw new IllegalArgumentException(
                    "The trace has %d tasks in the first half of its time and %d in the second. Supply two or more in each."
                            .formatted(early, tasks.size() - early));
        }
        training = new Workloads(tasks.subList(0, early));
        heldOut = new Workloads(tasks.subList(early, tasks.size()));
    }

    /** Returns nine servers of 8 cores and 64 GB, then six of 8 cores, 8 GB and 93.5 MB of EPC. */
    public static List<Slice> servers() {
        return Workloads.SERVERS;
    }

    /** Trains one network for all scenarios, on draws from the first half with varied loads and shares of enclaves. */
    public DqnModel train(long seed) {
        Random random = scrambled(seed);
        DqnLearner learner = new DqnLearner(random.nextLong());
        for (int episode = 0; episode < EPISODES; episode++) {
            double remaining = 1 - (double) episode / EPISODES;
            double load = DEFAULT_LOAD * (0.5 + random.nextDouble());
            List<Arrival> arrivals = training.draw(EPC_SHARES[episode % EPC_SHARES.length], load, random);
            EnclaveScheduler explorer = learner.explorer(0.1 + 0.9 * remaining * remaining);
            List<Run> runs = EnclaveReplay.simulate(servers(), arrivals, explorer).runs;
            for (int i = 0; i < runs.size(); i++) {
                Run run = runs.get(i);
                EnclaveSnapshot next = i + 1 < runs.size() ? runs.get(i + 1).snapshot : null;
                learner.remember(run.snapshot, run.assignment, run.reward(), next);
            }
            learner.learn(BATCHES_AN_EPISODE, 0.0003 + 0.005 * remaining);
        }
        return learner.model();
    }

    /**
     * Draws containers from the second half.
     *
     * @param epcShare the share that needs an enclave, from 0 to 1
     * @param load see {@link #DEFAULT_LOAD}; above 0 and at most 4
     * @throws IllegalArgumentException if either is out of range
     */
    public List<Arrival> heldOut(double epcShare, double load, long seed) {
        if (!(epcShare >= 0 && epcShare <= 1)) {
            throw new IllegalArgumentException(
                    "The share of requests with EPC is %s. Use 0 to 1, such as 0.25.".formatted(epcShare));
        }
        if (!(load > 0 && load <= HIGHEST_LOAD)) {
            throw new IllegalArgumentException("The load is %s. Use more than 0 and at most 4.".formatted(load));
        }
        return heldOut.draw(epcShare, load, scrambled(seed));
    }

    /** Replays the containers on {@link #servers} through each scheduler. */
    public static Map<String, EnclaveOutcome> compare(List<Arrival> arrivals, DqnModel model) {
        return compare(servers(), arrivals, model);
    }

    /** Returns the outcomes of {@code round-robin}, {@code round-robin-minimum}, {@code topsis} and {@code dqn}. */
    public static Map<String, EnclaveOutcome> compare(List<Slice> servers, List<Arrival> arrivals, DqnModel model) {
        Map<String, EnclaveOutcome> outcomes = new LinkedHashMap<>();
        outcomes.put("round-robin", EnclaveReplay.run(servers, arrivals, EnclaveScheduler.roundRobin()));
        outcomes.put("round-robin-minimum", EnclaveReplay.run(servers, arrivals, EnclaveScheduler.roundRobinMinimum()));
        outcomes.put("topsis", EnclaveReplay.run(servers, arrivals, EnclaveScheduler.topsis()));
        outcomes.put("dqn", EnclaveReplay.run(servers, arrivals, model));
        return outcomes;
    }

    private static int countInFirstHalf(List<TaskRun> tasks) {
        Duration middle = tasks.get(0)
                .submitted()
                .plus(tasks.get(tasks.size() - 1).submitted())
                .dividedBy(2);
        return (int) tasks.stream()
                .filter(task -> task.submitted().compareTo(middle) < 0)
                .count();
    }

    // Random's first draws are nearly equal for neighbouring seeds.
    private static Random scrambled(long seed) {
        return new Random(seed * 0x9E3779B97F4A7C15L);
    }
}
