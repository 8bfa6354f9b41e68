package io.emk.model.learning.internal.dqn;

import io.emk.model.policy.placement.enclave.Assignment;
import io.emk.model.policy.placement.enclave.EnclaveScheduler;
import io.emk.model.policy.placement.enclave.EnclaveSnapshot;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import org.apache.commons.math3.stat.StatUtils;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.jspecify.annotations.Nullable;

/**
 * Deep Q-learning with a replay memory and a target network. Run an episode with {@link #explorer}, {@link #remember}
 * its decisions, {@link #learn}, and repeat. The same seed and calls give the same model on any JVM. Not thread-safe.
 */
public final class DqnLearner {
    private static final int MEMORY = 50_000;
    private static final int BATCH = 32;
    // Low, since each reward already holds the delay that its decision caused later.
    private static final double DISCOUNT = 0.3;

    private final Random random;
    private final QNetwork network;
    private final Adam optimiser;
    private final List<Transition> memory = new ArrayList<>();
    private int oldest;

    private record Transition(
            DMatrixRMaj chosen, double reward, @Nullable EnclaveSnapshot next) {}

    /** Starts from random weights. */
    public DqnLearner(long seed) {
        random = new Random(seed);
        network = QNetwork.random(random, Features.NAMES.size(), 24, 12, 1);
        optimiser = new Adam(network.layers());
    }

    /** Returns the present model, except that this share of its choices is drawn at random from those that fit. */
    public EnclaveScheduler explorer(double randomShare) {
        DqnModel greedy = model();
        return snapshot -> {
            if (random.nextDouble() >= randomShare) {
                return greedy.choose(snapshot);
            }
            List<Assignment> options = snapshot.feasible();
            return options.isEmpty() ? Optional.empty() : Optional.of(options.get(random.nextInt(options.size())));
        };
    }

    /**
     * Stores a decision, in place of the oldest once the memory is full.
     *
     * @param next the snapshot of the following decision, or null at the end of an episode
     * @throws IllegalArgumentException if the reward is not finite
     */
    public void remember(EnclaveSnapshot snapshot, Assignment chosen, double reward, @Nullable EnclaveSnapshot next) {
        if (!Double.isFinite(reward)) {
            throw new IllegalArgumentException("The reward is %s. Use a finite one.".formatted(reward));
        }
        Transition transition = new Transition(Features.of(snapshot, List.of(chosen)), reward, next);
        if (memory.size() < MEMORY) {
            memory.add(transition);
        } else {
            memory.set(oldest, transition);
            oldest = (oldest + 1) % MEMORY;
        }
    }

    /** Fits the network to Bellman's equation on random batches from memory. The targets use the weights at entry. */
    public void learn(int batches, double rate) {
        QNetwork target = network.copy();
        DMatrixRMaj inputs = new DMatrixRMaj(BATCH, Features.NAMES.size());
        double[] targets = new double[BATCH];
        for (int batch = 0; batch < batches && !memory.isEmpty(); batch++) {
            for (int row = 0; row < BATCH; row++) {
                Transition sample = memory.get(random.nextInt(memory.size()));
                CommonOps_DDRM.insert(sample.chosen(), inputs, row, 0);
                targets[row] = sample.reward() + DISCOUNT * bestValue(target, sample.next());
            }
            optimiser.step(network.gradients(inputs, targets), rate);
        }
    }

    /** Returns the network as it is now. Later learning does not change it. */
    public DqnModel model() {
        return new DqnModel(network.copy());
    }

    private static double bestValue(QNetwork target, @Nullable EnclaveSnapshot snapshot) {
        List<Assignment> options = snapshot == null ? List.of() : snapshot.feasible();
        if (snapshot == null || options.isEmpty()) {
            return 0;
        }
        return StatUtils.max(target.values(Features.of(snapshot, options)));
    }
}
