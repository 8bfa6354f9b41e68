package io.emk.model.learning.internal.dqn;

import java.util.List;
import org.ejml.data.DMatrixRMaj;

/** Kingma and Ba's optimiser, with their constants. */
final class Adam {
    private static final double MEAN_DECAY = 0.9;
    private static final double SQUARE_DECAY = 0.999;
    private static final double EPSILON = 1e-8;

    private final List<DMatrixRMaj> weights;
    private final List<DMatrixRMaj> means;
    private final List<DMatrixRMaj> squares;
    private double meanBias = 1;
    private double squareBias = 1;

    Adam(List<DMatrixRMaj> weights) {
        this.weights = weights;
        means = weights.stream().map(layer -> layer.createLike()).toList();
        squares = weights.stream().map(layer -> layer.createLike()).toList();
    }

    /** Moves the weights one step against the gradients. */
    void step(List<DMatrixRMaj> gradients, double rate) {
        meanBias *= MEAN_DECAY;
        squareBias *= SQUARE_DECAY;
        for (int layer = 0; layer < weights.size(); layer++) {
            double[] weight = weights.get(layer).data;
            double[] gradient = gradients.get(layer).data;
            double[] mean = means.get(layer).data;
            double[] square = squares.get(layer).data;
            for (int i = 0; i < weight.length; i++) {
                mean[i] = MEAN_DECAY * mean[i] + (1 - MEAN_DECAY) * gradient[i];
                square[i] = SQUARE_DECAY * square[i] + (1 - SQUARE_DECAY) * gradient[i] * gradient[i];
                weight[i] -= rate * mean[i] / (1 - meanBias) / (Math.sqrt(square[i] / (1 - squareBias)) + EPSILON);
            }
        }
    }
}
