package io.emk.model.learning.internal.dqn;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;

/**
 * A perceptron with leaky rectifiers and one linear output. A layer is a matrix with a row for each input, a last row
 * of biases, and a column for each output.
 */
final class QNetwork {
    private static final double LEAK = 0.05;

    private final List<DMatrixRMaj> layers;

    QNetwork(List<DMatrixRMaj> layers) {
        this.layers = layers;
    }

    /** Returns a network with He's initial weights and no bias. {@code widths} begins with the number of inputs. */
    static QNetwork random(Random random, int... widths) {
        List<DMatrixRMaj> layers = new ArrayList<>();
        for (int i = 1; i < widths.length; i++) {
            DMatrixRMaj layer = new DMatrixRMaj(widths[i - 1] + 1, widths[i]);
            for (int weight = 0; weight < widths[i - 1] * widths[i]; weight++) {
                layer.data[weight] = random.nextGaussian() * Math.sqrt(2.0 / widths[i - 1]);
            }
            layers.add(layer);
        }
        return new QNetwork(layers);
    }

    /** Returns the weights themselves, for the optimiser to change. */
    List<DMatrixRMaj> layers() {
        return layers;
    }

    QNetwork copy() {
        return new QNetwork(layers.stream().map(DMatrixRMaj::copy).toList());
    }

    /** Returns the value of each row of inputs. */
    double[] values(DMatrixRMaj inputs) {
        return forward(inputs, new ArrayList<>()).data;
    }

    /** Returns, for each layer, the gradient of half the mean squared difference between values and targets. */
    List<DMatrixRMaj> gradients(DMatrixRMaj inputs, double[] targets) {
        List<DMatrixRMaj> layerInputs = new ArrayList<>();
        DMatrixRMaj error = forward(inputs, layerInputs);
        for (int row = 0; row < targets.length; row++) {
            error.data[row] = (error.data[row] - targets[row]) / targets.length;
        }
        DMatrixRMaj[] gradients = new DMatrixRMaj[layers.size()];
        for (int i = layers.size() - 1; i >= 0; i--) {
            gradients[i] = CommonOps_DDRM.multTransA(layerInputs.get(i), error, null);
            if (i > 0) {
                error = throughRectifier(CommonOps_DDRM.multTransB(error, layers.get(i), null), layerInputs.get(i));
            }
        }
        return List.of(gradients);
    }

    private DMatrixRMaj forward(DMatrixRMaj inputs, List<DMatrixRMaj> layerInputs) {
        DMatrixRMaj signal = inputs;
        for (DMatrixRMaj layer : layers) {
            DMatrixRMaj input = activateAndAppendOne(signal, layerInputs.isEmpty() ? 1 : LEAK);
            layerInputs.add(input);
            signal = CommonOps_DDRM.mult(input, layer, null);
        }
        return signal;
    }

    private static DMatrixRMaj activateAndAppendOne(DMatrixRMaj signal, double negativeSlope) {
        DMatrixRMaj activated = new DMatrixRMaj(signal.numRows, signal.numCols + 1);
        int from = 0;
        int to = 0;
        for (int row = 0; row < signal.numRows; row++) {
            for (int column = 0; column < signal.numCols; column++) {
                double value = signal.data[from++];
                activated.data[to++] = Math.max(value, negativeSlope * value);
            }
            activated.data[to++] = 1;
        }
        return activated;
    }

    // Drops the last column, since the constant input of the biases comes from no earlier layer.
    private static DMatrixRMaj throughRectifier(DMatrixRMaj error, DMatrixRMaj activated) {
        DMatrixRMaj before = new DMatrixRMaj(error.numRows, error.numCols - 1);
        for (int row = 0; row < before.numRows; row++) {
            for (int column = 0; column < before.numCols; column++) {
                double slope = activated.unsafe_get(row, column) > 0 ? 1 : LEAK;
                before.unsafe_set(row, column, slope * error.unsafe_get(row, column));
            }
        }
        return before;
    }
}
