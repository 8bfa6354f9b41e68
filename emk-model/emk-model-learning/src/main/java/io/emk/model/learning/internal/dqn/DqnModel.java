package io.emk.model.learning.internal.dqn;

import io.emk.model.policy.placement.enclave.Assignment;
import io.emk.model.policy.placement.enclave.EnclaveScheduler;
import io.emk.model.policy.placement.enclave.EnclaveSnapshot;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.ejml.data.DMatrixRMaj;

/**
 * A trained network, as a scheduler. It values each server and slice that fits, and takes the best, or the first of
 * equals. So one model serves any number of servers and never picks what does not fit. Immutable and thread-safe.
 */
public final class DqnModel implements EnclaveScheduler {
    private static final int MAX_LAYERS = 8;
    private static final int MAX_WIDTH = 1024;
    // With the limits above, no value can overflow.
    private static final double MAX_WEIGHT = 1e6;

    private final QNetwork network;

    DqnModel(QNetwork network) {
        this.network = network;
    }

    /**
     * Rebuilds a model from its {@link #inputs} and {@link #layers}.
     *
     * @throws IllegalArgumentException if it was trained on other inputs than this version supplies, if the layers do
     *     not join up and end in one value, or if a weight is beyond a million
     */
    public static DqnModel of(List<String> inputs, List<double[][]> layers) {
        if (!inputs.equals(Features.NAMES)) {
            throw misfit(
                    "it was trained on the inputs %s, and this version supplies %s".formatted(inputs, Features.NAMES));
        }
        if (layers.isEmpty() || layers.size() > MAX_LAYERS) {
            throw misfit("it has %d layers, and may have 1 to %d".formatted(layers.size(), MAX_LAYERS));
        }
        List<DMatrixRMaj> matrices = new ArrayList<>();
        int width = inputs.size();
        for (double[][] layer : layers) {
            check(layer, matrices.size() + 1, width);
            matrices.add(new DMatrixRMaj(layer));
            width = layer[0].length;
        }
        if (width != 1) {
            throw misfit("its last layer gives %d values, and must give one".formatted(width));
        }
        return new DqnModel(new QNetwork(matrices));
    }

    /** Returns the names of the network's inputs, in order. */
    public List<String> inputs() {
        return Features.NAMES;
    }

    /** Returns a copy of the weights. A layer has a row for each input, then one of biases, and a column an output. */
    public List<double[][]> layers() {
        return network.layers().stream().map(DMatrixRMaj::get2DData).toList();
    }

    @Override
    public Optional<Assignment> choose(EnclaveSnapshot snapshot) {
        List<Assignment> options = snapshot.feasible();
        if (options.size() <= 1) {
            return options.stream().findFirst();
        }
        double[] values = network.values(Features.of(snapshot, options));
        int best = 0;
        for (int i = 1; i < options.size(); i++) {
            best = values[i] > values[best] ? i : best;
        }
        return Optional.of(options.get(best));
    }

    private static void check(double[][] layer, int number, int inputs) {
        if (layer.length != inputs + 1) {
            throw misfit("layer %d has %d rows, and needs %d: one for each input and one of biases"
                    .formatted(number, layer.length, inputs + 1));
        }
        for (double[] row : layer) {
            if (row.length != layer[0].length || row.length == 0 || row.length > MAX_WIDTH) {
                throw misfit("layer %d has a row of %d weights, and its rows need one length from 1 to %d"
                        .formatted(number, row.length, MAX_WIDTH));
            }
            for (double weight : row) {
                if (!(Math.abs(weight) <= MAX_WEIGHT)) {
                    throw misfit("layer %d has the weight %s, which no training gives".formatted(number, weight));
                }
            }
        }
    }

    private static IllegalArgumentException misfit(String why) {
        return new IllegalArgumentException("The model does not fit: %s. Train a new one.".formatted(why));
    }
}
